"""The values that a letter may take, and what holds just beside a point."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

import sympy

from subgame.exact.symbolic.algebra import coefficients, fraction, reduced, slope
from subgame.exact.symbolic.conditions import (
    NEGATIVE,
    POSITIVE,
    ZERO,
    Condition,
    Expr,
    Point,
    Sign,
    all_of,
    any_of,
    both,
    compare,
    defined,
    either,
    filled,
    mirrored,
    rewritten,
    sign_in,
)


@dataclass(frozen=True)
class Domain:
    """The list `values` if there is one, or else an interval, whose ends may be missing or left out."""

    symbol: Expr
    low: Expr | None = None
    high: Expr | None = None
    open_low: bool = False
    open_high: bool = False
    values: tuple[Expr, ...] = ()

    @property
    def ends(self) -> list[Expr]:
        return [end for end in (self.low, self.high) if end is not None]

    @property
    def condition(self) -> Condition:
        if self.values:
            return any_of(compare(self.symbol, "==", value) for value in self.values)
        return self._between(self.open_low, self.open_high)

    @property
    def interior(self) -> Condition:
        return self._between(True, True)

    def _between(self, open_low: bool, open_high: bool) -> Condition:
        return both(
            self.low is None or compare(self.symbol, ">" if open_low else ">=", self.low),
            self.high is None or compare(self.symbol, "<" if open_high else "<=", self.high),
        )

    def at(self, point: Point) -> Domain:
        """With other formulas in place of letters, its own included."""
        x, low, high = (
            one if one is None else one.xreplace(point) for one in (self.symbol, self.low, self.high)
        )
        return Domain(
            x, low, high, self.open_low, self.open_high, tuple(v.xreplace(point) for v in self.values)
        )


def beside(condition: Condition, x: Expr, point: Expr, side: int, thorough: bool = True) -> Condition:
    """Enough for the condition to hold at every x just above (1) or below (-1) the point.

    This is Weispfenning's virtual substitution. It is exact for polynomials in x, and if `thorough` for
    their ratios. Of other formulas it looks at two derivatives. The point may be `side` times infinity.
    """
    return rewritten(condition, lambda sign: _beside(sign, x, point, side, thorough))


@lru_cache(maxsize=20_000)
def _beside(sign: Sign, x: Expr, point: Expr, side: int, thorough: bool) -> Condition:
    if not sign.formula.has(x):
        return sign
    top, bottom = fraction(sign.formula)
    above, below = coefficients(top, x), coefficients(bottom, x)
    if above and below and (thorough or len(below) == 1):
        upper, lower = _expansion(above, point, side), _expansion(below, point, side)
        return either(
            both(_first_sign(lower, POSITIVE), _first_sign(upper, sign.signs)),
            both(_first_sign(lower, NEGATIVE), _first_sign(upper, mirrored(sign.signs))),
        )
    if point.is_infinite:
        return False
    first = slope(sign.formula, x)
    terms = [reduced(term.xreplace({x: point})) for term in (sign.formula, side * first, slope(first, x))]
    return both(
        filled(defined(sign.formula, smooth=True), {x: point}), _first_sign(terms, sign.signs & ~ZERO)
    )


def _expansion(terms: tuple[Expr, ...], point: Expr, side: int) -> list[Expr]:
    """A polynomial's coefficients about the point, the weightiest first."""
    if point.is_infinite:
        return [term * side**k for k, term in enumerate(terms)][::-1]
    return [
        reduced(
            side**k
            * sympy.Add(*(sympy.binomial(j, k) * c * point ** (j - k) for j, c in enumerate(terms) if j >= k))
        )
        for k in range(len(terms))
    ]


def _first_sign(terms: list[Expr], signs: int) -> Condition:
    """The first term that is not zero has one of these signs; ZERO allows all to be zero."""
    result: Condition = bool(signs & ZERO)
    for term in reversed(terms):
        result = either(sign_in(term, signs & ~ZERO), all_of([sign_in(term, ZERO), result]))
    return result
