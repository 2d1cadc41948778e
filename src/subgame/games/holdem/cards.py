"""The 52 cards. A card is 4·rank + suit, and a hand is two cards, the higher first."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterable

from subgame.base.errors import GameError

RANKS, SUITS = "23456789TJQKA", "cdhs"
DECK = 52
STREETS = ("flop", "turn", "river")
RIVER = 2

Cards = tuple[int, ...]
Hand = tuple[int, int]

SUIT_SWAPS = tuple(itertools.permutations(range(4)))  # the first changes nothing

_AS_TYPED = str.maketrans("♣♦♥♠♧♢♡♤–—−", "cdhscdhs---", "\ufe0f\ufe0e")
_GOLDEN_STEP = 1084  # of 1,755: coprime, and near the golden section, so that any run of steps is spread out


def tidied(text: str) -> str:
    """With suit symbols, dashes and '10' as the plain notation has them."""
    return text.translate(_AS_TYPED).replace("10", "T")


def card_text(card: int) -> str:
    return RANKS[card // 4] + SUITS[card % 4]


def cards_text(cards: Iterable[int], joint: str = " ") -> str:
    return joint.join(map(card_text, cards))


def card_named(text: str) -> int | None:
    name = tidied(text)
    if len(name) != 2 or name[0].upper() not in RANKS or name[1].lower() not in SUITS:
        return None
    return 4 * RANKS.index(name[0].upper()) + SUITS.index(name[1].lower())


def parse_board(text: str) -> Cards:
    """'Ks 9h 5d', with or without spaces or commas."""
    board: list[int] = []
    for name in re.findall(r"(?:10|[^\s,;\[\]])[^\s,;\[\]]?\ufe0f?", text[:200]):
        if (card := card_named(name)) is None:
            raise GameError(f"'{name}' is not a card", "Write a rank and a suit, as in: Ks 9h 5d")
        if card in board:
            raise GameError(f"{card_text(card)} is on the board twice", "Change one of them.")
        board.append(card)
    if not 3 <= len(board) <= 5:
        raise GameError(f"a board has 3, 4 or 5 cards, and this one has {len(board)}", "Write: Ks 9h 5d")
    return tuple(board)


def swapped(card: int, suits: tuple[int, ...]) -> int:
    return card - card % 4 + suits[card % 4]


def chart_cell(hand: Hand) -> tuple[int, int]:
    """The row and the column in the 13 × 13 chart: aces first, and suited hands above the diagonal."""
    high, low = 12 - hand[0] // 4, 12 - hand[1] // 4
    return (high, low) if hand[0] % 4 == hand[1] % 4 else (low, high)


def cell_name(row: int, column: int) -> str:
    """'AA', 'AKs' or 'AKo'."""
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


def _shape(flop: Cards) -> Cards:
    """The ranks in each suit, with the names of the suits forgotten."""
    ranks = [0] * 4
    for card in flop:
        ranks[card % 4] |= 1 << card // 4
    return tuple(sorted(ranks))


@functools.cache
def distinct_flops() -> list[Cards]:
    """The 1,755 flops that differ in more than the names of the suits.

    Their order is fixed, and any stretch of it is spread over high and low cards.
    """
    flops = itertools.combinations(reversed(range(DECK)), 3)
    ranked = sorted({_shape(flop): flop for flop in sorted(flops)}.values(), reverse=True)
    return [ranked[k * _GOLDEN_STEP % len(ranked)] for k in range(1, len(ranked) + 1)]


def flops_like(flop: Cards) -> int:
    """How many of the 22,100 flops differ from this one by no more than the names of the suits."""
    return len({frozenset(swapped(card, suits) for card in flop) for suits in SUIT_SWAPS})
