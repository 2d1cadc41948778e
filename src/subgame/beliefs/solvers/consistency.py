"""Whether given beliefs are consistent, decided exactly.

Give each unused action the probability weight × ε^order. The orders must make the believed nodes of each set,
and no others, the likeliest: a linear program. The weights must give the believed ratios: linear equations in
their logarithms, solved here by multiplying and dividing.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction

from flint import fmpz

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, as_integers
from subgame.exact.linear_programs import LinearProgram
from subgame.judge.assessments import Belief, Play, Tremble

Mistakes = frozenset[int]
Powers = dict[int, int]
Ranking = tuple[Collection[Mistakes], Collection[Mistakes]]  # the likeliest routes to a set, and the rest


def trembles_for(play: Play, beliefs: Mapping[int, Belief], budget: Budget) -> dict[int, Tremble] | None:
    """Trembles that give these beliefs at these sets, or None if there are none."""
    trembles: dict[int, Tremble] = {}
    for group in linked_groups({k: mistakes_at(play, k) for k in beliefs}):
        rankings: list[Ranking] = []
        ratios: list[tuple[Powers, Fraction]] = []
        for infoset in group:
            pairs = list(zip(play.routes(infoset), beliefs[infoset], strict=True))
            if any(p and route is None for route, p in pairs):
                return None
            held = [(route.mistakes, p / route.weight) for route, p in pairs if route and p]
            rankings.append(({m for m, _ in held}, {route.mistakes for route, p in pairs if route and not p}))
            ratios += [(_quotient(m, held[0][0]), weight / held[0][1]) for m, weight in held[1:]]
        if (weights := _weights(ratios, budget)) is None or (orders := orders_for(rankings, budget)) is None:
            return None
        trembles |= {slot: Tremble(order, *weights.get(slot, (ONE, 1))) for slot, order in orders.items()}
    return trembles


def conflict(play: Play, beliefs: Mapping[int, Belief], budget: Budget) -> tuple[int, ...]:
    """Of inconsistent beliefs, some sets whose beliefs conflict, none of which can be left out."""

    def clash(sets: Iterable[int]) -> bool:
        budget.check()
        return trembles_for(play, {k: beliefs[k] for k in sets}, budget) is None

    groups = [*([k] for k in beliefs), *linked_groups({k: mistakes_at(play, k) for k in beliefs})]
    kept = next(group for group in groups if clash(group))
    for infoset in kept[::-1]:
        if clash(fewer := [k for k in kept if k != infoset]):
            kept = fewer
    return tuple(kept)


def mistakes_at(play: Play, infoset: int) -> set[int]:
    return {slot for route in play.routes(infoset) if route for slot in route.mistakes}


def linked_groups(mistakes: Mapping[int, Collection[int]]) -> list[list[int]]:
    """The information sets, grouped so that no mistake bears on two groups."""
    bearing: dict[int, list[int]] = defaultdict(list)
    for infoset, slots in mistakes.items():
        for slot in slots:
            bearing[slot].append(infoset)
    groups, seen = [], set()
    for first in mistakes:
        if first not in seen:
            seen.add(first)
            group = [first]
            for infoset in group:
                fresh = {k for slot in mistakes[infoset] for k in bearing.pop(slot, ())} - seen
                seen |= fresh
                group += fresh
            groups.append(sorted(group))
    return groups


def orders_for(rankings: Collection[Ranking], budget: Budget) -> dict[int, int] | None:
    """An order of at least 1 for each mistake, under which every ranking holds."""
    slots = sorted({slot for ranking in rankings for routes in ranking for route in routes for slot in route})
    position = {slot: k for k, slot in enumerate(slots)}
    program = LinearProgram(len(slots))  # each order, less 1
    ones_suffice = True
    for (first, *tied), rest in rankings:
        for gap, routes in ((0, tied), (1, rest)):
            for route in routes:
                row = {position[slot]: power for slot, power in _quotient(route, first).items()}
                bound = gap - sum(row.values())
                (program.at_least if gap else program.equal)(row, bound)
                ones_suffice &= bound == 0 or (bound < 0 and gap == 1)
    if ones_suffice:
        return dict.fromkeys(slots, 1)
    optimum = program.maximize([-1] * len(slots), budget)
    return (
        None if optimum is None else dict(zip(slots, as_integers(1 + x for x in optimum.point), strict=True))
    )


def _quotient(above: Mistakes, below: Mistakes) -> Powers:
    return dict.fromkeys(above - below, 1) | dict.fromkeys(below - above, -1)


def _weights(ratios: list[tuple[Powers, Fraction]], budget: Budget) -> dict[int, tuple[Fraction, int]] | None:
    """Solves product(weight^power) = ratio by Gauss-Jordan elimination. A weight is a number and its root."""
    solved: dict[int, tuple[Powers, Fraction]] = {}
    for equation in ratios:
        budget.check()
        for slot in equation[0].keys() & solved.keys():
            equation = _without(slot, equation, solved[slot])
        powers, ratio = equation
        if not powers:
            if ratio != 1:
                return None
            continue
        pivot = min(powers, key=lambda slot: (abs(powers[slot]), -powers[slot]))
        solved = {k: _without(pivot, old, equation) if pivot in old[0] else old for k, old in solved.items()}
        solved[pivot] = equation
    return {slot: _root(ratio, powers[slot]) for slot, (powers, ratio) in solved.items()}


def _without(
    slot: int, first: tuple[Powers, Fraction], second: tuple[Powers, Fraction]
) -> tuple[Powers, Fraction]:
    divisor = math.gcd(first[0][slot], second[0][slot])
    a, b = second[0][slot] // divisor, -first[0][slot] // divisor
    powers = {k: a * first[0].get(k, 0) + b * second[0].get(k, 0) for k in first[0] | second[0]}
    return {k: power for k, power in powers.items() if power}, first[1] ** a * second[1] ** b


def _root(value: Fraction, degree: int) -> tuple[Fraction, int]:
    value, degree = (value, degree) if degree > 0 else (1 / value, -degree)
    if not isinstance(value, Fraction):  # a formula in a parameter
        return value, degree
    nearest = Fraction(int(fmpz(value.numerator).root(degree)), int(fmpz(value.denominator).root(degree)))
    return (nearest, 1) if nearest**degree == value else (value, degree)
