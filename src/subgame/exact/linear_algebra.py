"""Linear algebra over any ordered field: only + - * / and comparisons touch the numbers."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

Scalar = Any  # a Fraction, FLINT's fmpq, a function of a parameter; never a bare int, whose / rounds
Vector = Sequence[Scalar]
Matrix = Sequence[Vector]


class Flat(NamedTuple):
    """The solutions of a linear system: `point` plus any combination of `directions`."""

    point: list[Scalar]
    directions: list[list[Scalar]]


class Spectrum(Enum):
    """Where the rightmost eigenvalue lies."""

    LEFT = -1
    ON_AXIS = 0
    RIGHT = 1


def zero_and_one(like: Scalar) -> tuple[Scalar, Scalar]:
    zero = like - like
    return zero, zero + 1


def dot(first: Vector, second: Vector) -> Scalar:
    return sum(a * b for a, b in zip(first, second, strict=True))


def times(matrix: Matrix, vector: Vector) -> list[Scalar]:
    return [dot(row, vector) for row in matrix]


def plus(vector: Vector, factor: Scalar, other: Vector) -> list[Scalar]:
    return [a + factor * b for a, b in zip(vector, other, strict=True)]


def part(matrix: Matrix, indexes: Sequence[int]) -> list[list[Scalar]]:
    return [[matrix[i][j] for j in indexes] for i in indexes]


def support_of(shares: Vector) -> tuple[int, ...]:
    return tuple(i for i, share in enumerate(shares) if share != 0)


def spread(values: Vector, places: Iterable[int], length: int) -> tuple[Scalar, ...]:
    """A vector with these values at these places, and zeros elsewhere."""
    full = [zero_and_one(values[0])[0]] * length
    for place, value in zip(places, values, strict=True):
        full[place] = value
    return tuple(full)


def subsets(count: int) -> Iterator[tuple[int, ...]]:
    """The non-empty subsets of range(count), smallest first."""
    for size in range(1, count + 1):
        yield from itertools.combinations(range(count), size)


def solutions(equations: Matrix) -> Flat | None:
    """Gauss-Jordan elimination. Each equation holds its coefficients, then its right side."""
    rows = [list(row) for row in equations]
    unknowns = len(rows[0]) - 1
    zero, one = zero_and_one(rows[0][0])
    pivots: list[int] = []
    for column in range(unknowns):
        rank = len(pivots)
        found = next((r for r in range(rank, len(rows)) if rows[r][column] != 0), None)
        if found is None:
            continue
        rows[rank], rows[found] = rows[found], rows[rank]
        pivot = rows[rank][column]
        rows[rank][column:] = tail = [entry / pivot for entry in rows[rank][column:]]
        for r, row in enumerate(rows):
            if r != rank:
                row[column:] = plus(row[column:], -row[column], tail)
        pivots.append(column)
    if any(row[-1] != 0 for row in rows[len(pivots) :]):
        return None
    row_of = dict(zip(pivots, rows, strict=False))
    point = [row_of[j][-1] if j in row_of else zero for j in range(unknowns)]
    directions = [
        [-row_of[j][free] if j in row_of else one if j == free else zero for j in range(unknowns)]
        for free in range(unknowns)
        if free not in row_of
    ]
    return Flat(point, directions)


def characteristic_polynomial(matrix: Matrix) -> list[Scalar]:
    """The coefficients, highest power first, by the recurrence of Faddeev and LeVerrier."""
    coefficients = [zero_and_one(matrix[0][0])[1]]
    product = [list(row) for row in matrix]
    for k in range(1, len(matrix) + 1):
        coefficients.append(-sum(row[i] for i, row in enumerate(product)) / k)
        for i, row in enumerate(product):
            row[i] += coefficients[-1]
        columns = list(zip(*product, strict=True))
        product = [times(columns, row) for row in matrix]
    return coefficients


def spectrum(matrix: Matrix) -> Spectrum:
    """Routh's test. A row of zeros marks roots in opposite pairs, and gives way to a derivative."""
    coefficients = characteristic_polynomial(matrix)
    zero = zero_and_one(coefficients[0])[0]
    upper, lower = coefficients[0::2], coefficients[1::2]
    verdict = Spectrum.LEFT
    for degree in range(len(matrix), 0, -1):
        lower += [zero] * (len(upper) - len(lower))
        if all(entry == 0 for entry in lower):
            verdict = Spectrum.ON_AXIS
            lower = [entry * (degree - 2 * k) for k, entry in enumerate(upper)]
        if lower[0] <= 0:
            return Spectrum.RIGHT
        upper, lower = lower, plus(upper[1:], -upper[0] / lower[0], lower[1:])
    return verdict
