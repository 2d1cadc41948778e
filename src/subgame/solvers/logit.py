"""The principal branch of logit quantal response equilibria, for tables and, in agent form, for trees.

At precision λ each action is played in proportion to exp(λ × its expected payoff) (McKelvey and Palfrey,
1995 and 1998). The solutions form a curve that starts from even mixing at λ = 0 and ends in a Nash
equilibrium. It is followed in log-probabilities by a predictor and a corrector (Turocy, 2005 and 2010), and
may bend back in λ on the way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.games.profile import Profile
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.logit_values import ActionValues

MAX_PRECISION = 1e13  # in units of one over the payoff range; beyond it rounding errors steer

# Steps and errors are measured in each coordinate against 1 + its size.
_FIRST_STEP, _LONGEST_STEP, _SHORTEST_STEP = 0.3, 1.0, 1e-9
_STEP_OVER_FORK = 1e-4
_AIMED_ERROR, _LARGEST_ERROR = 0.02, 0.08
_LEAST_COSINE = 0.9
_TRACKING, _FINAL = 1e-5, 1e-12  # the size of Newton's last correction
_NEWTON_ROUNDS = 8
_MAX_STEPS = 20_000
_SPARSE_FROM = 700  # unknowns; below this, importing SciPy costs more than it saves


class BranchLost(ArithmeticError):
    """Floating-point arithmetic cannot follow the branch any further."""


@dataclass(frozen=True, eq=False)
class Point:
    """`place` holds the log-probabilities and then λ, in units of one over `ActionValues.unit`."""

    place: Floats
    tangent: Floats
    orientation: float  # the sign of a determinant that changes only where branches cross
    forks: int = 0  # the crossings passed on the way here

    @property
    def logs(self) -> Floats:
        return self.place[:-1]

    @property
    def precision(self) -> float:
        return float(self.place[-1])

    @property
    def weights(self) -> Floats:
        return 1 / (1 + abs(self.place))


class Branch:
    """With `bias`, action a is played in proportion to exp(bias[a] + λ × payoff), which breaks symmetry."""

    def __init__(self, values: ActionValues, budget: Budget, bias: Floats | None = None) -> None:
        self.values, self.budget = values, budget
        self.bias = np.zeros(len(values.infoset)) if bias is None else bias
        self._slots = np.arange(len(self.bias))

    def profile(self, point: Point) -> Profile:
        return Profile(self.values.game, self.values.probabilities(point.logs))

    def points(self, longest_step: float = _LONGEST_STEP) -> Iterator[Point]:
        """Points along the branch, from λ = 0 to MAX_PRECISION. Raises BranchLost."""
        start = np.append(self.bias - self.values.log_totals(self.bias), 0.0)
        upwards = np.append(np.zeros(len(self.bias)), 1.0)
        point = self.settled(Point(start, upwards, 1.0))
        step = min(_FIRST_STEP, longest_step)
        yield point
        for _ in range(_MAX_STEPS):
            self.budget.check("following the logit branch")
            if point.precision >= MAX_PRECISION:
                return
            if step < _SHORTEST_STEP:
                break
            guess = point.place + step * point.tangent
            ahead = self._corrected(guess, point, _TRACKING)
            if ahead is None or not _continues(point, ahead, step):
                step /= 2
                continue
            error = (abs(ahead.place - guess) * point.weights).max()
            step = min(longest_step, step * min(2.0, (_AIMED_ERROR / (error + 1e-12)) ** 0.5))
            point = ahead
            yield point
        raise BranchLost

    def settled(self, point: Point) -> Point:
        """The same point, to full accuracy."""
        return self._corrected(point.place, point, _FINAL) or point

    def crossing(self, before: Point, after: Point, measure: Callable[[Point], float]) -> Point:
        """The point between two neighbours at which `measure`, of opposite signs at the two, is zero."""
        ends = [self.settled(before), self.settled(after)]
        heights = [measure(end) for end in ends]
        best = min(ends, key=lambda end: abs(measure(end)))
        for _ in range(60):  # regula falsi, in the Illinois variant
            self.budget.check()
            gap = ends[1].place - ends[0].place
            if not heights[0] * heights[1] < 0:
                break
            guess = ends[0].place + gap * heights[0] / (heights[0] - heights[1])
            if (middle := self._corrected(guess, before, _FINAL)) is None:
                break
            best, height = middle, measure(middle)
            if (abs(middle.place - ends[1].place) * middle.weights).max() < _FINAL:
                break
            if height * heights[1] < 0:
                ends[0], heights[0] = ends[1], heights[1]
            else:
                heights[0] /= 2
            ends[1], heights[1] = middle, height
        return best

    def at_precision(self, before: Point, after: Point, precision: float) -> Point:
        """The point between two neighbours that has this precision."""
        found = self.crossing(before, after, lambda point: point.precision - precision)
        if abs(found.precision - precision) <= _FINAL * (1 + precision):
            return found
        # Newton's method fails right at a fork, but there the neighbours are very close.
        share = (precision - before.precision) / (after.precision - before.precision)
        between = replace(before, place=before.place + share * (after.place - before.place))
        return min(between, found, key=lambda point: self._miss(point.logs, precision))

    def _miss(self, logs: Floats, precision: float) -> float:
        return float(abs(self._equations(np.append(logs, precision), self.values.likeliest(logs))[0]).max())

    def _corrected(self, guess: Floats, origin: Point, accuracy: float) -> Point | None:
        """Newton's method, at right angles to the tangent at `origin`. None if it does not converge."""
        weights, place = origin.weights, guess
        anchor = self.values.likeliest(origin.logs)
        right = np.zeros((len(place), 2))
        right[-1, 1] = 1
        allowed, noise = _LARGEST_ERROR, 1e-15 * origin.precision
        for _ in range(_NEWTON_ROUNDS):
            right[:-1, 0], matrix = self._equations(place, anchor)
            matrix[-1] = origin.tangent * weights**2
            if (solved := _solved(matrix, right)) is None:
                return None
            (change, tangent), orientation = solved[0].T, solved[1]
            size = (abs(change) * weights).max()
            if not size <= allowed:
                # Near a fork rounding errors are magnified, and this is as close as one gets.
                if not (accuracy == _FINAL and size < _TRACKING):
                    return None
                accuracy = _TRACKING
            place, allowed = place - change, size / 2
            if size <= accuracy + noise:
                orientation = orientation or float(np.linalg.slogdet(matrix)[0])
                tangent = tangent / (abs(tangent) / (1 + abs(place))).max()
                return Point(place, tangent, orientation, origin.forks + (orientation != origin.orientation))
        return None

    def _equations(self, place: Floats, anchor: np.ndarray) -> tuple[Floats, Floats]:
        """Each action's log-odds against its set's anchor; the anchor's own row makes the total 1."""
        logs, precision, slots = place[:-1], place[-1], self._slots
        values, jacobian = self.values(logs)
        totals = self.values.log_totals(logs)
        advantage, unbiased = values - values[anchor], logs - self.bias
        residual = unbiased - unbiased[anchor] - precision * advantage + (anchor == slots) * totals
        matrix = np.empty((len(place), len(place)))
        matrix[:-1, :-1] = precision * (jacobian[anchor] - jacobian)
        matrix[:-1, -1] = -advantage
        matrix[slots, slots] += 1
        matrix[slots, anchor] -= 1
        matrix[anchor, slots] += np.exp(logs - totals)
        return residual, matrix


