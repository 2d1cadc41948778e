"""Exact arithmetic with one real root of a polynomial, so that irrational rest points are judged exactly."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, total_ordering
from typing import Any

from flint import arb, ctx, fmpq_poly

from subgame.base.numbers import ZERO, Number
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.exact.roots import Polynomial, Root, irreducible_roots, whole_coefficients

_ACCURATE_BITS = 200
_FLOAT_BITS = 60
_LOW_DEGREE = 8  # of a root whose exact arithmetic is cheap


@total_ordering
class Algebraic:
    """A polynomial in the root. It mixes with ints and Fractions.

    Exact division is dear, so a result keeps its recipe. A ball around it settles most comparisons, and the
    polynomial is worked out only when the ball holds zero.
    """

    def __init__(self, root: Root, operation: Callable[..., Any], *operands: Any) -> None:
        self.root, self._operation, self._operands = root, operation, operands

    def at(self, polynomial: Polynomial) -> Algebraic:
        """Another polynomial in the same root."""
        return Algebraic(self.root, fmpq_poly, polynomial)

    @cached_property
    def _polynomial(self) -> Polynomial:
        if self._operation is _reciprocal:
            return _polynomial(self._operands[0]).xgcd(self.root.polynomial)[1]
        return self._operation(*map(_polynomial, self._operands)) % self.root.polynomial

    @cached_property
    def _ball(self) -> Any:
        if self._operation is fmpq_poly:
            return self.root.ball_of(self._polynomial, _ACCURATE_BITS)
        with ctx.workprec(_ACCURATE_BITS):
            return self._operation(*map(_ball, self._operands))

    @cached_property
    def _inverse(self) -> Algebraic:
        return Algebraic(self.root, _reciprocal, self)

    def _sign(self) -> int:
        if not (self._ball > 0 or self._ball < 0 or self._ball.is_zero()):
            self._ball = self.root.ball_of(self._polynomial, _ACCURATE_BITS)
        return int(self._ball > 0) - int(self._ball < 0)

    def __add__(self, other: Any) -> Algebraic:
        return Algebraic(self.root, operator.add, self, other)

    def __mul__(self, other: Any) -> Algebraic:
        return Algebraic(self.root, operator.mul, self, other)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> Algebraic:
        """For an exponent from 1, by squaring."""
        if exponent == 1:
            return self
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __neg__(self) -> Algebraic:
        return self * -1

    def __sub__(self, other: Any) -> Algebraic:
        return self.at(fmpq_poly()) if other is self else Algebraic(self.root, operator.sub, self, other)

    def __rsub__(self, other: Any) -> Algebraic:
        return -self + other

    def __truediv__(self, other: Any) -> Algebraic:
        return self * (other._inverse if isinstance(other, Algebraic) else 1 / Fraction(other))

    def __rtruediv__(self, other: Any) -> Algebraic:
        return self._inverse * other

    def __eq__(self, other: object) -> bool:
        return (self - other)._sign() == 0

    def __lt__(self, other: Any) -> bool:
        return (self - other)._sign() < 0

    def number(self) -> Number:
        """A Fraction if it is known to be rational, or else a float."""
        if self._sign() == 0:
            return ZERO
        if self.root.polynomial.degree() > _LOW_DEGREE and self._ball.rel_accuracy_bits() >= _FLOAT_BITS:
            return float(self._ball)
        if self._polynomial.degree() < 1:
            return to_fraction(self._polynomial[0])
        return float(self.root.ball_of(self._polynomial, _ACCURATE_BITS))


def _reciprocal(ball: Any) -> Any:
    return 1 / ball


def _polynomial(value: Any) -> Polynomial:
    if isinstance(value, Algebraic):
        return value._polynomial
    return fmpq_poly(to_flint(value) if isinstance(value, Fraction) else value)


def _ball(value: Any) -> Any:
    return value._ball if isinstance(value, Algebraic) else arb(to_flint(value))


def algebraic_roots(polynomial: Polynomial) -> Iterator[Algebraic]:
    """Each real root once, in a field of its own."""
    for factor, _ in polynomial.factor()[1]:
        for root in irreducible_roots(whole_coefficients(factor)):
            yield Algebraic(root, fmpq_poly, fmpq_poly([0, 1]))
