"""Maximum likelihood along the logit branch, with a likelihood-ratio confidence interval.

The whole branch is walked, because the likelihood may have several peaks and the branch may bend back.
"""

from __future__ import annotations

import itertools
import math

import numpy as np

from subgame.base.arrays import Floats
from subgame.solvers.logit import Branch, BranchLost, Point

END = 1e9  # the precision that stands for the limit; beyond it rounding errors show in the likelihood

_LONGEST_STEP = 0.25
_HOPELESS = -1e4  # the log-probability of an observed action from which the branch does not come back
_NO_INFORMATION = 1e-18  # for each observation
_NOISE = 1e-9  # of the log-likelihood, for each observation


class Likelihood:
    """`points` is the branch so far, with the likelihood's peaks and the branch's turns among them."""

    def __init__(self, branch: Branch, counts: Floats) -> None:
        self.branch, self.counts = branch, counts
        self.noise = _NOISE * min(counts.sum(), 1e5)
        self.points: list[Point] = []
        self.lost = False

    def height(self, point: Point) -> float:
        return float(self.counts @ (point.logs - self.branch.values.log_totals(point.logs)))

    def slope(self, point: Point) -> float:
        return float(self.counts @ point.tangent[:-1])

    def walk(self) -> None:
        try:
            for point in self.branch.points(_LONGEST_STEP):
                if self.points:
                    self.points += self._between(self.points[-1], point)
                self.points.append(self.branch.settled(point) if self.points else point)
                if point.precision > END or point.logs[self.counts > 0].min() < _HOPELESS:
                    return
        except BranchLost:
            self.lost = True

    def _between(self, before: Point, after: Point) -> list[Point]:
        found = []
        if self.slope(before) > 0 > self.slope(after) and self.slope(before) - self.slope(after) > self.noise:
            found.append(self.branch.crossing(before, after, self.slope))
        if before.tangent[-1] * after.tangent[-1] < 0:
            found.append(self.branch.crossing(before, after, lambda point: point.tangent[-1]))
        return sorted(
            found, key=lambda point: (point.place - before.place) @ (before.tangent * before.weights**2)
        )

    def peak(self) -> int:
        """The position of the likeliest point. Either end of the branch wins a tie."""
        heights = [self.height(point) for point in self.points]
        top = max(heights)
        return next(k for k in (0, len(heights) - 1, heights.index(top)) if heights[k] >= top - self.noise)

    def is_flat(self) -> bool:
        return float(np.ptp([self.height(point) for point in self.points])) <= self.noise

    def above(self, floor: float, refine: bool) -> list[tuple[float, float]]:
        """The spans of precision over which the likelihood is at least `floor`, apart and in order.

        Without `refine`, each is widened to the next points that were walked.
        """
        spans = []
        inside = [self.height(point) >= floor for point in self.points]
        for kept, run in itertools.groupby(range(len(inside)), inside.__getitem__):
            if not kept:
                continue
            first, *_, last = [*run] * 2
            reached = [point.precision for point in self.points[first : last + 1]]
            reached.append(self._edge(first - 1, floor, refine, first - 1) if first else 0.0)
            reached.append(self._edge(last, floor, refine, last + 1) if last + 1 < len(inside) else math.inf)
            spans.append((max(0.0, min(reached)), max(reached)))
        merged: list[tuple[float, float]] = []
        for low, high in sorted(spans):
            if merged and low <= merged[-1][1]:
                low, high = merged[-1][0], max(high, merged.pop()[1])
            merged.append((low, high))
        return merged

    def _edge(self, before: int, floor: float, refine: bool, outside: int) -> float:
        if not refine:
            return self.points[outside].precision
        pair = self.points[before : before + 2]
        return self.branch.crossing(pair[0], pair[1], lambda point: self.height(point) - floor).precision

    def standard_error(self, point: Point) -> float | None:
        """From Fisher's information, given how often each information set was reached. None if that is 0."""
        values = self.branch.values
        visits = np.add.reduceat(self.counts, values.starts)[values.infoset]
        information = float(visits * values.probabilities(point.logs) @ point.tangent[:-1] ** 2)
        # Where the observed choices' probabilities stand still, all that is left of it is rounding error.
        if information <= _NO_INFORMATION * visits.max():
            return None
        return abs(float(point.tangent[-1])) / math.sqrt(information)
