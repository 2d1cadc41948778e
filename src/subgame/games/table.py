"""A game in strategic form."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Floats, Ints, frozen
from subgame.base.limits import PRINTED_CELLS
from subgame.base.numbers import as_integers, common_denominator
from subgame.games.facts import yes_or_no
from subgame.games.finite import FiniteGame
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


_FEW_DENOMINATORS = 200


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Table(FiniteGame):
    """A game in strategic form. Its tensor `cells[player, s1, ..., sn]` indexes the pool of values.

    Attributes:
        strategies: For each player, the names of their strategies.

    Examples:
        >>> table = subgame.load("matching-pennies")
        >>> table.shape, table.payoffs[0, 0, 0] == -table.payoffs[1, 0, 0]
        ((2, 2), True)
    """

    strategies: tuple[tuple[str, ...], ...]
    cells: Ints

    noun = "a table"
    one_move_each = True
    _illustrated = False  # the text is the table

    def __repr__(self) -> str:
        return f"<Table {self.title!r}: {' x '.join(map(str, self.shape))}>"

    @property
    def shape(self) -> tuple[int, ...]:
        return self.cells.shape[1:]

    @cached_property
    def payoffs(self) -> NDArray[Any]:
        """Fractions, indexed [player, s1, ..., sn]."""
        values, cells = self._values_in(self.cells)
        return frozen(np.array(values, dtype=object)[cells], object)

    def _values_in(self, cells: Ints) -> tuple[Sequence[Fraction], Ints]:
        """Values for these cells to index. Of a large array, no more are made than that needs."""
        if not (decimals := self.pool.decimals):
            return self.values, cells
        used, positions = decimals.among(cells)
        return list(used), positions

    @cached_property
    def float_values(self) -> Floats:
        return self.pool.decimals.floats if self.pool.decimals else super().float_values

    @cached_property
    def float_payoffs(self) -> Floats:
        return frozen(self.float_values[self.cells], np.float64)

    @cached_property
    def common_denominator(self) -> int | None:
        """The factor in `integer_payoffs`, where working with those is quicker than with the fractions."""
        if self.pool.decimals or not self.pool.is_rational:
            return None
        denominators = {value.denominator for value in self.values}
        return math.lcm(*denominators) if len(denominators) <= _FEW_DENOMINATORS else None

    @cached_property
    def integer_payoffs(self) -> NDArray[Any]:
        """Python integers: the payoffs times one common positive factor."""
        values, cells = self._values_in(self.cells)
        return frozen(np.array(as_integers(values), dtype=object)[cells], object)

    def integer_block(self, player: int, kept: Sequence[Ints | Sequence[int]]) -> tuple[NDArray[Any], int]:
        """The player's payoffs where all keep to these strategies, as Python integers, and their divisor."""
        block = np.ix_(*kept)
        if self.common_denominator:
            return self.integer_payoffs[player][block], self.common_denominator
        used, cells = np.unique(self.cells[player][block], return_inverse=True)
        values = list(map((self.pool.decimals or self.values).__getitem__, used.tolist()))
        integers = np.array(as_integers(values), dtype=object)
        return integers[cells].reshape([len(own) for own in kept]), common_denominator(values)

    @cached_property
    def payoff_ranks(self) -> Ints:
        """Small integers that compare as the payoffs do."""
        if self.pool.decimals:
            return self.cells
        rank = {value: k for k, value in enumerate(sorted(set(self.values)))}
        return frozen(np.array([rank[value] for value in self.values])[self.cells])

    @cached_property
    def is_constant_sum(self) -> bool:
        if self.common_denominator is not None:
            totals = self.integer_payoffs.sum(axis=0)
            return bool((totals == totals.flat[0]).all())
        if self.pool.decimals and len(self.players) == 2:
            first, second = self.float_payoffs
            if np.array_equal(first, -second):
                return True
        values = self.pool.decimals or self.values
        totals = (sum(values[k] for k in cell) for cell in self.cells.reshape(len(self.players), -1).T)
        total = next(totals)
        return all(other == total for other in totals)

    @cached_property
    def payoff_range(self) -> Fraction:
        if decimals := self.pool.decimals:
            return max(decimals[cells.max()] - decimals[cells.min()] for cells in self.cells)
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

    def size_words(self) -> list[str]:
        return [f"{' × '.join(map(str, self.shape))} strategies"]

    def facts(self) -> dict[str, Any]:
        constant = None if self.pool.unset else self.is_constant_sum
        return {"form": "table", "constant_sum": constant, "strategies": list(map(list, self.strategies))}

    def fact_rows(self) -> list[list[str]]:
        return yes_or_no(self.facts(), "constant_sum")

    def blocks(self) -> list[Block]:
        from subgame.games.grids import payoff_grid

        return [*super().blocks(), *([payoff_grid(self)] if math.prod(self.shape) <= PRINTED_CELLS else [])]

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.forms import table_pictures

        return table_pictures(self)
