"""`check` for a strategy that names a move for each position."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget
from subgame.base.errors import GameError, located
from subgame.base.labels import unique_labels
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.formats.profiles import in_order, mix_from_labels
from subgame.games.positions import Positions, explore
from subgame.games.rules_game import RulesGame
from subgame.judge.positions import payoff_and_gain
from subgame.search.limits import may_be_listed


def check(game: RulesGame, proposal: Proposal, budget: Budget) -> Judgement | None:
    """None unless the strategy is by position, so that it is judged on the tree."""
    if proposal.beliefs is not None or (game.duel and not may_be_listed(game)):
        return None
    with budget.guard() as stop:
        positions = explore(game.onward, budget)
        if positions is None or (mixes := _mixes(positions, proposal.strategy_in(game))) is None:
            return None
        payoffs, gains = zip(
            *(payoff_and_gain(positions, mixes, k, budget) for k in range(len(game.players))), strict=True
        )
        return Judgement(game=game, payoffs=payoffs, gains=gains, notes=proposal.notes)
    if stop.reason == INTERRUPTED:
        raise KeyboardInterrupt
    raise GameError(f"{stop.reason} while going through the positions", f"Raise {option('time-limit')}.")


def _mixes(positions: Positions, strategy: Any) -> dict[int, Any] | None:
    if not isinstance(strategy, Mapping):
        return None
    plans = [plan or {} for plan in in_order(strategy, positions.players, "player", "this game")]
    labels = list(map(positions.labels_of, range(len(plans))))
    if not all(
        isinstance(plan, Mapping) and plan.keys() == own.keys()
        for plan, own in zip(plans, labels, strict=True)
    ):
        return None
    mixes = {}
    for name, plan, own in zip(positions.players, plans, labels, strict=True):
        for label, position in own.items():
            with located(f"{name} at '{label}'"):
                mixes[position] = mix_from_labels(
                    plan[label], unique_labels(positions.actions[position]), name
                )
    return mixes
