"""Everyone's strategy in a repeated table, as one machine with finitely many states."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from subgame.base.numbers import ONE
from subgame.games.profile import Profile
from subgame.games.table import Table

Cell = tuple[int, ...]
Mix = Mapping[int, Fraction]  # the actions that are used, with their probabilities


def chances_of(mixes: Sequence[Mix]) -> Iterator[tuple[Cell, Fraction]]:
    """The outcomes of a round in which the players mix independently."""
    for cell in itertools.product(*mixes):
        yield cell, math.prod((mix[action] for mix, action in zip(mixes, cell, strict=True)), start=ONE)


def mixes_of(profile: Profile) -> list[dict[int, Fraction]]:
    """An exact profile of a table, as a mix for each player."""
    mixes = map(profile.mix, range(len(profile.game.players)))
    return [{action: Fraction(chance) for action, chance in enumerate(mix) if chance} for mix in mixes]


@dataclass(frozen=True, eq=False)
class Automaton:
    """Play starts in state 0, and every state follows some history.

    Attributes:
        plays: In each state, what each player does.
        moves: In each state, the next one after each outcome of the round.
        histories: For each state, a shortest history that leads to it, where those are to be shown.
    """

    table: Table
    plays: Sequence[Sequence[Mix]]
    moves: Sequence[Mapping[Cell, int]]
    histories: Sequence[tuple[Cell, ...]] = ()

    @property
    def states(self) -> range:
        return range(len(self.plays))

    def outcomes(self, state: int, player: int, mix: Mix) -> Iterator[tuple[Cell, Fraction]]:
        """Those of a round in which this player uses `mix`, and the others keep to the strategy."""
        plays = self.plays[state]
        return chances_of([*plays[:player], mix, *plays[player + 1 :]])
