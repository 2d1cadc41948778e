"""A condition in its simplest words: a few alternatives, each a few signs of irreducible factors."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

import sympy

from subgame.exact.symbolic.algebra import (
    coefficients,
    factors,
    fraction,
    is_algebraic,
    roots,
    with_terms_cancelled,
)
from subgame.exact.symbolic.conditions import (
    NEGATIVE,
    POSITIVE,
    ZERO,
    Condition,
    Expr,
    Sign,
    all_of,
    any_of,
    both,
    negation,
    parts_of,
    signs_within,
)
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover, Undecided

_MOST_ALTERNATIVES = 40


def simplified(condition: Condition, prover: Prover, subjects: Sequence[Expr] = ()) -> Condition:
    """Proved to mean the same under the prover's assumptions."""
    return any_of(alternatives(condition, prover, subjects))


def alternatives(condition: Condition, prover: Prover, subjects: Sequence[Expr] = ()) -> list[Condition]:
    """Conditions that together mean the same; none if it never holds. They may overlap.

    Each grows from the signs of all factors at one point, which are dropped or weakened while it still
    implies the condition. A quadratic in one of `subjects` gives way to its roots where that is possible.
    """
    condition = with_terms_cancelled(condition)
    if prover.refutes(condition):
        return []
    if prover.proves(condition):
        return [True]
    parts, outside = _factors_of(condition, subjects), negation(condition)
    generic = all_of(Sign(part, NEGATIVE | POSITIVE) for part in parts)
    found: list[Condition] = []

    def implies(signs: Iterable[Sign]) -> bool:
        return prover.refutes(both(*signs, outside))

    try:
        while len(found) < _MOST_ALTERNATIVES:
            rest = both(condition, negation(any_of(found)))
            if (witness := prover.witness(rest)) is None:
                return _as_one(_without_repeats(found, prover), prover)
            if not Spot(witness).meets(generic):
                witness = prover.witness(both(rest, generic)) or witness
            spot = Spot(witness)
            signs = [Sign(part, sign) for part in parts if (sign := spot.sign(part))]
            if (
                not implies(signs)
                or (grown := all_of(_weakened(_needed([], signs, implies), implies, prover))) in found
            ):
                break
            found.append(grown)
    except Undecided:
        pass
    return [condition]


def pinned(condition: Condition) -> dict[Expr, Expr]:
    """The letters that its linear equations settle, such as c2 under 'c1 = c2 and a > c1'."""
    point: dict[Expr, Expr] = {}
    for sign in parts_of(condition, True):
        formula = (
            sympy.expand(sign.formula.xreplace(point))
            if isinstance(sign, Sign) and sign.signs == ZERO
            else sympy.S.Zero
        )
        for x in sorted(formula.free_symbols, key=str, reverse=True):
            if len(terms := coefficients(formula, x) or ()) == 2 and terms[1].is_number:
                new = {x: -terms[0] / terms[1]}
                point = {y: value.xreplace(new) for y, value in point.items()} | new
                break
    return point


def _factors_of(condition: Condition, subjects: Sequence[Expr]) -> list[Expr]:
    """The simplest first."""
    sides = {side for sign in signs_within(condition) for side in fraction(sign.formula)}
    parts = {part for side in sides for part in factors(side)}
    rank = {part: (_degree(part, subjects) > 1, sympy.count_ops(part)) for part in parts}
    for part in parts:
        alone = len(part.free_symbols) == 1 and is_algebraic(part)
        for x in part.free_symbols if alone else subjects:
            terms = coefficients(part, x)
            if (terms is None and alone) or (terms and len(terms) == 3 and terms[2].is_number):
                rank[part] = (True, rank[part][1])
                gaps = (sympy.expand(x - root.value) for root in roots(part, x))
                rank |= {gap: (False, sympy.count_ops(gap)) for gap in gaps}
    return sorted(rank, key=lambda part: (rank[part], sympy.default_sort_key(part)))


def _degree(part: Expr, subjects: Sequence[Expr]) -> int:
    return max((len(coefficients(part, x) or "many") - 1 for x in subjects), default=0)


def _needed(kept: list[Sign], signs: list[Sign], implies: Callable[[Iterable[Sign]], bool]) -> list[Sign]:
    """A least part of `signs` that is enough beside `kept`, early ones preferred (Junker's QuickXplain)."""
    if kept and implies(kept):
        return []
    if len(signs) <= 1:
        return signs
    early, late = signs[: len(signs) // 2], signs[len(signs) // 2 :]
    late = _needed(kept + early, late, implies)
    return _needed(kept + late, early, implies) + late


def _weakened(signs: list[Sign], implies: Callable[[Iterable[Sign]], bool], prover: Prover) -> list[Sign]:
    """An equation stays one, where an inequality would allow nothing more."""
    for k, sign in enumerate(signs):
        others = [*signs[:k], *signs[k + 1 :]]
        for more in (POSITIVE, NEGATIVE) if sign.signs == ZERO else (ZERO,):
            if more != ZERO and prover.refutes(both(*others, Sign(sign.formula, more))):
                continue
            if implies([*others, weaker := Sign(sign.formula, sign.signs | more)]):
                signs[k] = weaker
                break
    return signs


def _without_repeats(found: list[Condition], prover: Prover) -> list[Condition]:
    for one in list(found) if len(found) > 1 else ():
        others = [other for other in found if other is not one]
        if prover.refutes(both(one, negation(any_of(others)))):
            found = others
    return found


def _as_one(found: list[Condition], prover: Prover) -> list[Condition]:
    """A single alternative, if the signs that hold throughout say it all."""
    if len(found) < 2:
        return found
    union = any_of(found)
    inside, outside = prover.given(union), negation(union)
    signs = [sign for sign in dict.fromkeys(signs_within(union)) if inside.proves(sign)]
    if not prover.refutes(both(*signs, outside)):
        return found
    return [all_of(_needed([], signs, lambda some: prover.refutes(both(*some, outside))))]
