"""A formula with kinks and jumps, as smooth formulas under conditions that exclude one another."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy

from subgame.base.errors import GameError
from subgame.base.expressions import Term
from subgame.exact.symbolic.algebra import reduced
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Point,
    all_of,
    any_of,
    as_boolean,
    both,
    compare,
    defined,
    either,
    filled,
    is_undefined,
    negation,
    signs_within,
    symbols_in,
)
from subgame.exact.symbolic.numeric import floats, holds
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.regions import simplified
from subgame.exact.symbolic.terms import ARITHMETIC, SMOOTH, power, rational

MAX_CASES = 2_000
_SHORT = 3  # comparisons in a condition


class Case(NamedTuple):
    when: Condition
    value: Expr


Cases = tuple[Case, ...]


def always(value: Expr) -> Cases:
    return (Case(True, sympy.S.Zero + value),)


def merged(cases: Iterable[Case]) -> Cases:
    """One case for each value."""
    conditions: dict[Expr, list[Condition]] = {}
    for when, value in cases:
        if when is not False and not is_undefined(value):
            conditions.setdefault(value, []).append(when)
            if len(conditions) > MAX_CASES:
                raise GameError(
                    f"a formula has over {MAX_CASES:,} cases", "Use fewer of if, min, max and abs."
                )
    return tuple(Case(any_of(whens), value) for value, whens in conditions.items())


def combined(function: Callable[[Expr, Expr], Expr], first: Cases, second: Cases) -> Cases:
    pairs = ((both(x.when, y.when), x, y) for x in first for y in second)
    return merged(Case(when, function(x.value, y.value)) for when, x, y in pairs if when is not False)


def possible(cases: Cases, prover: Prover) -> Cases:
    """Without those that never apply. One that is left alone always does."""
    kept = tuple(case for case in cases if not prover.refutes(case.when)) if len(cases) > 1 else cases
    return always(kept[0].value) if len(kept) == 1 else kept


def shortened(cases: Cases, prover: Prover) -> Cases:
    """The possible cases, with any long condition simplified, since all later work grows with those."""
    cases = possible(cases, prover)
    sizes = [sum(1 for _ in signs_within(case.when)) for case in cases]
    return tuple(
        Case(simplified(when, prover) if size > _SHORT else when, value)
        for size, (when, value) in zip(sizes, cases, strict=True)
    )


def neatened(cases: Cases, prover: Prover) -> Cases:
    """For reading: a case joins another whose formula agrees with it there, and conditions are simplified."""
    kept = list(merged(Case(when, tidy(value)) for when, value in possible(cases, prover)))
    for case in sorted(kept, key=lambda case: -len(case.value.free_symbols)) if kept[1:] else ():
        k = next(k for k, other in enumerate(kept) if other.value is case.value)
        when, value = kept.pop(k)
        here = prover.given(when)
        for j, other in enumerate(kept):
            if here.proves(both(defined(other.value), compare(reduced(other.value - value), "=="))):
                kept[j] = Case(either(other.when, when), other.value)
                break
        else:
            kept.insert(k, Case(when, value))
    return tuple(Case(simplified(when, prover), x) for when, x in kept) if kept[1:] else always(kept[0].value)


def weighted(terms: Iterable[tuple[Expr, Cases]], prover: Prover) -> Cases:
    """The sum of each weight times its formula."""
    total = always(0)
    for weight, cases in terms:
        total = possible(combined(operator.add, total, combined(operator.mul, always(weight), cases)), prover)
    return shortened(total, prover)


def at(cases: Cases, point: Point) -> Cases:
    whens = ((filled(when, point), value) for when, value in cases)
    return merged(Case(when, value.xreplace(point)) for when, value in whens if when is not False)


def composed(cases: Cases, x: Expr, inner: Cases) -> Cases:
    """With `inner` in place of x."""
    if x not in symbols_of(cases):
        return cases
    return merged(
        Case(both(one.when, when), value) for one in inner for when, value in at(cases, {x: one.value})
    )


def symbols_of(cases: Cases) -> set[Expr]:
    return {x for when, value in cases for x in symbols_in(when) | value.free_symbols}


def compared(first: Cases, relation: str, second: Cases) -> Condition:
    return any_of(both(x.when, y.when, compare(x.value, relation, y.value)) for x in first for y in second)


def as_formula(cases: Cases) -> Expr:
    """As one SymPy formula, in which the last case is what remains."""
    *first, last = cases
    pairs = [(value, as_boolean(when)) for when, value in first]
    return sympy.Piecewise(*pairs, (last.value, True), evaluate=False) if first else last.value


def float_values(cases: Cases, values: Mapping[Expr, Any]) -> Any:
    result = np.full(np.broadcast_shapes(*map(np.shape, values.values())), np.nan)
    for when, value in cases:
        result = np.where(holds(when, values), floats(value, values), result)
    return result


class Splitter:
    """Turns terms into cases. `faults` gathers where a formula has no value, each with the reason."""

    def __init__(
        self, values: Callable[[str], Cases], faults_of: Callable[[str], Sequence[Any]] | None = None
    ):
        self.values, self.faults_of = values, faults_of
        self.faults: list[tuple[Condition, str]] = []

    def cases(self, term: Term, reached: Condition = True) -> Cases:
        if isinstance(term, Fraction):
            return always(rational(term))
        if isinstance(term, str):
            cases = self.values(term)
            self.faults += [
                (both(reached, x), why) for x, why in (self.faults_of(term) if self.faults_of else ())
            ]
            return cases
        kind, first, *rest = term
        if kind in ("compare", "and", "or", "if"):
            test = self.condition(first if kind == "if" else term, reached)
            branches = zip(
                (test, negation(test)), rest if kind == "if" else (Fraction(1), Fraction(0)), strict=True
            )
            return merged(
                Case(both(taken, when), value)
                for taken, branch in branches
                if taken is not False
                for when, value in self.cases(branch, both(reached, taken))
            )
        result = self.cases(first, reached)
        if kind == "chain":
            for sign, part in rest:
                other = self.cases(part, reached)
                if sign == "/":
                    self._fault(reached, compared(other, "==", always(0)), "it divides by zero")
                result = combined(ARITHMETIC[sign], result, other)
            return result
        return self._function(kind, result, [self.cases(part, reached) for part in rest], reached)

    def condition(self, term: Term, reached: Condition = True) -> Condition:
        kind, first, *rest = term if isinstance(term, tuple) else ("", term)
        if kind in ("and", "or"):
            so_far: Condition = kind == "and"
            for part in (first, *rest):
                later = self.condition(part, both(reached, so_far if kind == "and" else negation(so_far)))
                so_far = (both if kind == "and" else either)(so_far, later)
            return so_far
        if kind == "compare":
            sides = [self.cases(x, reached) for x in (first, *(part for _, part in rest))]
            return all_of(compared(sides[k], sign, sides[k + 1]) for k, (sign, _) in enumerate(rest))
        if kind == "chain" and not rest:
            return self.condition(first, reached)
        return compared(self.cases(term, reached), "!=", always(0))

    def _function(self, kind: str, first: Cases, rest: list[Cases], reached: Condition) -> Cases:
        if kind == "abs":
            kind, rest = "max", [tuple(Case(when, -value) for when, value in first)]
        if kind in ("min", "max"):
            return _extreme(">" if kind == "max" else "<", [first, *rest])
        if kind == "^":
            for base, exponent in itertools.product(first, rest[0]):
                here, k = both(reached, base.when, exponent.when), exponent.value
                self._fault(here, both(compare(base.value, "=="), compare(k, "<")), "it divides by zero")
                if not k.is_Integer:
                    self._fault(here, compare(base.value, "<"), "it takes a root of a negative number")
            return combined(power, first, rest[0])
        if kind == "sqrt":
            self._fault(reached, compared(first, "<", always(0)), "it takes a root of a negative number")
        elif kind == "log":
            self._fault(reached, compared(first, "<=", always(0)), "it takes the logarithm of zero or less")
        elif kind != "exp":
            raise GameError(f"{kind}() is for players who are alike", "Name each player's choice instead.")
        return merged(Case(when, SMOOTH[kind](value)) for when, value in first)

    def _fault(self, reached: Condition, when: Condition, why: str) -> None:
        if (when := both(reached, when)) is not False:
            self.faults.append((when, why))


def _extreme(beats: str, parts: list[Cases]) -> Cases:
    """The first of equals wins."""
    return merged(
        Case(
            all_of(
                [
                    when,
                    *(
                        compared(always(value), beats + "=" * (j > k), other)
                        for j, other in enumerate(parts)
                        if j != k
                    ),
                ]
            ),
            value,
        )
        for k, part in enumerate(parts)
        for when, value in part
    )
