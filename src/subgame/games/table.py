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
from subgame.base.numbers import as_integers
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
