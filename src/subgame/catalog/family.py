"""A catalog game that a function builds, because its size is a parameter."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from subgame.base.errors import GameError
from subgame.games.game import Game
from subgame.games.rules import Rules


@dataclass(frozen=True)
class Family:
    """The keywords of `make` are the parameters, typed by their defaults. Its docstring describes the game.

    `sizes` has the least and the most that suit the page, for the parameters that set the game's size.
    """

    make: Callable[..., Game | Rules]
    title: str
    shelf: str
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)


def require_range(name: str, value: int | Fraction, low: int, high: int) -> None:
    if not low <= value <= high:
        raise GameError(f"{name} is {value}", f"Choose a value from {low:,} to {high:,}.")
