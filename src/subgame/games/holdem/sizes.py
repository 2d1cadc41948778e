"""The sizes of bets and raises, and the rake."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from subgame.base.errors import GameError
from subgame.games.holdem.cards import STREETS

PLAYERS = ("OOP", "IP")
MOST_CHIPS = 10**9

_NUMBER = r"(\d{1,12}(?:\.\d{0,12})?|\.\d{1,12})"
_SIZE = re.compile(rf"all[- ]?in|pot|{_NUMBER} ?(%(?: pot)?|x|×|chips?)")
_HOW = {
    "bets": "Write sizes like 50%, 20 chips or all-in, or write none.",
    "raises": "Write sizes like 3x, 60%, 200 chips or all-in, or write none.",
}


class Size(NamedTuple):
    unit: Literal["%", "x", " chips", "all-in"]
    number: Fraction = Fraction()

    def __str__(self) -> str:
        return self.unit if self.unit == "all-in" else f"{float(self.number):.12g}{self.unit}"

    def total(self, pot: int, faced: int, least: int, most: int) -> int:
        """The chips on this street after it. `pot` is after calling the amount `faced`."""
        if self.unit == "all-in":
            return most
        top, bottom = self.number.as_integer_ratio()
        if self.unit == "%":
            top, bottom = 100 * bottom * faced + top * pot, 100 * bottom
        elif self.unit == "x":
            top *= faced
        return min(max((2 * top + bottom) // (2 * bottom), least), most)  # halves round up


class Scope(NamedTuple):
    """Where a list of sizes applies. None is every player, or every street."""

    kind: str  # "bets" or "raises"
    player: int | None = None
    street: int | None = None

    def __str__(self) -> str:
        player = [] if self.player is None else [PLAYERS[self.player]]
        return " ".join([*player, *([] if self.street is None else [STREETS[self.street]]), self.kind])


Menus = Mapping[Scope, tuple[Size, ...]]


def scope_named(name: str) -> Scope | None:
    """'bets', 'river raises' or 'OOP turn bets', with the words in any order."""
    words = name.lower().replace("_", " ").split()
    kinds = [word.removesuffix("s") + "s" for word in words if word in ("bet", "bets", "raise", "raises")]
    players = [k for k, player in enumerate(PLAYERS) if player.lower() in words]
    streets = [k for k, street in enumerate(STREETS) if street in words]
    if len(kinds) != 1 or players[1:] or streets[1:] or len(words) != 1 + len(players) + len(streets):
        return None
    return Scope(kinds[0], next(iter(players), None), next(iter(streets), None))


def parse_sizes(text: str, kind: str) -> tuple[Size, ...]:
    plain = " ".join(text.lower().split())
    if plain == "none":
        return ()
    sizes = []
    for item in re.split(r" ?[,;] ?|(?<=[%x]) (?=[\d.a])", plain.rstrip(",;")):
        if not (match := _SIZE.fullmatch(item)):
            raise GameError(f"'{item[:40]}' is not a size", _HOW[kind])
        size = _size(match)
        if size.unit == "x" and kind == "bets":
            raise GameError(f"'{item}' is a multiple of the last bet, so it is for raises", _HOW[kind])
        if size.unit != "all-in" and not size.number:
            raise GameError(f"'{item}' is no size at all", _HOW[kind])
        sizes.append(size)
    return tuple(dict.fromkeys(sizes))


def _size(match: re.Match[str]) -> Size:
    if not match[1]:
        return Size("%", Fraction(100)) if match[0] == "pot" else Size("all-in")
    return Size("%" if "%" in match[2] else " chips" if "chip" in match[2] else "x", Fraction(match[1]))


def sizes_for(menus: Menus, kind: str, player: int, street: int) -> tuple[Size, ...]:
    """From the most particular list that applies."""
    both, own, here = Scope(kind, player, street), Scope(kind, player), Scope(kind, None, street)
    if both not in menus and own in menus and here in menus and set(menus[own]) != set(menus[here]):
        raise GameError(
            f"'{own}' and '{here}' both apply to {PLAYERS[player]} on the {STREETS[street]}",
            f"Say which is meant with '{both}'.",
        )
    return next((menus[scope] for scope in (both, own, here, Scope(kind)) if scope in menus), ())


def parse_chips(text: object, least: int) -> int:
    digits = re.sub(r"(?<=\d)[, _](?=\d{3}\b)|\.0+$| ?chips$", "", str(text).strip())
    if not re.fullmatch(r"\d{1,10}", digits) or not least <= int(digits) <= MOST_CHIPS:
        raise GameError(
            f"'{str(text)[:40]}' is not a whole number of chips from {least} to {MOST_CHIPS:,}",
            "For parts of a big blind, count in smaller chips: 550 for 5.5.",
        )
    return int(digits)


@dataclass(frozen=True)
class Rake:
    """The house takes this percentage of the final pot, up to `cap` chips."""

    percent: float = 0.0
    cap: float = math.inf

    def __bool__(self) -> bool:
        return bool(self.percent and self.cap)

    def __str__(self) -> str:
        return f"{self.percent:.12g}%" + f" up to {self.cap:.12g}" * (self.cap < math.inf) if self else "none"

    def net(self, pot: int) -> float:
        return pot - min(pot * self.percent / 100, self.cap)


def parse_rake(text: str) -> Rake:
    plain = " ".join(text.lower().split())
    if plain in ("none", "0"):
        return Rake()
    match = re.fullmatch(rf"{_NUMBER} ?%(?:,? (?:up to|cap|capped at|max) {_NUMBER}(?: chips?)?)?", plain)
    if not match or float(match[1]) >= 50:
        raise GameError(f"cannot use '{text[:40]}' as the rake", "Write it like 5% up to 15, and under 50%.")
    return Rake(float(match[1]), float(match[2] or math.inf))
