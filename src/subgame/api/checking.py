"""Asking the judge about a game or a profile."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from subgame.api.loading import Source, as_game
from subgame.formats.profiles import entries, profile_from_labels
from subgame.judge.facts import Facts
from subgame.judge.verdict import Verdict, verdict
from subgame.model.answer import Equilibrium
from subgame.model.profile import Profile

__all__ = ["check", "info"]


def info(game: Source) -> Facts:
    """The size and the properties of a game."""
    return Facts(as_game(game))


def check(game: Source, strategy: Profile | Equilibrium | Mapping[str, Any]) -> Verdict:
    """The payoffs, gains, best responses and beliefs of a profile, given as in an answer's JSON."""
    loaded = as_game(game)
    if isinstance(strategy, Equilibrium):
        strategy = strategy.strategy
    if isinstance(strategy, Profile):
        if strategy.game is loaded:
            return verdict(strategy)
        strategy = {"strategy": strategy.to_dict()}
    return verdict(profile_from_labels(loaded, entries(loaded, strategy)[0]["strategy"]))
