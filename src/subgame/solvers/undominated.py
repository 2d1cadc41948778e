"""Shrinks a two-player table, before enumeration, without losing an equilibrium."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.table import Table
from subgame.solvers.sequence_form import Plan
from subgame.solvers.supports.conditions import undominated


class Undominated:
    """`table` is what is left once no pure strategy is strictly worse than another, or a copy of one."""

    def __init__(self, whole: Table, budget: Budget) -> None:
        self._shape = whole.shape
        self._kept = [np.array(own) for own in undominated(whole, budget)]
        left = whole.payoff_ranks[:, self._kept[0]][:, :, self._kept[1]]
        self._copies: list[list[list[int]]] = []
        for player in (0, 1):
            alike: dict[bytes, list[int]] = {}
            for s, paid in zip(self._kept[player].tolist(), np.moveaxis(left, player + 1, 0), strict=True):
                alike.setdefault(paid.tobytes(), []).append(s)
            self._copies.append(list(alike.values()))
            self._kept[player] = np.array([copies[0] for copies in alike.values()])
        strategies = tuple(tuple(whole.strategies[k][s] for s in self._kept[k]) for k in (0, 1))
        self.table = replace(
            whole, strategies=strategies, cells=whole.cells[:, self._kept[0]][:, :, self._kept[1]]
        )

    def lifted(self, first: Plan, second: Plan) -> Iterator[tuple[Plan, Plan]]:
        """The extreme equilibria of the whole table that one of the small table stands for."""
        return ((x, y) for x in self._lifted(0, first) for y in self._lifted(1, second))

    def _lifted(self, player: int, plan: Plan) -> Iterator[Plan]:
        """An extreme strategy gives all the weight of a set of copies to one of them."""
        used = [s for s, weight in enumerate(plan[1:]) if weight]
        for chosen in product(*(self._copies[player][s] for s in used)):
            whole = [ONE] + [ZERO] * self._shape[player]
            for s, copy in zip(used, chosen, strict=True):
                whole[copy + 1] = plan[s + 1]
            yield tuple(whole)
