"""Convex polygons with exact corners, listed anticlockwise. One may be a segment, a point or empty."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

Spot = tuple[Any, ...]  # two exact coordinates


def turn(a: Spot, b: Spot, c: Spot) -> Any:
    """Twice the signed area of a triangle: positive for a turn to the left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def hull(points: Iterable[Spot]) -> list[Spot]:
    """Andrew's monotone chain, from the lowest of the leftmost points."""
    ordered = sorted(points)
    ordered = [point for k, point in enumerate(ordered) if not k or point != ordered[k - 1]]
    corners: list[Spot] = []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Spot] = []
        for point in sweep:
            while len(chain) > 1 and turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        corners += chain[:-1]
    return corners or ordered


def section(polygon: Sequence[Spot], axis: int, level: Any) -> list[Spot]:
    """The points of the boundary where this coordinate is `level`."""
    found = []
    for k, b in enumerate(polygon):
        a = polygon[k - 1]
        if b[axis] == level:
            found.append(b)
        elif a[axis] < level < b[axis] or b[axis] < level < a[axis]:
            other = a[1 - axis] + (b[1 - axis] - a[1 - axis]) * (level - a[axis]) / (b[axis] - a[axis])
            found.append((other, level) if axis else (level, other))
    return found


def above(polygon: Sequence[Spot], floor: Sequence[Any]) -> list[Spot]:
    """The part in which each coordinate is at least the floor's."""
    kept = list(polygon)
    for axis, level in enumerate(floor):
        kept = hull([*section(kept, axis, level), *(point for point in kept if point[axis] > level)])
    return kept
