"""Whether an equilibrium is Pareto efficient, and if not, which outcome is better."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from subgame.answers.answer import Remark
from subgame.base.budget import Budget
from subgame.base.numbers import number_text
from subgame.base.records import as_json
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form, profile_name, strategy_counts
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.solvers.pareto import Payoffs, better_lottery, frontier, improves

_MAX_OUTCOMES = 10_000
_MAX_CELLS_WITH_CHANCE = 2_000
_LOTTERY = "a lottery over outcomes"


@dataclass(frozen=True)
class Efficiency(Remark):
    """`outcome` pays `payoffs`, which is better for someone and worse for nobody. None if nothing is."""

    outcome: str | None = None
    payoffs: Payoffs = ()

    heading = "Pareto efficient"

    def reason(self) -> str:
        return f"{self.outcome} pays {', '.join(map(number_text, self.payoffs))}"

    def text(self) -> str:
        return "yes" if self.outcome is None else f"no: {self.reason()}"

    def fields(self) -> Mapping[str, Any]:
        better = self.outcome and {"outcome": self.outcome, "payoffs": as_json(self.payoffs)}
        return {"pareto_efficient": self.outcome is None, "pareto_better": better}


class Outcomes:
    """The payoffs that pure strategies can bring about, each with the position of its first source."""

    def __init__(self, paid: list[Payoffs], name: Callable[[int], str], budget: Budget) -> None:
        self.paid = paid
        self.first = dict(zip(reversed(paid), reversed(range(len(paid))), strict=True))
        self.efficient = frontier(self.first, budget)
        self.name, self.budget = name, budget
        self._known: dict[Payoffs, Efficiency] = {}

    def efficiency(self, payoffs: Payoffs) -> Efficiency:
        """An outcome is set against outcomes. Payoffs that take mixing are set against lotteries too."""
        if payoffs not in self._known:
            self.budget.check()
            found = Efficiency()
            if better := next((point for point in self.efficient if improves(point, payoffs)), None):
                found = Efficiency(self.name(self.first[better]), better)
            elif payoffs not in self.first and (
                better := better_lottery(payoffs, self.efficient, self.budget)
            ):
                found = Efficiency(_LOTTERY, better)
            self._known[payoffs] = found
        return self._known[payoffs]


def outcomes_of(game: FiniteGame, budget: Budget) -> Outcomes | None:
    """None if there are too many, or if a constant sum makes them all efficient.

    With chance, an outcome is a profile, judged before chance moves.
    """
    if isinstance(game, Table):
        idle = math.prod(game.shape) > _MAX_OUTCOMES or game.is_constant_sum
        return None if idle else table_outcomes(game, budget)
    assert isinstance(game, Tree)
    if len(game.leaves) > _MAX_OUTCOMES or game.is_constant_sum:
        return None
    if len(game.odds) or not game.has_perfect_recall:  # then not every leaf is some profile's outcome
        small = math.prod(strategy_counts(game, reduced=True)) <= _MAX_CELLS_WITH_CHANCE
        return table_outcomes(normal_form(game, True, budget), budget) if small else None
    index, rows = game.leaf_payoffs

    def name(k: int) -> str:
        return f"the outcome {game.node_label(int(game.leaves[k]))}"

    return Outcomes([rows[k] for k in index.tolist()], name, budget)


def table_outcomes(table: Table, budget: Budget) -> Outcomes:
    paid = list(zip(*(own.ravel().tolist() for own in table.payoffs), strict=True))
    return Outcomes(paid, lambda k: profile_name(cell_labels(table, k)), budget)


def cell_labels(table: Table, position: int) -> tuple[str, ...]:
    cell = np.unravel_index(position, table.shape)
    return tuple(own[s] for own, s in zip(table.strategies, cell, strict=True))
