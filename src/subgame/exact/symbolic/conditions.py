"""Conditions on the signs of formulas. They are much quicker to build and to fill in than SymPy's own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import sympy

Expr = Any  # a SymPy expression
Point = Mapping[Expr, Expr]

NEGATIVE, ZERO, POSITIVE = 1, 2, 4
ANY_SIGN = NEGATIVE | ZERO | POSITIVE
SIGNS = {"<": 1, "==": 2, "<=": 3, ">": 4, "!=": 5, ">=": 6}
RELATIONS = {signs: symbol for symbol, signs in SIGNS.items()}


@dataclass(frozen=True)
class Sign:
    """The formula has one of these signs."""

    formula: Expr
    signs: int


@dataclass(frozen=True)
class Junction:
    """All of the parts hold, or else at least one does."""

    every: bool
    parts: tuple[Condition, ...]

    @cached_property
    def _hash(self) -> int:
        return hash((self.every, self.parts))

    def __hash__(self) -> int:
        return self._hash


Condition = bool | Sign | Junction


def compare(left: Expr, relation: str, right: Expr = 0) -> Condition:
    """`relation` is one of < <= == != >= >."""
    return sign_in(sympy.S.Zero + left - right, SIGNS[relation])


def sign_in(formula: Expr, signs: int) -> Condition:
    """A formula that has no real value has no sign at all."""
    if signs in (0, ANY_SIGN):
        return bool(signs)
    known = _plain_sign(formula)
    if known is not None:
        return bool(known & signs)
    opposite = _opposite(formula)
    return Sign(formula, signs) if opposite is None else Sign(opposite, mirrored(signs))


@lru_cache(maxsize=20_000)
def _opposite(formula: Expr) -> Expr:
    """Its negative, if that is the usual one to write, so that x - y and y - x are seen to be one."""
    return -formula if formula.could_extract_minus_sign() else None


@lru_cache(maxsize=20_000)
def _plain_sign(formula: Expr) -> int | None:
    if formula.is_Rational:
        return POSITIVE if formula.p > 0 else NEGATIVE if formula.p else ZERO
    if is_undefined(formula):
        return 0
    if not formula.is_number:
        return None
    try:
        value = formula.evalf(20, strict=True)
    except ArithmeticError:  # too near zero to tell
        return ZERO if sympy.expand(formula) == 0 or sympy.simplify(formula) == 0 else None
    return 0 if not value.is_extended_real else POSITIVE if value > 0 else NEGATIVE if value < 0 else None


def is_undefined(formula: Expr) -> bool:
    return formula.has(sympy.nan, sympy.zoo, sympy.I)


def mirrored(signs: int) -> int:
    """The signs of the formula's negative."""
    return signs & ZERO | (signs & NEGATIVE) << 2 | (signs & POSITIVE) >> 2


def all_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(True, conditions)


def any_of(conditions: Iterable[Condition]) -> Condition:
    return _joined(False, conditions)


def both(*conditions: Condition) -> Condition:
    return _joined(True, conditions)


def either(*conditions: Condition) -> Condition:
    return _joined(False, conditions)


def _joined(every: bool, conditions: Iterable[Condition]) -> Condition:
    signs: dict[Expr, int] = {}
    others: dict[Condition, None] = {}
    for condition in conditions:
        for part in parts_of(condition, every):
            if isinstance(part, Sign):
                before = signs.get(part.formula, part.signs)
                signs[part.formula] = now = before & part.signs if every else before | part.signs
                if now in (0, ANY_SIGN):
                    return not every
            elif isinstance(part, Junction):
                others[part] = None
            elif part != every:
                return part
    parts = (*(Sign(*pair) for pair in signs.items()), *others)
    return every if not parts else parts[0] if len(parts) == 1 else Junction(every, parts)


def parts_of(condition: Condition, every: bool) -> tuple[Condition, ...]:
    """What 'and' joins at the top of it, or else what 'or' does."""
    return condition.parts if isinstance(condition, Junction) and condition.every == every else (condition,)


def rewritten(condition: Condition, change: Callable[[Sign], Condition]) -> Condition:
    done: dict[Condition, Condition] = {}

    def walk(part: Condition) -> Condition:
        if isinstance(part, bool):
            return part
        if part not in done:
            done[part] = (
                change(part) if isinstance(part, Sign) else _joined(part.every, map(walk, part.parts))
            )
        return done[part]

    return walk(condition)


def negation(condition: Condition) -> Condition:
    if isinstance(condition, Junction):
        return Junction(not condition.every, tuple(map(negation, condition.parts)))
    if isinstance(condition, Sign):
        return Sign(condition.formula, ANY_SIGN ^ condition.signs)
    return not condition


def filled(condition: Condition, point: Point) -> Condition:
    """With these formulas in place of symbols, all at once."""
    return rewritten(condition, lambda sign: sign_in(sign.formula.xreplace(point), sign.signs))


def signs_within(condition: Condition) -> Iterator[Sign]:
    if isinstance(condition, Sign):
        yield condition
    elif isinstance(condition, Junction):
        for part in condition.parts:
            yield from signs_within(part)


def symbols_in(condition: Condition) -> set[Expr]:
    return {x for sign in signs_within(condition) for x in sign.formula.free_symbols}


def as_condition(given: Any) -> Condition:
    """One of these conditions, from itself or from one of SymPy's."""
    if isinstance(given, Condition):
        return given
    if given.is_Relational:
        return compare(given.lhs, given.rel_op, given.rhs)
    if given in (sympy.true, sympy.false):
        return bool(given)
    if isinstance(given, sympy.And | sympy.Or):
        return _joined(isinstance(given, sympy.And), map(as_condition, given.args))
    if isinstance(given, sympy.Not):
        return negation(as_condition(given.args[0]))
    return as_condition(given.to_nnf(simplify=False))


def as_boolean(condition: Condition) -> Expr:
    """The same as one of SymPy's conditions."""
    if isinstance(condition, Junction):
        return (sympy.And if condition.every else sympy.Or)(*map(as_boolean, condition.parts))
    if isinstance(condition, Sign):
        return sympy.Rel(condition.formula, 0, RELATIONS[condition.signs])
    return sympy.true if condition else sympy.false


@lru_cache(maxsize=20_000)
def defined(formula: Expr, smooth: bool = False) -> Condition:
    """Where a formula without cases has a real value; if `smooth`, where it has derivatives too."""
    if is_undefined(formula):
        return False
    inner = [defined(part, smooth) for part in formula.args]
    if isinstance(formula, sympy.log):
        inner.append(compare(formula.args[0], ">"))
    elif isinstance(formula, sympy.Abs) and smooth:
        inner.append(compare(formula.args[0], "!="))
    elif formula.is_Pow and not formula.exp.is_Integer:
        at_zero = both(compare(formula.base, "=="), compare(formula.exp, ">"), not smooth)
        inner.append(either(compare(formula.base, ">"), at_zero))
    elif formula.is_Pow and formula.exp < 0:
        inner.append(compare(formula.base, "!="))
    return all_of(inner)
