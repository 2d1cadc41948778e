"""The payoffs of pure subgame-perfect equilibria with public randomisation (Abreu and Sannikov, 2014).

A corner of the set either repeats one outcome for ever, or promises a continuation at which some player is
just deterred. Keeping only such points gives polygons that close in on the set from outside. They are
rounded outwards, so no equilibrium is ever lost. Once they settle, the simplest fractions near their
corners are tried, and the judge decides whether that polygon generates itself.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq

from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import ONE, ZERO, Number, number_json
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.exact.roots import between
from subgame.games.automaton import Cell
from subgame.games.table import Table
from subgame.judge.repeated import Enforced, Payoffs, distance_outside, shortfall
from subgame.repeated.polygons import Spot, above, hull, section, turn
from subgame.repeated.verdicts import labels_of

MAX_CELLS = 10_000
_GRID_DIGITS = 70
_TRIED_AT = (14, 26, 50)  # the digits to which the polygons agree when fractions are tried
_SLACK = 10**4  # how much farther the limit may be than the last step was long


@dataclass(frozen=True, eq=False)
class PayoffSet:
    """No equilibrium pays more than `gap` outside the polygon.

    If it is `exact`, every point of it is proved to be an equilibrium's payoffs. If it is only `settled`, its
    corners are rounded, and are enforced up to a gain of `gap`. Otherwise it is just a bound from outside.
    """

    table: Table
    discount: Fraction
    points: tuple[Payoffs, ...]
    enforced: tuple[Enforced, ...] = ()
    gap: Fraction = ZERO
    exact: bool = False
    settled: bool = False
    iterations: int = 0

    @property
    def corners(self) -> list[tuple[Number, ...]]:
        """Anticlockwise: Fractions if they are exact, and floats if not."""
        return [self.shown(point) for point in self.points]

    def shown(self, point: Payoffs) -> tuple[Number, ...]:
        return point if self.exact else tuple(map(float, point))

    def to_dict(self) -> dict[str, Any]:
        return {
            "exact": self.exact,
            "settled": self.settled,
            "gap": float(self.gap) if self.settled else None,
            "outer_bound": None if self.settled else [list(corner) for corner in self.corners],
            "corners": [
                {
                    "payoffs": list(map(number_json, self.shown(payoffs))),
                    "play": labels_of(self.table, cell),
                    "promised": list(map(number_json, self.shown(promised))),
                }
                for payoffs, cell, promised in self.enforced
            ],
        }


class _Outcome(NamedTuple):
    cell: Cell
    paid: Spot
    gains: Spot  # of each player's best deviation


class _Generator:
    """The operator of Abreu and Sannikov, in FLINT's fractions."""

    def __init__(self, table: Table, discount: Fraction, budget: Budget) -> None:
        self.table, self.delta, self.budget = table, to_flint(discount), budget
        gains = [paid.max(axis=k, keepdims=True) - paid for k, paid in enumerate(table.payoffs)]
        self.outcomes = [
            _Outcome(cell, *(tuple(to_flint(own[cell]) for own in part) for part in (table.payoffs, gains)))
            for cell in np.ndindex(*table.shape)
        ]

    def candidates(self, polygon: Sequence[Spot], threats: Spot) -> Iterator[tuple[Spot, _Outcome, Spot]]:
        """Payoffs that may be corners, each with its outcome and its promise."""
        delta, rest = self.delta, 1 - self.delta
        top = _highest(polygon)
        for outcome in self.outcomes:
            self.budget.check()
            _, paid, gains = outcome
            if all(rest * gains[k] <= delta * (paid[k] - threats[k]) for k in range(2)):
                yield paid, outcome, paid
            elif delta:
                floor = tuple(threats[k] + rest * gains[k] / delta for k in range(2))
                for w in _binding(polygon, floor) if floor[0] <= top[0] and floor[1] <= top[1] else ():
                    yield (rest * paid[0] + delta * w[0], rest * paid[1] + delta * w[1]), outcome, w

    def enforce(self, points: Sequence[Payoffs], slack: Fraction) -> list[Enforced]:
        """For each corner, the nearest payoffs that the polygon generates when it is widened by `slack`."""
        spots, margin = [tuple(map(to_flint, point)) for point in points], to_flint(slack)
        steps = list(itertools.product((-margin, margin), repeat=2))
        wide = hull((x + right, y + up) for x, y in spots for right, up in steps)
        made = list(self.candidates(wide, _lowest(wide)))
        found = []
        for point, spot in zip(points, spots, strict=True) if made else ():
            _, outcome, promised = min(made, key=lambda one: _apart(one[0], spot))
            found.append(Enforced(point, outcome.cell, _fractions(promised)))
        return found


