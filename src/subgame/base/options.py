"""Checks of the numbers that options take, in the same words for every command."""

from __future__ import annotations

import operator
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.numbers import number_text

_LARGEST_COUNT = 10**15


def number_option(name: str, value: object, least: int | None = 0, most: int | None = None) -> Fraction:
    """An exact number within the bounds. `name` is for messages, like "--noise"."""
    with located(name):
        number = as_number(value)
    if (least is not None and number < least) or (most is not None and number > most):
        bounds = f"from {least} up" if most is None else f"from {least} to {most}"
        raise GameError(f"{name} is {number_text(number):.40}", f"Give a number {bounds}.")
    return number


def count_option(name: str, value: Any, least: int = 1, most: int = _LARGEST_COUNT) -> int:
    if not hasattr(value, "__index__") or not least <= value <= most:
        highest = "10^15" if most == _LARGEST_COUNT else f"{most:,}"
        raise GameError(f"{name} is {value!r:.40}", f"Give a whole number from {least} to {highest}.")
    return operator.index(value)
