"""What every equilibrium must withstand: small steps, and jumps to a few telling points.

Each test is only necessary. So what fails one is no equilibrium, and what passes is left to the judge.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import sympy

from subgame.exact.symbolic.algebra import Root, factors, fraction, roots, slope
from subgame.exact.symbolic.cases import Cases, at, compared, possible
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Point,
    all_of,
    any_of,
    both,
    defined,
    filled,
    negation,
    signs_within,
)
from subgame.exact.symbolic.domains import Domain, beside
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import symbol

TRIAL = symbol("'")  # the value that a deviation tries


@dataclass(frozen=True)
class Agent:
    """A player, or one type of a player, who picks a value from each of `domains` at once."""

    name: str
    domains: tuple[Domain, ...]
    payoff: Cases

    @cached_property
    def allowed(self) -> Condition:
        return all_of(domain.condition for domain in self.domains)

    @property
    def symbols(self) -> list[Expr]:
        return [domain.symbol for domain in self.domains]

    def gains(self, point: Point, change: Point, prover: Prover | None = None) -> Condition:
        """That changing the point in this way is allowed, and pays more."""
        moved = {**point, **change}
        allowed = both(filled(self.allowed, moved), *map(defined, change.values()))
        before, after = at(self.payoff, point), at(self.payoff, moved)
        if prover:
            before, after = possible(before, prover), possible(after, prover.given(allowed))
        return both(allowed, compared(after, ">", before))


def borders(conditions: Iterable[Condition], x: Expr) -> list[Expr]:
    """The factors that hold x, across which these conditions may change."""
    sides = (side for one in conditions for sign in signs_within(one) for side in fraction(sign.formula))
    return list(dict.fromkeys(part for side in sides for part in factors(side) if part.has(x)))


def no_small_step(agent: Agent) -> Condition:
    """The first-order conditions, in a form that also holds at corners, kinks and jumps."""
    tests = [agent.allowed]
    for domain in agent.domains:
        x = domain.symbol
        if domain.values:
            tests += [negation(agent.gains({}, {x: value})) for value in domain.values]
        else:
            better = agent.gains({}, {x: TRIAL})
            tests += [negation(beside(better, TRIAL, x, side, thorough=False)) for side in (1, -1)]
    return all_of(tests)


def no_jump(agent: Agent, point: Point, path: Point, prover: Prover) -> Condition:
    """No gain along a path in TRIAL: at or beside its ends, kinks and level points, or far out."""
    moved = {**point, **path}
    allowed = filled(agent.allowed, moved)
    along = possible(at(agent.payoff, moved), prover.given(allowed))
    better = agent.gains(point, path, prover)
    edges = [
        root
        for part in borders([allowed, *(case.when for case in along)], TRIAL)
        for root in roots(part, TRIAL)
    ]
    level = [root for case in along for root in roots(slope(case.value, TRIAL), TRIAL)]
    here = [Root(point[x]) for x, value in path.items() if value == TRIAL]
    gains = [both(when, filled(better, {TRIAL: value})) for value, when in dict.fromkeys([*edges, *level])]
    for side in (1, -1):
        gains.append(beside(better, TRIAL, side * sympy.oo, side))
        gains += [
            both(when, beside(better, TRIAL, value, side)) for value, when in dict.fromkeys([*edges, *here])
        ]
    return negation(any_of(gain for gain in gains if not prover.refutes(gain)))
