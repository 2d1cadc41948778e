"""A compiled sieve that discards supports which provably hold no ESS.

Every number is a ball: a float and a bound on its error, rounding included. A support is discarded only when
a whole ball lies on the wrong side of zero; whatever survives goes to the exact test. After an overflow a
ball is NaN, which fails every comparison and so discards nothing.

Shares are measured from the support's first strategy, the base. For each depth of the search:
- `form` is the Schur complement of -(G + Gᵀ) over the strategies that may still be added;
- `table[i, j]` is the slope in the share of j, and `table[i, n]` the value, of the share of i if i is in the
  support, and otherwise of its lead over the residents.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.base.compiled import kernel
from subgame.base.numbers import common_denominator
from subgame.exact.linear_algebra import Matrix

Ball = tuple[float, float]

_ROUNDING = 2.0**-52  # twice the unit roundoff
_SAFETY = 1 + 2.0**-48  # covers the rounding of the bounds themselves
_UNDERFLOW = 1e-140  # far above the smallest float, so that products of bounds stay normal numbers
_WIDEST_BITS = 200
_MOST_CELLS = 10_000_000  # of each stack; deeper supports are left to exact arithmetic
_WORK_PER_CALL = 20_000_000
_FOUND_PER_CALL = 256
_NEXT, _COUNT, _ADDED = range(3)  # the columns of `cursor`


def sift(matrix: Matrix, budget: Budget) -> Iterator[tuple[tuple[int, ...], bool]]:
    """The supports that may hold an ESS, each with whether its extensions are still to be searched."""
    n = len(matrix)
    payoffs, integral = _as_floats(matrix)
    levels = min(n, max(2, _MOST_CELLS // n**2))
    form, table = np.empty((levels, n, n, 2)), np.empty((levels, n, n + 1, 2))
    open_to, cursor = np.empty((levels, n), np.int64), np.empty((levels, 3), np.int64)
    minors, found = np.empty(levels), np.empty((_FOUND_PER_CALL, n + 1), np.bool_)
    for base in range(n):
        depth = _start(payoffs, base, form[0], table[0], open_to[0], cursor[0])
        minors[0] = 1.0 if integral else np.inf
        if all(row[base] <= matrix[base][base] for row in matrix):
            yield (base,), False
        while depth >= 0:
            budget.check("searching for evolutionarily stable strategies", base / n)
            depth, count = _descend(depth, form, table, open_to, cursor, minors, found)
            for marks in found[:count]:
                yield tuple(np.flatnonzero(marks[:n]).tolist()), bool(marks[n])


def _as_floats(matrix: Matrix) -> tuple[Floats, bool]:
    """The payoffs, less a constant per column and rescaled, and whether they stand for integers."""
    scale = common_denominator(entry for row in matrix for entry in row)
    whole = np.array([[int(entry * scale) for entry in row] for row in matrix], dtype=object)
    whole -= whole.min(axis=0)
    excess = max(0, whole.max().bit_length() - _WIDEST_BITS)
    return (whole / 2**excess).astype(np.float64), excess == 0


@kernel
def _rounded(value: float, error: float) -> Ball:
    return value, (error + abs(value) * _ROUNDING) * _SAFETY + _UNDERFLOW


@kernel
def _minus(a: Ball, b: Ball) -> Ball:
    return _rounded(a[0] - b[0], a[1] + b[1])


@kernel
def _product(a: Ball, b: Ball) -> Ball:
    return _rounded(a[0] * b[0], abs(a[0]) * b[1] + abs(b[0]) * a[1] + a[1] * b[1])


@kernel
def _inverse(a: Ball) -> Ball:
    """Of a ball whose radius is under half its centre."""
    return _rounded(1 / a[0], a[1] / abs(a[0]) / (abs(a[0]) - a[1]))


@kernel(inline="always")
def _ball(cells: Floats, depth: int, i: int, j: int) -> Ball:
    return cells[depth, i, j, 0], cells[depth, i, j, 1]


@kernel
def _start(payoffs: Floats, base: int, form: Floats, table: Floats, open_to: Ints, cursor: Ints) -> int:
    """Fill the level at which the base is alone, and return its depth."""
    n = len(payoffs)
    for i in range(n):
        lead = _minus(_rounded(payoffs[i, base], 0.0), _rounded(payoffs[base, base], 0.0))
        table[i, n, 0], table[i, n, 1] = (1.0, 0.0) if i == base else lead
        for j in range(base + 1, n):
            slope = _minus(_minus(_rounded(payoffs[i, j], 0.0), _rounded(payoffs[base, j], 0.0)), lead)
            table[i, j, 0], table[i, j, 1] = (-1.0, 0.0) if i == base else slope
    for i in range(base + 1, n):
        open_to[i - base - 1] = i
        for j in range(i, n):
            form[i, j, 0], form[i, j, 1] = _minus(
                (-table[i, j, 0], table[i, j, 1]), (table[j, i, 0], table[j, i, 1])
            )
    cursor[_NEXT], cursor[_COUNT], cursor[_ADDED] = 0, n - base - 1, base
    return 0


@kernel
def _descend(
    depth: int, form: Floats, table: Floats, open_to: Ints, cursor: Ints, minors: Floats, found: Ints
) -> tuple[int, int]:
    """Go on with the search for a while. Returns its depth, -1 at the end, and the rows put in `found`."""
    n, count, work = form.shape[1], 0, 0
    while depth >= 0 and count < len(found) and work < _WORK_PER_CALL:
        if cursor[depth, _NEXT] == cursor[depth, _COUNT]:
            depth -= 1
            continue
        k = open_to[depth, cursor[depth, _NEXT]]
        cursor[depth, _NEXT] += 1
        curvature, slope = _ball(form, depth, k, k), _ball(table, depth, k, k)
        if _not_positive(curvature, minors[depth]):
            continue
        marks = found[count]
        marks[:] = False
        for level in range(depth + 1):
            marks[cursor[level, _ADDED]] = True
        marks[k] = True
        if not (curvature[0] > 2 * curvature[1] and -slope[0] > 2 * slope[1]) or depth + 1 == len(form):
            marks[n] = True
            count += 1
            continue
        _add_to_form(depth, k, form, open_to, cursor, minors)
        _add_to_table(depth, k, table, open_to, cursor)
        depth += 1
        work += n * (cursor[depth, _COUNT] + 2)
        count += _may_be_nash(table, depth, marks)
    return depth, count


@kernel
def _not_positive(pivot: Ball, minor: float) -> bool:
    """A pivot times the minor before it is a minor; for integer payoffs, one below 1 is not positive."""
    highest = pivot[0] + pivot[1]
    return highest <= 0 or highest * minor < 0.5


@kernel
def _add_to_form(depth: int, k: int, form: Floats, open_to: Ints, cursor: Ints, minors: Floats) -> None:
    pivot, below, kept = _ball(form, depth, k, k), depth + 1, 0
    inverse = _inverse(pivot)
    minors[below] = minors[depth] * (pivot[0] + pivot[1]) * _SAFETY
    for place in range(cursor[depth, _NEXT], cursor[depth, _COUNT]):
        j = open_to[depth, place]
        factor = _product(_ball(form, depth, k, j), inverse)
        diagonal = _minus(_ball(form, depth, j, j), _product(factor, _ball(form, depth, k, j)))
        if _not_positive(diagonal, minors[below]):
            continue
        open_to[below, kept] = j
        kept += 1
        for earlier in range(kept):
            i = open_to[below, earlier]
            entry = _minus(_ball(form, depth, i, j), _product(factor, _ball(form, depth, k, i)))
            form[below, i, j, 0], form[below, i, j, 1] = entry
    cursor[below, _NEXT], cursor[below, _COUNT], cursor[below, _ADDED] = 0, kept, k


@kernel
def _add_to_table(depth: int, k: int, table: Floats, open_to: Ints, cursor: Ints) -> None:
    """Solve 'k has no lead' for the share of k, and put that into every other row."""
    n, below = table.shape[1], depth + 1
    inverse = _inverse(_ball(table, depth, k, k))
    for place in range(cursor[below, _COUNT] + 1):
        j = open_to[below, place] if place < cursor[below, _COUNT] else n
        factor = _product(_ball(table, depth, k, j), inverse)
        for i in range(n):
            entry = _minus(_ball(table, depth, i, j), _product(factor, _ball(table, depth, i, k)))
            table[below, i, j, 0], table[below, i, j, 1] = entry
        table[below, k, j, 0], table[below, k, j, 1] = -factor[0], factor[1]


@kernel
def _may_be_nash(table: Floats, depth: int, present: Ints) -> bool:
    n = table.shape[1]
    for i in range(n):
        value, error = _ball(table, depth, i, n)
        if (-value if present[i] else value) > error:
            return False
    return True
