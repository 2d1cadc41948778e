"""One player's best-reply polytope, and the bookkeeping of the walk over its vertices."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.numbers import ONE
from subgame.exact.vertices import kernels

_BATCH = 8192


class Polytope:
    """{x >= 0 : M x <= 1}, where M[reply, strategy] is the other player's payoff, made positive."""

    def __init__(self, replies: NDArray[Any]) -> None:
        lowest = replies.min()
        self.matrix = (replies - lowest) // (np.gcd.reduce((replies - lowest).ravel()) or 1) + 1
        self.replies, self.size = self.matrix.shape
        highest = self.matrix.max()
        self._floats = np.array(self.matrix / highest, dtype=np.float64, order="C")
        small = self.matrix if highest < kernels.SAFE_INTEGER else self.matrix[:0]
        self._integers = np.array(small, dtype=np.int64, order="C")
        self._seen = np.zeros(1, dtype=np.int64)
        self._stack = np.zeros(1, dtype=np.int64)
        self._visited: list[NDArray[np.int64]] = []
        self.count = self._height = 0
        self._make_room()
        self._push(np.array([(1 << self.size) - 1]))

    @property
    def finished(self) -> bool:
        return self._height == 0

    def advance(self) -> None:
        """Visit some more bases: few enough that the caller can watch the clock."""
        self._make_room()
        rows = np.empty((_BATCH, 2), dtype=np.int64)
        self._height, filled, stuck = kernels.walk(
            self._floats, self._integers, self._seen, self._stack, self._height, rows
        )
        if stuck:
            self._height -= 1
            basis = int(self._stack[self._height])
            zeros, neighbours = self._examine(basis)
            rows[filled] = basis, zeros
            filled += 1
            self._push(neighbours)
        self._visited.append(rows[:filled].copy())
        self.count += filled

    def vertices(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """For each vertex visited but x = 0: one of its bases, and the variables that are zero there."""
        bases, zeros = np.concatenate([np.empty((0, 2), dtype=np.int64), *self._visited])[1:].T
        tied = bases != zeros  # only these can share a vertex
        _, first = np.unique(zeros[tied], return_index=True)
        kept = np.concatenate([np.flatnonzero(~tied), np.flatnonzero(tied)[first]])
        return bases[kept], zeros[kept]

    def plan(self, basis: int) -> tuple[Fraction, ...]:
        """The vertex as a realization plan: 1, and then the mixed strategy."""
        from flint import fmpz_mat

        used = [j for j in range(self.size) if not basis >> j & 1]
        tight = [i for i in range(self.replies) if basis >> (self.size + i) & 1]
        system = fmpz_mat(self.matrix[np.ix_(tight, used)].tolist())
        weights, _ = system.solve(fmpz_mat(len(used), 1, [1] * len(used))).numer_denom()
        found = dict(zip(used, map(int, weights.entries()), strict=True))
        total = sum(found.values())
        return (ONE, *(Fraction(found.get(j, 0), total) for j in range(self.size)))

    def _examine(self, basis: int) -> tuple[int, NDArray[np.int64]]:
        """What `kernels.exact_neighbours` does, in integers of any size."""
        from flint import fmpz_mat

        total = self.size + self.replies
        basic = [v for v in range(total) if not basis >> v & 1]
        others = [*(v for v in range(total) if basis >> v & 1), total]
        square, rest = (fmpz_mat([self._columns[v] for v in part]).transpose() for part in (basic, others))
        scaled, determinant = square.solve(rest).numer_denom()
        columns = dict(zip(others, scaled.transpose().tolist(), strict=True))
        constants = columns[total]

        def comes_first(i: int, r: int, column: list[Any]) -> bool:
            for v in range(total, self.size - 1, -1):  # the constants, then the slacks
                if v in columns:
                    gap = columns[v][i] * column[r] - columns[v][r] * column[i]
                else:
                    gap = determinant * ((basic[i] == v) * column[r] - (basic[r] == v) * column[i])
                if gap:
                    break
            return bool(gap < 0)

        neighbours = []
        for entering in others[:-1]:
            column, r = columns[entering], -1
            for i, entry in enumerate(column):
                if entry > 0 and (r < 0 or comes_first(i, r, column)):
                    r = i
            neighbours.append(basis ^ 1 << entering ^ 1 << basic[r])
        zeros = basis | sum(1 << v for v, value in zip(basic, constants, strict=True) if not value)
        return zeros, np.array(neighbours, dtype=np.int64)

    @cached_property
    def _columns(self) -> list[list[int]]:
        """Of the equations: one for each variable, and then the constants."""
        return [*self.matrix.T.tolist(), *np.eye(self.replies, dtype=int).tolist(), [1] * self.replies]

    def _push(self, bases: NDArray[np.int64]) -> None:
        self._height = kernels.remember(bases, len(bases), self._seen, self._stack, self._height)

    def _make_room(self) -> None:
        """Enough for a batch in which every neighbour is new, with the hash set never near full."""
        growth = (_BATCH + 1) * self.size
        if self._height + growth > len(self._stack):
            self._stack = np.concatenate([self._stack, np.zeros(len(self._stack) + growth, dtype=np.int64)])
        needed = 2 * (self.count + self._height) + growth + 1
        if needed > len(self._seen):
            known = self._seen[self._seen != 0]
            self._seen = np.zeros(1 << (needed * 3 // 2).bit_length(), dtype=np.int64)
            kernels.remember(known, len(known), self._seen, known.copy(), 0)
