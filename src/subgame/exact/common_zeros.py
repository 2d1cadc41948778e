"""The positive common zeros of k - 1 forms of one degree in k variables, by exact linear algebra.

A common zero makes a vector of monomials that every multiple of the forms annuls, so both questions here are
put to the matrix of those multiples (Macaulay, 1902).
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

from flint import fmpq_mat, fmpq_poly

from subgame.base.budget import Budget
from subgame.exact.algebraic import algebraic_roots
from subgame.exact.linear_algebra import Vector
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.linear_systems import to_fraction
from subgame.exact.roots import Polynomial

Form = Any  # FLINT's fmpq_mpoly
Square = Any  # FLINT's fmpq_mat
Monomial = tuple[int, ...]  # its variables, in order and with repeats

_MOST_ZEROS = 27  # complex ones included; beyond this a single step of FLINT could overrun the time limit
_MOST_MONOMIALS_IN_A_PROOF = 130
_BASES = (2, 3, 7, 19)  # their powers are the coefficients of linear forms in general position


def positive_zeros(forms: Sequence[Form], budget: Budget) -> list[Vector] | None:
    """Each with sum 1. None if they cannot be listed: the zeros are too many, or form a curve."""
    if _provably_none(forms, budget):
        return []
    count, degree = len(forms) + 1, _degree(forms)
    if degree ** len(forms) > _MOST_ZEROS:
        return None
    top = len(forms) * (degree - 1) + 1
    places = _monomials(count, top)
    rows = [[row.get(j, 0) for j in range(len(places))] for row in _multiples(forms, top)]
    basis, nullity = fmpq_mat(rows).numer_denom()[0].nullspace()
    kernel = [row[:nullity] for row in basis.tolist()]
    shifts = [
        fmpq_mat([kernel[places[tuple(sorted((*lower, i)))]] for lower in _monomials(count, top - 1)])
        for i in range(count)
    ]
    for base in _BASES:
        budget.check()
        coordinates = _multiplications(shifts, base)
        if coordinates and (found := _joint_eigenvalues(coordinates, -base - 1, budget)) is not None:
            return found
    return None


def _degree(forms: Sequence[Form]) -> int:
    return max(int(form.total_degree()) for form in forms)


def _monomials(count: int, degree: int) -> dict[Monomial, int]:
    return {own: k for k, own in enumerate(itertools.combinations_with_replacement(range(count), degree))}


def _multiples(forms: Sequence[Form], degree: int) -> list[dict[int, Any]]:
    """The coefficients of each form times each monomial that raises it to this degree."""
    count = len(forms) + 1
    places, factors = _monomials(count, degree), _monomials(count, degree - _degree(forms))
    rows = []
    for form in forms:
        terms = [
            ([i for i, n in enumerate(powers) for _ in range(n)], value) for powers, value in form.terms()
        ]
        rows += [{places[tuple(sorted((*own, *by)))]: value for own, value in terms} for by in factors]
    return rows


def _provably_none(forms: Sequence[Form], budget: Budget) -> bool:
    """Whether, at some low degree, no positive vector is annulled."""
    lowest = _degree(forms)
    for degree in range(lowest, lowest + 3):
        size = math.comb(degree + len(forms), degree)
        if size > _MOST_MONOMIALS_IN_A_PROOF and degree > lowest:
            break
        program = LinearProgram(size)  # each monomial is 1 plus its variable
        for row in _multiples(forms, degree):
            exact = {j: to_fraction(value) for j, value in row.items()}
            program.equal(exact, -sum(exact.values()))
        if program.maximize(budget=budget) is None:
            return True
    return False


def _combined(matrices: Sequence[Square], weights: Sequence[Any]) -> Square:
    return sum((own * weight for own, weight in zip(matrices, weights, strict=False)), matrices[0] * 0)


def _multiplications(shifts: Sequence[Square], base: int) -> list[Square] | None:
    """Commuting matrices whose eigenvalues are the zeros' coordinates, over a positive linear form.

    None if that form vanishes at a zero, as it must on a curve.
    """
    divisor = _combined(shifts, [base**i for i in range(len(shifts))])
    echelon, rank = divisor.transpose().rref()
    if rank < divisor.ncols():
        return None
    chosen = [next(j for j, entry in enumerate(row) if entry) for row in echelon.tolist()]
    square, *others = (
        fmpq_mat([rows[j] for j in chosen]) for rows in map(fmpq_mat.tolist, (divisor, *shifts))
    )
    return [square.solve(own) for own in others]


def _joint_eigenvalues(coordinates: Sequence[Square], base: int, budget: Budget) -> list[Vector] | None:
    """The positive ones, as fractions in the eigenvalue t of one combination (Rouillier, 1999).

    None if two zeros share a value of t.
    """
    mixed = _combined(coordinates, [base**i for i in range(len(coordinates))])
    size, characteristic = mixed.nrows(), mixed.charpoly()
    simple = characteristic // characteristic.gcd(characteristic.derivative())
    powers = [mixed**0]
    while len(powers) < simple.degree():
        budget.check()
        powers.append(powers[-1] * mixed)
    stacked = fmpq_mat([power.entries() for power in reversed(powers)])

    def weighted(matrix: Square) -> Polynomial:
        traces = stacked * fmpq_mat(size * size, 1, matrix.transpose().entries())
        return (simple * fmpq_poly(traces.entries())).right_shift(len(powers))

    below, above = weighted(powers[0]), list(map(weighted, coordinates))
    for matrix, own in zip(coordinates, above, strict=True) if len(powers) < size else ():
        budget.check()
        error = matrix * _combined(powers, below.coeffs()) - _combined(powers, own.coeffs())
        if any(error.charpoly().coeffs()[:-1]):
            return None
    found: list[Vector] = []
    for t in algebraic_roots(simple):
        budget.check()
        weights = list(map(t.at, above))
        if all(weight > 0 for weight in weights) or all(weight < 0 for weight in weights):
            scale = 1 / sum(weights)
            found.append([weight * scale for weight in weights])
    return found
