"""The linear span of some subsets of a few items, each taken as a vector of zeros and ones."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from flint import fmpz_mat

from subgame.base.arrays import Ints


class Span:
    """A subset is a whole number whose bits are its items. It starts with at least one that is not empty."""

    def __init__(self, items: int, subsets: Iterable[int]) -> None:
        self.items = items
        self.basis: list[int] = []
        self._beyond = np.arange(1 << items) > 0
        self.extend(subsets)

    def outside(self) -> Ints:
        """The subsets that are no combination of those added so far."""
        return np.flatnonzero(self._beyond)

    def extend(self, subsets: Iterable[int]) -> None:
        for subset in map(int, subsets):
            if self._beyond[subset]:
                self.basis.append(subset)
                self._mark()

    def _mark(self) -> None:
        """A subset lies in the span when every normal of the span adds up to 0 over it."""
        rows = [[subset >> k & 1 for k in range(self.items)] for subset in self.basis]
        normals, nullity = fmpz_mat(rows).nullspace()
        self._beyond[:] = False
        for normal in normals.transpose().tolist()[:nullity]:
            sums = np.zeros(1, dtype=np.int64)  # its entries are minors of a small matrix of zeros and ones
            for entry in normal:
                sums = np.concatenate([sums, sums + int(entry)])
            self._beyond |= sums != 0
