"""Small sets of probability distributions that linear conditions cut out, over any ordered field."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from fractions import Fraction

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, as_integers
from subgame.exact.linear_algebra import Scalar, Vector
from subgame.exact.vertices.double_description import Cone

_MAX_CORNERS = 100_000


def corners(
    sizes: Sequence[int], at_least: Iterable[Vector], equal: Iterable[Vector], budget: Budget
) -> list[tuple[Scalar, ...]]:
    """The corners of the set on which each row is worth at least, or exactly, 0. Empty if the set is.

    A point is one distribution of each size, laid end to end.
    """
    starts = [0, *itertools.accumulate(sizes)]
    cone = Cone(starts[-1], budget, _MAX_CORNERS)
    for start, stop in itertools.pairwise(starts[1:]):
        cone.cut(dict.fromkeys(range(sizes[0]), 1) | dict.fromkeys(range(start, stop), -1), equality=True)
    for rows, equality in ((equal, True), (at_least, False)):
        for row in rows:
            cone.cut(dict(enumerate(as_integers(row))), equality)
    return [tuple(ONE * x / sum(ray[: sizes[0]]) for x in ray) for ray in cone.rays]


def used_by(points: Iterable[Vector]) -> set[int]:
    """The places that have some probability in at least one of the points, and so inside their hull."""
    return {k for point in points for k, p in enumerate(point) if p}


def is_rational(rows: Iterable[Iterable[Scalar]]) -> bool:
    """Whether a linear program can take these numbers, which it cannot if one is a formula."""
    return all(isinstance(x, Fraction | int) for row in rows for x in row)
