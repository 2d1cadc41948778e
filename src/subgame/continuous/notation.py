"""Formulas with cases as text, as values for Python, and as pieces of a document."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from subgame.exact.symbolic.algebra import coefficients
from subgame.exact.symbolic.cases import Cases, as_formula
from subgame.exact.symbolic.conditions import Condition, Expr, Point, Sign, rewritten, symbols_in
from subgame.exact.symbolic.printing import condition_text, parsed, text_of, tidy
from subgame.exact.symbolic.terms import symbol, to_fraction
from subgame.games.continuous_model import Model
from subgame.render.document import Math, Piece, Text, pieces


def when_text(model: Model, when: Condition, subjects: Sequence[Expr] = ()) -> str:
    """Solved for `subjects`, or else for the latest move in it. Named values get their names back."""

    def named(sign: Sign) -> Condition:
        x, *others = sign.formula.free_symbols or [None]
        terms = x is not None and not others and coefficients(sign.formula, x)
        word = terms and len(terms) == 2 and model.value_text(x.name, -terms[0] / terms[1])
        return Sign(terms[1] * (x - symbol(word)), sign.signs) if terms and word else sign

    variables = [symbol(name) for name in reversed(model.domains)]
    letters = set(model.letters)
    others = sorted(symbols_in(when) - letters - set(variables), key=str)
    return condition_text(rewritten(when, named), [*subjects, *variables, *others])


def value_text(model: Model, value: Expr, name: str = "") -> str:
    return model.value_text(name, value) or text_of(tidy(value))


def cases_text(model: Model, cases: Cases, name: str = "") -> str:
    """In Python's syntax: '12 if k == 2 else 8'. `name` is the move whose values these are."""
    *first, last = cases
    branches = (
        f"{value_text(model, value, name)} if {when_text(model, when)} else " for when, value in first
    )
    return "".join(branches) + value_text(model, last.value, name)


def python_value(model: Model, cases: Cases, name: str = "") -> Any:
    """A Fraction, a float, a named value, or else a SymPy formula."""
    if len(cases) > 1:
        return as_formula(cases)
    value = cases[0].value
    if value.is_Float:
        return float(value)
    return model.value_text(name, value) or (to_fraction(value) if value.is_Rational else tidy(value))


def math(formula: Expr) -> Math:
    return Math(parsed(text_of(tidy(formula))))


def when_math(model: Model, when: Condition, subjects: Sequence[Expr] = ()) -> Math:
    return Math(parsed(when_text(model, when, subjects), condition=True))


def equation(left: str, right: str) -> Math:
    return Math(parsed(f"{left} = {right}", condition=True))


def sentence(parts: Iterable[Text], joint: str = "") -> tuple[Piece, ...]:
    return tuple(piece for part in parts for piece in (joint, *pieces(part)))[1:]


def cases_math(model: Model, cases: Cases, name: str = "") -> tuple[Piece, ...]:
    """'12 if k = 2; 8 if k = 10'."""
    values = [Math(parsed(value_text(model, case.value, name))) for case in cases]
    if len(cases) == 1:
        return (values[0],)
    return sentence(
        ((x, " if ", when_math(model, case.when)) for x, case in zip(values, cases, strict=True)), "; "
    )


def point_math(model: Model, point: Point, when: Condition = True) -> tuple[Piece, ...]:
    """'q1 = 4, q2 = 3 if a > c', or 'q2 = 6 - q1, for any q1 with 0 <= q1 <= 6'."""
    free = [x for x, value in point.items() if value == x]
    fixed = [equation(x.name, value_text(model, v, x.name)) for x, v in point.items() if x not in free]
    loose = [("for any " if fixed else "any ", *sentence(map(math, free), " and "))] if free else []
    condition = () if when is True else (" with " if free else " if ", when_math(model, when, free))
    return (*sentence([*fixed, *loose], ", "), *condition)
