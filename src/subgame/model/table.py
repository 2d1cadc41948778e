"""A game in strategic form."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.model.arrays import Floats, Ints, frozen
from subgame.model.game import Game
from subgame.model.numbers import as_integers

_FEW_DENOMINATORS = 200


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Table(Game):
    """Labels and one payoff tensor: `cells[player, s1, ..., sn]` indexes the pool."""

    strategies: tuple[tuple[str, ...], ...]
    cells: Ints

    def __repr__(self) -> str:
        return f"<Table {self.title!r}: {' x '.join(map(str, self.shape))}>"

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cells.shape[1:]

    @cached_property
    def payoffs(self) -> NDArray[Any]:
        """Fractions, indexed [player, s1, ..., sn]."""
        return frozen(np.array(self.values, dtype=object)[self.cells], object)

    @cached_property
    def float_payoffs(self) -> Floats:
        return frozen(self.float_values[self.cells], np.float64)

    @cached_property
    def common_denominator(self) -> int | None:
        """The factor in `integer_payoffs`, where working with those is quicker than with the fractions."""
        if not all(isinstance(value, Fraction) for value in self.values):  # formulas, as in --vary
            return None
        denominators = {value.denominator for value in self.values}
        return math.lcm(*denominators) if len(denominators) <= _FEW_DENOMINATORS else None

    @cached_property
    def integer_payoffs(self) -> NDArray[Any]:
        """Python integers: the payoffs times one common positive factor."""
        return frozen(np.array(as_integers(self.values), dtype=object)[self.cells], object)

    @cached_property
    def payoff_ranks(self) -> Ints:
        """Small integers that compare as the payoffs do."""
        rank = {value: k for k, value in enumerate(sorted(set(self.values)))}
        return frozen(np.array([rank[value] for value in self.values])[self.cells])

    @cached_property
    def is_constant_sum(self) -> bool:
        if self.common_denominator is not None:
            totals = self.integer_payoffs.sum(axis=0)
            return bool((totals == totals.flat[0]).all())
        cells = self.payoffs.reshape(len(self.players), -1).T
        first = sum(cells[0])
        return all(sum(cell) == first for cell in cells)

    @cached_property
    def payoff_range(self) -> Fraction:
        own = ([self.values[k] for k in set(cells.ravel().tolist())] for cells in self.cells)
        return max(max(values) - min(values) for values in own)

    @cached_property
    def offsets(self) -> Ints:
        return frozen(np.cumsum([0, *self.shape]))

    def infosets_of(self, player: int) -> range:
        return range(player, player + 1)

    def actions(self, infoset: int) -> Sequence[str]:
        return self.strategies[infoset]

    def infoset_label(self, infoset: int) -> str:
        return "start"
