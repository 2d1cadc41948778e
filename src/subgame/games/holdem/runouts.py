"""The boards that a spot can come to, with equivalent suits merged, and where a strategy keeps each.

A strategy is one array of numbers. It holds OOP's and then IP's, and for each player board after board. A
board has its street's decisions in turn, and a decision has blocks of LANES hands, each with a row for every
action. A board's hands are those that it does not block, on the river from the weakest up.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numba
import numpy as np

from subgame.base.arrays import Ints
from subgame.base.errors import GameError
from subgame.games.holdem.betting import WHAT_TO_CUT
from subgame.games.holdem.cards import DECK, RIVER, SUIT_SWAPS, Cards, swapped
from subgame.games.holdem.lines import ANY_CARD
from subgame.games.holdem.strength import BLOCKED, card_sets, strengths, twins
from subgame.games.memory import usable_memory

if TYPE_CHECKING:
    from subgame.games.holdem.spot import Spot

LANES = 16
_BYTES_A_SLOT = 8  # a regret and an average, of 32 bits each
_BYTES_OF_THE_PROGRAM = 250_000_000
_BYTES_A_HAND = 64  # on each board, for its places and the solver's tables while they are made


class Board(NamedTuple):
    """It stands for `copies` cards that could follow its parent. `swaps` are those that leave it alone."""

    cards: Cards
    parent: int
    copies: int
    swaps: tuple[int, ...]


class Runouts:
    """`boards` lists parents before children and siblings together. `counts` is by player and board."""

    def __init__(self, spot: Spot, merge: bool = True) -> None:
        self.spot = spot
        swaps = range(len(SUIT_SWAPS) if merge else 1)
        self.boards = [Board(spot.board, -1, 1, tuple(k for k in swaps if self._is_symmetry(k)))]
        for parent, board in enumerate(self.boards):
            if len(board.cards) < 5:
                self.boards += _following(board, parent)
        self._numbers = {board.cards: k for k, board in enumerate(self.boards)}
        self.streets = np.array([len(board.cards) - 3 for board in self.boards])
        cards = np.concatenate([card_sets(self.on(street)) for street in spot.betting.rounds])
        self._blocked = [cards[:, None] & card_sets(hands) != 0 for hands in spot.hands]
        self.counts = np.array([(~blocked).sum(axis=1) for blocked in self._blocked])
        self.widths = -(-self.counts // LANES) * LANES
        slots = np.array([spot.betting.slots.get(street, (0, 0)) for street in range(RIVER + 1)])
        sizes = self.widths * slots[self.streets].T
        self.offsets = (sizes.cumsum() - sizes.ravel()).reshape(sizes.shape)
        self.size = int(sizes.sum())

    def on(self, street: int) -> list[Cards]:
        return [board.cards for board in self.boards if len(board.cards) == street + 3]

    @property
    def bytes_to_solve(self) -> int:
        """The strategy, the tables of hands, and the rows in which the solver and the judge work."""
        betting, threads = self.spot.betting, min(numba.config.NUMBA_NUM_THREADS, DECK)
        first, *later = betting.rounds
        rows = len(betting.nodes(first))
        for street in later:
            rows += 4 * len(betting.rounds[street])  # a result for each card
            rows += threads * len(betting.nodes(street) if street < RIVER else betting.rounds[street])
        hands = int(self.widths.sum()) + rows * int(self.widths[:, 0].sum()) // 2
        return _BYTES_A_SLOT * self.size + _BYTES_A_HAND * hands

    def require_room(self, learning: bool = True) -> None:
        """Refuse a spot that cannot be solved or, without `learning`, cannot even be judged."""
        # A locked spot's strategy is held while the spot is solved again without the locks.
        strategies = bool(self.spot.locks) if learning else -1
        needed = self.bytes_to_solve + strategies * self.size * _BYTES_A_SLOT // 2 + _BYTES_OF_THE_PROGRAM
        usable = usable_memory()
        if needed > usable:
            later = ", or start on a later street" * (self.spot.street < RIVER)
            raise GameError(
                f"this spot needs about {size_text(needed)} of memory, where there are {size_text(usable)}",
                f"{WHAT_TO_CUT}; narrow the ranges{later}.",
            )

    def _is_symmetry(self, swap: int) -> bool:
        """Whether renaming the suits so changes neither the board, nor a range, nor a lock."""
        spot, suits = self.spot, SUIT_SWAPS[swap]
        if {swapped(card, suits) for card in spot.board} != set(spot.board):
            return False
        for player, weights in enumerate(spot.weights):
            images = self.renamed(player, swap)
            if images.min() < 0 or (weights[images] != weights).any():
                return False
        for lock in spot.locks:
            player, later = lock.point.node.player or 0, lock.point.board[len(spot.board) :]
            covered = lock.covers(spot.hands[player], spot.board)
            if (covered[self.renamed(player, swap)] != covered).any():
                return False
            if any(card != ANY_CARD and swapped(card, suits) != card for card in later):
                return False
        return True

    def renamed(self, player: int, swap: int) -> Ints:
        """For each hand, the position of the hand that it becomes."""
        hands = self.spot.hands[player]
        images = hands - hands % 4 + np.array(SUIT_SWAPS[swap])[hands % 4]
        return twins(np.sort(images)[:, ::-1], hands)

    def ranking(self, player: int) -> tuple[Ints, Ints]:
        """By board: the hands in their stored order, blocked ones last, and their strengths (0 early)."""
        hands, rivers = self.spot.hands[player], self.streets == RIVER
        keys = np.where(self._blocked[player], BLOCKED, 0)
        keys[rivers] = strengths(hands, self.on(RIVER))
        keys = np.sort(keys << 11 | np.arange(len(hands)))
        return keys & 2047, keys >> 11

    @cached_property
    def places(self) -> tuple[Ints, ...]:
        """By player, board and hand: its position in the stored order, or -1 if it is blocked."""
        found = []
        for player, blocked in enumerate(self._blocked):
            places = np.empty(blocked.shape, np.int16)
            np.put_along_axis(places, self.ranking(player)[0], np.arange(blocked.shape[1]), axis=1)
            places[blocked] = -1
            found.append(places)
        return tuple(found)

    @cached_property
    def _renamings(self) -> dict[int, tuple[Ints, Ints]]:
        return {swap: (self.renamed(0, swap), self.renamed(1, swap)) for swap in self.boards[0].swaps}

    def find(self, board: Cards) -> tuple[int, tuple[Ints, Ints]]:
        """The stored board that stands for this one, and the place there of each player's hands."""
        first, later = self.spot.board, board[len(self.spot.board) :]
        for swap, (oop, ip) in self._renamings.items():
            number = self._numbers.get((*first, *(swapped(card, SUIT_SWAPS[swap]) for card in later)))
            if number is not None:
                return number, (self.places[0][number][oop], self.places[1][number][ip])
        raise KeyError(board)


def _following(board: Board, parent: int) -> list[Board]:
    found = []
    for card in range(DECK):
        images = [swapped(card, SUIT_SWAPS[swap]) for swap in board.swaps]
        if card not in board.cards and card == max(images):
            kept = tuple(swap for swap, image in zip(board.swaps, images, strict=True) if image == card)
            found.append(Board((*board.cards, card), parent, len(set(images)), kept))
    return found


def size_text(size: float) -> str:
    """Of memory."""
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"
