"""Exact arithmetic with one real root of a polynomial, so that irrational rest points are judged exactly."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import total_ordering
from typing import Any

from flint import arb, ctx, fmpq_poly

from subgame.model.numbers import Number
from subgame.solvers.linear_systems import to_flint, to_fraction

Polynomial = Any  # FLINT's fmpq_poly
_ACCURATE_BITS = 60


class _Root:
    """The real root at `index`, in rising order, of an irreducible polynomial."""

    def __init__(self, minimal: Polynomial, index: int) -> None:
        self.minimal, self.index = minimal, index
        self._balls: dict[int, Any] = {}

    def value_of(self, polynomial: Polynomial) -> Any:
        """A narrow ball around the polynomial's value here, which must not be zero."""
        bits = 2 * _ACCURATE_BITS
        while True:
            with ctx.workprec(bits):
                if bits not in self._balls:
                    self._balls[bits] = _real_balls(self.minimal)[self.index]
                value = arb(0)
                for coefficient in reversed(polynomial.coeffs()):
                    value = value * self._balls[bits] + arb(coefficient)
            if value.rel_accuracy_bits() >= _ACCURATE_BITS:
                return value
            bits *= 2


def _real_balls(polynomial: Polynomial) -> list[Any]:
    return sorted(root.real for root, _ in polynomial.complex_roots() if root.imag == 0)


@total_ordering
class Algebraic:
    """A polynomial in the root, kept reduced. It mixes with ints and Fractions."""

    def __init__(self, polynomial: Polynomial, root: _Root) -> None:
        self.polynomial, self.root = polynomial % root.minimal, root

    def __add__(self, other: Any) -> Algebraic:
        return Algebraic(self.polynomial + _polynomial(other), self.root)

    def __mul__(self, other: Any) -> Algebraic:
        return Algebraic(self.polynomial * _polynomial(other), self.root)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Algebraic:
        return Algebraic(-self.polynomial, self.root)

    def __sub__(self, other: Any) -> Algebraic:
        return self + -other

    def __rsub__(self, other: Any) -> Algebraic:
        return -self + other

    def __truediv__(self, other: Any) -> Algebraic:
        _, inverse, _ = _polynomial(other).xgcd(self.root.minimal)
        return Algebraic(self.polynomial * inverse, self.root)

    def __rtruediv__(self, other: Any) -> Algebraic:
        return Algebraic(_polynomial(other), self.root) / self

    def __eq__(self, other: object) -> bool:
        return bool(self.polynomial == _polynomial(other))

    def __lt__(self, other: Any) -> bool:
        return self != other and bool(self.root.value_of(self.polynomial - _polynomial(other)) < 0)

    def number(self) -> Number:
        """A Fraction if it is rational, or else a float."""
        if self.polynomial.degree() < 1:
            return to_fraction(self.polynomial[0])
        return float(self.root.value_of(self.polynomial))


def _polynomial(value: Any) -> Polynomial:
    if isinstance(value, Algebraic):
        return value.polynomial
    return fmpq_poly([to_flint(value) if isinstance(value, Fraction) else value])


def real_roots(polynomial: Polynomial) -> Iterator[Algebraic]:
    """Each real root once, in a field of its own."""
    for factor, _ in polynomial.factor()[1]:
        for index in range(len(_real_balls(factor))):
            yield Algebraic(fmpq_poly([0, 1]), _Root(factor, index))
