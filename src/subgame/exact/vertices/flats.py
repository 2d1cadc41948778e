"""The vertices of a small polytope in any ordered field, by trying every meeting of its walls."""

from __future__ import annotations

import itertools

from subgame.base.budget import Budget
from subgame.exact.linear_algebra import Flat, Matrix, Scalar, Vector, plus, solutions, times


def vertices(flat: Flat, limits: Matrix, budget: Budget) -> list[list[Scalar]]:
    """The vertices of the bounded part of a flat where x ≥ 0 and `limits` x ≥ 0."""

    def slack(x: Vector) -> list[Scalar]:
        return [*x, *times(limits, x)]

    if not flat.directions:
        return [flat.point] if all(value >= 0 for value in slack(flat.point)) else []
    rates = zip(*map(slack, flat.directions), strict=True)
    walls = [
        [*rate, -value]
        for rate, value in zip(rates, slack(flat.point), strict=True)
        if any(entry != 0 for entry in rate)
    ]
    found: list[list[Scalar]] = []
    for meeting in itertools.combinations(walls, len(flat.directions)):
        budget.check()
        steps = solutions(meeting)
        if steps is None or steps.directions:
            continue
        x = flat.point
        for step, direction in zip(steps.point, flat.directions, strict=True):
            x = plus(x, step, direction)
        if all(value >= 0 for value in slack(x)) and x not in found:
            found.append(x)
    return found
