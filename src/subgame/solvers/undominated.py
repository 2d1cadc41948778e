"""Shrinks a two-player table, before enumeration, without losing an equilibrium."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from subgame.model.budget import Budget
from subgame.model.numbers import ONE, ZERO
from subgame.model.table import Table
from subgame.solvers.sequence_form import Plan


class Undominated:
    """`table` is what is left once no pure strategy is strictly worse than another."""

    def __init__(self, whole: Table, budget: Budget) -> None:
        self._shape = whole.shape
        self._kept = [np.arange(size) for size in whole.shape]
        ranks = whole.payoff_ranks[0], whole.payoff_ranks[1].T
        size = None
        while size != (size := sum(map(len, self._kept))):
            for player in (0, 1):
                own = ranks[player][np.ix_(self._kept[player], self._kept[1 - player])]
                alive = (own == own.max(axis=0)).any(axis=1)  # a best reply is never dominated
                for s in np.flatnonzero(~alive):
                    budget.check()
                    alive[s] = not (own > own[s]).all(axis=1).any()
                self._kept[player] = self._kept[player][alive]
        strategies = tuple(tuple(whole.strategies[k][s] for s in self._kept[k]) for k in (0, 1))
        self.table = replace(whole, strategies=strategies, cells=whole.cells[:, self._kept[0]][:, :, self._kept[1]])

    def lift(self, player: int, plan: Plan) -> Plan:
        """A plan of the small table as one of the whole."""
        weights = dict(zip(self._kept[player].tolist(), plan[1:], strict=True))
        return (ONE, *(weights.get(s, ZERO) for s in range(self._shape[player])))
