"""The beliefs for which a strategy is a best reply: a polytope, by its corners and its sides."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.exact.vertices.double_description import Cone, TooManyRays

_MAX_CORNERS = 1_000


class BeliefRegion(NamedTuple):
    """The beliefs at which the strategy does as well as each of `rivals`.

    It is empty if it has no corners. Where it has too many they are None, and `rivals` may hold idle ones.
    """

    corners: tuple[tuple[Fraction, ...], ...] | None
    rivals: list[int]


def belief_region(payoffs: NDArray[Any], strategy: int, budget: Budget) -> BeliefRegion:
    """`payoffs` are integers, with a column for each thing believed in."""
    try:
        return _by_corners(payoffs, strategy, budget)
    except TooManyRays:
        from subgame.solvers.guarantees import security

        margins = payoffs - payoffs[strategy]
        if security(margins, budget).level > 0:
            return BeliefRegion((), [])
        return BeliefRegion(None, [rival for rival, row in enumerate(margins) if row.max() > 0])


def _by_corners(payoffs: NDArray[Any], strategy: int, budget: Budget) -> BeliefRegion:
    columns = payoffs.shape[1]
    cone = Cone(columns, budget, _MAX_CORNERS)
    bits: dict[int, int] = {}
    for rival, leads in enumerate((payoffs[strategy] - payoffs).tolist()):
        if min(leads) < 0:
            bits[rival] = cone.cut(dict(enumerate(leads)))
        if not cone.rays:
            return BeliefRegion((), [])

    def touching(bit: int) -> frozenset[int]:
        return frozenset(k for k, tight in enumerate(cone.tight) if tight & bit)

    # A constraint is needed if it holds with equality throughout, or is the first to make a largest face.
    whole = frozenset(range(len(cone.rays)))
    faces = [face for column in range(columns) if (face := touching(1 << column)) != whole]
    rivals = []
    for rival in sorted(bits, key=lambda rival: -len(touching(bits[rival]))):
        if (face := touching(bits[rival])) == whole:
            rivals.append(rival)
        elif face and not any(face <= other for other in faces):
            rivals.append(rival)
            faces.append(face)
    corners = [tuple(Fraction(x, sum(ray)) for x in ray) for ray in cone.rays]
    return BeliefRegion(tuple(sorted(corners, reverse=True)), sorted(rivals))
