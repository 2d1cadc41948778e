"""Which hand wins a showdown, and by that each hand's equity."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from subgame.base.arrays import Bools, Floats, Ints
from subgame.base.compiled import kernel
from subgame.games.holdem.cards import DECK, Cards

BLOCKED = 1 << 30  # in place of the strength of a hand that shares a card with the board
CATEGORIES = (
    "high card", "a pair", "two pair", "three of a kind", "a straight",
    "a flush", "a full house", "four of a kind", "a straight flush",
)  # fmt: skip
CATEGORY_SHIFT = 26  # below the category are two sets of ranks: those that make it, and the kickers

_COUNT, _STRAIGHT = 0, 6  # rows of the table; rows 1 to 5 keep so many of the highest ranks


def _rank_sets() -> Ints:
    """Facts about every set of ranks, which is a number of 13 bits."""
    sets = np.arange(1 << 13)
    table = np.zeros((7, len(sets)), np.int32)
    for rank in reversed(range(13)):
        bit = sets & (1 << rank)
        table[_COUNT] += bit > 0
        table[1:6] |= np.where(table[_COUNT] <= np.arange(1, 6)[:, None], bit, 0)
    for top, run in enumerate([0b1000000001111, *(0b11111 << low for low in range(9))], 1):
        table[_STRAIGHT, sets & run == run] = top
    return table


_RANK_SETS = _rank_sets()


@kernel
def _rate(hands: Any, boards: Any, table: Any, found: Any) -> None:
    """Hands and boards are sets of cards, with 13 bits for each suit."""
    for b in range(len(boards)):
        for h in range(len(hands)):
            cards = hands[h] | boards[b]
            c, d, e, s = cards & 8191, cards >> 13 & 8191, cards >> 26 & 8191, cards >> 39
            ranks, fours = c | d | e | s, c & d & e & s
            twos = c & d | e & s | (c | d) & (e | s)
            threes = table[1, c & d & (e | s) | e & s & (c | d)]
            flush = 0
            for suit in (c, d, e, s):
                flush = suit if table[_COUNT, suit] >= 5 else flush
            if table[_STRAIGHT, flush]:
                category, made, kickers = 8, table[_STRAIGHT, flush], 0
            elif fours:
                category, made, kickers = 7, fours, table[1, ranks ^ fours]
            elif threes and twos != threes:
                category, made, kickers = 6, threes, table[1, twos ^ threes]
            elif flush:
                category, made, kickers = 5, table[5, flush], 0
            elif table[_STRAIGHT, ranks]:
                category, made, kickers = 4, table[_STRAIGHT, ranks], 0
            elif threes:
                category, made, kickers = 3, threes, table[2, ranks ^ threes]
            else:
                made = table[2, twos]
                category = table[_COUNT, made]
                kickers = table[5 - 2 * category, ranks ^ made]
            found[b, h] = (
                BLOCKED if hands[h] & boards[b] else category << CATEGORY_SHIFT | made << 13 | kickers
            )


def card_sets(cards: Any) -> Ints:
    """For each row of cards, a number with a bit for each."""
    rows = np.asarray(cards, np.int64)
    return (1 << (rows % 4 * 13 + rows // 4)).sum(axis=-1)


def strengths(hands: Ints, boards: Sequence[Cards]) -> Ints:
    """By board and hand. The greater wins, and BLOCKED is above them all."""
    found = np.empty((len(boards), len(hands)), np.int64)
    _rate(card_sets(hands), card_sets(boards), _RANK_SETS, found)
    return found


def is_air(hands: Ints, board: Cards) -> Bools:
    """Whether each hand makes no higher kind of hand than the board does alone. Draws are air."""
    alone = strengths(np.zeros((1, 0), np.int64), [board])[0, 0]
    return strengths(hands, [board])[0] >> CATEGORY_SHIFT == alone >> CATEGORY_SHIFT


def ranked(hands: Ints, boards: Sequence[Cards]) -> Ints:
    """By board, the hands from the weakest up: their strength, their position and their two cards."""
    keys = np.sort(strengths(hands, boards) << 11 | np.arange(len(hands)))
    order = keys & 2047
    return np.stack([keys >> 11, order, hands[order, 0], hands[order, 1]], axis=-1)


@kernel
def add_margins(own: Any, others: Any, weights: Any, scale: float, sums: Any, totals: Any) -> None:
    """Add to each hand's total the weight of the hands that it beats, less those that beat it, scaled.

    `own` and `others` are one board of `ranked`, and blocked hands must have no weight. A pair of hands
    that share a card is taken out again by the running `sums` for each card.
    """
    for sign in (1, -1):
        for card in range(DECK):
            sums[card] = 0.0
        passed, j, left = 0.0, 0 if sign > 0 else len(others) - 1, len(others)
        for step in range(len(own)):
            i = np.uint64(step if sign > 0 else len(own) - 1 - step)
            while left and sign * others[np.uint64(j), 0] < sign * own[i, 0]:
                k = np.uint64(j)
                weight = weights[np.uint64(others[k, 1])]
                passed += weight
                sums[np.uint64(others[k, 2])] += weight
                sums[np.uint64(others[k, 3])] += weight
                j, left = j + sign, left - 1
            met = passed - sums[np.uint64(own[i, 2])] - sums[np.uint64(own[i, 3])]
            totals[np.uint64(own[i, 1])] += sign * scale * met


def unblocked(hands: Ints, board: Cards) -> Bools:
    return card_sets(hands) & card_sets(board) == 0


def twins(hands: Ints, others: Ints) -> Ints:
    """For each hand, the position of the same two cards among the others, or -1."""
    positions = np.full((DECK, DECK), -1)
    positions[others[:, 0], others[:, 1]] = np.arange(len(others))
    return positions[hands[:, 0], hands[:, 1]]


def opposing(hands: Ints, others: Ints, weights: Floats) -> Floats:
    """For each hand, the weight of the other hands that share no card with it."""
    return np.where(card_sets(hands)[:, None] & card_sets(others), 0.0, weights).sum(axis=1)


def equities(hands: Ints, others: Ints, weights: Floats, board: Cards) -> Floats:
    """Each hand's share of the pot against the others if nobody bet again. NaN where it can meet none."""
    unseen = [card for card in range(DECK) if card not in board]
    boards = [(*board, *rest) for rest in itertools.combinations(unseen, 5 - len(board))]
    margins, sums = np.zeros(len(hands)), np.empty(DECK)
    own_sets, other_sets = card_sets(hands), card_sets(others)
    for own, opposed, cards in zip(
        ranked(hands, boards), ranked(others, boards), card_sets(boards), strict=True
    ):
        here = np.zeros(len(hands))
        add_margins(own, opposed, np.where(other_sets & cards, 0.0, weights), 1.0, sums, here)
        margins += np.where(own_sets & cards, 0.0, here)
    met = opposing(hands, others, weights * unblocked(others, board)) * unblocked(hands, board)
    runouts = math.comb(len(unseen) - 4, 5 - len(board))
    return np.clip(0.5 + 0.5 * margins / np.where(met > 0, met * runouts, np.nan), 0.0, 1.0)
