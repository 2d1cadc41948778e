"""The value of a formula that may hold roots and logarithms: exact until one of them makes it a float."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

from subgame.base.expressions import Expression, Term
from subgame.base.numbers import Number

_FUNCTIONS = {"sqrt": math.sqrt, "log": math.log, "exp": math.exp, "^": math.pow}


def real_value(formula: Expression | Number, values: Mapping[str, Number]) -> Number:
    """Raises ArithmeticError where there is no finite real value."""
    if not isinstance(formula, Expression):
        return formula
    try:
        value = _value(formula.term, dict(values))
    except ValueError as error:
        raise ArithmeticError(str(error)) from None
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError(formula.text)
    return value


def _value(term: Term, values: dict[str, Number]) -> Number:
    return Expression("", _rational_term(term, values), ()).evaluate(values)


def _rational_term(term: Term, values: dict[str, Number]) -> Term:
    """The term with a new name, entered in `values`, for each part that arithmetic cannot work out."""
    if not isinstance(term, tuple):
        return term
    if term[0] in _FUNCTIONS and len(term) == (3 if term[0] == "^" else 2):
        arguments = [_value(part, values) for part in term[1:]]
        if term[0] == "^" and isinstance(arguments[1], Fraction) and arguments[1].denominator == 1:
            return "^", _named(arguments[0], values), arguments[1]
        return _named(_FUNCTIONS[term[0]](*arguments), values)  # type: ignore[operator]
    if term[0] == "if":  # the branch that is not taken may have no value
        return _named(_value(term[2] if _value(term[1], values) else term[3], values), values)
    return (term[0], *(_rational_term(part, values) for part in term[1:]))


def _named(value: Number, values: dict[str, Number]) -> str:
    values[name := f"#{len(values)}"] = value
    return name
