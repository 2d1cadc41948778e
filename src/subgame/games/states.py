"""The states of a game that loops."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from subgame.base.numbers import Number

END = -1  # as the next state: the game is over
MAX_STATES = 5_000
SHOWN_STATES = 12

Draw = tuple[tuple[int, int], ...]  # next states, each with its probability's index in the pool
Stationary = Sequence[Sequence[Sequence[Number]]]  # [state][player][action]: a probability


class Outcome(NamedTuple):
    """What one combination of actions pays, as indexes into the pool, and where it leads."""

    payoffs: tuple[int, ...]
    draw: Draw = ()


@dataclass(frozen=True)
class State:
    """A player who does not move here has no actions. `outcomes` is in the order of `profiles`.

    A later move of the same period is a state too, which is reached without discounting.
    """

    name: str
    actions: tuple[tuple[str, ...], ...]
    outcomes: tuple[Outcome, ...]
    opens_period: bool = True

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(own) or 1 for own in self.actions)

    @property
    def movers(self) -> list[int]:
        return [player for player, own in enumerate(self.actions) if own]

    def profiles(self) -> Iterator[tuple[tuple[int, ...], Outcome]]:
        return zip(itertools.product(*map(range, self.shape)), self.outcomes, strict=True)
