"""The tables that the kernels read, made once for a spot.

Every action but a fold has a close of its own: the one that follows if nobody bets again. That close's row
stands for the action. Going down it takes the villain's reach after the action, and coming back it gathers
the hero's value of it. A fold's row is that of the call beside it, moved past all the closes.

The hero's values at a decision are counted from what they would win if the villain folded to a bet there.
The villain's folds are then worth nothing, and need no sweep.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from subgame.base.arrays import Ints
from subgame.games.holdem.betting import Node, Round
from subgame.games.holdem.cards import DECK, RIVER
from subgame.games.holdem.runouts import LANES, Runouts
from subgame.games.holdem.strength import twins
from subgame.holdem import kernels as k


def _padded(count: int) -> int:
    return -(-count // LANES) * LANES


class Plan:
    """Payoffs are in pots. `areas` has, for each street, where a thread's scratch holds its three parts."""

    def __init__(self, runouts: Runouts) -> None:
        self.runouts, self.spot = runouts, runouts.spot
        # An odd number of cache lines keeps rows out of each other's way. The last hand is always absent.
        self.stride = (_padded(max(map(len, self.spot.hands))) // LANES + 1 | 1) * LANES
        self._chunks: list[Ints] = []
        self._nodes: list[tuple[int, ...]] = []
        self._targets: list[int] = []
        self._shifts: list[float] = []
        self._stakes: list[Any] = []
        self.areas, self.scratch_size = np.zeros((RIVER + 1, 3), np.int64), LANES * (3 * self.stride + DECK)
        groups = [self.spot.betting.rounds[self.spot.street]]
        for street in self.spot.betting.rounds:
            groups = self._add_street(street, groups)
        closes = _padded(int(self._chunks[0][k.CLOSES]))
        self.result_shape = sum(board.parent == 0 for board in runouts.boards), closes * self.stride

    def winnings(self, node: Node) -> float:
        """To whoever matches the last bet at this node and then wins without a showdown."""
        level = max(node.paid)
        return (self.spot.rake.net(self.spot.pot + 2 * level) - level) / self.spot.pot

    def tables(self) -> tuple[Any, ...]:
        """In the order in which `walk` takes them."""
        betting = (np.array(table, np.int64) for table in (self._chunks, self._nodes, self._targets))
        payoffs = (np.array(table, np.float32) for table in (self._shifts, self._stakes))
        return self._boards(), self._hands(), *betting, *payoffs, self.areas

    def _add_street(self, street: int, groups: list[list[Round]]) -> list[list[Round]]:
        """Make a chunk of each group of rounds, and return the groups of the next street."""
        later = iter(self.spot.betting.rounds.get(street + 1, ()))
        following: list[list[Round]] = []
        after, widest, slots = len(self._chunks) + len(groups), 0, [0, 0]
        for rounds in groups:
            chunk = self._add_chunk(rounds, slots)
            chunk[k.NEXT_CHUNK], closes = after + len(following), int(chunk[k.CLOSES])
            widest = max(widest, _padded(closes))
            for first in range(0, closes * (street < RIVER), LANES):
                following.append([next(later) for _ in range(min(LANES, closes - first))])
        for part, rows in enumerate([LANES + 2 * widest, *[widest * (street < RIVER)] * 2]):
            self.areas[street, part] = self.scratch_size
            self.scratch_size += rows * self.stride
        return following

    def _add_chunk(self, rounds: list[Round], slots: list[int]) -> Ints:
        nodes = [node for round_ in rounds for node in round_]
        callers = {node.children[1]: node.player for node in nodes if node.children and node.to_call}
        closes = [node for node in nodes if node.closes]
        if closes[0].street == RIVER:  # each player's folds come together, so that fewer lanes are turned
            closes.sort(key=lambda close: {0: 0, None: 1, 1: 2}[callers.get(close)])
        lanes = {close: lane for lane, close in enumerate(closes)}
        chunk = np.zeros(k.CHUNK_FIELDS, np.int64)
        chunk[[k.ENTRIES, k.CLOSES]] = len(rounds), len(closes)
        for player in (0, 1):
            own = chunk[player:]
            own[[k.FIRST_NODE, k.FIRST_SLOT]] = len(self._nodes), slots[player]
            own[k.STAKES] = 3 * LANES * len(self._stakes)
            stakes = np.zeros((3, _padded(len(closes))))
            for entry, round_ in enumerate(rounds):
                slots[player] += self._add_round(round_, entry, player, lanes, stakes)
            self._stakes += list(stakes.reshape(3, -1, LANES).swapaxes(0, 1))
            folds = [lanes[close] for close, caller in callers.items() if caller == player]
            own[[k.FIRST_FOLD, k.LAST_FOLD]] = min(folds, default=0), max(folds, default=-1) + 1
            own[[k.LAST_NODE, k.LAST_SLOT]] = len(self._nodes), slots[player]
        self._chunks.append(chunk)
        return chunk

    def _add_round(self, round_: Round, entry: int, player: int, lanes: dict[Node, int], stakes: Any) -> int:
        """Add a player's decisions and what is at stake in their lanes, and count their slots."""
        before, slots = {round_[0]: (entry, self.winnings(round_[0]))}, 0  # the row and the base of the last
        for node in round_:
            source, base = before[node]
            if node.player != player and not (node.closes and len(round_) == 1):
                before |= dict.fromkeys(node.children, (source, base))
                continue
            own_base, rows, shift = self.winnings(node), [], 0.0
            for child in node.children[bool(node.to_call) :] or [node]:
                lane = lanes[close := _close_after(child)]
                half = (self.winnings(close) + close.paid[0] / self.spot.pot) / 2 * (close.street == RIVER)
                stakes[:2, lane] = half, self.winnings(close) - half - own_base
                rows.append(LANES + lane)
                before[child] = rows[-1], own_base
            if node.to_call:
                before[node.children[0]] = source, base
                stakes[2, rows[0] - LANES] = folded = -node.paid[player] / self.spot.pot - own_base
                rows, shift = [rows[0] + stakes.shape[1], *rows], (own_base - base) / folded
            self._nodes.append((source * self.stride, len(rows), node.slot, len(self._targets)))
            self._targets += [row * self.stride for row in rows]
            self._shifts.append(shift)
            slots += len(rows) * (len(rows) > 1)
        return slots

    def _boards(self) -> Ints:
        runouts = self.runouts
        table = np.zeros((len(runouts.boards), k.BOARD_FIELDS), np.int64)
        numbers, parents = np.arange(len(table)), [board.parent for board in runouts.boards]
        table[:, k.STREET] = runouts.streets
        table[:, k.FIRST_CHILD] = np.searchsorted(parents, numbers)
        table[:, k.LAST_CHILD] = np.searchsorted(parents, numbers, "right")
        table[:, [k.COPIES, k.MERGES]] = [(board.copies, len(board.swaps) > 1) for board in runouts.boards]
        for player in (0, 1):
            table[:, k.COUNT + player] = runouts.counts[player]
            table[:, k.OFFSET + player] = runouts.offsets[player]
            table[:, k.HANDS + player] = (2 * numbers + player) * self.stride * k.HAND_FIELDS
        return table

    def _hands(self) -> Any:
        """By board, player and place. Fields that point into lanes are multiplied by LANES already."""
        runouts, hands = self.runouts, self.spot.hands
        table = np.zeros((len(runouts.boards), 2, self.stride, k.HAND_FIELDS), np.uint16)
        table[..., k.TIE_END] = self.stride  # past the last hand, this ends a sweep
        numbers = np.arange(len(table))[:, None]
        parents = np.array([max(board.parent, 0) for board in runouts.boards])[:, None]
        rankings = [runouts.ranking(player) for player in (0, 1)]
        keys = [(numbers << 32) + strengths for _, strengths in rankings]  # sorted across all the boards
        for player, other in ((0, 1), (1, 0)):
            order, places = rankings[player][0], runouts.places[player]
            own, twin = table[:, player, : order.shape[1]], twins(hands[player], hands[other])[order]
            own[..., k.HIGH_CARD], own[..., k.LOW_CARD] = (LANES * cards[order] for cards in hands[player].T)
            own[..., k.SAME] = LANES * np.where(
                twin < 0, self.stride - 1, runouts.places[other][numbers, twin]
            )
            own[..., k.ABOVE] = LANES * places[parents, order]
            own[..., k.WEAKER] = _count_below(keys[other], keys[player])
            own[..., k.NO_STRONGER] = _count_below(keys[other], keys[player] + 1)
            own[..., k.TIE_END] = _count_below(keys[player], keys[player] + 1)
            renamings = {swap: runouts.renamed(player, swap) for swap in runouts.boards[0].swaps}
            for number, board in enumerate(runouts.boards):
                if len(board.swaps) > 1 and len(board.cards) < 5:
                    images = np.array(
                        [places[number, renamings[swap][order[number]]] for swap in board.swaps]
                    )
                    after = np.where(images > images[0], images, self.stride).min(axis=0)
                    own[number, :, k.TWIN] = np.where(after < self.stride, after, images.min(axis=0))
        return table


def _close_after(node: Node) -> Node:
    while not node.closes:
        node = node.children[bool(node.to_call)]
    return node


def _count_below(keys: Ints, bounds: Ints) -> Ints:
    """How many keys of the same row are less than each bound."""
    return np.searchsorted(keys.ravel(), bounds) - np.arange(len(keys))[:, None] * keys.shape[1]
