"""The values that each parameter takes, and the numbered points that they make."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.labels import LazySequence

MAX_POINTS = 100_000_000
_REMEDY = "Write it like K=1..10, p=0..1:1/20 (with a step) or K=1,2,5."

Setting = Fraction | str  # a word is for a parameter that names something


@dataclass(frozen=True)
class Axis:
    """`description` is the same for the same values, without listing those of a range."""

    name: str
    values: Sequence[Setting]
    description: str


def axis_of(name: str, given: object) -> Axis:
    """From 'LOW..HIGH', 'LOW..HIGH:STEP', 'A,B,C', a collection of values, or one value."""
    with located(f"the grid of {name}"):
        if isinstance(given, str) and ".." in given:
            return _parsed_range(name, given)
        if isinstance(given, range) and given:
            return _evenly_spaced(name, Fraction(given[0]), Fraction(given[-1]), Fraction(given.step))
        if isinstance(given, str):
            given = [piece.strip() for piece in given.split(",")]
        values = tuple(map(_setting, given if isinstance(given, Iterable) else [given]))
        if not values:
            raise GameError("there are no values", _REMEDY)
        return Axis(name, values, ",".join(map(str, values)))


def _setting(value: object) -> Setting:
    is_word = isinstance(value, str) and (value[:1].isalpha() or value[-1:].isalpha())  # 9h5d2c is one
    return str(value) if is_word else as_number(value)


def _parsed_range(name: str, text: str) -> Axis:
    ends, colon, step = text.partition(":")
    low, _, high = ends.partition("..")
    if not low.strip() or not high.strip() or high.startswith("."):
        raise GameError(f"cannot read '{text[:60]}' as a range with two ends", _REMEDY)
    first, last = as_number(low), as_number(high)
    if not colon and ((last - first).denominator != 1 or (first == 0 and last == 1)):
        raise GameError(
            f"{text[:60]} needs a step", f"Add one, as in {name}={text[:60]}:{(last - first) / 10}."
        )
    return _evenly_spaced(name, first, last, as_number(step) if colon else Fraction(1))


def _evenly_spaced(name: str, first: Fraction, last: Fraction, step: Fraction) -> Axis:
    if not step or (last - first) / step < 0:
        raise GameError(f"steps of {step} do not lead from {first} to {last}", _REMEDY)
    count = _within_limit((last - first) // step + 1)
    return Axis(name, LazySequence(count, lambda k: first + k * step), f"{count} from {first} by {step}")


def _within_limit(count: int) -> int:
    if count > MAX_POINTS:
        raise GameError(f"the sweep has over {MAX_POINTS:,} points", "Take larger steps.")
    return count


def count_points(axes: Sequence[Axis], games: int) -> int:
    return _within_limit(games * math.prod(len(axis.values) for axis in axes))


def point_at(axes: Sequence[Axis], index: int) -> tuple[int, Mapping[str, Setting]]:
    """Which game, and its settings. The last axis changes fastest and the game slowest."""
    backwards = []
    for axis in reversed(axes):
        index, position = divmod(index, len(axis.values))
        backwards.append((axis.name, axis.values[position]))
    return index, dict(reversed(backwards))
