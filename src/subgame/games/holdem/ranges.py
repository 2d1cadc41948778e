"""Ranges in the usual notation: '99-22, AJs+, KQ, AhTd, 87o:0.5'."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator

from subgame.base.errors import GameError
from subgame.games.holdem.cards import DECK, RANKS, Hand, card_named, cards_text, tidied

_CLASS = r"([2-9TJQKA])([2-9TJQKA])([SO]?)"
_EVERYTHING = ("any", "all", "random")
_REMEDY = "Write items like AA, AKs, KQo, 77+, K9s+, 99-22, AJs-A2s, T9s-65s, AhTd or 87o:0.5."
_LONGEST = 100_000  # characters; every hand with a weight of its own takes a quarter of this


def parse_range(text: str) -> dict[Hand, float]:
    """Each hand's weight, where that is not 0. An item inside a wider one sets its own weight."""
    if len(text) > _LONGEST:
        raise GameError(f"this range has over {_LONGEST:,} characters, the limit", "Name each hand once.")
    names = re.split(r"[\s,;，]+", re.sub(r"\s*([-–—:])\s*", r"\1", " ".join(text.split())))
    items = [(name, *_item(name)) for name in dict.fromkeys(names) if name]
    if not items:
        raise GameError("this range is empty", _REMEDY)
    weights: dict[Hand, float] = {}
    givers: dict[Hand, tuple[str, frozenset[Hand]]] = {}
    for name, hands, weight in sorted(items, key=lambda item: len(item[1])):
        for hand in hands:
            if hand not in weights:
                weights[hand], givers[hand] = weight, (name, hands)
            elif weights[hand] != weight and not givers[hand][1] < hands:
                raise GameError(
                    f"'{givers[hand][0]}' and '{name}' give {cards_text(hand, '')} different weights",
                    "Change one so that they do not overlap.",
                )
    return {hand: weight for hand, weight in weights.items() if weight}


def _item(item: str) -> tuple[frozenset[Hand], float]:
    name, colon, weight = item.partition(":")
    if not (hands := frozenset(_hands(tidied(name)))):
        raise GameError(f"cannot read '{item[:40]}' in this range", _REMEDY)
    if not colon:
        return hands, 1.0
    number = re.fullmatch(r"((?:\d+\.?\d*|\.\d+)(?:e-\d+)?)(%?)", weight)
    if not number or (share := float(number[1]) / (100 if number[2] else 1)) > 1:
        raise GameError(f"the weight in '{item[:40]}' is not from 0 to 1", "Write it like 87o:0.5.")
    return hands, share


def _hands(name: str) -> Iterator[Hand]:
    """None at all if the name is not understood."""
    if name.lower() in _EVERYTHING:
        yield from ((high, low) for high in range(DECK) for low in range(high))
    elif (first := card_named(name[:2])) is not None and (second := card_named(name[2:])) is not None:
        yield from [(max(first, second), min(first, second))] * (first != second)
    elif match := re.fullmatch(rf"{_CLASS}(?:(\+)|-{_CLASS})?", name.upper()):
        for high, low in _run(match):
            yield from _combinations(high, low, match[3])


def _run(match: re.Match[str]) -> list[tuple[int, int]]:
    """The pairs of ranks, the higher first."""
    low, high = sorted(map(RANKS.index, match.group(1, 2)))
    if match[4]:
        return [(k, k) for k in range(low, 13)] if high == low else [(high, k) for k in range(low, high)]
    if not match[5]:
        return [(high, low)]
    other_low, other_high = sorted(map(RANKS.index, match.group(5, 6)))
    lows = range(min(low, other_low), max(low, other_low) + 1)
    if match[7] != match[3] or (high == low) != (other_high == other_low):
        return []
    if high - low == other_high - other_low:
        return [(k + high - low, k) for k in lows]
    return [(high, k) for k in lows if high == other_high]


@functools.cache
def _combinations(high: int, low: int, suitedness: str) -> tuple[Hand, ...]:
    if high == low and suitedness:
        return ()
    hands = ((4 * high + a, 4 * low + b) for a, b in itertools.product(range(4), repeat=2))
    unwanted = {"S": False, "O": True}.get(suitedness)
    return tuple((a, b) for a, b in hands if a > b and (a % 4 == b % 4) != unwanted)