def _solved(matrix: Floats, right: Floats) -> tuple[Floats, float | None] | None:
    """The solution, and the determinant's sign where that comes free. None if the matrix is singular."""
    if len(matrix) < _SPARSE_FROM or np.count_nonzero(matrix) > matrix.size // 20:
        try:
            return np.asarray(np.linalg.solve(matrix, right), np.float64), None
        except np.linalg.LinAlgError:
            return None
    from scipy.sparse import csc_array
    from scipy.sparse.linalg import splu

    try:
        factors = splu(csc_array(matrix))
    except RuntimeError:
        return None
    sign = np.sign(factors.U.diagonal()).prod() * _parity(factors.perm_r[factors.perm_c].tolist())
    return factors.solve(right), float(sign)


def _parity(order: list[int]) -> int:
    sign = 1
    for k in range(len(order)):
        while (j := order[k]) != k:
            order[k], order[j], sign = order[j], j, -sign
    return sign


def _continues(point: Point, ahead: Point, step: float) -> bool:
    """Whether a step stayed on the branch. Only a very short one may pass straight over a fork."""
    old, new = point.tangent * point.weights, ahead.tangent * point.weights
    straight = old @ new >= _LEAST_COSINE * np.sqrt((old @ old) * (new @ new))
    return bool(straight and ahead.precision > 0 and (ahead.forks == point.forks or step < _STEP_OVER_FORK))


@dataclass(frozen=True, eq=False)
class Trace(Step):
    """The branch as followed: λ in payoff units, and the profile there. `end` is its polished limit."""

    path: tuple[tuple[Fraction, Profile], ...]
    forks: int
    principal: bool  # False after a start from a random bias, or with some players' stakes scaled up
    end: Profile | None

    def blocks(self) -> list[Block]:
        from subgame.solvers.logit_presenter import trace_blocks

        return list(trace_blocks(self))


def trace_of(branch: Branch, points: Sequence[Point], end: Profile | None = None) -> Trace:
    path = tuple((Fraction(point.precision) / branch.values.unit, branch.profile(point)) for point in points)
    return Trace(path, points[-1].forks, not (branch.bias.any() or branch.values.levelled), end)
