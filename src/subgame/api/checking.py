"""Asking the judge about a game or a profile."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from subgame.api.loading import Source, as_game
from subgame.concepts.payoffs_by_type import payoffs_by_type, player_types
from subgame.formats.profiles import beliefs_from_labels, entries, profile_from_labels
from subgame.judge.facts import Facts
from subgame.judge.verdict import Verdict, verdict
from subgame.model.answer import Equilibrium
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError
from subgame.model.profile import Profile
from subgame.model.tree import Tree

__all__ = ["check", "info"]

_REFINED_NODES = 20_000  # in a larger tree, refinements are tested only if beliefs are given
_CORRELATED = (
    "this is a correlated equilibrium, and check is for players who mix independently",
    "To see why each player obeys, run: subgame solve GAME --concept correlated --explain",
)


def info(game: Source) -> Facts:
    """The size and the properties of a game."""
    return Facts(as_game(game))


def check(
    game: Source,
    strategy: Profile | Equilibrium | Mapping[str, Any],
    *,
    beliefs: Mapping[str, Any] | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Verdict:
    """The payoffs, gains, best responses and beliefs of a profile, given as in an answer's JSON.

    For a tree, also which refinements it meets. `beliefs` is player → information set → history →
    probability; where a belief is left out, any that would support the profile is allowed.
    """
    loaded, budget, notes = as_game(game), Budget(time_limit), []
    if hasattr(strategy, "distribution"):
        raise GameError(*_CORRELATED)
    if isinstance(strategy, Equilibrium):
        strategy = strategy.strategy
    if isinstance(strategy, Profile) and strategy.game is loaded:
        profile = strategy
    else:
        listed = entries(
            loaded, {"strategy": strategy.to_dict()} if isinstance(strategy, Profile) else strategy
        )
        if "distribution" in listed[0]:
            raise GameError(*_CORRELATED)
        profile = profile_from_labels(loaded, listed[0]["strategy"])
        beliefs = listed[0].get("beliefs") if beliefs is None else beliefs
        if len(listed) > 1:
            notes.append(f"This is the first of the {len(listed):,} equilibria in the answer.")
    if isinstance(loaded, Tree) and not loaded.has_perfect_recall:
        notes.append("The game lacks perfect recall, so only deviations to pure strategies count.")
    result = replace(verdict(profile), notes=tuple(notes))
    if not isinstance(loaded, Tree):
        if beliefs:
            raise GameError("a table has no information sets to hold beliefs at", "Leave the beliefs out.")
        return result
    if beliefs is not None:
        loaded.require_perfect_recall("Beliefs need it: split that information set, or leave them out.")
    elif not loaded.has_perfect_recall or loaded.node_count > _REFINED_NODES:
        return result
    from subgame.concepts.standings import with_standings

    if types := player_types(loaded):
        result = replace(result, remarks=(payoffs_by_type(loaded, types, profile),))
    given = beliefs_from_labels(loaded, {} if beliefs is None else beliefs)
    return with_standings(replace(result, beliefs_given=bool(given)), given, budget)
