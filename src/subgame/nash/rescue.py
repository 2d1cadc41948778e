"""What is done when a stop leaves the answer for a table or a tree empty."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from subgame.answers.answer import Answer, Target
from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.numbers import to_float
from subgame.base.reasons import kind_of
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.rounding import FLOAT_TOLERANCE, measured

_RETRY_SECONDS, _NEAREST_SECONDS = 1.0, 0.3
_RETRIED_SLOTS, _RETRIED_NODES = 2_000, 20_000  # of a game that is quick to prepare again
_MOST_ROUNDS = 200
_LARGEST_PAYOFF = 1e300


def rescued(answer: Answer, request: Request, solve: Callable[[Request], Answer]) -> Answer:
    """The answer of a brief second try, under the first one's stop; or else the nearest thing to one.

    Solvers keep a share of their time for finding one equilibrium, so under a short limit they get to that.
    """
    if not isinstance(answer, FiniteAnswer) or kind_of(answer.stopped) in (None, "method"):
        return answer
    game, budget = answer.game, Budget(_RETRY_SECONDS)
    large = game.slot_count > _RETRIED_SLOTS or (isinstance(game, Tree) and game.node_count > _RETRIED_NODES)
    if not large:
        with budget.guard():
            if (again := solve(replace(request, budget=budget))).equilibria:
                return replace(again, stopped=answer.stopped)
    return _nearest(answer, request.epsilon) if answer.concept == "nash" and not answer.pure else answer


def _nearest(answer: FiniteAnswer, epsilon: float | None) -> FiniteAnswer:
    """With the best profile in reach, its regret, and the remark that it is short of its target.

    The players drift from even play towards their best responses. That needs no kernel, so nothing has to be
    compiled after Ctrl-C, and every profile is measured by the judge.
    """
    game = answer.game
    best, budget = None, Budget(_NEAREST_SECONDS)
    with budget.guard():
        if game.payoff_range > _LARGEST_PAYOFF:
            return answer
        epsilon = epsilon or FLOAT_TOLERANCE * (to_float(game.payoff_range) or 1.0)
        offsets = game.offsets[: game.infoset_count + 1]
        chances = np.repeat(1 / np.diff(offsets), np.diff(offsets))
        for rounds in count():
            payoffs, gains, responses = measured(profile := Profile(game, chances))
            if best is None or max(gains) < best.regret:
                target = Target(epsilon, bool(max(gains) <= epsilon), rounds)
                best = FiniteEquilibrium(profile, tuple(payoffs), max(gains), (target,))
            if best.reached or rounds == _MOST_ROUNDS:
                break
            budget.check()
            chances = chances * (rounds + 1) / (rounds + 2)
            choices = np.array([choice for own in responses for choice in own.choices])
            chances[offsets[:-1] + choices] += 1 / (rounds + 2)
    if best is None:
        return answer
    return replace(answer, equilibria=(best,), method="averaging best responses, after the stop")
