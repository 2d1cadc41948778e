"""What players get, and could get, when a mediator draws a cell of a table and tells each their own part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from subgame.base.numbers import ZERO
from subgame.games.table import Table

Cell = tuple[int, ...]
Distribution = Mapping[Cell, Fraction]


class Advice(NamedTuple):
    """Earnings summed over the cells in which the player is `told` one strategy; None stands for any."""

    player: int
    told: int | None
    probability: Fraction
    obeying: Fraction
    instead: list[Fraction]  # by each of the player's strategies

    @property
    def gain(self) -> Fraction:
        return max(ZERO, max(self.instead) - self.obeying)


def advice(table: Table, distribution: Distribution, player: int, coarse: bool) -> Iterator[Advice]:
    """With `coarse`, the player must decide whether to obey before hearing anything."""
    paid = table.payoffs[player]
    for told in [None] if coarse else sorted({cell[player] for cell in distribution}):
        cells = [(cell, p) for cell, p in distribution.items() if told in (None, cell[player])]
        instead = [
            sum((p * paid[*cell[:player], other, *cell[player + 1 :]] for cell, p in cells), ZERO)
            for other in range(table.shape[player])
        ]
        obeying = sum((p * paid[cell] for cell, p in cells), ZERO)
        yield Advice(player, told, sum((p for _, p in cells), ZERO), obeying, instead)


def payoffs_and_regret(
    table: Table, distribution: Distribution, coarse: bool
) -> tuple[tuple[Fraction, ...], Fraction]:
    """The regret is the most that one player gains by the best rule for disobeying."""
    heard = [list(advice(table, distribution, player, coarse)) for player in range(len(table.players))]
    payoffs = tuple(sum((one.obeying for one in own), ZERO) for own in heard)
    return payoffs, max(sum((one.gain for one in own), ZERO) for own in heard)
