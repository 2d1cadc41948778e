"""Whether what survives weak dominance depends on the order of removal."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from subgame.solvers.dominance import Alive, Eliminator, Removal, everyone, own_matrix, without

Order = tuple[tuple[Removal, ...], ...]

_MAX_CELLS_SEEN = 3_000_000
_MAX_TABLES = 3_000
_MAX_MOVES = 50_000
_MAX_PROGRAMS = 600


class Orders:
    """An order removes any of the dominated strategies, one or many, again and again until none is left.

    `ends` holds an order for each result found, and `exhausted` says that there is no other result.
    """

    def __init__(self, eliminator: Eliminator) -> None:
        self.eliminator = eliminator
        self.ends: dict[Alive, Order] = {}
        self.exhausted = False

    def search(self) -> None:
        eliminator, start = self.eliminator, everyone(self.eliminator.table)
        if eliminator.pure and self._has_no_ties():  # then weak dominance is strict, and the order is idle
            self.exhausted = True
            return
        most = min(_MAX_TABLES, max(2 * sum(map(len, start)), _MAX_CELLS_SEEN // eliminator.order[0].size))
        programs = eliminator.programs + _MAX_PROGRAMS
        seen, pending = {start}, [self._moves(start, ())]
        for _ in range(_MAX_MOVES):
            if not pending or len(seen) > most or eliminator.programs > programs:
                break
            if (move := next(pending[-1], None)) is None:
                pending.pop()
            elif move[0] not in seen:
                seen.add(move[0])
                # Going deep finds one result soon; a second is likelier after another first move.
                pending.append(self._moves(*move))
                if len(seen) % sum(map(len, start)) == 0:
                    pending.append(pending.pop(0))
        self.exhausted = not pending

    def _moves(self, alive: Alive, order: Order) -> Iterator[tuple[Alive, Order]]:
        self.eliminator.budget.check("trying other orders")
        dominated = self.eliminator.dominated(alive)
        if not dominated:
            self.ends[alive] = order
        for size in range(1, len(dominated) + 1):
            for removals in itertools.combinations(dominated, size):
                yield without(alive, removals), (*order, removals)

    def _has_no_ties(self) -> bool:
        ranks = self.eliminator.order
        columns = (np.sort(own_matrix(ranks, player), axis=0) for player in range(len(ranks)))
        return not any((own[1:] == own[:-1]).any() for own in columns)
