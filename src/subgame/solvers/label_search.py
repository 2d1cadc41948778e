"""All extreme equilibria of a two-player table, by branching on one strategy after another.

In an equilibrium a strategy is a best reply, or else it is worse and unplayed. Either case narrows one
player's polytope to a face, and most faces soon become empty (Audet, Hansen, Jaumard and Savard, 2001). So
few vertices are ever met, and memory is needed only for the branches that wait.

Floats choose the branches, which cannot lose an equilibrium. A branch is dropped only with a proof, and the
vertices of the faces that remain are found and paired in integers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Bools, Ints
from subgame.base.budget import Budget
from subgame.exact.vertices.faces import Faces, FloatPolytope, joined
from subgame.games.table import Table
from subgame.solvers.corners import Cells, Corner
from subgame.solvers.extreme_equilibria import MAX_CORNERS, Pair
from subgame.solvers.sequence_form import sequence_form

_BATCH_CELLS = 250_000  # of the dictionaries that are pivoted together: enough to outweigh NumPy's calls
_REMEMBERED_FACES = 2_000


class _Branches(NamedTuple):
    """A label is a row, or else a column. `worse` marks those that must not be best replies."""

    first: Faces
    second: Faces
    worse: Bools

    def take(self, which: Ints | Bools | slice) -> _Branches:
        return _Branches(self.first.take(which), self.second.take(which), self.worse[which])


def branched_pairs(table: Table, budget: Budget, most_corners: int = MAX_CORNERS) -> Iterator[Pair]:
    """Each extreme equilibrium once, as it is found. Raises TooManyRays past `most_corners` in one face."""
    one, two = sequence_form(table, budget).sides
    cells, rows = (Cells(one, two, budget), Cells(two, one, budget)), table.shape[0]

    @lru_cache(_REMEMBERED_FACES)
    def corners(player: int, held: int) -> list[Corner]:
        as_sequences = (held & (1 << rows) - 1) << 1, held >> rows << 1
        allowed = (1 << cells[player].side.size) - 2 & ~as_sequences[player]
        return cells[player].face(allowed, as_sequences[1 - player], most_corners)

    plan, seen = cache(Corner.plan), set()
    for first, second in _LabelSearch(table).faces(budget):
        for x in corners(0, first):
            budget.check()
            for y in corners(1, second):
                if not (x.used & ~y.best_replies or y.used & ~x.best_replies or (x, y) in seen):
                    seen.add((x, y))
                    yield plan(x), plan(y)


class _LabelSearch:
    def __init__(self, table: Table) -> None:
        first, second = table.integer_payoffs
        self.is_row = np.arange(table.slot_count) < table.shape[0]
        rows, columns = np.flatnonzero(self.is_row), np.flatnonzero(~self.is_row)
        self.first, self.second = FloatPolytope(second.T, rows, columns), FloatPolytope(first, columns, rows)
        self.batch = max(1, _BATCH_CELLS // table.cells.size)

    def faces(self, budget: Budget) -> Iterator[tuple[int, int]]:
        """Pairs of faces, as the bits of the labels held at 0. Every equilibrium lies in one of them."""
        waiting = [_Branches(self.first.whole(), self.second.whole(), np.zeros((1, len(self.is_row)), bool))]
        count = 0
        while waiting:
            budget.check(f"listing equilibria: {count:,} branches so far")
            branches = self._next_batch(waiting)
            count += len(branches.worse)
            with np.errstate(all="ignore"):  # a dictionary that has overflowed proves nothing
                children, ends = self._split(branches)
            waiting += (
                children.take(slice(k, k + self.batch)) for k in range(0, len(children.worse), self.batch)
            )
            for k in ends.tolist():
                first, second = (sum(1 << label for label in own.held(k)) for own in branches[:2])
                yield first, second

    def _next_batch(self, waiting: list[_Branches]) -> _Branches:
        """The deepest branches, so that few ever wait."""
        taken = [waiting.pop()]
        while waiting and sum(len(own.worse) for own in (*taken, waiting[-1])) <= self.batch:
            taken.append(waiting.pop())
        firsts, seconds, worse = zip(*taken, strict=True)
        return _Branches(joined(firsts), joined(seconds), np.concatenate(worse)) if taken[1:] else taken[0]

    def _split(self, branches: _Branches) -> tuple[_Branches, Ints]:
        """The children, and the branches that floats can take no further."""
        first, second, worse = branches
        # Where a strategy that must be worse is always tied, an earlier branch holds the same equilibria.
        repeated = self.first.vanishes(first, worse & ~self.is_row)
        repeated |= self.second.vanishes(second, worse & self.is_row & ~repeated[:, None])
        firmness = self.first.firmness(first) * self.second.firmness(second)
        ended = ~(firmness.max(axis=1) > 0)
        parents = np.flatnonzero(~repeated & ~ended)
        labels = firmness[parents].argmax(axis=1)
        one = self.first.narrow(first.take(parents), labels)
        two = self.second.narrow(second.take(parents), labels)
        ended[parents[one.unsure]] = ended[parents[two.unsure]] = True

        sources = np.concatenate([one.sources, two.sources])
        labels, in_first = labels[sources], np.arange(len(sources)) < len(one.sources)
        worse = worse[parents[sources]]
        worse[np.arange(len(sources)), labels] |= self.is_row[labels] == in_first
        children = _Branches(
            joined([one.faces, first.take(parents[two.sources])]),
            joined([second.take(parents[one.sources]), two.faces]),
            worse,
        )
        if len(one.unsure) or len(two.unsure):
            children = children.take(~ended[parents[sources]])
        return children, np.flatnonzero(ended & ~repeated)
