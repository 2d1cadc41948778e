"""A problem's quantities as fractions, with the few operations on them that need more than arithmetic.

`letters.py` has the same for formulas, so that solvers are written once and a plain problem loads no SymPy.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from subgame.base.errors import GameError
from subgame.base.numbers import ONE, Number
from subgame.games.bargaining import BargainingGame

Quantity = Any  # a Fraction, a float or one of SymPy's formulas

_RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq}
_HALVINGS = 200


class Terms:
    """`assumed` collects the conditions on the letters that an answer needs, beyond the game's own."""

    def __init__(self, game: BargainingGame) -> None:
        self.game, values = game, self._values(game)
        self.pie, self.outside = values[game.pie], [values[k] for k in game.outside]
        self.discounts = [values[k] for k in game.discounts] or [ONE, ONE]
        self.rounds = None if game.rounds is None else values[game.rounds]
        self.assumed: list[Any] = []

    def _values(self, game: BargainingGame) -> Sequence[Quantity]:
        return game.pool.values

    def proves(self, left: Quantity, relation: str, right: Quantity) -> bool:
        return bool(_RELATIONS[relation](left, right))

    def require(self, left: Quantity, relation: str, right: Quantity, cause: str, remedy: str) -> None:
        if not self.proves(left, relation, right):
            raise GameError(cause, remedy)

    def larger(self, first: Quantity, second: Quantity) -> Quantity:
        return max(first, second)

    def smaller(self, first: Quantity, second: Quantity) -> Quantity:
        return min(first, second)

    def utility(self, player: int, share: Quantity) -> Quantity:
        return self.game.utility(player, share)

    def result(self, quantity: Quantity) -> Any:
        """As an answer holds it: a Fraction, a float or an Expression."""
        return quantity

    def instances(self) -> Iterator[BargainingGame]:
        """The problem at values of its letters that meet the assumptions, for the judge."""
        yield self.game


def crossing(rising: Callable[[float], Number], low: float, high: float) -> float:
    """Where a function passes from below 0 to above it, by bisection."""
    for _ in range(_HALVINGS):
        if (middle := (low + high) / 2) in (low, high):
            break
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return high
