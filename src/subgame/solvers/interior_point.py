"""Minimax strategies of a matrix in floating point, by Mehrotra's predictor-corrector method (1992).

The linear program is: A y + s = v, Aᵀx - t = u, with x and y distributions and s, t ≥ 0. A table is dense,
so each step is one product of matrices and two dense solves, and some twenty steps are enough.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.games.table import Table
from subgame.solvers.table_supports import Supported, equilibrium_on, guiding_payoffs

_MOST_STEPS = 60
_TO_THE_BOUNDARY = 0.995
_SETTLED = 1e-5  # of the range: the gap at which the supports begin to show
_TIED = 1e-8  # the gap by which they have settled, unless ties leave a choice
_ROUNDING = 1e-14
_NEARLY_CONSTANT = 1e-12  # of the largest payoff: as when one player's floats are 1 minus the other's


class Estimate(NamedTuple):
    """`gap` is the sum of the two players' gains, as a share of the range. The supports are guesses."""

    mixes: tuple[Floats, Floats]
    supports: tuple[Ints, Ints]
    gap: float
    steps: int


def is_nearly_constant_sum(table: Table) -> bool:
    if not table.pool.decimals:
        return table.is_constant_sum
    halves = table.float_payoffs / 2  # whose sums cannot overflow
    return bool(np.ptp(halves.sum(axis=0)) <= _NEARLY_CONSTANT * abs(halves).max())


def exact_minimax(table: Table, budget: Budget) -> Supported | None:
    """None if ties leave the supports or the probabilities open."""
    *_, last = minimax_estimates(guiding_payoffs(table, 0), budget)
    return equilibrium_on(table, *last.supports, budget)


def minimax_estimates(payoffs: Floats, budget: Budget) -> Iterator[Estimate]:
    """Ever better strategies for the row player, who gets `payoffs`, and the column player, who pays them."""
    if len(payoffs) > payoffs.shape[1]:  # the equations are as many as the rows
        for found in minimax_estimates(-payoffs.T, budget):
            yield found._replace(mixes=found.mixes[::-1], supports=found.supports[::-1])
        return
    matrix = np.ascontiguousarray((payoffs - payoffs.mean()) / (np.ptp(payoffs) or 1))
    point, best = _Point(matrix), np.inf
    for steps in range(_MOST_STEPS):
        found = _estimate(matrix, point.x, point.y, point.supports(), steps)
        if found.gap < _SETTLED:
            found = _polished(matrix, found)
        if found.gap < best:
            best = found.gap
            yield found
        if best < _ROUNDING or point.x @ point.s + point.y @ point.t < _ROUNDING / 100:
            return
        budget.check(f"interior-point method: regret {best:.3g} of the range")
        try:
            with np.errstate(divide="raise", over="raise", invalid="raise"):
                point.advance()
        except (np.linalg.LinAlgError, FloatingPointError):  # as close as floats can come
            return


def _estimate(matrix: Floats, x: Floats, y: Floats, supports: tuple[Ints, Ints], steps: int) -> Estimate:
    x, y = x / x.sum(), y / y.sum()
    return Estimate((x, y), supports, float((matrix @ y).max() - (x @ matrix).min()), steps)


def _polished(matrix: Floats, found: Estimate) -> Estimate:
    """With the right supports, the equations of indifference give the limit at once."""
    (rows, columns), (x, y) = found.supports, map(np.zeros, matrix.shape)
    if not len(rows) or not len(columns) or (len(rows) != len(columns) and found.gap > _TIED):
        return found
    block = matrix[np.ix_(rows, columns)] + 2  # positive, so that the value is
    value = found.mixes[0] @ matrix @ found.mixes[1] + 2
    with suppress(np.linalg.LinAlgError):
        x[rows] = _levelling(block.T, found.mixes[0][rows] / value, found.gap > _TIED)
        y[columns] = _levelling(block, found.mixes[1][columns] / value, found.gap > _TIED)
        if min(x[rows].min(), y[columns].min()) > 0:
            return min(found, _estimate(matrix, x, y, found.supports, found.steps), key=lambda own: own.gap)
    return found


def _levelling(block: Floats, near: Floats, regular: bool) -> Floats:
    """Weights that make every row pay 1. Where ties leave a choice, the nearest."""
    shortfall = 1 - block @ near
    return near + (np.linalg.solve(block, shortfall) if regular else np.linalg.lstsq(block, shortfall)[0])


class _Step(NamedTuple):
    x: Floats
    y: Floats
    s: Floats
    t: Floats
    v: float
    u: float


class _Point:
    """A point inside the feasible region, on its way to where x·s = y·t = 0."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self.x, self.y = (np.full(size, 1 / size) for size in matrix.shape)
        earned, conceded = matrix @ self.y, self.x @ matrix
        margin = earned.max() - conceded.min() + _ROUNDING
        self.v, self.u = earned.max() + margin, conceded.min() - margin
        self.s, self.t = self.v - earned, conceded - self.u

    def supports(self) -> tuple[Ints, Ints]:
        return np.flatnonzero(self.x > self.s), np.flatnonzero(self.y > self.t)

    def advance(self) -> None:
        x, y, s, t = self.x, self.y, self.s, self.t
        newton, gap = self._newton(), x @ s + y @ t
        bold = newton(-x * s, -y * t)
        p, q = self._lengths(bold, 1.0)
        left = (x + p * bold.x) @ (s + q * bold.s) + (y + q * bold.y) @ (t + p * bold.t)
        centre = (left / gap) ** 3 * gap / (len(x) + len(y))
        step = newton(centre - x * s - bold.x * bold.s, centre - y * t - bold.y * bold.t)
        p, q = self._lengths(step, _TO_THE_BOUNDARY)
        self.x, self.t, self.u = x + p * step.x, t + p * step.t, self.u + p * step.u
        self.y, self.s, self.v = y + q * step.y, s + q * step.s, self.v + q * step.v

    def _newton(self) -> Callable[[Floats, Floats], _Step]:
        """The step that would change each x·s and each y·t by given amounts, if all were linear."""
        matrix, x, y, s, t = self.matrix, self.x, self.y, self.s, self.t
        ratios = y / t
        scaled = matrix * np.sqrt(ratios)
        normal, sums = scaled @ scaled.T, matrix @ ratios
        normal[np.diag_indices(len(x))] += s / x
        row_errors, column_errors = matrix @ y + s - self.v, x @ matrix - t - self.u

        def step(for_rows: Floats, for_columns: Floats) -> _Step:
            pull = for_columns / t - ratios * column_errors
            sides = np.column_stack([matrix @ pull + for_rows / x + row_errors, sums, -np.ones(len(x))])
            parts = np.linalg.solve(normal, sides)  # x's step is these, weighted by 1, u's step and v's
            totals, weighted = parts.sum(axis=0), sums @ parts
            u, v = np.linalg.solve(
                [totals[1:], [ratios.sum() - weighted[1], -weighted[2]]],
                [1 - x.sum() - totals[0], 1 - y.sum() - pull.sum() + weighted[0]],
            )
            dx = parts @ [1, u, v]
            dy = pull + ratios * (u - dx @ matrix)
            return _Step(dx, dy, (for_rows - s * dx) / x, (for_columns - t * dy) / y, v, u)

        return step

    def _lengths(self, step: _Step, share: float) -> tuple[float, float]:
        """How much of the step each player's variables can take and stay positive."""
        first = max((-step.x / self.x).max(), (-step.t / self.t).max(), share)
        second = max((-step.y / self.y).max(), (-step.s / self.s).max(), share)
        return share / first, share / second
