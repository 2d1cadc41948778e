"""Whole-tree passes by pointer jumping: log(depth) NumPy steps, and no recursion."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


def frozen(values: Any, dtype: Any = np.int32) -> Any:
    array = np.asarray(values, dtype=dtype)
    array.setflags(write=False)
    return array


def nearest_marked(parent: Ints, marked: Bools) -> Ints:
    """For each node, itself if marked, or else its nearest marked ancestor, or else the root."""
    jump = np.where(marked, np.arange(len(parent), dtype=np.int32), parent)
    jump[0] = 0
    while not np.array_equal(further := jump[jump], jump):
        jump = further
    return jump


def along_paths(parent: Ints, weights: NDArray[Any], combine: np.ufunc) -> NDArray[Any]:
    """Each node's weight combined with those of its ancestors. The root's weight must be neutral."""
    total = weights.copy()
    jump = parent.copy()
    jump[0] = 0
    while jump.any():
        combine(total, total[jump], out=total)
        jump = jump[jump]
    return total
