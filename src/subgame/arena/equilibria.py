"""The equilibria that opponents play and that the coach compares with: exact if that is quick."""

from __future__ import annotations

from subgame.concepts.judged import judged_answer
from subgame.concepts.nash import find_nash
from subgame.model.answer import Answer
from subgame.model.budget import INTERRUPTED, Budget
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.numbers import to_float
from subgame.model.request import Request
from subgame.model.tree import Tree

_EXACT_SLOTS = 300
_EXACT_ZERO_SUM_SLOTS = 3_000
_EXACT_SECONDS = 5.0
_APPROXIMATE_SECONDS = 60.0
_REGRET = 1e-3  # of the payoff range, for an approximate equilibrium


def known_equilibria(game: Game) -> Answer:
    """A Nash answer with at least one equilibrium."""
    for request in _requests(game):
        answer = judged_answer(game, request, find_nash)
        if answer.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        if answer.equilibria:
            return answer
    raise GameError(
        "no equilibrium of this game was found to play or to compare with",
        "Use 'random', or a strategy file such as the output of: subgame solve GAME --json",
    )


def _requests(game: Game) -> list[Request]:
    if isinstance(game, Tree) and not game.has_perfect_recall:
        return [Request(pure=True, budget=Budget(_EXACT_SECONDS))]
    requests = []
    if len(game.players) == 2 and game.is_constant_sum and game.slot_count <= _EXACT_ZERO_SUM_SLOTS:
        small = game.slot_count <= _EXACT_SLOTS
        seconds = _EXACT_SECONDS if small else _APPROXIMATE_SECONDS / 2
        requests.append(Request(method=None if small else "lp", budget=Budget(seconds)))
    elif game.slot_count <= _EXACT_SLOTS:
        requests.append(Request(budget=Budget(_EXACT_SECONDS)))
    epsilon = _REGRET * to_float(game.payoff_range or 1.0)
    return [*requests, Request(epsilon=epsilon, budget=Budget(_APPROXIMATE_SECONDS))]
