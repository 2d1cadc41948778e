"""The real roots of polynomials, isolated and compared exactly."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache, total_ordering
from typing import Any

from flint import arb, ctx, fmpq, fmpq_poly, fmpz_poly

from subgame.exact.linear_systems import to_flint, to_fraction

Polynomial = Any  # FLINT's fmpq_poly
_HALVINGS = 16


def sign_of(value: Any) -> int:
    return int(value > 0) - int(value < 0)


@total_ordering
@dataclass(unsafe_hash=True)
class Root:
    """The real root at `position`, from the left, of an irreducible polynomial.

    `coefficients` start with the constant. `enclosure` holds no other root, and narrows as it is needed.
    """

    coefficients: tuple[int, ...]
    position: int
    enclosure: tuple[Fraction, Fraction] = field(compare=False, repr=False)

    _balls: dict[int, Any] = field(default_factory=dict, compare=False, repr=False)  # by precision

    def __reduce__(self) -> tuple[object, ...]:
        return Root, (self.coefficients, self.position, self.enclosure)  # FLINT's objects do not pickle

    @cached_property
    def polynomial(self) -> Polynomial:
        return fmpq_poly(list(self.coefficients))

    def narrow(self) -> None:
        polynomial, (low, high) = self.polynomial, map(to_flint, self.enclosure)
        rising = polynomial(low) < 0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if (polynomial(middle) < 0) == rising else (low, middle)
        self.enclosure = to_fraction(low), to_fraction(high)

    def sign(self, other: Polynomial) -> int:
        """The sign of a polynomial here, by the mean value theorem on the enclosure."""
        other = other % self.polynomial
        if other.is_zero():
            return 0
        steepest = fmpq_poly([abs(c) for c in other.derivative().coeffs()])
        while True:
            low, high = map(to_flint, self.enclosure)
            if abs(value := other(low)) > steepest(max(abs(low), abs(high))) * (high - low):
                return sign_of(value)
            self.narrow()

    def ball_of(self, polynomial: Polynomial, accuracy: int) -> Any:
        """A ball around a reduced polynomial's value here, accurate to so many bits."""
        if polynomial == 0:
            return arb(0)
        bits = 2 * accuracy
        while True:
            with ctx.workprec(bits):
                if bits not in self._balls:
                    self._balls[bits] = _real_balls(self.coefficients)[self.position]
                value = arb(0)
                for coefficient in reversed(polynomial.coeffs()):
                    value = value * self._balls[bits] + arb(coefficient)
            if value.rel_accuracy_bits() >= accuracy:
                return value
            bits *= 2

    def near(self, digits: int = 20) -> Fraction:
        """A fraction that agrees with this number to so many significant digits."""
        while (self.enclosure[1] - self.enclosure[0]) * 10**digits > abs(self.enclosure[0]):
            self.narrow()
        return self.enclosure[0]

    def __float__(self) -> float:
        return float(self.near())

    def __lt__(self, other: Point) -> bool:
        return self != other and _apart(self, other)[0]


Point = Fraction | Root


def _apart(first: Point, second: Point) -> tuple[bool, Fraction, Fraction]:
    """For two different numbers: whether the first is less, and the ends of a gap between them."""
    while True:
        (a, b), (c, d) = _enclosure(first), _enclosure(second)
        if b < c or d < a:
            return (True, b, c) if b < c else (False, d, a)
        for point in (first, second):
            if isinstance(point, Root):
                point.narrow()


def _enclosure(point: Point) -> tuple[Fraction, Fraction]:
    return point.enclosure if isinstance(point, Root) else (point, point)


def between(low: Point | None, high: Point | None) -> Fraction:
    """A simple fraction strictly between two numbers. None is the infinity on that side."""
    if low is not None and high is not None:
        return _simplest(*_apart(low, high)[1:])
    if low is not None:
        return Fraction(math.floor(_enclosure(low)[1]) + 1)
    return Fraction(0 if high is None else math.ceil(_enclosure(high)[0]) - 1)


def _simplest(low: Fraction, high: Fraction) -> Fraction:
    """By continued fractions: the two ends share terms until a whole number fits between them."""
    terms: list[int] = []
    while (whole := math.floor(low)) + 1 >= high:
        terms.append(whole)
        if low == whole:
            low = 1 / (high - whole)
            break
        low, high = 1 / (high - whole), 1 / (low - whole)
    result = Fraction(math.floor(low) + 1)
    for term in reversed(terms):
        result = term + 1 / result
    return result


def whole_coefficients(polynomial: Polynomial) -> tuple[int, ...]:
    """Those of the smallest multiple with whole coefficients that leads with a positive one."""
    whole = [int(c) for c in polynomial.numer().coeffs()]
    divisor = math.gcd(*whole) * sign_of(whole[-1])
    return tuple(c // divisor for c in whole)


@lru_cache(maxsize=50_000)
def real_roots(coefficients: tuple[int, ...]) -> tuple[Point, ...]:
    if len(coefficients) == 2:
        return (Fraction(-coefficients[0], coefficients[1]),)
    factors = [whole_coefficients(fmpq_poly(f)) for f, _ in fmpz_poly(list(coefficients)).factor()[1]]
    if factors != [coefficients]:
        return tuple(root for factor in factors for root in real_roots(factor))
    return irreducible_roots(coefficients)


def irreducible_roots(coefficients: tuple[int, ...]) -> tuple[Root, ...]:
    spans = ((_dyadic(ball.mid()), _dyadic(ball.rad())) for ball in _real_balls(coefficients))
    return tuple(Root(coefficients, k, (mid - radius, mid + radius)) for k, (mid, radius) in enumerate(spans))


def _real_balls(coefficients: tuple[int, ...]) -> list[Any]:
    """From the left. Arb proves its balls disjoint, and gives just the real roots no imaginary part."""
    balls = [z.real for z, _ in fmpz_poly(list(coefficients)).complex_roots() if z.imag.is_zero()]
    return sorted(balls, key=lambda ball: _dyadic(ball.mid()))


def _dyadic(value: Any) -> Fraction:
    mantissa, exponent = value.man_exp()
    return to_fraction(mantissa * fmpq(2) ** exponent)
