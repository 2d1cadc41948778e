"""Pareto efficiency among payoff vectors."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget

Payoffs = tuple[Fraction, ...]


def improves(better: Sequence[Fraction], worse: Sequence[Fraction]) -> bool:
    return all(map(operator.ge, better, worse)) and any(map(operator.gt, better, worse))


def frontier(points: Iterable[Payoffs], budget: Budget) -> list[Payoffs]:
    """The distinct points that no other improves on, those with the largest total first."""
    distinct = list(set(points))
    columns = []
    for column in zip(*distinct, strict=True):
        rank = {value: k for k, value in enumerate(sorted(set(column)))}
        columns.append([rank[value] for value in column])
    ranks = np.array(columns).T
    waiting, kept = np.argsort(-ranks.sum(axis=1), kind="stable"), []
    while len(waiting):  # nothing improves on the first, since it would have a larger sum of ranks
        budget.check()
        kept.append(distinct[waiting[0]])
        waiting = waiting[(ranks[waiting] > ranks[waiting[0]]).any(axis=1)]
    return sorted(kept, key=lambda point: (sum(point), point), reverse=True)


def better_lottery(point: Payoffs, efficient: Sequence[Payoffs], budget: Budget) -> Payoffs | None:
    """The payoffs of a lottery over the efficient points that improves on `point`, if one does."""
    from subgame.solvers.guarantees import best_total  # most small games never need FLINT

    margins = np.array(efficient, dtype=object) - np.array(point, dtype=object)
    total, weights = best_total(margins, budget)
    return tuple((np.array(weights, dtype=object) @ margins + point).tolist()) if total else None
