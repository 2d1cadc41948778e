"""Rules in which the players take stones from one heap at a time, and whoever cannot move loses."""

from __future__ import annotations

import bisect
import string
from collections.abc import Sequence
from typing import Any, Protocol


class Heaps(Protocol):
    """The further members of such rules. A win pays 1 and a loss -1."""

    @property
    def takes(self) -> Sequence[int] | None:
        """How many stones a move may take, in rising order. None allows any number, as in Nim."""

    def heaps(self, state: Any) -> Sequence[int]:
        """The stones in each heap."""

    def taking(self, heap: int, stones: int) -> Any:
        """The action that takes these stones from the heap at this place."""


def heaps_of(rules: Any) -> Heaps | None:
    """A subclass that changes how the game is played does not inherit the claim to be such a game."""
    for kind in type(rules).__mro__:
        if "taking" in vars(kind):
            return rules if hasattr(rules, "heaps") and hasattr(rules, "takes") else None
        if vars(kind).keys() & {"turn", "actions", "play", "knows", "payoffs"}:
            break
    return None


def takes_from(stones: int, takes: Sequence[int] | None) -> Sequence[int]:
    return range(1, stones + 1) if takes is None else takes[: bisect.bisect_right(takes, stones)]


def move_count(heaps: Sequence[int], takes: Sequence[int] | None) -> int:
    return sum(stones if takes is None else len(takes_from(stones, takes)) for stones in heaps)


def heap_name(place: int) -> str:
    """A to Z, and then AA, as the columns of a spreadsheet go."""
    before, letter = divmod(place, 26)
    return (heap_name(before - 1) if before else "") + string.ascii_uppercase[letter]
