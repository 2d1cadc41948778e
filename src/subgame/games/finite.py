"""What tables and trees have in common.

Both are addressed through information sets: a table has one per player. The sets are numbered player by
player, each player's by first appearance. Every action has a *slot* in one flat vector, set after set.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.numbers import to_float
from subgame.games.game import Game
from subgame.render.notation import Notation

CHANCE = -1
LEAF = -1
_SCANNED_SETS = 200  # a larger game's strategies are not printed
EMPTY = -1  # the empty sequence; a vector over sequences keeps it in an extra, last, place


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class FiniteGame(Game):
    """A table or a tree."""

    from_formulas: bool = False  # whether its payoffs were computed from its players' numeric choices

    kind = "finite"
    one_move_each: ClassVar[bool] = False  # so that a strategy need not name its information set

    @property
    def values(self) -> tuple[Fraction, ...]:
        """The pool as numbers. Raises GameError while a parameter is unset."""
        return self.pool.values

    @cached_property
    def float_values(self) -> Floats:
        return np.array([to_float(value) for value in self.values], dtype=np.float64)

    @cached_property
    def _notation(self) -> Notation:
        notation, sets = super()._notation, range(self.infoset_count * (self.infoset_count <= _SCANNED_SETS))
        labels = {label for k in sets for label in (*self.actions(k), self.infoset_label(k))}
        return replace(notation, labels=notation.labels | labels)

    @property
    def offsets(self) -> Ints:
        """The first slot of each information set, and last the number of slots."""
        raise NotImplementedError

    def infosets_of(self, player: int) -> range:
        raise NotImplementedError

    def actions(self, infoset: int) -> Sequence[str]:
        raise NotImplementedError

    def infoset_label(self, infoset: int) -> str:
        raise NotImplementedError

    @property
    def infoset_count(self) -> int:
        """The number of the players' information sets; those of chance come after."""
        return self.infosets_of(len(self.players) - 1).stop

    @property
    def slot_count(self) -> int:
        """The length of a profile."""
        return int(self.offsets[self.infoset_count])

    def slots(self, infoset: int) -> range:
        return range(self.offsets[infoset], self.offsets[infoset + 1])

    def slots_of(self, player: int) -> range:
        owned = self.infosets_of(player)
        return range(self.offsets[owned.start], self.offsets[owned.stop])
