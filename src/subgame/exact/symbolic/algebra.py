"""Factors and roots. Whatever is no polynomial, such as sqrt(x) or log(x), counts as one more letter."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import flint
import sympy

from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    both,
    compare,
    defined,
    is_undefined,
    rewritten,
    sign_in,
)
from subgame.exact.symbolic.stopping import attempt

_SOLVING_SECONDS = 3.0


class Root(NamedTuple):
    value: Expr
    when: Condition = True  # where the formula means something


def _split_power(formula: Expr) -> tuple[Expr, int]:
    """x**(3/2) is the cube of sqrt(x), and exp(-2*x) is exp(x) to the power -2."""
    if formula.is_Pow and formula.exp.is_Rational:
        degree = sympy.Rational(1, formula.exp.q)
        return sympy.Pow(formula.base, degree, evaluate=degree == 1), formula.exp.p
    return formula, 1


def _generators(formula: Expr) -> Iterator[Expr]:
    base, times = _split_power(formula)
    if formula.is_Add or formula.is_Mul or times != 1:
        for part in formula.args if times == 1 else (base,):
            yield from _generators(part)
    elif not formula.is_Rational:
        yield formula


def kernels(formula: Expr) -> set[Expr]:
    """The outermost parts that are not built from letters by + - * and /."""
    return {x for x in _generators(formula) if not x.is_Symbol}


def is_algebraic(formula: Expr) -> bool:
    """Whether Z3 reads it exactly, or else as a number that it knows to 20 places."""
    parts = formula.atoms(sympy.log, sympy.exp) | {
        x for x in formula.atoms(sympy.Pow) if not x.exp.is_Rational
    }
    return all(x.is_number for x in parts)


class _Ring:
    """FLINT's polynomials in the generators of one formula."""

    def __init__(self, formula: Expr) -> None:
        self.letters = sorted(set(_generators(formula)), key=sympy.default_sort_key)
        self.context = flint.fmpq_mpoly_ctx.get(("x", len(self.letters)), "deglex")
        self.generators = dict(zip(self.letters, self.context.gens(), strict=True))

    def fraction(self, formula: Expr) -> tuple[Any, Any]:
        """In lowest terms."""
        one = self.context.constant(1)
        if formula.is_Rational:
            return one * flint.fmpq(formula.p, formula.q), one
        if formula in self.generators:
            return self.generators[formula], one
        if formula.is_Pow:
            base, times = _split_power(formula)
            top, bottom = self.fraction(base)
            return (top**times, bottom**times) if times > 0 else (bottom**-times, top**-times)
        top, bottom = one * int(formula.is_Mul), one
        for above, below in map(self.fraction, formula.args):
            top, bottom = top * above if formula.is_Mul else top * below + above * bottom, bottom * below
        common = top.gcd(bottom)
        return (top, bottom) if bottom.is_zero() else (top / common, bottom / common)

    def formula(self, polynomial: Any) -> Expr:
        return sympy.Add(
            *(
                sympy.Mul(
                    _rational(c), *(x ** int(k) for x, k in zip(self.letters, powers, strict=True) if k)
                )
                for powers, c in polynomial.terms()
            )
        )


def _rational(number: Any) -> Expr:
    return sympy.Rational(int(number.p), int(number.q))


@lru_cache(maxsize=20_000)
def fraction(formula: Expr) -> tuple[Expr, Expr]:
    """The numerator and the denominator, multiplied out and in lowest terms."""
    if formula.is_Atom or is_undefined(formula):
        return formula, sympy.S.One
    ring = _Ring(formula)
    top, bottom = map(ring.formula, ring.fraction(formula))
    if any(x.is_Pow for x in ring.letters):  # the square of a root may cancel with other terms
        ring = _Ring(sympy.Add(top, bottom, evaluate=False))
        (a, b), (c, d) = ring.fraction(top), ring.fraction(bottom)
        top, bottom = ring.formula(a * d), ring.formula(b * c)
    return top, bottom


def reduced(formula: Expr) -> Expr:
    top, bottom = fraction(formula)
    return top / bottom


def with_terms_cancelled(condition: Condition) -> Condition:
    return rewritten(condition, lambda sign: sign_in(reduced(sign.formula), sign.signs))


