"""Shares over time, as a table."""

from __future__ import annotations

import math

from subgame.evolution.series import Series
from subgame.model.numbers import Number
from subgame.show.document import Block, Grid, Heading, Paragraph
from subgame.show.words import short_number

_ALL_ROWS_UP_TO = 31
_STEPS_SHOWN = 10
_FITNESS_UP_TO = 6  # strategies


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
    with_fitness = series.fitness is not None and len(series.labels) <= _FITNESS_UP_TO
    header = [series.clock.capitalize(), *series.labels]
    header += [f"Fitness of {label}" for label in series.labels if with_fitness]
    rows = [
        [
            time_text(series.times[row]),
            *map(figure, series.shares_at(row)),
            *map(figure, series.fitness_at(row) if with_fitness else ()),
        ]
        for row in shown_rows(series)
    ]
    title = "Shares in continuous time" if series.clock == "time" else "Shares by generation"
    return [Heading(title), *map(Paragraph, series.notes), Grid(header, rows)]
