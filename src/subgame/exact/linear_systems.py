"""Exact solution of large linear systems: sparse elimination first, then FLINT on the dense core."""

from __future__ import annotations

import heapq
import itertools
import math
import numbers
from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mat, fmpz_mat

from subgame.base.budget import Budget

Rational = Any  # FLINT's fmpq
_DENSE_SIZE = 60  # FLINT beats any elimination in Python up to here
_MAX_FILL = 400  # the entries that one sparse pivot may touch


def to_flint(value: Fraction | int) -> Rational:
    """The numbers of another ordered field, such as formulas in a parameter, stay as they are."""
    return fmpq(value.numerator, value.denominator) if isinstance(value, numbers.Rational) else value


def to_fraction(value: Rational) -> Fraction:
    return Fraction(int(value.p), int(value.q)) if isinstance(value, fmpq) else value


def solve_square(
    equations: Sequence[Mapping[int, Rational]], right: Sequence[Rational], budget: Budget
) -> dict[int, Rational]:
    """The unknowns of `equations[i] . x = right[i]`. Raises ZeroDivisionError if they are not determined."""
    rows = {i: dict(row) for i, row in enumerate(equations)}
    totals = list(right)
    entries = itertools.chain(totals, *(row.values() for row in rows.values()))
    if not all(isinstance(entry, fmpq | int) for entry in entries):  # FLINT has no matrices of these
        eliminated = _eliminate(rows, totals, math.inf, budget)
    else:
        eliminated = _eliminate(rows, totals, _MAX_FILL, budget) if len(rows) > _DENSE_SIZE else []
    unknowns = {j: k for k, j in enumerate({j for row in rows.values() for j in row})}
    if len(unknowns) != len(rows):
        raise ZeroDivisionError("the system is singular")
    solution = {}
    if rows:
        core = fmpq_mat(len(rows), len(rows))
        for k, row in enumerate(rows.values()):
            for j, entry in row.items():
                core[k, unknowns[j]] = entry
        found = core.solve(fmpq_mat(len(rows), 1, [totals[i] for i in rows])).entries()
        solution = dict(zip(unknowns, found, strict=True))
    for unknown, row, total in reversed(eliminated):
        pivot = row.pop(unknown)
        if not row.keys() <= solution.keys():
            raise ZeroDivisionError("the system is singular")
        solution[unknown] = (total - sum(entry * solution[j] for j, entry in row.items())) / pivot
    return solution


def _eliminate(
    rows: dict[int, dict[int, Rational]], totals: list[Rational], max_fill: float, budget: Budget
) -> list[tuple[int, dict[int, Rational], Rational]]:
    """Markowitz pivoting, cheapest first. Removes the pivot rows and returns them in order."""
    columns: dict[int, set[int]] = defaultdict(set)
    for i, row in rows.items():
        for j in row:
            columns[j].add(i)

    def cheapest(i: int) -> tuple[int, int, int]:
        if not rows[i]:
            raise ZeroDivisionError("the system is singular")
        j = min(rows[i], key=lambda j: len(columns[j]))
        return (len(rows[i]) - 1) * (len(columns[j]) - 1), i, j

    eliminated = []
    queue = sorted(map(cheapest, rows))
    while queue and queue[0][0] <= max_fill:
        budget.check()
        cost, i, _ = heapq.heappop(queue)
        if i not in rows:
            continue
        if (now := cheapest(i))[0] > cost:
            heapq.heappush(queue, now)
            continue
        unknown, row = now[2], rows.pop(i)
        for j in row:
            columns[j].discard(i)
        touched = set(columns[unknown])
        for k in touched:
            other = rows[k]
            factor = other[unknown] / row[unknown]
            totals[k] -= factor * totals[i]
            for j, entry in row.items():
                if value := other.get(j, 0) - factor * entry:
                    other[j] = value
                    columns[j].add(k)
                else:
                    del other[j]
                    columns[j].discard(k)
        for k in touched.union(*(columns[j] for j in row if len(columns[j]) == 1)):
            heapq.heappush(queue, cheapest(k))
        eliminated.append((unknown, row, totals[i]))
    return eliminated


def null_space_rays(
    equations: Sequence[Mapping[int, int]], unknowns: list[int], size: int
) -> list[tuple[int, ...]]:
    """A basis of the null space whose cone holds every non-negative solution: a ray per free coordinate.

    The coordinates other than `unknowns` are zero.
    """
    order = unknowns[::-1]  # so that values and late sequences are the ones solved for
    entries = [row.get(j, 0) for row in equations for j in order]
    reduced, divisor, rank = fmpz_mat(len(equations), len(order), entries).rref()
    sign = 1 if divisor > 0 else -1
    pivots = {next(k for k, entry in enumerate(row) if entry): row for row in reduced.tolist()[:rank]}
    rays = []
    for free, unknown in enumerate(order):
        if free not in pivots:
            ray = [0] * size
            ray[unknown] = abs(int(divisor))
            for k, row in pivots.items():
                ray[order[k]] = -sign * int(row[free])
            rays.append(tuple(ray))
    return rays