@lru_cache(maxsize=20_000)
def factored(polynomial: Expr) -> tuple[Expr, tuple[tuple[Expr, int], ...]]:
    """A number, and the irreducible factors with their powers, of a formula's numerator."""
    if polynomial.is_Rational or is_undefined(polynomial):
        return polynomial, ()
    ring = _Ring(polynomial)
    number, parts = ring.fraction(polynomial)[0].factor()
    return _rational(number), tuple((ring.formula(part), int(times)) for part, times in parts)


def factors(formula: Expr) -> list[Expr]:
    """Those of the numerator that hold a letter."""
    return [part for part, _ in factored(fraction(formula)[0])[1] if not part.is_number]


@lru_cache(maxsize=20_000)
def coefficients(polynomial: Expr, x: Expr) -> tuple[Expr, ...] | None:
    """From the constant up, of a formula that is multiplied out. None unless it is a polynomial in x."""
    found: dict[int, list[Expr]] = {}
    for term in sympy.Add.make_args(polynomial):
        rest, part = term.as_independent(x, as_Add=False)
        base, times = part.as_base_exp() if part != 1 else (x, sympy.S.Zero)
        if term != 0 and (base != x or not times.is_Integer or times < 0):
            return None
        found.setdefault(int(times) if term != 0 else 0, []).append(rest)
    return tuple(sympy.Add(*found.get(k, ())) for k in range(max(found) + 1))


@lru_cache(maxsize=20_000)
def slope(formula: Expr, x: Expr) -> Expr:
    return formula.diff(x)


def roots(formula: Expr, x: Expr) -> list[Root]:
    """The values of x at which it may vanish, as far as they have closed forms."""
    return list(dict.fromkeys(root for part in factors(formula) if part.has(x) for root in _roots(part, x)))


@lru_cache(maxsize=5_000)
def _roots(factor: Expr, x: Expr) -> tuple[Root, ...]:
    terms = coefficients(factor, x)
    values = _polynomial_roots(terms) if terms else [root[x] for root in solutions([factor], [x])]
    found = [Root(value, defined(value)) for value in values]
    if terms and len(terms) == 3 and not terms[2].is_number and terms[1] != 0:
        value = -terms[0] / terms[1]
        found.append(Root(value, both(compare(terms[2], "=="), defined(value))))
    return tuple(root for root in found if root.when is not False)


def _polynomial_roots(terms: tuple[Expr, ...]) -> list[Expr]:
    degree = len(terms) - 1
    step = sympy.gcd_list([k for k, term in enumerate(terms) if term != 0])
    if degree == 1:
        return [reduced(-terms[0] / terms[1])]
    if step > 1:  # a polynomial in a power of x
        inner = _polynomial_roots(terms[:: int(step)])
        if step % 2:
            return [sign * root_of(sign * value, step) for value in inner for sign in (1, -1)]
        return [sign * root_of(value, step) for value in inner for sign in (1, -1)]
    if degree == 2:
        c, b, a = terms
        return [(-b + sign * root_of(b**2 - 4 * a * c, 2)) / (2 * a) for sign in (1, -1)]
    return []


def root_of(formula: Expr, degree: int) -> Expr:
    """A root up to its sign, with the powers that can be taken out of it outside."""
    outside, inside = sympy.S.One, sympy.S.One
    for side, polynomial in zip((1, -1), fraction(formula), strict=True):
        number, parts = factored(polynomial)
        inside *= number**side
        for part, times in parts:
            outside, inside = (
                outside * part ** (side * (times // degree)),
                inside * part ** (side * (times % degree)),
            )
    return outside * inside ** sympy.Rational(1, degree)


def solutions(equations: list[Expr], unknowns: list[Expr]) -> list[dict[Expr, Expr]]:
    """What SymPy finds in a few seconds, in terms of roots, log and exp. Some may be false or missing."""
    with attempt(_SOLVING_SECONDS):
        try:
            found = sympy.solve(
                equations, unknowns, dict=True, check=False, simplify=False, cubics=False, quartics=False
            )
        except (NotImplementedError, sympy.PolynomialError):
            return []
        return [point for point in found if point and all(map(_is_elementary, point.values()))]
    return []


def _is_elementary(formula: Expr) -> bool:
    known = formula.is_Add or formula.is_Mul or formula.is_Pow or isinstance(formula, sympy.log | sympy.exp)
    if not formula.args:
        return bool(formula.is_Symbol or formula.is_Rational or formula is sympy.E)
    return bool(known) and all(map(_is_elementary, formula.args))
