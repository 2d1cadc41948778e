"""The folk theorem: the feasible payoffs, the minimax point, and whether given payoffs can be sustained."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

import numpy as np
from flint import fmpz_mat

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO, number_json
from subgame.exact.linear_programs import LinearProgram
from subgame.games.automaton import Cell
from subgame.games.table import Table
from subgame.judge.repeated import Payoffs, distance_outside, temptation
from subgame.repeated.payoff_sets import PayoffSet, closing_in, pure_minimax
from subgame.repeated.polygons import hull
from subgame.repeated.verdicts import labels_of
from subgame.solvers.guarantees import security
from subgame.solvers.pure_nash import table_equilibria

_EQUILIBRIA_TRIED = 200
_PATIENT = (Fraction(9, 10), Fraction(99, 100))  # tried for payoffs on which the theorem is silent


_STEPS_TRIED = 100  # at each of those

Ground = Literal[
    "infeasible", "below minimax", "stage equilibria", "reversion", "folk theorem", "payoff set", "undecided"
]


@dataclass(frozen=True, eq=False)
class FolkTheorem:
    """`minimax` lets the others mix, and with three or more players also correlate.

    `feasible` has the corners of the feasible set, for two players. `equilibria` are the table's pure ones.
    """

    table: Table
    minimax: Payoffs
    pure_minimax: Payoffs
    feasible: tuple[Payoffs, ...]
    equilibria: tuple[Cell, ...]

    @cached_property
    def highest(self) -> Payoffs:
        return tuple(np.max(paid) for paid in self.table.payoffs)

    def to_dict(self) -> dict[str, Any]:
        return {
            "feasible": [list(map(number_json, corner)) for corner in self.feasible] or None,
            "minimax": list(map(number_json, self.minimax)),
            "pure_minimax": list(map(number_json, self.pure_minimax)),
        }


def paid_at(table: Table, cell: Cell) -> Payoffs:
    return tuple(paid[cell] for paid in table.payoffs)


def folk_theorem(table: Table, budget: Budget) -> FolkTheorem:
    by_own_action = (
        np.moveaxis(paid, k, 0).reshape(table.shape[k], -1) for k, paid in enumerate(table.payoffs)
    )
    minimax = tuple(security(matrix, budget).level for matrix in by_own_action)
    feasible = hull(zip(*(paid.flat for paid in table.payoffs), strict=True)) if len(minimax) == 2 else []
    equilibria = tuple(map(tuple, itertools.islice(table_equilibria(table), _EQUILIBRIA_TRIED)))
    return FolkTheorem(table, minimax, pure_minimax(table), tuple(feasible), equilibria)


@dataclass(frozen=True, eq=False)
class Sustaining:
    """Whether `payoffs` are the average payoffs of a subgame-perfect equilibrium with public randomisation.

    Attributes:
        sustained: For patient enough players. None if that is not decided.
        ground: Why.
        lottery: Chances of outcomes that give the payoffs, if they are feasible.
        punishment: For the ground "reversion", the equilibrium that follows a deviation.
        enough: A discount factor from which they are sustained, where one is known. A lower one may do.
        at_discount: In pure strategies, at the discount factor given. None if not asked or not decided.
    """

    table: Table
    payoffs: Payoffs
    sustained: bool | None
    ground: Ground
    lottery: Mapping[Cell, Fraction]
    punishment: Cell | None = None
    enough: Fraction | None = None
    at_discount: bool | None = None

    def is_decided(self, discount: Fraction | None) -> bool:
        return (self.sustained if discount is None else self.at_discount) is not None

    def at(self, discount: Fraction, found: PayoffSet | None) -> Sustaining:
        """With the verdict at one discount factor. Only two players have a payoff set to look in."""
        if self.sustained is False or (self.enough is not None and discount >= self.enough):
            return replace(self, at_discount=self.sustained)
        return replace(self, at_discount=lies_in(found, self.payoffs) if found else None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "payoffs": list(map(number_json, self.payoffs)),
            "when_patient": self.sustained,
            "ground": self.ground,
            "enough": None if self.enough is None else number_json(self.enough),
            "at_discount": self.at_discount,
            "lottery": [
                {"play": labels_of(self.table, cell), "chance": number_json(chance)}
                for cell, chance in self.lottery.items()
            ],
        }


def sustaining(folk: FolkTheorem, target: Payoffs, budget: Budget) -> Sustaining:
    table = folk.table
    if not (lottery := _lottery(table, list(np.ndindex(*table.shape)), target, budget)):
        return Sustaining(table, target, False, "infeasible", {})
    if any(wanted < least for wanted, least in zip(target, folk.minimax, strict=True)):
        return Sustaining(table, target, False, "below minimax", lottery)
    if folk.equilibria and (stable := _lottery(table, folk.equilibria, target, budget)):
        return Sustaining(table, target, True, "stage equilibria", stable, enough=ZERO)
    reversions = ((_patience_for(table, lottery, target, cell), cell) for cell in folk.equilibria)
    if best := min(((least, cell) for least, cell in reversions if least is not None), default=None):
        return Sustaining(table, target, True, "reversion", lottery, best[1], best[0])
    two = len(target) == 2
    floor = folk.minimax if two else folk.pure_minimax
    if all(map(Fraction.__gt__, target, floor)) and (two or _has_full_dimension(table)):
        return Sustaining(table, target, True, "folk theorem", lottery)
    for discount in _PATIENT if two else ():
        *_, found = itertools.islice(closing_in(table, discount, budget), _STEPS_TRIED)
        if lies_in(found, target):
            return Sustaining(table, target, True, "payoff set", lottery, enough=discount)
    return Sustaining(table, target, None, "undecided", lottery)


def lies_in(found: PayoffSet, target: Payoffs) -> bool | None:
    """None if the point is too near the edge of a set that is not known exactly."""
    if not found.points or (outside := distance_outside(found.points, target)) > found.gap:
        return False
    if found.exact:
        return None if outside else True
    nudged = itertools.product(*((x - found.gap, x + found.gap) for x in target))
    return True if found.settled and not any(distance_outside(found.points, x) for x in nudged) else None


def _gains(table: Table, cell: Cell) -> list[Fraction]:
    return [temptation(table, [{action: ONE} for action in cell], k) for k in range(len(cell))]


def _lottery(table: Table, cells: Sequence[Cell], target: Payoffs, budget: Budget) -> dict[Cell, Fraction]:
    """Of the lotteries over these outcomes that pay the target, the one that tempts least on average."""
    program = LinearProgram(len(cells))
    program.equal([1] * len(cells), 1)
    for paid, wanted in zip(table.payoffs, target, strict=True):
        program.equal([paid[cell] for cell in cells], wanted)
    gains = sum(paid.max(axis=k, keepdims=True) - paid for k, paid in enumerate(table.payoffs))
    optimum = program.maximize([-np.asarray(gains)[cell] for cell in cells], budget)
    return (
        {cell: chance for cell, chance in zip(cells, optimum.point, strict=True) if chance} if optimum else {}
    )


def _patience_for(
    table: Table, lottery: Mapping[Cell, Fraction], target: Payoffs, punishment: Cell
) -> Fraction | None:
    """The δ from which (1 - δ) gain ≤ δ loss for everyone, whichever outcome is drawn."""
    needed = [ZERO]
    for cell in lottery:
        for gain, wanted, punished in zip(
            _gains(table, cell), target, paid_at(table, punishment), strict=True
        ):
            if wanted < punished or (gain and wanted == punished):
                return None
            needed.append(gain and gain / (gain + wanted - punished))
    return max(needed)


def _has_full_dimension(table: Table) -> bool:
    rows = table.integer_payoffs.reshape(len(table.players), -1)
    return bool(fmpz_mat((rows - rows[:, :1]).tolist()).rank() == len(rows))
