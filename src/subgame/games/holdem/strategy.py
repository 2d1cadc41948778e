"""How both players play every hand at every point of a spot."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Floats, Ints
from subgame.games.holdem.betting import Node
from subgame.games.holdem.cards import Cards
from subgame.games.holdem.runouts import LANES, Runouts

Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False, repr=False)
class SpotStrategy:
    """A hand takes its actions in proportion to their `numbers`, or equally often where all are 0.

    `runouts` says where each number is. The spot's locks come before the numbers.
    """

    runouts: Runouts
    numbers: Singles

    @classmethod
    def uniform(cls, runouts: Runouts) -> SpotStrategy:
        return cls(runouts, np.zeros(runouts.size, np.float32))

    def mix(self, node: Node, board: Cards) -> Floats:
        """By action and hand, the chances at a decision."""
        spot, player = self.runouts.spot, node.player or 0
        numbers = np.zeros((len(node.children), len(spot.hands[player])))
        if len(node.children) > 1:
            positions, held = positions_of(self.runouts, node, board)
            numbers[:, held] = self.numbers[positions]
        numbers[:, ~numbers.any(axis=0)] = 1
        for lock in spot.locks:
            if lock.point.node is node and lock.applies_on(board):
                numbers[:, lock.covers(spot.hands[player], board)] = np.array(lock.mix)[:, None]
        return numbers / numbers.sum(axis=0)


def positions_of(runouts: Runouts, node: Node, board: Cards) -> tuple[Ints, Ints]:
    """Where a decision's numbers are, by action and by hand that the board leaves; and those hands."""
    player, actions = node.player or 0, len(node.children)
    number, places = runouts.find(board)
    held = np.flatnonzero(places[player] >= 0)
    block, lane = np.divmod(places[player][held].astype(np.int64), LANES)
    start = runouts.offsets[player, number] + node.slot * runouts.widths[player, number]
    return start + (block * actions + np.arange(actions)[:, None]) * LANES + lane, held


def locked_numbers(runouts: Runouts) -> tuple[Ints, Floats]:
    """The positions in a strategy that locks fix, and the chances there."""
    spot, positions, chances = runouts.spot, [np.zeros(0, np.int64)], [np.zeros(0)]
    for lock in reversed(spot.locks):  # the later of two holds, and `unique` keeps the first
        node = lock.point.node
        for board in filter(lock.applies_on, runouts.on(node.street)):
            own, held = positions_of(runouts, node, board)
            fixed = own[:, lock.covers(spot.hands[node.player or 0], board)[held]]
            positions.append(fixed.ravel())
            chances.append(np.repeat(lock.mix, fixed.shape[1]))
    unique, first = np.unique(np.concatenate(positions), return_index=True)
    return unique, np.concatenate(chances)[first]
