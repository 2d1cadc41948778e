"""Visits every vertex of the polytope {x >= 0 : M x <= 1}, for a positive m-by-n matrix M.

Variables 0 .. n-1 are x and n .. n+m-1 are the slacks. A basis is named by the bits of its n nonbasic
variables. Ties are broken lexicographically, so every basis has exactly n neighbours and all are connected.

A basis is examined by the first of three means that can prove every sign: floats that carry error bounds,
64-bit integers, or (outside the kernel) Python's integers. The last two share their code.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from subgame.base.compiled import kernel

Array = Any

_ROUNDING = 2.0**-52  # twice the unit roundoff
_FLOOR = 1e-100  # far above any underflow, and keeps denormal numbers out of the bounds
_MAX_STALE_PIVOTS = 6  # error bounds grow with each pivot, so the dictionary is then made anew
SAFE_INTEGER = 2**31  # a difference of two products of smaller integers fits in 64 bits
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@kernel(inline="always")
def _has(bits: int, variable: int) -> bool:
    return (bits >> variable) & 1 == 1


@kernel
def _reset(matrix: Array, value: Array, error: Array, basic: Array, nonbasic: Array) -> None:
    """The dictionary at x = 0: basic[i] = value[i, n] - sum of value[i, j] * nonbasic[j]."""
    m, n = matrix.shape
    for i in range(m):
        basic[i] = n + i
        for j in range(n):
            value[i, j] = matrix[i, j]
            error[i, j] = matrix[i, j] * _ROUNDING + _FLOOR
        value[i, n], error[i, n] = 1.0, _FLOOR
    for j in range(n):
        nonbasic[j] = j


@kernel(fastmath={"contract"})
def _pivot(value: Array, error: Array, r: int, c: int, row: Array, row_error: Array) -> None:
    """Each true entry stays within `error` of `value`, up to the bounds' own relative rounding."""
    width = value.shape[1]
    inverse = 1.0 / value[r, c]
    size = abs(inverse)
    inverse_error = error[r, c] * size / (abs(value[r, c]) - error[r, c]) + size * _ROUNDING
    value[r, c], error[r, c] = 1.0, 0.0
    for j in range(width):
        row[j] = value[r, j] * inverse
        row_error[j] = abs(value[r, j]) * inverse_error + error[r, j] * (size + inverse_error)
        row_error[j] += abs(row[j]) * _ROUNDING + _FLOOR
    for i in range(value.shape[0]):
        factor, factor_error = value[i, c], error[i, c]
        reach, slip = abs(factor) + factor_error, factor_error + abs(factor) * _ROUNDING
        value[i, c], error[i, c] = 0.0, 0.0
        for j in range(width):
            entry = value[i, j] - factor * row[j]
            value[i, j] = entry
            error[i, j] += reach * row_error[j] + slip * abs(row[j]) + abs(entry) * _ROUNDING
    for j in range(width):
        value[r, j], error[r, j] = row[j], row_error[j]


@kernel
def _move(basis: int, value: Array, error: Array, basic: Array, nonbasic: Array, work: Array) -> int:
    """Pivot the dictionary to the basis. Returns the number of pivots, or -1 if one might be zero."""
    pivots = 0
    for c in range(len(nonbasic)):
        if _has(basis, nonbasic[c]):
            continue
        r, largest = 0, 0.0
        for i in range(len(basic)):
            size = abs(value[i, c]) * ((basis >> basic[i]) & 1)
            if size > largest:
                r, largest = i, size
        if not largest > 1000 * error[r, c]:
            return -1
        _pivot(value, error, r, c, work[0], work[1])
        basic[r], nonbasic[c] = nonbasic[c], basic[r]
        pivots += 1
    return pivots


@kernel
def _proved_neighbours(
    basis: int, value: Array, error: Array, basic: Array, nonbasic: Array, work: Array, found: Array
) -> bool:
    """The ratio test of every column. True if no basic variable can be zero and no winner is in doubt."""
    m, n = len(basic), len(nonbasic)
    best, second, doubt, winner = work[0], work[1], work[2], work[3]
    for j in range(n):
        best[j], second[j], doubt[j], winner[j] = 0.0, 0.0, 0.0, 0.0
    for i in range(m):
        if not value[i, n] > 1000 * error[i, n]:
            return False
        inverse, relative = 1.0 / value[i, n], error[i, n] / value[i, n] + _ROUNDING
        for j in range(n):
            rate = value[i, j] * inverse
            doubt[j] += error[i, j] * inverse + abs(rate) * relative
            second[j] = max(second[j], min(best[j], rate))
            winner[j] = i if rate > best[j] else winner[j]
            best[j] = max(best[j], rate)
    for j in range(n):
        # `doubt` sums the errors of all the rates; the factor covers what was dropped as second order.
        if not best[j] - second[j] > 2 * doubt[j]:
            return False
        found[j] = basis ^ (1 << nonbasic[j]) ^ (1 << basic[int(winner[j])])
    return True


