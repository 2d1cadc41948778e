"""Many numbers that stay floats until one of them is needed exactly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Floats, Ints, frozen

_WHOLE_FLOATS = 2**53  # every integer up to here is a float, and prints as itself


class Decimals(Sequence[Fraction]):
    """Distinct floats in rising order. Each means the decimal that it prints as, which keeps that order."""

    def __init__(self, floats: Floats) -> None:
        self.floats: Floats = frozen(floats, np.float64)

    def __len__(self) -> int:
        return len(self.floats)

    @overload
    def __getitem__(self, index: int) -> Fraction: ...
    @overload
    def __getitem__(self, index: slice) -> Decimals: ...
    def __getitem__(self, index: int | slice) -> Fraction | Decimals:
        if isinstance(index, slice):
            return Decimals(self.floats[index])
        return Fraction(Decimal(repr(self.floats.item(index))))

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, map(Decimal, map(repr, self.floats.tolist())))

    def among(self, indexes: Ints) -> tuple[Decimals, Ints]:
        """Only the numbers at these indexes, and their indexes there."""
        used, positions = np.unique(indexes, return_inverse=True)
        return Decimals(self.floats[used]), positions.reshape(indexes.shape)


def pooled(arrays: Sequence[NDArray[Any]]) -> tuple[Decimals, Ints] | None:
    """The arrays' numbers, and every entry's index. None unless a finite float stands for each."""
    floats = []
    for array in map(np.asarray, arrays):
        if array.dtype.kind in "biu":
            if not -_WHOLE_FLOATS <= int(array.min()) <= int(array.max()) <= _WHOLE_FLOATS:
                return None
        elif array.dtype.kind != "f" or array.itemsize > 8 or not np.isfinite(array).all():
            return None
        elif array.itemsize < 8:  # widening alone would turn 0.1 into 0.10000000149
            distinct, positions = np.unique(array, return_inverse=True)
            array = distinct.astype(str).astype(np.float64)[positions]
        floats.append(array.ravel())
    distinct, positions = np.unique(np.concatenate(floats, dtype=np.float64), return_inverse=True)
    return Decimals(distinct + 0.0), positions  # adding 0 turns -0.0 into 0.0
