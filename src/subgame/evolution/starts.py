"""Reading where a population starts."""

from __future__ import annotations

import numbers
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.labels import counted, find_label
from subgame.base.numbers import ONE, ZERO, number_text
from subgame.evolution.population_game import Population, PopulationGame

_FLOAT_SLACK = Fraction(1, 10**9)
_PLUS = re.compile(r"\s*\+\s*(?=[\d.][\d./]*%?[\s*])")
_TERM = re.compile(r"([\d.][\d./]*%?)(?:\s*\*\s*|\s+)([^\s/*+=,-].*)")


def read_start(population_game: PopulationGame, start: object) -> tuple[Fraction, ...]:
    """From "1/4, 3/4", "stag=1/4", "1/4 stag + 3/4 rabbit", "uniform", a list or a mapping.

    Populations are parted by ";".
    """
    with located("the start"):
        parts = _by_population(population_game, start)
        if len(parts) != len(population_game.populations):
            example = "; ".join(", ".join(map(str, _even(own))) for own in population_game.populations)
            raise GameError(
                f"it has shares for {counted(len(parts), 'population')}, not "
                f"{len(population_game.populations)}",
                f'Write it like "{example[:80]}".',
            )
        shares: list[Fraction] = []
        for population, given in zip(population_game.populations, parts, strict=True):
            with located("" if population_game.single else population.name):
                shares += _shares(population, given)
        return tuple(shares)


def _by_population(population_game: PopulationGame, start: object) -> list[Any]:
    names = [own.name for own in population_game.populations]
    if isinstance(start, str):
        return [start] * len(names) if start.strip() == "uniform" else list(start.split(";"))
    if population_game.single or not isinstance(start, Iterable):
        return [start]
    if isinstance(start, Mapping):
        by_place = {find_label(name, names, "population"): own for name, own in start.items()}
        return [by_place[k] for k in sorted(by_place)]
    listed = list(start)
    flat = len(listed) == len(population_game.labels) and all(isinstance(x, numbers.Number) for x in listed)
    return [listed[own] for own in population_game.slices] if flat else listed


def _even(population: Population) -> list[Fraction]:
    return [Fraction(1, len(population.strategies))] * len(population.strategies)


def _shares(population: Population, given: Any) -> list[Fraction]:
    labels = population.strategies
    if isinstance(given, str) and given.strip() == "uniform":
        return _even(population)
    values = _by_strategy(labels, given)
    shares = [as_number(values[k]) if k in values else ZERO for k in range(len(labels))]
    if min(shares) < 0:
        raise GameError(f"a share is {number_text(min(shares))}", "Give shares from 0 to 1.")
    if len(values) == len(labels) - 1 and sum(shares) <= 1:  # the one that is left out takes the rest
        shares[next(k for k in range(len(labels)) if k not in values)] = ONE - sum(shares)
    total = sum(shares, ZERO)
    rounded = any(not isinstance(value, str | numbers.Rational) for value in values.values())
    if abs(total - 1) > (_FLOAT_SLACK if rounded else 0):
        raise GameError(
            f"the shares add up to {number_text(total)}, not 1",
            "Change them so that they sum to one; fractions like 1/3 are exact.",
        )
    return [share / total for share in shares]


def _by_strategy(labels: tuple[str, ...], given: Any) -> dict[int, Any]:
    if isinstance(given, str):
        if mixture := _mixture(labels, given.strip()):
            return _by_label(labels, mixture)
        items = given.split(",")
        if all("=" in item for item in items):
            pairs = [(name.strip(), value) for name, _, value in (item.rpartition("=") for item in items)]
            return _by_label(labels, pairs)
        given = items
    if isinstance(given, Mapping):
        return _by_label(labels, list(given.items()))
    listed = list(given) if isinstance(given, Iterable) else [given]
    if len(listed) != len(labels) and (len(listed), len(labels)) != (1, 2):
        raise GameError(
            f"it has {counted(len(listed), 'share')} for {counted(len(labels), 'strategy', 'strategies')}",
            f"Give one for each of: {', '.join(labels[:12])}.",
        )
    return dict(enumerate(listed))


def _mixture(labels: tuple[str, ...], text: str) -> list[tuple[str, str]]:
    """A state as it is printed: '1/4 stag + 3/4 rabbit', or a strategy alone. Empty if it is not one."""
    for alone in (text, text.removeprefix("all ")):
        if alone in labels and not re.fullmatch(r"[\d./]+", alone):
            return [(alone, "1")]
    terms = [_TERM.fullmatch(term) for term in _PLUS.split(text)]
    if not all(terms):
        return []
    return [(term[2] if term[2] in labels else term[2].strip("[]"), term[1]) for term in terms if term]


def _by_label(labels: tuple[str, ...], pairs: list[tuple[Any, Any]]) -> dict[int, Any]:
    values = {find_label(name, labels, "strategy"): value for name, value in pairs}
    if len(values) < len(pairs):
        raise GameError("a strategy is named twice", "Name each once.")
    return values
