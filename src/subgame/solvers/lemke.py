"""One exact equilibrium of any two-player game, by Lemke's method in sequence form.

This is the path of von Stengel, van den Elzen and Talman (2002). Each player replies to a blend of the
other's play, with weight t, and a fixed prior, with weight 1 - t; complementary pivots take t from 0 to 1.

The best reply to the prior names a default action at each information set. The defaults' weights follow
from the others', which removes the equations and the free variables from the problem. Ties are broken
lexicographically, regrets before weights and later sets before earlier ones: in that order the start is the
only solution at t = 0, and the path stays bounded, so it must end at t = 1.
"""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from flint import fmpz_mat

from subgame.model.budget import Budget
from subgame.model.numbers import ONE, ZERO, common_denominator
from subgame.solvers.sequence_form import Plan, SequenceForm, Side

# A variable is (kind, player, sequence). A sequence's weight and regret are complements.
Variable = tuple[str, int, int]
Row = dict[Variable, Fraction]
_CONSTANT, _T, _REST = ("constant", 0, 0), ("t", 0, 0), ("1 - t", 0, 0)
_COMPLEMENT = {"weight": "regret", "regret": "weight"}


def lemke_plans(form: SequenceForm, budget: Budget) -> tuple[Plan, Plan]:
    dictionary = _Dictionary(_starting_rows(form))
    entering, pivots = _T, 0
    while (leaving := dictionary.pivot(entering)) != _REST:
        entering, pivots = (_COMPLEMENT[leaving[0]], *leaving[1:]), pivots + 1
        budget.check(f"Lemke's method: {pivots:,} pivots")
    values = dictionary.values()
    first, second = (
        [ONE, *(values.get(("weight", player, s), ZERO) for s in range(1, side.size))]
        for player, side in enumerate(form.sides)
    )
    return first, second


def _starting_rows(form: SequenceForm) -> dict[Variable, Row]:
    """Each basic variable in terms of the nonbasic ones, in the order of the tie-breaking rule."""
    priors = [side.uniform_plan() for side in form.sides]
    weights = [_weights(side, player, priors[1 - player]) for player, side in enumerate(form.sides)]
    regrets: dict[Variable, Row] = {}
    defaults: dict[Variable, Row] = {}
    for player, side in enumerate(form.sides):
        prior, own, other = priors[1 - player], weights[player], weights[1 - player]
        # Whole payoffs keep the pivots' numbers short, and scaling one player's payoffs changes nothing.
        scale = common_denominator(x for row in side.payoffs for x in row.values())
        rows: dict[Variable, Row] = defaultdict(lambda: defaultdict(Fraction))
        for s in reversed(range(1, side.size)):
            earned: Row = defaultdict(Fraction)
            for j, payoff in side.payoffs[s].items():
                _add(earned, {_CONSTANT: prior[j], _T: -prior[j]}, payoff * scale)
                _add(earned, other[j], payoff * scale)
            if ("weight", player, s) not in own[s]:
                defaults["weight", player, s] = own[s]
                earned["regret", player, s] = ONE
            for variable, share in own[s].items():
                if variable != _T:
                    _add(rows["regret", player, variable[2]], earned, -share)
        regrets.update(rows)
    return regrets | defaults | {_REST: {_CONSTANT: ONE, _T: -ONE}}


def _weights(side: Side, player: int, prior: Plan) -> list[Row]:
    """Each sequence's weight in terms of t and the weights of the actions that are not defaults."""
    values = side.best_values(prior)
    weights: list[Row] = [{_T: ONE}] + [{("weight", player, s): ONE} for s in range(1, side.size)]
    for parent, sequences in side.choices:
        default = max(sequences, key=values.__getitem__)
        weights[default] = weights[parent] | {("weight", player, s): -ONE for s in sequences if s != default}
    return weights


def _add(total: Row, row: Row, factor: Fraction) -> None:
    for variable, entry in row.items():
        total[variable] += factor * entry


class _Dictionary:
    """basic = matrix . (1, nonbasic) / determinant, pivoted in integers."""

    def __init__(self, rows: dict[Variable, Row]) -> None:
        self.basic = list(rows)
        self.tie_order = self.basic[:-1]
        self.nonbasic = [_CONSTANT, _T, *((_COMPLEMENT[v[0]], *v[1:]) for v in self.tie_order)]
        self.matrix = fmpz_mat(len(rows), len(self.nonbasic))
        self.determinant = 1
        columns = {variable: k for k, variable in enumerate(self.nonbasic)}
        for i, row in enumerate(rows.values()):
            scale = common_denominator(row.values())  # 1 for a weight; a regret's unit does not matter
            for variable, entry in row.items():
                self.matrix[i, columns[variable]] = int(entry * scale)

    def values(self) -> dict[Variable, Fraction]:
        return {v: Fraction(int(self.matrix[i, 0]), int(self.determinant)) for i, v in enumerate(self.basic)}

    def pivot(self, entering: Variable) -> Variable:
        matrix, k = self.matrix, self.nonbasic.index(entering)
        column = [matrix[i, k] for i in range(len(self.basic))]
        r = self._leaving(column)
        row = [matrix[r, j] for j in range(len(self.nonbasic))]
        pivot = -column[r]
        # These two changes make one rank-one update also produce the new pivot row and column.
        row[k] -= self.determinant
        column[r] += self.determinant
        update = fmpz_mat(len(column), 1, column) * fmpz_mat(1, len(row), row)
        self.matrix = (matrix * pivot + update) / self.determinant
        self.determinant = pivot
        self.nonbasic[k], self.basic[r] = self.basic[r], entering
        return self.nonbasic[k]

    def _leaving(self, column: list[int]) -> int:
        rows = self._least([i for i, rate in enumerate(column) if rate < 0], 0, 1, column)
        if len(self.basic) - 1 in rows:
            return len(self.basic) - 1
        columns = {variable: k for k, variable in enumerate(self.nonbasic)}
        for variable in self.tie_order:
            if len(rows) == 1:
                break
            if variable in columns:
                rows = self._least(rows, columns[variable], -1, column)
            else:
                rows = [i for i in rows if self.basic[i] != variable]
        return rows[0]

    def _least(self, rows: list[int], k: int, sign: int, column: list[int]) -> list[int]:
        """The rows with the least ratio of `sign` times column k to the rate at which they fall."""
        best: list[int] = []
        for i in rows:
            excess = -1
            if best:
                excess = sign * (self.matrix[best[0], k] * column[i] - self.matrix[i, k] * column[best[0]])
            if excess <= 0:
                best = [i] if excess < 0 else [*best, i]
        return best
