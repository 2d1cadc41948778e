"""One exact equilibrium of any two-player game, by Lemke's method in sequence form.

This is the path of von Stengel, van den Elzen and Talman (2002). Each player replies to a blend of the
other's play, with weight t, and a fixed prior, with weight 1 - t; complementary pivots take t from 0 to 1.
The prior here gives every sequence the weight 1. It need not be a strategy, and so it brings no fractions.

The best reply to the prior names a default action at each information set. The defaults' weights follow
from the others', which removes the equations and the free variables from the problem. Ties are broken
lexicographically, regrets before weights and later sets before earlier ones: in that order the start is the
only solution at t = 0, and the path stays bounded, so it must end at t = 1.

With every sequence held above a power of a symbolic ε, the same path ends in a quasi-perfect equilibrium
(Miltersen and Sørensen, 2010). The powers of ε are further constant columns, compared in order.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from flint import fmpz_mat

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO, common_denominator
from subgame.solvers.sequence_form import Plan, SequenceForm, Side

# A variable is (kind, player, sequence). A sequence's weight and regret are complements.
Variable = tuple[str, int, int]
Row = dict[Variable, int]
TremblingPlan = list[list[Fraction]]  # for each sequence, the coefficients of 1, ε, ε², ...
_CONSTANT, _T, _REST = ("ε", 0, 0), ("t", 0, 0), ("1 - t", 0, 0)
_FADING = {_CONSTANT: 1, _T: -1}
_COMPLEMENT = {"weight": "regret", "regret": "weight"}


def lemke_plans(form: SequenceForm, budget: Budget) -> tuple[Plan, Plan]:
    first, second = _followed(form, [[{} for _ in range(side.size)] for side in form.sides], budget)
    return [weight[0] for weight in first], [weight[0] for weight in second]


def trembling_plans(form: SequenceForm, budget: Budget) -> list[TremblingPlan]:
    """For all small ε, an equilibrium when a sequence of k actions must have a weight of ε^(k+1)."""
    floors = [[{("ε", 0, length + 1): 1} for length in sequence_lengths(side)] for side in form.sides]
    return _followed(form, floors, budget)


def sequence_lengths(side: Side) -> list[int]:
    lengths = [0] * side.size
    for parent, sequences in side.choices:
        for s in sequences:
            lengths[s] = lengths[parent] + 1
    return lengths


def _followed(form: SequenceForm, floors: list[list[Row]], budget: Budget) -> list[TremblingPlan]:
    """The variable called a weight is what a sequence has above its floor."""
    powers = sorted({_CONSTANT, *(power for own in floors for floor in own for power in floor)})
    dictionary = _Dictionary(_starting_rows(form, floors, budget), powers, budget)
    entering, pivots = _T, 0
    while (leaving := dictionary.pivot(entering)) != _REST:
        entering, pivots = (_COMPLEMENT[leaving[0]], *leaving[1:]), pivots + 1
        budget.check(f"Lemke's method: {pivots:,} pivots")
    values = [dictionary.values(k) for k in range(len(powers))]
    return [
        [
            [
                above.get(("weight", player, s) if s else _T, ZERO) + floor.get(power, 0)
                for power, above in zip(powers, values, strict=True)
            ]
            for s, floor in enumerate(own)
        ]
        for player, own in enumerate(floors)
    ]


def _starting_rows(form: SequenceForm, floors: list[list[Row]], budget: Budget) -> dict[Variable, Row]:
    """Each basic variable in terms of the nonbasic ones, in the order of the tie-breaking rule."""
    weights = [_weights(side, k, floors[k], budget) for k, side in enumerate(form.sides)]
    regrets: dict[Variable, Row] = {}
    defaults: dict[Variable, Row] = {}
    for player, side in enumerate(form.sides):
        own, other = weights[player], weights[1 - player]
        # Whole payoffs keep the pivots' numbers short, and scaling one player's payoffs changes nothing.
        scale = common_denominator(x for row in side.payoffs for x in row.values())
        # Trembles could overturn a tie at the start, so the defaults get a lead that fades as t grows.
        lead = int(bool(floors[player][0]))
        rows: dict[Variable, Row] = defaultdict(lambda: defaultdict(int))
        for s in reversed(range(1, side.size)):
            budget.check()
            earned: Row = defaultdict(int)
            for j, payoff in side.payoffs[s].items():
                for part in (_FADING, other[j], floors[1 - player][j]):
                    _add(earned, part, payoff.numerator * (scale // payoff.denominator))
            if ("weight", player, s) not in own[s]:
                defaults["weight", player, s] = own[s]
                earned["regret", player, s] = 1
            else:
                _add(earned, _FADING, -lead)
            for variable, share in own[s].items():
                if variable[0] == "weight":
                    _add(rows["regret", player, variable[2]], earned, -share)
        regrets.update(rows)
    return regrets | defaults | {_REST: _FADING}


def _weights(side: Side, player: int, floors: list[Row], budget: Budget) -> list[Row]:
    """Each sequence's weight in terms of t, ε and the weights of the actions that are not defaults."""
    against_prior = []
    for row in side.payoffs:
        budget.check()
        against_prior.append({0: sum(row.values(), ZERO)})
    values = Side(side.choices, against_prior).best_values([ONE])
    weights: list[Row] = [{_T: 1}] + [{("weight", player, s): 1} for s in range(1, side.size)]
    for parent, sequences in side.choices:
        default = max(sequences, key=values.__getitem__)
        left: Row = defaultdict(int, weights[parent])
        _add(left, floors[parent], 1)
        _add(left, floors[default], -len(sequences))
        weights[default] = dict(left) | {("weight", player, s): -1 for s in sequences if s != default}
    return weights


def _add(total: Row, row: Row, factor: int) -> None:
    for variable, entry in row.items():
        total[variable] += factor * entry


class _Dictionary:
    """basic = matrix . (1, ε, ε², ..., nonbasic) / determinant, pivoted in integers."""

    def __init__(self, rows: dict[Variable, Row], powers: Sequence[Variable], budget: Budget) -> None:
        self.basic, self.powers = list(rows), len(powers)
        self.tie_order = self.basic[:-1]
        self.nonbasic = [*powers, _T, *((_COMPLEMENT[v[0]], *v[1:]) for v in self.tie_order)]
        self.matrix = fmpz_mat(len(rows), len(self.nonbasic))
        self.determinant = 1
        columns = {variable: k for k, variable in enumerate(self.nonbasic)}
        for i, row in enumerate(rows.values()):
            budget.check()
            for variable, entry in row.items():
                self.matrix[i, columns[variable]] = entry

    def values(self, power: int) -> dict[Variable, Fraction]:
        below = int(self.determinant)
        return {v: Fraction(int(self.matrix[i, power]), below) for i, v in enumerate(self.basic)}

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
        rows = [i for i, rate in enumerate(column) if rate < 0]
        for power in range(self.powers):
            rows = self._least(rows, power, 1, column)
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
