"""All evolutionarily stable strategies of a matrix, without visiting every support.

On the support of an ESS the form d·Ad is negative definite, and so it is on every smaller support. A search
that adds one strategy at a time can therefore stop wherever definiteness fails, which is nearly everywhere.
"""

from __future__ import annotations

from collections.abc import Iterator

from subgame.base.budget import Budget
from subgame.base.limits import MAX_LISTED
from subgame.evolution.indifference import equalisers
from subgame.evolution.invasion import is_definite, resistance
from subgame.evolution.points import Survey
from subgame.evolution.stability import classify
from subgame.exact.linear_algebra import Matrix, spread

COMPILED_FROM = 13  # strategies; below this, loading Numba costs more than it saves


def all_ess(matrix: Matrix, survey: Survey, budget: Budget, compiled_from: int = COMPILED_FROM) -> None:
    """Add every ESS. From `compiled_from` strategies on, the entries must be rational."""
    for support in _candidates(matrix, budget, compiled_from):
        budget.check(f"evolutionarily stable strategies: {len(survey.points):,} so far")
        flat = equalisers(matrix, support, support)
        if flat is None or flat.directions or any(share <= 0 for share in flat.point):
            continue
        point = classify(matrix, spread(flat.point, support, len(matrix)), budget)
        if point.ess and len(survey.points) == MAX_LISTED:
            survey.gap = f"the list was cut at {MAX_LISTED:,} rest points"
            return
        if point.ess:
            survey.points.append(point)


def _candidates(matrix: Matrix, budget: Budget, compiled_from: int) -> Iterator[tuple[int, ...]]:
    if len(matrix) < compiled_from:
        for first in range(len(matrix)):
            yield from _definite_supports(matrix, (first,), budget)
        return
    from subgame.evolution.ess_sieve import sift

    for support, in_doubt in sift(matrix, budget):
        yield from _definite_supports(matrix, support, budget) if in_doubt else [support]


def _definite_supports(matrix: Matrix, start: tuple[int, ...], budget: Budget) -> Iterator[tuple[int, ...]]:
    """The supports that begin with `start` and on which the form is definite."""
    waiting = [start]
    while waiting:
        budget.check()
        support = waiting.pop()
        if is_definite(resistance(matrix, support[0], support[1:])):
            yield support
            waiting += [(*support, k) for k in range(support[-1] + 1, len(matrix))]
