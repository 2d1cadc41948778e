"""Every rest point of the replicator dynamic when fitness is linear in the shares, support by support.

At a rest point all strategies in use earn the same. For one support these points form a polytope, which is
listed by its corners. Any ordered field will do.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from subgame.base.budget import Budget
from subgame.base.limits import MAX_LISTED
from subgame.evolution.indifference import corners
from subgame.evolution.points import Continuum, Reason, RestPoint, Shares, Survey
from subgame.evolution.stability import classify
from subgame.exact.linear_algebra import Matrix, Scalar, subsets, support_of, times

Support = tuple[int, ...]


def one_population(matrix: Matrix, survey: Survey, budget: Budget) -> None:
    """Add the rest points of a symmetric game in which i earns `matrix[i][j]` against j."""
    _search(
        subsets(len(matrix)),
        lambda support, best: corners(matrix, support, support, budget, best=best),
        lambda shares: classify(matrix, shares, budget),
        survey,
        budget,
    )


def two_populations(first: Matrix, second: Matrix, survey: Survey, budget: Budget) -> None:
    """Add the rest points of two populations. Each matrix has its own population's strategies as rows."""
    split = len(first)

    def both_corners(support: Support, best: bool) -> list[Shares]:
        rows, columns = [i for i in support if i < split], [i - split for i in support if i >= split]
        if not rows or not columns:
            return []
        ys = corners(first, rows, columns, budget, best=best)
        xs = corners(second, columns, rows, budget, best=best) if ys else []
        return [(*x, *y) for x, y in itertools.product(xs, ys)]

    def judge(shares: Shares) -> RestPoint:
        x, y = shares[:split], shares[split:]
        point = classify_separate([x, y], [times(first, y), times(second, x)])
        rows, columns = support_of(x), support_of(y)
        if point.nash and len(rows) == len(columns) == 2:
            feedback = _slope(first, rows, columns) * _slope(second, columns, rows)
            if feedback != 0:
                return replace(point, reason=Reason.REPELS if feedback > 0 else Reason.CENTRE)
        return point

    _search(subsets(split + len(second)), both_corners, judge, survey, budget)


def _slope(matrix: Matrix, rows: Support, columns: Support) -> Scalar:
    """How the lead of the first row over the second grows with the share of the first column."""
    (i, j), (k, m) = rows, columns
    return matrix[i][k] - matrix[j][k] - matrix[i][m] + matrix[j][m]


def classify_separate(mixes: Sequence[Shares], fitness: Sequence[Sequence[Scalar]]) -> RestPoint:
    """With a population for each player, only strict equilibria are evolutionarily stable (Selten, 1980)
    or asymptotically stable (Ritzberger and Weibull, 1995)."""
    leads = [
        earned - own[support_of(mix)[0]] for mix, own in zip(mixes, fitness, strict=True) for earned in own
    ]
    invaders = tuple(i for i, lead in enumerate(leads) if lead > 0)
    strict = not invaders and sum(lead == 0 for lead in leads) == len(mixes)
    reason = Reason.INVADED if invaders else Reason.STRICT if strict else Reason.NOT_STRICT
    return RestPoint(
        tuple(itertools.chain(*mixes)), tuple(itertools.chain(*fitness)), invaders, strict, reason
    )


def _search(
    supports: Iterable[Support],
    corners_of: Callable[[Support, bool], list[Shares]],
    judge: Callable[[Shares], RestPoint],
    survey: Survey,
    budget: Budget,
) -> None:
    known: dict[Support, list[int]] = defaultdict(list)
    for position, point in enumerate(survey.points):
        known[support_of(point.shares)].append(position)

    def position_of(shares: Shares) -> int:
        alike = known[support_of(shares)]
        for position in alike:
            if survey.points[position].shares == shares:
                return position
        survey.points.append(judge(shares))
        alike.append(len(survey.points) - 1)
        return alike[-1]

    for support in supports:
        budget.check(f"rest points: {len(survey.points):,} so far")
        found = corners_of(support, False)
        if len({i for shares in found for i in support_of(shares)}) < len(support):
            continue  # whatever lies here belongs to a smaller support
        if len(survey.points) >= MAX_LISTED:
            survey.gap = f"the list was cut at {MAX_LISTED:,} rest points"
            return
        positions = tuple(sorted(map(position_of, found)))
        if len(positions) > 1:
            survey.add_continuum(Continuum(positions, tuple(corners_of(support, True))))
