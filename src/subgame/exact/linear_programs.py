"""Exact linear programming.

A revised simplex method in rational arithmetic decides every answer. For a large program HiGHS proposes the
starting basis, which is nearly always optimal already; where it is not, the exact pivots repair it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from subgame.base.budget import Budget
from subgame.exact.linear_systems import Rational, solve_square, to_flint, to_fraction

Coefficients = Mapping[int, Fraction | int] | Sequence[Fraction | int]
Sparse = dict[int, Rational]

_GUIDED_FROM = 600  # nonzero entries; below this, importing HiGHS costs more than it saves
_STALLS_BEFORE_BLAND = 20


class Unbounded(ArithmeticError):
    """The objective has no maximum."""


class Optimum(NamedTuple):
    """An optimal basic solution. `duals[i]` is the gain per unit of the i-th constraint's bound."""

    value: Fraction
    point: list[Fraction]
    duals: list[Fraction]


class LinearProgram:
    """Variables are numbered from 0, and are at least 0 unless listed as `free`."""

    def __init__(self, variables: int, free: Iterable[int] = ()) -> None:
        self.variables = variables
        self.free = set(free)
        self.rows: list[Sparse] = []
        self.bounds: list[Rational] = []
        self.equalities: set[int] = set()
        self._signs: list[int] = []

    def at_most(self, coefficients: Coefficients, bound: Fraction | int) -> None:
        self._add(coefficients, bound, 1)

    def at_least(self, coefficients: Coefficients, bound: Fraction | int) -> None:
        self._add(coefficients, bound, -1)

    def equal(self, coefficients: Coefficients, bound: Fraction | int) -> None:
        self.equalities.add(len(self.rows))
        self._add(coefficients, bound, 1)

    def _add(self, coefficients: Coefficients, bound: Fraction | int, sign: int) -> None:
        self.rows.append({j: sign * entry for j, entry in _sparse(coefficients).items()})
        self.bounds.append(sign * to_flint(bound))
        self._signs.append(sign)

    def maximize(self, objective: Coefficients = (), budget: Budget | None = None) -> Optimum | None:
        """The optimum, or None if no point is feasible. Raises Unbounded."""
        costs, budget = _sparse(objective), budget or Budget()
        simplex = Simplex(self, costs, budget)
        if sum(map(len, self.rows)) >= _GUIDED_FROM:
            from subgame.exact.highs import proposed_basis

            simplex.start_from(
                *proposed_basis(
                    self.variables, self.free, self.rows, self.bounds, self.equalities, costs, budget
                )
            )
            simplex.restore_feasibility()
        if not simplex.run():
            return None
        point = [to_fraction(simplex.values.get(j, fmpq())) for j in range(self.variables)]
        duals = [sign * to_fraction(simplex.duals.get(i, fmpq())) for i, sign in enumerate(self._signs)]
        return Optimum(to_fraction(fmpq() + _dot(costs, simplex.values)), point, duals)


def _sparse(coefficients: Coefficients) -> Sparse:
    pairs = coefficients.items() if isinstance(coefficients, Mapping) else enumerate(coefficients)
    return {j: to_flint(entry) for j, entry in pairs if entry}


def _dot(row: Sparse, vector: Sparse) -> Rational:
    return sum(entry * vector[j] for j, entry in row.items() if j in vector)