def exact_neighbours(basis: int, matrix: Array, table: Array, limit: int, found: Array) -> int:
    """Integer pivoting from x = 0. Returns the bits of the variables that are zero at the vertex.

    Returns -1 if an entry reaches `limit` (0 for none). `table` is left holding the dictionary: a column for
    each variable and then the constants, all times the determinant.
    """
    m, n = matrix.shape
    width, determinant = n + m + 1, 1
    basic = np.arange(n, n + m)
    for i in range(m):
        for j in range(width):
            table[i, j] = matrix[i, j] if j < n else int(j in (n + i, n + m))
    for c in range(n):
        if (basis >> c) & 1:
            continue
        r = 0
        while not ((basis >> int(basic[r])) & 1 and table[r, c] != 0):
            r += 1
        if table[r, c] < 0:
            for j in range(width):
                table[r, j] = -table[r, j]
        for i in range(m):
            factor = table[i, c]
            for j in range(width if i != r else 0):
                table[i, j] = (table[i, j] * table[r, c] - factor * table[r, j]) // determinant
                if limit and abs(table[i, j]) >= limit:
                    return -1
        determinant, basic[r] = table[r, c], c
    count = 0
    for c in range(n + m):
        if not (basis >> c) & 1:
            continue
        r = -1
        for i in range(m):
            if table[i, c] > 0:
                gap = -1
                for j in range(n + m, n - 1 if r >= 0 else n + m, -1):  # the constants, then the slacks
                    gap = table[i, j] * table[r, c] - table[r, j] * table[i, c]
                    if gap != 0:
                        break
                r = i if gap < 0 else r
        found[count] = basis ^ (1 << c) ^ (1 << int(basic[r]))
        count += 1
    zeros = basis
    for i in range(m):
        zeros |= (1 << int(basic[i])) if table[i, n + m] == 0 else 0
    return zeros


_small_exact_neighbours = kernel(exact_neighbours)


@kernel
def remember(bases: Array, count: int, seen: Array, stack: Array, height: int) -> int:
    """Add the first `count` bases to the hash set `seen`, and push the new ones. Returns the new height."""
    last = np.uint64(len(seen) - 1)
    for k in range(count):
        place = (np.uint64(bases[k]) * _GOLDEN >> np.uint64(32)) & last
        while seen[place] != 0 and seen[place] != bases[k]:
            place = (place + np.uint64(1)) & last
        if seen[place] == 0:
            seen[place] = stack[height] = bases[k]
            height += 1
    return height


@kernel
def walk(
    floats: Array, integers: Array, seen: Array, stack: Array, height: int, visited: Array
) -> tuple[int, int, bool]:
    """Fill `visited` with rows (basis, zero variables). `integers` is empty if the payoffs are too large.

    Returns the stack's height, the rows filled, and whether the basis on top needs larger integers.
    """
    m, n = floats.shape
    width = (n + 4) // 4 * 4  # whole SIMD registers
    value, error, work = np.zeros((m, width)), np.zeros((m, width)), np.zeros((4, width))
    basic, nonbasic, found = np.zeros(m, np.int64), np.zeros(n, np.int64), np.zeros(n, np.int64)
    table = np.zeros((m, n + m + 1), np.int64)
    stale = _MAX_STALE_PIVOTS
    for count in range(len(visited)):
        if height == 0:
            return 0, count, False
        basis = stack[height - 1]
        zeros = -1
        for fresh in range(int(stale >= _MAX_STALE_PIVOTS), 2):
            if fresh:
                _reset(floats, value, error, basic, nonbasic)
            pivots = _move(basis, value, error, basic, nonbasic, work)
            stale = 0 if fresh else stale + pivots
            if pivots >= 0 and _proved_neighbours(basis, value, error, basic, nonbasic, work, found):
                zeros = basis
                break
        if zeros < 0 and len(integers):
            zeros = _small_exact_neighbours(basis, integers, table, SAFE_INTEGER, found)
        if zeros < 0:
            return height, count, True
        visited[count, 0], visited[count, 1] = basis, zeros
        height = remember(found, n, seen, stack, height - 1)
    return height, len(visited), False
