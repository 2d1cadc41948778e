"""SymPy's formulas as text, and as parsed formulas for `Math` to set."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

import sympy

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, parse_condition, parse_symbolic
from subgame.exact.symbolic.conditions import (
    RELATIONS,
    Condition,
    Expr,
    Junction,
    Sign,
    as_condition,
    mirrored,
)


def text_of(formula: Expr) -> str:
    """Python's syntax, as JSON holds it: '(a - c)/2', 'sqrt(5)/2', 'x**2'."""
    if formula.is_Add:
        terms = sorted(formula.as_ordered_terms(), key=_is_negative)
        later = (f" - {_bracketed(-x)}" if _is_negative(x) else f" + {_bracketed(x)}" for x in terms[1:])
        return _bracketed(terms[0]) + "".join(later)
    if formula.is_Mul or (formula.is_Pow and _is_negative(formula.exp)):
        return _product(formula)
    if formula.is_Pow:
        if formula.exp == sympy.S.Half:
            return f"sqrt({text_of(formula.base)})"
        return f"{_atom(formula.base)}**{_atom(formula.exp)}"
    if isinstance(formula, sympy.Piecewise):
        *first, (last, _) = formula.args
        return "".join(f"{_factor(x, True)} if {condition_text(c)} else " for x, c in first) + text_of(last)
    if formula.args:
        return f"{type(formula).__name__.lower()}({', '.join(map(text_of, formula.args))})"
    if formula.is_Float:
        return f"{float(formula):.6g}"
    return {sympy.E: "exp(1)", sympy.oo: "inf", -sympy.oo: "-inf"}.get(formula) or str(formula)


def _is_negative(term: Expr) -> bool:
    return bool(term.as_coeff_Mul()[0].is_extended_negative)


def _bracketed(formula: Expr) -> str:
    return _factor(formula, not formula.is_Add)


def _factor(formula: Expr, bare_sum: bool = False) -> str:
    loose = isinstance(formula, sympy.Piecewise) or (formula.is_Add and not bare_sum)
    return f"({text_of(formula)})" if loose else text_of(formula)


def _atom(formula: Expr) -> str:
    bare = formula.is_Symbol or (formula.is_Integer and formula >= 0) or isinstance(formula, sympy.log)
    return text_of(formula) if bare else f"({text_of(formula)})"


def _product(formula: Expr) -> str:
    number, rest = formula.as_coeff_Mul()
    factors = rest.as_ordered_factors()
    below = [x.base**-x.exp for x in factors if x.is_Pow and _is_negative(x.exp)]
    above = [x for x in factors if not (x.is_Pow and _is_negative(x.exp))]
    for side in (above, below):  # (12 - q)/2 reads better than -(q - 12)/2
        for k, x in enumerate(side):
            if number < 0 and x.is_Add and any(map(_is_negative, x.args)):
                number, side[k] = -number, -x
    top, bottom = abs(number).as_numer_denom()
    above = [top] * (top != 1 or not above) + above
    below = [bottom] * (bottom != 1) + below
    text = "-" * bool(number < 0) + "*".join(
        _factor(x, len(above) == 1 and not below and number > 0) for x in above
    )
    divisor = "*".join(map(_factor, below))
    return text if not below else f"{text}/({divisor})" if len(below) > 1 else f"{text}/{divisor}"


@lru_cache(maxsize=5_000)
def tidy(formula: Expr) -> Expr:
    """The shortest of a few forms of a formula. Common factors cancel."""
    if formula.is_Atom or formula.has(sympy.Piecewise, sympy.oo, -sympy.oo):
        return formula
    expanded = sympy.expand(formula, log=False, power_exp=False)
    if formula.is_number:
        expanded = sympy.expand(sympy.radsimp(sympy.sqrtdenest(expanded)), log=False)
    factored = sympy.factor(expanded)
    forms = [factored, expanded] if formula.has(sympy.log, sympy.exp) else [factored, expanded, formula]
    return min([*forms, formula], key=lambda form: len(text_of(form)) - 4 * (form is factored))


def condition_text(condition: Any, subjects: Sequence[Expr] = ()) -> str:
    """'a + c1 > 2*c2'. A comparison is solved for the first of `subjects` that it plainly can be."""
    given: Condition = as_condition(condition)
    if isinstance(given, Sign):
        left, signs, right = _sides(given, subjects)
        return f"{text_of(left)} {RELATIONS[signs]} {text_of(right)}"
    if not isinstance(given, Junction):
        return "0 == 0" if given else "0 != 0"
    if not given.every:
        return " or ".join(condition_text(part, subjects) for part in given.parts)
    texts = [condition_text(part, subjects) for part in given.parts]
    return " and ".join(
        _chained(
            [f"({x})" if isinstance(p, Junction) else x for x, p in zip(texts, given.parts, strict=True)]
        )
    )


def _chained(texts: Collection[str]) -> list[str]:
    """'x > 0' and 'x <= 1' become '0 < x <= 1'."""
    left = list(texts)
    for low in texts:
        name, _, rest = low.partition(" ")
        high = next((x for x in left if x.startswith(f"{name} <")), None)
        if name.isidentifier() and rest.startswith(">") and high:
            relation, _, bound = rest.partition(" ")
            left[left.index(high)] = f"{bound} {relation.replace('>', '<')} {high}"
            left.remove(low)
    return left


def _sides(sign: Sign, subjects: Sequence[Expr]) -> tuple[Expr, int, Expr]:
    formula, signs = sign.formula, sign.signs
    alone = list(formula.free_symbols) if len(formula.free_symbols) == 1 else []
    for x in (*subjects, *alone):
        if (slope := formula.diff(x)).is_number and slope != 0:
            return x, signs if slope > 0 else mirrored(signs), tidy(sympy.expand(x - formula / slope))
    terms = sympy.Add.make_args(formula.as_content_primitive()[1])
    left = sympy.Add(*(x for x in terms if not _is_negative(x)))
    right = sympy.Add(*(-x for x in terms if _is_negative(x)))
    return (right, mirrored(signs), left) if left.is_number else (left, signs, right)


def expression_of(formula: Expr) -> Expression:
    """For `Math(expression_of(x))`. It may be a condition, too. Powers are written with ^."""
    if isinstance(formula, Condition) or formula.is_Relational or formula.is_Boolean:
        return parsed(condition_text(formula), condition=True)
    return parsed(text_of(formula))


def parsed(text: str, condition: bool = False) -> Expression:
    """What `text_of` or `condition_text` wrote. What cannot be parsed, such as inf, is set as a name."""
    text = text.replace("**", "^").replace("==", "=")
    try:
        return parse_condition(text) if condition else parse_symbolic(text)
    except GameError:
        return Expression(text, text, ())