class Simplex:
    """The slack of row i is variable `variables + i`. A basis is as many variables as tight rows."""

    def __init__(self, program: LinearProgram, costs: Sparse, budget: Budget) -> None:
        self.program, self.costs, self.budget = program, costs, budget
        self.first_slack = program.variables
        self.fixed = {self.first_slack + i for i in program.equalities}
        self.basic: set[int] = set()
        self.tight: set[int] = set()
        self.duals: Sparse = {}
        self.values = self.basic_values(dict(enumerate(program.bounds)))

    def start_from(self, basic: set[int], tight: set[int]) -> None:
        if len(basic) == len(tight):
            self.basic, self.tight = basic, tight
            try:
                self.values = self.basic_values(dict(enumerate(self.program.bounds)))
            except ZeroDivisionError:  # regular in floats, singular in fact
                self.basic, self.tight = set(), set()

    def basic_values(self, right: Sparse) -> Sparse:
        """The basic variables, slacks included, for this right-hand side."""
        rows = self.program.rows
        equations = [{j: entry for j, entry in rows[i].items() if j in self.basic} for i in self.tight]
        values = solve_square(equations, [right.get(i, fmpq()) for i in self.tight], self.budget)
        nonzero = {j: value for j, value in values.items() if value}
        for i, row in enumerate(rows):
            if i not in self.tight:
                values[self.first_slack + i] = right.get(i, fmpq()) - _dot(row, nonzero)
        return values

    def violations(self) -> Sparse:
        """The basic variables that are out of bounds, each with the direction in which it must move."""
        return {
            j: fmpq(1 if value < 0 else -1)
            for j, value in self.values.items()
            if (value < 0 and j not in self.program.free) or (value > 0 and j in self.fixed)
        }

    def restore_feasibility(self) -> None:
        """Dual pivots, which mend a nearly optimal basis without straying from the optimum.

        They may give up: `run` reaches the answer from any basis.
        """
        for _ in range(len(self.basic)):
            if not (violations := self.violations()):
                return
            leaving = max(violations, key=lambda j: abs(self.values[j]))
            if not (helping := self.improving({leaving: violations[leaving]})):
                return
            losses = self.reduced(self.costs)
            entering = min(helping, key=lambda j: (abs(losses.get(j, 0) / helping[j]), -abs(helping[j])))
            self.exchange(entering, leaving)
            self.values = self.basic_values(dict(enumerate(self.program.bounds)))

    def run(self) -> bool:
        stalls = 0
        while True:
            self.budget.check()
            violations = self.violations()
            gains = self.improving(violations or self.costs)
            if not gains:
                return not violations
            # Bland's rule cannot cycle, but is slow, so it waits until progress has stalled.
            entering = (
                min(gains) if stalls > _STALLS_BEFORE_BLAND else max(gains, key=lambda j: abs(gains[j]))
            )
            stalls = 0 if self.pivot(entering, 1 if gains[entering] > 0 else -1) else stalls + 1

    def improving(self, costs: Sparse) -> Sparse:
        """The reduced costs of the nonbasic variables whose movement would help."""
        free = self.program.free
        return {
            j: gain
            for j, gain in self.reduced(costs).items()
            if (gain > 0 or (gain and j in free)) and j not in self.fixed
        }

    def reduced(self, costs: Sparse) -> Sparse:
        """The gain per unit of each nonbasic variable. Sets `duals`."""
        self.budget.check()
        rows = self.program.rows
        reduced = {j: cost for j, cost in costs.items() if j < self.first_slack}

        def subtract(weights: Iterable[tuple[int, Rational]]) -> None:
            for i, weight in weights:
                for j, entry in rows[i].items() if weight else ():
                    reduced[j] = reduced.get(j, 0) - weight * entry

        subtract((j - self.first_slack, cost) for j, cost in costs.items() if j >= self.first_slack)
        columns: dict[int, Sparse] = {j: {} for j in self.basic}
        for i in self.tight:
            for j, entry in rows[i].items():
                if j in columns:
                    columns[j][i] = entry
        right = [reduced.get(j, fmpq()) for j in columns]
        self.duals = solve_square(list(columns.values()), right, self.budget)
        subtract(self.duals.items())
        reduced.update((self.first_slack + i, -dual) for i, dual in self.duals.items())
        return reduced

    def pivot(self, entering: int, sign: int) -> bool:
        """Move the entering variable until a basic one reaches zero. Returns whether the point moved."""
        if entering < self.first_slack:
            column = {i: -sign * row[entering] for i, row in enumerate(self.program.rows) if entering in row}
        else:
            column = {entering - self.first_slack: fmpq(-sign)}
        rates = self.basic_values(column)
        limits = [
            (-value / rate, j)
            for j, rate in rates.items()
            if rate and j not in self.program.free
            for value in [self.values[j]]
            if (rate < 0) == (value >= 0) or (not value and j in self.fixed)
        ]
        if not limits:
            raise Unbounded
        step, leaving = min(limits)
        self.values = {j: value + step * rates[j] for j, value in self.values.items() if j != leaving}
        self.values[entering] = sign * step
        self.exchange(entering, leaving)
        return bool(step)

    def exchange(self, entering: int, leaving: int) -> None:
        for j in (entering, leaving):
            if j < self.first_slack:
                self.basic ^= {j}
            else:
                self.tight ^= {j - self.first_slack}
