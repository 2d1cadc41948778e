"""The equilibria that opponents play and that the coach compares with: exact if that is quick."""

from __future__ import annotations

from collections.abc import Iterator

from subgame.concepts import subgame_perfect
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
_LONG_SECONDS = 60.0
_REGRET = 1e-3  # of the payoff range, for an approximate equilibrium


def known_equilibria(game: Game) -> Answer:
    """At least one equilibrium; subgame perfect if it can be, so that the computer makes no empty threats."""
    for request in _requests(game):
        perfect = request.concept == "spne"
        answer = subgame_perfect.solve(game, request) if perfect else judged_answer(game, request, find_nash)
        if answer.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        if answer.equilibria:
            return answer
    raise GameError(
        "no equilibrium of this game was found to play or to compare with",
        "Use 'random', or a strategy file such as the output of: subgame solve GAME --json",
    )


def _requests(game: Game) -> Iterator[Request]:
    """From the best answer to the cheapest. Each is made when its turn comes, which starts its clock."""
    small = game.slot_count <= _EXACT_SLOTS
    if isinstance(game, Tree):
        if not game.has_perfect_recall:
            yield Request(pure=True, budget=Budget(_EXACT_SECONDS))
            return
        if small and len(game.subgame_roots) > 1:
            yield Request(concept="spne", budget=Budget(_EXACT_SECONDS))
        if game.is_perfect_information:
            yield Request(concept="spne", pure=True, budget=Budget(_LONG_SECONDS))
    if small:
        yield Request(budget=Budget(_EXACT_SECONDS))
    elif len(game.players) == 2 and game.is_constant_sum and game.slot_count <= _EXACT_ZERO_SUM_SLOTS:
        yield Request(method="lp", budget=Budget(_LONG_SECONDS))
    yield Request(epsilon=_REGRET * to_float(game.payoff_range or 1.0), budget=Budget(_LONG_SECONDS))
