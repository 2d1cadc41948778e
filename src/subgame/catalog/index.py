"""Finding a game by name: a .game file in games/, or a function in one of the family modules."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from subgame.base.errors import GameError, did_you_mean
from subgame.base.expressions import as_number
from subgame.catalog.family import Family
from subgame.games.game import Game
from subgame.games.rules import Rules

FOLDER = Path(__file__).with_name("games")
# A .game file stands on the shelf that its folder names.
SHELVES = {
    "tables": "Tables",
    "trees": "Trees",
    "hidden": "Hidden information",
    "continuous": "Continuous choices",
    "groups": "Many players who are alike",
    "repeated": "Games with no last round",
    "bargaining": "Bargaining and coalitions",
    "holdem": "Hold'em",
    "boards": "Cards, dice and boards",
}


def game_file(name: str) -> Path | None:
    return next((path for path in FOLDER.glob("*/*.game") if path.stem == name), None)


def families() -> dict[str, Family]:
    from subgame.catalog import auctions, boards, classics, incomplete, poker

    return auctions.GAMES | boards.GAMES | classics.GAMES | incomplete.GAMES | poker.GAMES


def names() -> list[str]:
    return sorted([*(path.stem for path in FOLDER.glob("*/*.game")), *families()])


def defaults(family: Family) -> dict[str, object]:
    return {name: parameter.default for name, parameter in inspect.signature(family.make).parameters.items()}


def build(name: str, settings: Mapping[str, object]) -> Game | Rules:
    family = families()[name]
    known = defaults(family)
    arguments: dict[str, object] = {}
    for key, value in settings.items():
        if key not in known:
            raise GameError(f"{name} has no parameter '{key}'", did_you_mean(key, known, "parameters"))
        arguments[key] = value if isinstance(known[key], str) else _number(key, value, known[key])
    return family.make(**arguments)


def _number(name: str, value: object, default: object) -> int | Fraction:
    number = as_number(value)
    if not isinstance(default, int):
        return number
    if number.denominator != 1:
        raise GameError(f"{name} is {number}", "Give a whole number.")
    return int(number)
