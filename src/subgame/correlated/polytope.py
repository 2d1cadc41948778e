"""Correlated equilibria (Aumann, 1974) and coarse ones (Moulin and Vial, 1978) as a linear program."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.base.numbers import ZERO
from subgame.base.voice import option
from subgame.exact.linear_programs import LinearProgram
from subgame.games.table import Table
from subgame.judge.correlation import Cell
from subgame.solvers.supports.conditions import undominated

MAX_COEFFICIENTS = 2_000_000

# The probabilities are made to add up to this. Optima often use tiny ones, which the floating-point guide
# would otherwise take for 0, and leave the exact simplex method a long way to go.
_MASS = 2**18

Row = dict[int, Fraction]  # by position in `Polytope.cells`


class Incentive(NamedTuple):
    """Obeying when `told` (None: always) beats playing `instead` by the mean of `gaps`, at least 0."""

    player: int
    told: int | None
    instead: int
    gaps: Row


class Best(NamedTuple):
    """`weights` prove `value`: the aims and the incentives, so weighted, exceed it in no cell."""

    value: Fraction
    chances: list[Fraction]
    weights: list[Fraction]  # of the incentives
    aim_weights: list[Fraction]


class Polytope:
    """The equilibria, as probabilities of `cells`. Only the coarse kind can use a dominated strategy."""

    def __init__(self, table: Table, coarse: bool, budget: Budget) -> None:
        self.table, self.coarse, self.budget = table, coarse, budget
        self.within = tuple(tuple(range(n)) for n in table.shape) if coarse else undominated(table, budget)
        check_size([len(own) for own in self.within])
        self.cells: list[Cell] = list(itertools.product(*self.within))
        self.incentives = [incentive for incentive in self._incentives() if incentive.gaps]

    def _incentives(self) -> Iterator[Incentive]:
        positions = np.arange(len(self.cells)).reshape([len(own) for own in self.within])
        for player, own in enumerate(self.within):
            paid = np.moveaxis(self.table.payoffs[player][np.ix_(*self.within)], player, 0)
            places = np.moveaxis(positions, player, 0)
            for told in [None] if self.coarse else range(len(own)):
                part = slice(None) if told is None else slice(told, told + 1)
                for other, instead in enumerate(own):
                    self.budget.check("writing the incentive constraints")
                    pairs = zip(places[part].ravel().tolist(), (paid[part] - paid[other]).flat, strict=True)
                    gaps = {place: gap for place, gap in pairs if gap}
                    yield Incentive(player, None if told is None else own[told], instead, gaps)

    def row(self, worth: NDArray[Any]) -> list[Fraction]:
        """From a number for each cell of the table."""
        return list(worth[np.ix_(*self.within)].flat)

    def best(self, aims: Sequence[Sequence[Fraction]]) -> Best:
        """An equilibrium at which the least of the aims' means is greatest."""
        # Shifted and scaled into [0, 1], so that floating point can guide whatever the payoffs' size.
        low = min(map(min, aims))
        unit = max(map(max, aims)) - low or 1
        program, least = self._program(), len(self.cells)
        for aim in aims:
            program.at_least([*((x - low) / unit for x in aim), -1], 0)
        optimum = program.maximize({least: 1}, self.budget)
        assert optimum is not None  # every game has a Nash equilibrium
        duals = [-dual for dual in optimum.duals]
        weights = [unit * y / _size(one.gaps) for y, one in zip(duals, self.incentives, strict=False)]
        chances = [x / _MASS for x in optimum.point[:least]]
        return Best(low + unit * optimum.value / _MASS, chances, weights, duals[-len(aims) :])

    def has_other(self, chances: Sequence[Fraction]) -> bool:
        """Whether any other equilibrium exists.

        If this one is a corner, any other loosens a constraint that is tight here. If it is not, the corner
        that the program returns is another.
        """
        slack: Row = defaultdict(Fraction, {k: Fraction(1) for k, p in enumerate(chances) if not p})
        used = [k for k, p in enumerate(chances) if p]
        for gaps in self._scaled_gaps:
            self.budget.check("looking for other equilibria")
            if not sum(gaps.get(k, ZERO) * chances[k] for k in used):
                for k, gap in gaps.items():
                    slack[k] += gap
        optimum = self._program().maximize(slack, self.budget)
        assert optimum is not None
        return optimum.value > 0 or optimum.point[: len(chances)] != [p * _MASS for p in chances]

    @cached_property
    def _scaled_gaps(self) -> list[Row]:
        rows = []
        for *_, gaps in self.incentives:
            self.budget.check()
            size = _size(gaps)
            rows.append({k: gap / size for k, gap in gaps.items()})
        return rows

    def _program(self) -> LinearProgram:
        program = LinearProgram(len(self.cells) + 1, free=[len(self.cells)])
        for gaps in self._scaled_gaps:
            self.budget.check()
            program.at_least(gaps, 0)
        program.equal([1] * len(self.cells), _MASS)
        return program


def check_size(shape: Sequence[int]) -> None:
    if (size := math.prod(shape) * sum(n - 1 for n in shape)) > MAX_COEFFICIENTS:
        raise GameError(
            f"correlated equilibria of this game need {counted(size, 'coefficient')}, "
            f"and the limit is {MAX_COEFFICIENTS:,}",
            f"Use fewer strategies, or {option('concept', 'nash')}: every Nash equilibrium is a correlated "
            "one.",
        )


def _size(gaps: Row) -> Fraction:
    """A power of two near the largest gap, which scales a row without lengthening its fractions."""
    return Fraction(2) ** max(x.numerator.bit_length() - x.denominator.bit_length() for x in gaps.values())
