"""The beliefs off the path of play that support an equilibrium, set by set."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.beliefs.solvers.regions import Region, Row, consistent_region, explanations
from subgame.exact.vertices.double_description import TooManyRays
from subgame.judge.assessments import Belief, Play, expected


class BeliefRange(NamedTuple):
    """The mixtures of `vertices`, which is empty if there are too many to list.

    A range that is not `free` is only an outer bound, since consistency ties it to other beliefs. `facets`
    is the same range as rows that may not be worth more than 0, or None where that would not describe it.
    """

    infoset: int
    vertices: list[Belief]
    facets: list[Row] | None
    free: bool


def belief_ranges(play: Play, weak: bool, budget: Budget) -> Iterator[BeliefRange]:
    """One for each set of several nodes that play does not reach."""
    unreached = [k for k in play.sets if len(play.tree.members(k)) > 1 and play.bayes(k) is None]
    causes = {} if weak else {k: list(explanations(play, k)) for k in unreached}
    uses = Counter(slot for own in causes.values() if len(own) > 1 for cause in own for slot in cause)
    for infoset in unreached:
        budget.check("finding the beliefs that support an equilibrium")
        region = Region.of_any_belief(play, infoset) if weak else consistent_region(play, infoset)
        # A mistake that bears on one explanation alone can give it any weight, and changes no other belief.
        free = (
            weak
            or len(causes[infoset]) == 1
            or all(any(uses[slot] == 1 for slot in cause) for cause in causes[infoset])
        )
        try:
            vertices = region.vertices(budget)
        except TooManyRays:
            vertices = []
        yield BeliefRange(infoset, vertices, _facets(region, vertices), free)


def _facets(region: Region, vertices: list[Belief]) -> list[Row] | None:
    if len(region.corners) < len(region.corners[0]):
        return None
    if not vertices:
        return region.rows
    touched = {
        frozenset(k for k, vertex in enumerate(vertices) if not expected(vertex, row)): row
        for row in region.rows
    }
    if any(len(own) == len(vertices) for own in touched):
        return None
    zeros = [frozenset(k for k, p in enumerate(column) if not p) for column in zip(*vertices, strict=True)]
    return [row for own, row in touched.items() if not any(own < other for other in (*touched, *zeros))]
