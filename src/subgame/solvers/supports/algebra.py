"""Exact algebra for the supports that intervals cannot decide: ties, multiple roots and continua.

A Gröbner basis shows whether the equations have finitely many solutions. If so, each unknown is written as a
polynomial in one root of a single polynomial, which makes the sign of every condition an exact question.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import flint
from flint import fmpq_mat, fmpq_mpoly_ctx, fmpq_poly, fmpz_mpoly_ctx, fmpz_mpoly_vec

from subgame.base.budget import Budget
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.linear_systems import to_fraction
from subgame.solvers.supports.conditions import Conditions

Polynomial = Any
Root = tuple[tuple[Fraction, ...], bool]  # the unknowns, and whether they are exact

_MAX_UNKNOWNS = 6
_BASIS_LIMITS = (45, 150, 1_500)  # polynomials, terms and bits: FLINT cannot be interrupted
_CORNER_TRIES = 40


class TooHard(ArithmeticError):
    """The Gröbner basis outgrew its limits."""


class Algebra:
    """`roots` collects the support's equilibria that are found, each once."""

    def __init__(self, conditions: Conditions, budget: Budget) -> None:
        self.conditions, self.budget, self.count = conditions, budget, conditions.dimension
        self.ring = fmpq_mpoly_ctx.get(("x", self.count + 1), "degrevlex")
        *self.unknowns, self.spare = self.ring.gens()
        self.rows = [*conditions.at(self.unknowns), *self.unknowns]
        self.positive = self.rows[len(conditions.rows) - len(conditions.support) :]
        self.roots: list[Root] = []

    def solve(self) -> bool:
        """Whether `roots` is all there is. If not, it holds corners of the solution set. Raises TooHard."""
        if not self._linear_rows_allow():
            return True
        if self.count > _MAX_UNKNOWNS:
            raise TooHard
        basis = self._basis(self.rows[: self.count])
        if not self._is_finite(basis):  # leave out the solutions at which some probability is 0
            basis = self._basis([*basis, self.spare * math.prod(self.positive) - 1])
        if self._is_finite(basis):
            self._collect(basis)
            return True
        self._explore(basis)
        return False

    def _linear_rows_allow(self) -> bool:
        """False if the conditions that happen to be linear already leave no mix with this support."""
        program, margin = LinearProgram(self.count + 1), self.count
        first_positive = len(self.rows) - len(self.positive)
        for k, row in enumerate(self.rows):
            if row.total_degree() <= 1:
                terms = {m.index(1) if any(m) else None: to_fraction(x) for m, x in row.terms()}
                slopes = {j: x for j, x in terms.items() if j is not None}
                if k >= first_positive:
                    slopes[margin] = Fraction(-1)
                (program.equal if k < self.count else program.at_least)(slopes, -terms.get(None, 0))
        best = program.maximize({margin: 1}, self.budget)
        return best is not None and best.value > 0

    def _explore(self, basis: list[Polynomial]) -> None:
        """Make inequalities tight until finitely many points are left; failing that, take a slice."""
        outside = self.rows[self.count : -len(self.positive)]
        self._cut_down(basis, outside)
        if not self.roots and self.conditions.mixers > 2:
            evenly = [size for size in self.conditions.sizes for _ in range(1, size)]
            pairs = list(zip(self.unknowns, evenly, strict=True))
            self._cut_down(basis, [k * size * x - 2 for k in (2, 3, 5) for x, size in pairs], enough=1)

    def _cut_down(self, basis: list[Polynomial], cuts: list[Polynomial], enough: float = math.inf) -> None:
        pending = [(basis, k) for k in reversed(range(len(cuts)))]
        for _ in range(_CORNER_TRIES):
            if not pending or len(self.roots) >= enough:
                return
            wider, k = pending.pop()
            if _reduced(cuts[k], wider).is_constant():
                continue
            if self._is_finite(narrower := self._basis([*wider, cuts[k]])):
                self._collect(narrower)
            else:
                pending += [(narrower, later) for later in reversed(range(k + 1, len(cuts)))]

    def _basis(self, generators: Sequence[Polynomial]) -> list[Polynomial]:
        self.budget.check()
        integers = fmpz_mpoly_ctx.from_context(self.ring)
        whole = []
        for generator in generators:
            if not generator.is_zero():
                scale = math.lcm(*(int(x.q) for x in generator.coeffs()))
                whole.append(integers.from_dict({m: (x * scale).p for m, x in generator.terms()}))
        if not whole:
            return []
        basis, finished = fmpz_mpoly_vec(whole, integers).autoreduction().buchberger_naive(_BASIS_LIMITS)
        if not finished:
            raise TooHard
        return [self.ring.from_dict(member.to_dict()) for member in basis.autoreduction()]

    def _is_finite(self, basis: list[Polynomial]) -> bool:
        """Finitely many solutions: a power of each variable in use leads some member of the basis."""
        leading = [member.monomial(0) for member in basis]
        used = self.count + any(member.degrees()[-1] > 0 for member in basis)
        return all(any(sum(m) == m[j] for m in leading) for j in range(used))

    def _collect(self, basis: list[Polynomial]) -> None:
        if any(member.is_constant() for member in basis):
            return
        # With square-free polynomials in each unknown no root is multiple (Seidenberg, 1974).
        simple = []
        for unknown in self.unknowns:
            least = self._in_powers(unknown, basis)[0]
            if (repeated := least.gcd(least.derivative())).degree() > 0:
                simple.append(sum(x * unknown**k for k, x in enumerate((least // repeated).coeffs())))
        basis = self._basis(basis + simple) if simple else basis
        for base in itertools.count(2):
            form = sum(base**j * unknown for j, unknown in enumerate(self.unknowns))
            least, values = self._in_powers(form, basis, self.unknowns)
            if values is not None:  # the form tells all the roots apart
                break
        assert values is not None
        for factor, _ in least.factor()[1]:
            self._collect_conjugates(fmpq_poly(factor), [value % factor for value in values])

    def _in_powers(
        self, form: Polynomial, basis: list[Polynomial], wanted: Sequence[Polynomial] = ()
    ) -> tuple[Any, list[Any] | None]:
        """The form's minimal polynomial, and each of `wanted` as a polynomial in the form, if all are."""
        powers = [self.ring.constant(1)]
        while _echelon(powers)[1] == len(powers):
            self.budget.check()
            powers.append(_reduced(powers[-1] * form, basis))
        degree = len(powers) - 1
        matrix, rank = _echelon([*powers, *(_reduced(own, basis) for own in wanted)])
        top, *values = (
            fmpq_poly([matrix[i, j] for i in range(degree)]) for j in range(degree, matrix.ncols())
        )
        return fmpq_poly([0] * degree + [1]) - top, values if rank == degree else None

    def _collect_conjugates(self, factor: Any, unknowns: list[Any]) -> None:
        """A condition is 0 at a root of an irreducible factor only if the factor divides it."""
        rows = [row % factor for row in self.conditions.at(unknowns)] + unknowns
        for bits in (256 << k for k in itertools.count()):
            self.budget.check()
            with flint.ctx.workprec(bits):
                real = [root.real for root, _ in factor.complex_roots() if root.imag.is_zero()]
                balls = [[flint.arb_poly(row.coeffs())(root) for row in rows] for root in real]
                if all(x.is_zero() or x.rel_accuracy_bits() > 120 for own in balls for x in own):
                    break
        exact = factor.degree() == 1
        for own in filter(self.conditions.allow, balls):
            near = [_midpoint(x) for x in own[-self.count :]]
            point = tuple(to_fraction(value[0]) for value in unknowns) if exact else tuple(near)
            if all(
                max(abs(a / b - 1) for a, b in zip(point, old, strict=True)) > 2.0**-100
                for old, _ in self.roots
            ):
                self.roots.append((point, exact))


def _midpoint(ball: Any) -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def _reduced(polynomial: Polynomial, basis: Sequence[Polynomial]) -> Polynomial:
    """The normal form: the remainder that no member of the basis divides any further."""
    while True:
        before = polynomial
        for member in basis:
            polynomial = polynomial % member
        if polynomial == before:
            return polynomial


def _echelon(columns: Sequence[Polynomial]) -> tuple[Any, int]:
    """The reduced echelon form and the rank of the matrix of the polynomials' coefficients."""
    terms = [column.to_dict() for column in columns]
    return fmpq_mat([[own.get(m, 0) for own in terms] for m in set().union(*terms)]).rref()
