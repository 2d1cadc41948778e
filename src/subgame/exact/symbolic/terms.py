"""Parsed formulas as SymPy's. The trees are built part by part, so no text reaches `eval` or `sympify`."""

from __future__ import annotations

import operator
from collections.abc import Mapping
from fractions import Fraction

import sympy

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Term
from subgame.base.limits import MAX_EXPONENT, MAX_NUMBER_BITS
from subgame.exact.symbolic.conditions import Expr

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SMOOTH = {"sqrt": sympy.sqrt, "log": sympy.log, "exp": sympy.exp}
_KINKED = {"min": sympy.Min, "max": sympy.Max, "abs": sympy.Abs}


def symbol(name: str) -> Expr:
    """The real letter of this name."""
    return sympy.Symbol(name, real=True)


def rational(number: Fraction | int) -> Expr:
    return sympy.Rational(number.numerator, number.denominator)


def to_fraction(formula: Expr) -> Fraction | None:
    return Fraction(int(formula.p), int(formula.q)) if formula.is_Rational else None


def power(base: Expr, exponent: Expr) -> Expr:
    """`base ** exponent`, unless that would take too long to work with."""
    if exponent.is_Rational and max(abs(exponent.p), exponent.q) > MAX_EXPONENT:
        raise GameError(
            f"an exponent must be a fraction of whole numbers within ±{MAX_EXPONENT:,}",
            "Write one like 2 or 1/3.",
        )
    longest = max((max(abs(x.p), x.q).bit_length() for x in base.atoms(sympy.Rational)), default=0)
    if exponent.is_Rational and longest * abs(exponent) > MAX_NUMBER_BITS:
        raise GameError("a formula's values have too many digits", "Rescale or round them.")
    return base**exponent


def to_sympy(formula: Expression | Term, values: Mapping[str, Expr] | None = None) -> Expr:
    """A formula or a term. A name that `values` lacks is a real letter, and a condition counts 1 or 0.

    `others(X)` is the undefined function `others` of X.
    """
    term, values = formula.term if isinstance(formula, Expression) else formula, values or {}
    if isinstance(term, Fraction):
        return rational(term)
    if isinstance(term, str):
        return values[term] if term in values else symbol(term)
    kind, first, *rest = term
    if kind in ("compare", "and", "or"):
        return sympy.Piecewise((1, to_boolean(term, values)), (0, True))
    if kind == "if":
        if (test := to_boolean(first, values)) in (sympy.true, sympy.false):
            return to_sympy(rest[0] if test else rest[1], values)
        return sympy.Piecewise((to_sympy(rest[0], values), test), (to_sympy(rest[1], values), True))
    result = to_sympy(first, values)
    if kind == "chain":
        for sign, part in rest:
            result = ARITHMETIC[sign](result, to_sympy(part, values))
        return result
    function = power if kind == "^" else (SMOOTH | _KINKED).get(kind) or sympy.Function(kind, real=True)
    return function(result, *(to_sympy(part, values) for part in rest))


def to_boolean(condition: Expression | Term, values: Mapping[str, Expr] | None = None) -> Expr:
    """A parsed condition, such as one of `pool.assumptions`, as one of SymPy's."""
    term = condition.term if isinstance(condition, Expression) else condition
    kind, first, *rest = term if isinstance(term, tuple) else ("", term)
    if kind in ("and", "or"):
        return (sympy.And if kind == "and" else sympy.Or)(*(to_boolean(x, values) for x in (first, *rest)))
    if kind == "compare":
        sides = [to_sympy(x, values) for x in (first, *(part for _, part in rest))]
        return sympy.And(*(sympy.Rel(sides[k], sides[k + 1], sign) for k, (sign, _) in enumerate(rest)))
    return to_boolean(first, values) if kind == "chain" and not rest else sympy.Ne(to_sympy(term, values), 0)


def parameter_values(parameters: Mapping[str, Fraction | Expression | None]) -> dict[str, Expr]:
    """`pool.parameters` as `values` for `to_sympy`: numbers, letters, and formulas in those letters."""
    values: dict[str, Expr] = {}
    for name, formula in parameters.items():
        values[name] = symbol(name) if formula is None else to_sympy(formula, values)
    return values