def _binding(polygon: Sequence[Spot], floor: Spot) -> Iterator[Spot]:
    """The corners of the part above the floor that lie on the floor."""
    for axis in range(2):
        others = [point[1 - axis] for point in section(polygon, axis, floor[axis])]
        if others and max(others) >= floor[1 - axis]:
            for other in (max(min(others), floor[1 - axis]), max(others)):
                yield (other, floor[1]) if axis else (floor[0], other)


def _lowest(polygon: Sequence[Spot]) -> Spot:
    return tuple(min(point[k] for point in polygon) for k in range(2))


def _highest(polygon: Sequence[Spot]) -> Spot:
    return tuple(max(point[k] for point in polygon) for k in range(2))


def _apart(a: Spot, b: Spot) -> Any:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _fractions(spot: Spot) -> Payoffs:
    return tuple(map(to_fraction, spot))


def _rounded_outwards(polygon: Sequence[Spot], grid: int) -> list[Spot]:
    def ends(x: Any) -> tuple[Any, ...]:
        return (x,) if x.q <= grid else (fmpq((x * grid).floor(), grid), fmpq((x * grid).ceil(), grid))

    return hull(point for x, y in polygon for point in itertools.product(ends(x), ends(y)))


def pure_minimax(table: Table) -> Payoffs:
    """The least to which the others can hold each player with pure actions."""
    return tuple(np.min(paid.max(axis=k)) for k, paid in enumerate(table.payoffs))


def closing_in(table: Table, discount: Fraction, budget: Budget) -> Iterator[PayoffSet]:
    """Ever closer bounds from outside, and last the set itself."""
    generator = _Generator(table, discount, budget)
    unit = min((span for paid in table.payoffs if (span := np.max(paid) - np.min(paid))), default=ONE)
    grid = 10**_GRID_DIGITS * math.ceil(1 / unit)
    threats: Spot = tuple(map(to_flint, pure_minimax(table)))
    polygon = above(hull(outcome.paid for outcome in generator.outcomes), threats)
    tolerances = [unit / 10**digits for digits in _TRIED_AT]
    for count in itertools.count(1):
        outer = tuple(map(_fractions, polygon))
        yield PayoffSet(table, discount, outer, iterations=count - 1)
        budget.check(f"closing in on the payoff set, step {count:,}")
        made = polygon and hull(point for point, _, _ in generator.candidates(polygon, threats))
        if not made:
            yield PayoffSet(table, discount, (), exact=True, settled=True, iterations=count)
            return
        before, polygon = (polygon, threats), _rounded_outwards(made, grid)
        threats = tuple(map(max, threats, _lowest(polygon)))
        if (made, threats) == before:
            yield _judged(generator, outer, outer, ZERO, count, required=True)
            return
        step = max(_apart(threats, before[1]), _change(before[0], polygon, to_flint(unit)))
        while to_fraction(step) < tolerances[0] * (1 - discount):
            slack, outer = tolerances.pop(0) * _SLACK, tuple(map(_fractions, polygon))
            found = _judged(generator, _simplified(outer, slack), outer, ZERO, count)
            if not found.settled and not tolerances:
                found = _judged(generator, _simplified(outer, slack), outer, slack, count, required=True)
            if found.settled:
                yield found
                return


def _change(old: Sequence[Spot], new: Sequence[Spot], unit: Any) -> Any:
    """A quick measure of how far the boundary moved: by the area, and by the box around it."""

    def sizes(polygon: Sequence[Spot]) -> list[Any]:
        area = sum((turn(polygon[0], a, b) for a, b in itertools.pairwise(polygon)), fmpq())
        return [area / unit, *_lowest(polygon), *_highest(polygon)]

    return max(abs(a - b) for a, b in zip(sizes(old), sizes(new), strict=True))


def _simplified(polygon: Sequence[Payoffs], slack: Fraction) -> list[Payoffs]:
    """The simplest fractions near each corner, without the corners that only rounding made."""
    points = hull(tuple(between(x - slack, x + slack) for x in point) for point in polygon)
    for point in list(points):
        rest = [other for other in points if other != point]
        if rest and distance_outside(rest, point) < 4 * slack:
            points = rest
    return points


def _judged(
    generator: _Generator,
    points: Sequence[Payoffs],
    outer: Sequence[Payoffs],
    slack: Fraction,
    count: int,
    required: bool = False,
) -> PayoffSet:
    """Settled if the judge finds that the polygon generates itself: exactly, or with `slack` nearly."""
    table, discount = generator.table, to_fraction(generator.delta)
    enforced = generator.enforce(points, slack * _SLACK)
    fault = shortfall(table, enforced, discount)
    settled = bool(enforced) and fault <= slack * _SLACK**4
    if required and not settled:
        raise SolverFault("the judge finds that a payoff set does not generate itself")
    gap = max(fault, *(distance_outside(points, point) for point in outer))
    return PayoffSet(table, discount, tuple(points), tuple(enforced), gap, not slack, settled, count)
