"""The formulas in an answer: plain values that can be printed, evaluated and stored."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.base.expressions import as_number
from subgame.base.numbers import number_text
from subgame.exact.rational_functions import Varying, number_at
from subgame.exact.roots import Point, Root

_LARGEST_IN_A_SURD = 100_000
_SIGNS = {"**": "^", ">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}


@dataclass(frozen=True, repr=False)
class RationalFunction:
    """A quotient of polynomials in lowest terms. The coefficients start with the constant."""

    name: str
    top: tuple[int, ...]
    bottom: tuple[int, ...]

    def __call__(self, value: object) -> Fraction:
        return self.evaluate(as_number(value))

    def evaluate(self, value: Any) -> Any:
        """The value in whatever field `value` comes from, floats and their arrays included."""
        return _horner(self.top, value) / _horner(self.bottom, value)

    def __repr__(self) -> str:
        """In Python's syntax."""
        return quotient_text(_terms(self.top, self.name), _terms(self.bottom, self.name))


Value = Fraction | RationalFunction
Term = tuple[int, str]  # a coefficient, and a product of letters or ""


def _horner(coefficients: Sequence[int], value: Any) -> Any:
    total = value * 0
    for coefficient in reversed(coefficients):
        total = total * value + coefficient
    return total


def as_value(number: Varying, name: str) -> Value:
    top = [int(c) * int(number.bottom.denom()) for c in number.top.numer().coeffs()] or [0]
    bottom = [int(c) * int(number.top.denom()) for c in number.bottom.numer().coeffs()]
    if len(top) == len(bottom) == 1:
        return Fraction(top[0], bottom[0])
    divisor = math.gcd(*top, *bottom)
    return RationalFunction(name, tuple(c // divisor for c in top), tuple(c // divisor for c in bottom))


def settled(found: Any, name: str) -> Any:
    """Nested tuples and frozensets, with each Varying number replaced by its formula."""
    return _mapped(found, Varying, lambda number: as_value(number, name))


def substituted(found: Any, value: Any) -> Any:
    """Nested tuples and frozensets, with each formula evaluated. Raises ZeroDivisionError at a pole."""
    return _mapped(found, RationalFunction, lambda formula: formula.evaluate(value))


def upright(found: Any, sample: Point) -> Any:
    """The same formulas as they read best near `sample`: with denominators that are positive there."""

    def turned(formula: RationalFunction) -> RationalFunction:
        if _horner(formula.bottom, number_at(sample)) >= 0:
            return formula
        top, bottom = (tuple(-c for c in part) for part in (formula.top, formula.bottom))
        return RationalFunction(formula.name, top, bottom)

    return _mapped(found, RationalFunction, turned)


def _mapped(found: Any, kind: type, change: Any) -> Any:
    done: dict[int, Any] = {}  # by identity: thousands of equilibria and continua share their parts

    def visit(part: Any) -> Any:
        if id(part) not in done:
            if isinstance(part, kind):
                done[id(part)] = change(part)
            elif isinstance(part, tuple | frozenset):
                done[id(part)] = getattr(part, "_make", type(part))(list(map(visit, part)))
            else:
                return part
        return done[id(part)]

    return visit(found)


def value_text(value: Value) -> str:
    return number_text(value) if isinstance(value, Fraction) else repr(value)


def power_text(name: str, exponent: int) -> str:
    return f"{name}**{exponent}" if exponent > 1 else name * exponent


def _terms(coefficients: Sequence[int], name: str) -> list[Term]:
    return [(c, power_text(name, k)) for k, c in reversed(list(enumerate(coefficients))) if c]


def sum_text(terms: Iterable[Term]) -> str:
    """'2*K - 1'. A positive term leads where there is one: '1 - p'."""
    listed = list(terms)
    leading = next((k for k, (c, _) in enumerate(listed) if c > 0), 0)
    text = ""
    for c, letters in listed[leading:] + listed[:leading][::-1]:
        factors = [] if letters and abs(c) == 1 else [number_text(Fraction(abs(c)))]
        signs = (" + ", " - ") if text else ("", "-")
        text += signs[c < 0] + "*".join(filter(None, [*factors, letters]))
    return text or "0"


def quotient_text(top: Sequence[Term], bottom: Sequence[Term]) -> str:
    above, below = sum_text(top), sum_text(bottom)
    if below == "1":
        return above
    above = f"({above})" if len(top) > 1 else above
    return f"{above}/{below}" if below.isidentifier() or below.isdigit() else f"{above}/({below})"


def equation_text(root: Root, name: str) -> str:
    return sum_text(_terms(root.coefficients, name))


def point_text(point: Point) -> str:
    """A fraction, a surd, or the first digits of a root of higher degree."""
    return (surd_text(point) or digits_text(point)) if isinstance(point, Root) else number_text(point)


def digits_text(root: Root) -> str:
    return f"{float(root):.12g}…"


def surd_text(root: Root) -> str | None:
    """'√6' or '(1 + √5)/2', for a root of a quadratic with short coefficients."""
    if len(root.coefficients) != 3 or max(map(abs, root.coefficients)) > _LARGEST_IN_A_SURD:
        return None
    c, b, a = (x if root.coefficients[2] > 0 else -x for x in root.coefficients)
    inside, outside = b * b - 4 * a * c, 1
    for k in range(2, math.isqrt(inside) + 1):
        while inside % (k * k) == 0:
            inside, outside = inside // (k * k), outside * k
    common = math.gcd(b, outside, 2 * a)
    surd = (outside if root.position else -outside) // common, f"√{inside}"
    top = [(-b // common, ""), surd] if b else [surd]
    return quotient_text(top, [(2 * a // common, "")]).replace("*", "")


def readable(python: str) -> str:
    """A formula as it is written on a blackboard: 2K^2 ≥ 1."""
    for code, sign in _SIGNS.items():
        python = python.replace(code, sign)
    return re.sub(r"(?<![\w^])(\d+)\*(?=[^\W\d]\b)", r"\1", python)
