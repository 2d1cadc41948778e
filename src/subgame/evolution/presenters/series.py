"""Shares over time, as a table."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from subgame.base.numbers import Number
from subgame.evolution.flow import ROUNDING
from subgame.evolution.series import Series
from subgame.exact.linear_algebra import dot
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.words import short_number

_ALL_ROWS_UP_TO = 31
_STEPS_SHOWN = 10
_SIDE_BY_SIDE_UP_TO = 2  # strategies; beyond this, fitness gets a table of its own
_SHORT = 10_000


def shown_rows(series: Series) -> list[int]:
    count = len(series.times)
    if count <= _ALL_ROWS_UP_TO:
        return list(range(count))
    step = math.ceil((count - 1) / _STEPS_SHOWN)
    first = step - 1 if series.times[:2] == (1, 2) else step  # rounds count from 1
    return sorted({0, *range(first, count, step), count - 1})


def figure(value: Number) -> str:
    return f"{value + 0.0:.4g}" if isinstance(value, float) else short_number(value)


def time_text(time: float) -> str:
    return f"{time:,}" if isinstance(time, int) else f"{time:g}"


def trajectory_blocks(series: Series) -> list[Block]:
    shown, labels = shown_rows(series), list(series.labels)

    def grid(header: list[str], values_at: Callable[[int], Sequence[Number]]) -> Grid:
        rows = [[time_text(series.times[row]), *map(figure, values_at(row))] for row in shown]
        return Grid([series.clock.capitalize(), *header], rows)

    def fitness_at(row: int) -> list[Number]:
        earned = list(series.fitness_at(row))
        if not series.one_population:
            return earned
        mean = dot(series.shares_at(row), earned)
        if isinstance(mean, float) and abs(mean) <= ROUNDING * max(abs(float(x)) for x in earned):
            mean = 0.0
        return [*earned, mean if isinstance(mean, Fraction) and mean.denominator <= _SHORT else float(mean)]

    title = "Shares in continuous time" if series.clock == "time" else "Shares by generation"
    blocks: list[Block] = [Heading(title), *map(Paragraph, series.notes)]
    mean = ["Mean fitness"] if series.one_population else []
    if series.fitness is None:
        return [*blocks, grid(labels, series.shares_at)]
    if len(labels) > _SIDE_BY_SIDE_UP_TO:
        return [*blocks, grid(labels, series.shares_at), Heading("Fitness"), grid(labels + mean, fitness_at)]
    header = [*labels, *(f"Fitness of {label}" for label in labels), *mean]
    return [*blocks, grid(header, lambda row: [*series.shares_at(row), *fitness_at(row)])]
