"""`check` for a table or a tree."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.judgement import Judgement
from subgame.answers.payoffs_by_type import payoffs_by_type, player_types
from subgame.answers.proposal import Proposal
from subgame.answers.verdict import verdict
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.formats.profiles import beliefs_from_labels, profile_from_labels
from subgame.games.finite import FiniteGame
from subgame.games.tree import Tree

_REFINED_NODES = 20_000  # in a larger tree, refinements are tested only if beliefs are given


def check(game: FiniteGame, proposal: Proposal, budget: Budget) -> Judgement:
    if "distribution" in proposal.entry:
        from subgame.correlated.checking import check_lottery

        return check_lottery(game, proposal, budget)
    profile, beliefs, notes = proposal.profile, proposal.beliefs, proposal.notes
    if profile is None or profile.game is not game:
        profile = profile_from_labels(game, proposal.strategy_in(game))
    if isinstance(game, Tree) and not game.has_perfect_recall:
        notes += ("The game lacks perfect recall, so only deviations to pure strategies count.",)
    result = replace(verdict(profile), notes=notes)
    if not isinstance(game, Tree):
        if beliefs:
            raise GameError("a table has no information sets to hold beliefs at", "Leave the beliefs out.")
        return result
    if beliefs is not None:
        game.require_perfect_recall("Beliefs need it: split that information set, or leave them out.")
    elif not game.has_perfect_recall or game.node_count > _REFINED_NODES:
        return result
    from subgame.beliefs.refinements import with_refinements

    if types := player_types(game):
        result = replace(result, remarks=(payoffs_by_type(game, types, profile),))
    given = beliefs_from_labels(game, {} if beliefs is None else beliefs)
    return with_refinements(replace(result, beliefs_given=bool(given)), given, budget)
