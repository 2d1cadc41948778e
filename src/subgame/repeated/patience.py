"""Sets of discount factors: those in (0, 1) at which polynomials in δ are not negative, found exactly."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from fractions import Fraction

from flint import fmpq_poly, fmpz

from subgame.base.numbers import ONE, ZERO, number_text
from subgame.exact.formulas import equation_text, quotient_text
from subgame.exact.linear_systems import to_flint
from subgame.exact.roots import Point, Polynomial, Root, between, real_roots, whole_coefficients
from subgame.render.words import listing, short_number

# Closed, apart and in order. The ends 0 and 1 stand for the open ends of (0, 1).
Intervals = tuple[tuple[Point, Point], ...]
ALWAYS: Intervals = ((ZERO, ONE),)
DELTA = fmpq_poly([0, 1])
_FAR_OUT = (Fraction(1, 10), Fraction(9, 10))
_FACTORED_BITS = 100
_READABLE = 40  # characters of a formula


def where_not_negative(polynomial: Polynomial) -> Intervals:
    if polynomial.is_zero():
        return ALWAYS
    roots = _roots_inside(polynomial)
    found: list[tuple[Point, Point]] = [(root, root) for root in roots]
    for low, high in itertools.pairwise([ZERO, *roots, ONE]):
        if polynomial(to_flint(between(low, high))) > 0:
            found.append((low, high))
    return united(found)


def _roots_inside(polynomial: Polynomial) -> list[Point]:
    """Descartes' rule of signs, with δ = 1/(1 + x), spares most polynomials the search."""
    moved = fmpq_poly(polynomial.coeffs()[::-1])(DELTA + 1).coeffs()
    if min(moved) >= 0 or max(moved) <= 0:
        return []
    return sorted(root for root in real_roots(whole_coefficients(polynomial)) if ZERO < root < ONE)


def united(intervals: Iterable[tuple[Point, Point]]) -> Intervals:
    merged: list[tuple[Point, Point]] = []
    for low, high in sorted(intervals):
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def common(sets: Iterable[Intervals]) -> Intervals:
    shared = ALWAYS
    for other in sets:
        overlaps = ((max(a, c), min(b, d)) for a, b in shared for c, d in other)
        shared = tuple((low, high) for low, high in overlaps if low <= high)
    return shared


def gaps(intervals: Intervals) -> list[tuple[Point, Point]]:
    """The open intervals that make up the rest of (0, 1)."""
    ends = [ZERO, *itertools.chain(*intervals), ONE]
    return [(low, high) for low, high in zip(ends[::2], ends[1::2], strict=True) if low != high]


def contains(intervals: Intervals, discount: Fraction) -> bool:
    """For a discount factor above 0."""
    return any(low <= discount <= high for low, high in intervals)


def well_inside(low: Point, high: Point) -> Fraction:
    """A simple fraction between the two, and clear of both if they are not too close."""
    a, b = Fraction(float(low)), Fraction(float(high))
    middle = between((9 * a + b) / 10, (a + 9 * b) / 10) if a < b else a
    return middle if low < middle < high else between(low, high)


def threshold_of(intervals: Intervals) -> Point | None:
    """The least discount factor from which every larger one is in the set."""
    return intervals[-1][0] if intervals and intervals[-1][1] == 1 else None


def samples(intervals: Intervals) -> list[Fraction]:
    """The rational ends, a discount factor between each two neighbouring ends, and a low and a high one."""
    ends = sorted({ZERO, *itertools.chain(*intervals), ONE})
    inside = [between(low, high) for low, high in itertools.pairwise(ends)]
    return sorted({*inside, *(end for end in ends[1:-1] if isinstance(end, Fraction)), *_FAR_OUT})


def exact_text(point: Point) -> str | None:
    """A fraction, or a formula with a square root. A root of higher degree has none."""
    if not isinstance(point, Root):
        return number_text(point)
    if len(point.coefficients) != 3:
        return None
    c, b, a = point.coefficients
    inside, outside = b * b - 4 * a * c, 1
    for prime, power in fmpz(inside).factor() if inside.bit_length() < _FACTORED_BITS else ():
        outside *= int(prime) ** (power // 2)
    divisor = math.gcd(outside, b, 2 * a)
    surd = ((outside if point.position else -outside) // divisor, f"sqrt({inside // outside**2})")
    return quotient_text([surd, *[(-b // divisor, "")] * bool(b)], [(2 * a // divisor, "")])


def point_json(point: Point) -> str | float:
    return exact_text(point) or float(point)


def intervals_json(intervals: Intervals) -> list[list[str | float]]:
    return [[point_json(low), point_json(high)] for low, high in intervals]


def point_words(point: Point) -> str:
    if not isinstance(point, Root):
        return short_number(point)
    if (formula := exact_text(point)) and len(formula) <= _READABLE:
        return f"{formula} ≈ {float(point):.4g}"
    equation = equation_text(point, "δ").replace("**", "^").replace("*", "")
    return f"≈{float(point):#.8g}" + f" (a root of {equation})" * (len(equation) <= _READABLE)


def intervals_words(intervals: Intervals) -> str:
    """'δ ≥ 2/3', 'δ = 1/4', 'every δ' or 'no δ'."""
    return listing((_span_words(low, high, "≤", "≥") for low, high in intervals), "or") or "no δ"


def gaps_words(intervals: Intervals) -> str:
    """The same for the discount factors that are not in the set."""
    return listing((_span_words(low, high, "<", ">") for low, high in gaps(intervals)), "or") or "no δ"


def _span_words(low: Point, high: Point, below: str, above: str) -> str:
    if low == high:
        return f"δ = {point_words(low)}"
    if high == 1:
        return "every δ" if low == 0 else f"δ {above} {point_words(low)}"
    return f"{point_words(low)} {below} " * (low != 0) + f"δ {below} {point_words(high)}"
