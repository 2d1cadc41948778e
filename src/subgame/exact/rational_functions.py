"""Numbers that depend on the parameter, and that the exact solvers can use in place of Fractions.

A `Varying` is a rational function whose sign is decided by a `Probe`. An `IntervalProbe` notes every
polynomial whose sign a solver asked for: up to the nearest root of any of them, the solver would have
taken the same path, so its answer holds there as a formula. A `RootProbe` computes at an irrational point.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_poly

from subgame.base.errors import GameError
from subgame.base.voice import command
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.exact.roots import Point, Polynomial, Root, real_roots, sign_of, whole_coefficients

MAX_DEGREE = 200  # of a power in a game's formulas
_ONE = fmpq_poly([1])
_LETTER = fmpq_poly([0, 1])


class Probe:
    """Where the parameter is taken to be."""

    def sign(self, polynomial: Polynomial) -> int:
        raise NotImplementedError

    def near(self) -> Fraction:
        raise NotImplementedError

    def quotient(self, top: Polynomial, bottom: Polynomial) -> Varying:
        """In lowest terms with a monic denominator, so that equal numbers look alike."""
        if not bottom.is_one():
            common = top.gcd(bottom) * bottom.leading_coefficient()
            top, bottom = top // common, bottom // common
        return Varying(top, bottom, self)

    def parameter(self) -> Varying:
        return self.quotient(_LETTER, _ONE)


class IntervalProbe(Probe):
    """Just above `sample`: nearer than any root, so that only the zero polynomial has the sign 0."""

    def __init__(self, sample: Fraction) -> None:
        self.sample = sample
        self._at = to_flint(sample)
        self._consulted: set[tuple[int, ...]] = set()

    def sign(self, polynomial: Polynomial) -> int:
        if polynomial.degree() < 1:
            return sign_of(polynomial[0])
        self._consulted.add(whole_coefficients(polynomial))
        while not (value := polynomial(self._at)):
            polynomial = polynomial.derivative()
        return sign_of(value)

    def near(self) -> Fraction:
        return self.sample

    def reach(self, low: Point | None, high: Point | None) -> tuple[Point | None, Point | None]:
        """The open interval, within these ends, on which every sign given so far stays as it was."""
        for coefficients in self._consulted:
            for root in real_roots(coefficients):
                if root > self.sample:
                    high = root if high is None else min(high, root)
                else:
                    low = root if low is None else max(low, root)
        return low, high


class PointProbe(Probe):
    """Exactly at a fraction, where numbers have their values but are still written as formulas."""

    def __init__(self, point: Fraction) -> None:
        self.point = point

    def sign(self, polynomial: Polynomial) -> int:
        return sign_of(polynomial(to_flint(self.point)))

    def near(self) -> Fraction:
        return self.point


class RootProbe(Probe):
    """Exactly at a root, where every number is a polynomial of lower degree than the root's own."""

    def __init__(self, root: Root) -> None:
        self.root = root
        self._modulus = root.polynomial

    def sign(self, polynomial: Polynomial) -> int:
        return self.root.sign(polynomial)

    def near(self) -> Fraction:
        return self.root.near()

    def quotient(self, top: Polynomial, bottom: Polynomial) -> Varying:
        if not bottom.is_one():
            top = top * bottom.xgcd(self._modulus)[1]
        return super().quotient(top % self._modulus, _ONE)


def number_at(point: Point) -> Varying | Fraction:
    return RootProbe(point).parameter() if isinstance(point, Root) else point


def _parts(value: Any) -> tuple[Polynomial, Polynomial]:
    if isinstance(value, Varying):
        return value.top, value.bottom
    return fmpq_poly([value if isinstance(value, fmpq) else to_flint(value)]), _ONE


class Varying:
    """Make one with `Probe.parameter` and arithmetic."""

    __slots__ = ("_inverse", "_sign", "bottom", "probe", "top")

    # Solvers clear denominators to work in integers. These numbers divide freely, so they pass as whole.
    denominator = 1

    def __init__(self, top: Polynomial, bottom: Polynomial, probe: Probe) -> None:
        self.top, self.bottom, self.probe = top, bottom, probe
        self._sign = 0
        self._inverse: Varying | None = None

    @property
    def numerator(self) -> Varying:
        return self

    def sign(self) -> int:
        if not self._sign and not self.top.is_zero():
            self._sign = self.probe.sign(self.top) * self.probe.sign(self.bottom)
        return self._sign

    def __add__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        if not isinstance(other, Varying) and not other:
            return self
        top, bottom = _parts(other)
        if top.is_zero():
            return self
        if self.top.is_zero() or bottom.is_one():  # no new common factor can arise
            top, bottom = (top, bottom) if self.top.is_zero() else (self.top + top * self.bottom, self.bottom)
            return Varying(top, bottom, self.probe)
        if bottom == self.bottom:
            return self.probe.quotient(self.top + top, bottom)
        return self.probe.quotient(self.top * bottom + top * self.bottom, self.bottom * bottom)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        if self.top.is_zero():
            return self
        if not isinstance(other, Varying):
            factor = other if isinstance(other, int | fmpq) else to_flint(other)
            return Varying(self.top * factor, self.bottom if factor else _ONE, self.probe)
        if other.top.is_zero():
            return other
        return self.probe.quotient(self.top * other.top, self.bottom * other.bottom)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Varying:
        return Varying(-self.top, self.bottom, self.probe)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other if isinstance(other, int) else 1 / other)

    def __rtruediv__(self, other: Any) -> Any:
        if not self.sign():  # asking also ends the interval where the divisor vanishes
            raise ZeroDivisionError
        if self._inverse is None:  # solvers divide whole rows by one number
            self._inverse = self.probe.quotient(self.bottom, self.top)
        return self._inverse * other

    def __pow__(self, exponent: int) -> Any:
        if max(self.top.degree(), self.bottom.degree()) * abs(exponent) > MAX_DEGREE:
            raise GameError(f"a formula's degree is above {MAX_DEGREE}", f"Use {command('sweep')} instead.")
        if exponent < 0:
            return (1 / self) ** -exponent
        return self.probe.quotient(self.top**exponent, self.bottom**exponent)

    def __abs__(self) -> Varying:
        return self if self.sign() > 0 else -self

    def _compared(self, other: Any) -> int:
        return self.sign() if isinstance(other, int) and not other else (self - other).sign()

    def __bool__(self) -> bool:
        return self.sign() != 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _NUMBERS) and self._compared(other) == 0

    def __lt__(self, other: Any) -> bool:
        return self._compared(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._compared(other) >= 0

    def __hash__(self) -> int:
        if self.top.degree() < 1 and self.bottom.is_one():
            return hash(to_fraction(self.top[0]))
        return hash((self.top.str(), self.bottom.str()))

    def __float__(self) -> float:
        """For guiding a search only: nothing is noted."""
        at = to_flint(self.probe.near())
        return float(to_fraction(self.top(at) / (self.bottom(at) or 1)))

    def __repr__(self) -> str:
        return f"({self.top})/({self.bottom})"


_NUMBERS = (int, Varying, Fraction, fmpq)
