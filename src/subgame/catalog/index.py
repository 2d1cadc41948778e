"""Finding a game by name: a .game file in games/, or a function in one of the family modules."""

from __future__ import annotations

import importlib
import inspect
from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path

from subgame.build.rules import Rules
from subgame.model.errors import GameError, did_you_mean
from subgame.model.expressions import as_number
from subgame.model.game import Game

FOLDER = Path(__file__).with_name("games")
Family = Callable[..., Game | Rules]

# Each has GAMES, a dict from name to function. A function's keywords are the game's parameters, typed by
# their defaults, and the first line of its docstring describes it.
_FAMILY_MODULES = ("classics", "poker", "incomplete")


def game_file(name: str) -> Path | None:
    return next((path for path in FOLDER.glob("*.game") if path.stem == name), None)


def families() -> dict[str, Family]:
    modules = [f"subgame.catalog.{name}" for name in _FAMILY_MODULES]
    found = [importlib.import_module(name).GAMES for name in modules]
    return {name: family for games in found for name, family in games.items()}


def names() -> list[str]:
    return sorted([*(path.stem for path in FOLDER.glob("*.game")), *families()])


def defaults(family: Family) -> dict[str, object]:
    return {name: parameter.default for name, parameter in inspect.signature(family).parameters.items()}


def build(name: str, settings: Mapping[str, object]) -> Game | Rules:
    family = families()[name]
    known = defaults(family)
    arguments: dict[str, object] = {}
    for key, value in settings.items():
        if key not in known:
            raise GameError(f"{name} has no parameter '{key}'", did_you_mean(key, known, "parameters"))
        arguments[key] = value if isinstance(known[key], str) else _number(key, value, known[key])
    return family(**arguments)


def _number(name: str, value: object, default: object) -> int | Fraction:
    number = as_number(value)
    if not isinstance(default, int):
        return number
    if number.denominator != 1:
        raise GameError(f"{name} is {number}", "Give a whole number.")
    return int(number)


def require_range(name: str, value: int | Fraction, low: int, high: int) -> None:
    if not low <= value <= high:
        raise GameError(f"{name} is {value}", f"Choose a value from {low:,} to {high:,}.")
