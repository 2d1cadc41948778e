"""What tables and trees have in common.

Both are addressed through information sets: a table has one per player. The sets are numbered player by
player, each player's by first appearance. Every action has a *slot* in one flat vector, set after set.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from subgame.model.arrays import Floats, Ints
from subgame.model.display import Shown
from subgame.model.errors import GameError
from subgame.model.expressions import Expression
from subgame.model.labels import find_label
from subgame.model.numbers import to_float
from subgame.model.pool import Pool

CHANCE = -1


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Game(Shown):
    """A table or a tree. Games are immutable. Only the attributes in docs/python.md are public."""

    players: tuple[str, ...]
    pool: Pool
    title: str = ""
    description: str = ""

    _shown_by = "games.game_blocks"

    @property
    def parameters(self) -> dict[str, Fraction | None]:
        """The parameters that are numbers or unset. Those defined by a formula are left out."""
        return {k: v for k, v in self.pool.parameters.items() if not isinstance(v, Expression)}

    def with_parameters(self, /, **settings: object) -> Self:
        """The same game with other values for these parameters. None unsets one."""
        return replace(self, pool=self.pool.with_parameters(settings)) if settings else self

    @property
    def values(self) -> tuple[Fraction, ...]:
        """The pool as numbers. Raises GameError while a parameter is unset."""
        return self.pool.values

    @cached_property
    def float_values(self) -> Floats:
        return np.array([to_float(value) for value in self.values], dtype=np.float64)

    @property
    def offsets(self) -> Ints:
        """The first slot of each information set, and last the number of slots."""
        raise NotImplementedError

    @property
    def is_constant_sum(self) -> bool:
        raise NotImplementedError

    @property
    def payoff_range(self) -> Fraction:
        """The widest gap between two payoffs of one player."""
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

    def player_index(self, player: str | int) -> int:
        """A player's position, from a name or a position."""
        if isinstance(player, str):
            return find_label(player, self.players, "player")
        if not 0 <= player < len(self.players):
            raise GameError(f"there is no player {player}", "Players count from 0; or give a name.")
        return player
