"""The values of formulas at points: to many places, to guide a proof, and as arrays of floats."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Mapping
from typing import Any

import mpmath
import numpy as np
import sympy

from subgame.exact.symbolic.conditions import NEGATIVE, POSITIVE, ZERO, Condition, Expr, Junction, Point, Sign

_FINE = mpmath.mp.clone()
_FINE.dps = 80
_NOISE = _FINE.mpf(10) ** -45  # of the largest term; a witness is good to 60 places


def _evaluate(formula: Expr, values: Mapping[Expr, Any], library: Any, number: Any) -> Any:
    if formula in values:
        return values[formula]
    if not formula.args:
        return number(formula)
    parts = [_evaluate(part, values, library, number) for part in formula.args]
    if formula.is_Add or formula.is_Mul:
        return functools.reduce(operator.add if formula.is_Add else operator.mul, parts)
    if formula.is_Pow:
        return library.power(*parts)
    return (
        abs(parts[0]) if isinstance(formula, sympy.Abs) else getattr(library, type(formula).__name__)(*parts)
    )


def _fine(atom: Expr) -> Any:
    if atom.is_Rational:
        return _FINE.mpf(atom.p) / atom.q
    return _FINE.one if atom.is_Symbol else _FINE.e if atom is sympy.E else _FINE.nan


class Spot:
    """A witness, at which formulas can be evaluated. A letter that it leaves open counts 1.

    Z3 only bounds `log` and `exp`. Its own values for them are used, unless `truly`.
    """

    def __init__(self, witness: Point, truly: bool = False) -> None:
        self.witness = witness
        self.values = {
            x: _fine(value)
            for x, value in witness.items()
            if x.is_Symbol or not (truly or x.is_number or (x.is_Pow and x.exp.is_Rational))
        }

    def with_value(self, x: Expr, formula: Expr) -> Spot:
        spot = Spot({})
        spot.witness, spot.values = self.witness, self.values | {x: self.value(formula)}
        return spot

    def value(self, formula: Expr) -> Any:
        """NaN where it has no real value."""
        try:
            value = _evaluate(formula, self.values, _FINE, _fine)
        except ZeroDivisionError:
            return _FINE.nan
        return value if isinstance(value, _FINE.mpf) and _FINE.isfinite(value) else _FINE.nan

    def sign(self, formula: Expr) -> int:
        """0 where it has no real value."""
        terms = [self.value(term) for term in sympy.Add.make_args(formula)]
        if _FINE.isnan(total := sum(terms)):
            return 0
        if abs(total) <= _NOISE * max(map(abs, terms)):
            return ZERO
        return POSITIVE if total > 0 else NEGATIVE

    def meets(self, condition: Condition) -> bool:
        if isinstance(condition, Junction):
            return (all if condition.every else any)(map(self.meets, condition.parts))
        return (
            bool(self.sign(condition.formula) & condition.signs) if isinstance(condition, Sign) else condition
        )


def _float(atom: Expr) -> float:
    return float(atom) if atom.is_number and atom.is_extended_real else math.nan


def floats(formula: Expr, values: Mapping[Expr, Any]) -> Any:
    """For floats or arrays of them. NaN where it has no real value."""
    with np.errstate(all="ignore"):
        return _evaluate(formula, values, np, _float)


def holds(condition: Condition, values: Mapping[Expr, Any], slack: float = 0.0) -> Any:
    """In floats, where what is within `slack` of zero counts as zero."""
    if isinstance(condition, Junction):
        parts = (holds(part, values, slack) for part in condition.parts)
        return functools.reduce(np.logical_and if condition.every else np.logical_or, parts)
    if not isinstance(condition, Sign):
        return condition
    value = floats(condition.formula, values)
    signs = NEGATIVE * (value < -slack) + ZERO * (abs(value) <= slack) + POSITIVE * (value > slack)
    return (signs & condition.signs) != 0
