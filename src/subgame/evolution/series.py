"""Shares over time."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.base.arrays import Floats
from subgame.base.numbers import Number, number_json
from subgame.formats.sheets.delimited import csv_text

MOST_ROWS = 10_000
ExactRow = tuple[tuple[Fraction, ...], tuple[Fraction, ...]]


@dataclass(frozen=True, eq=False)
class Series:
    """`shares[row, strategy]` at `times[row]`, which the `clock` counts: "time", "generation" or "round".

    `exact_rows` repeats the shares and fitness of the first rows, for as long as their fractions are short.
    """

    labels: tuple[str, ...]
    clock: str
    times: tuple[float, ...]
    shares: Floats
    fitness: Floats | None = None
    regret: tuple[float, ...] | None = None
    exact_rows: tuple[ExactRow, ...] = ()
    notes: tuple[str, ...] = ()
    stopped: str | None = None
    one_population: bool = False

    def shares_at(self, row: int) -> tuple[Number, ...]:
        return self.exact_rows[row][0] if row < len(self.exact_rows) else tuple(self.shares[row].tolist())

    def fitness_at(self, row: int) -> tuple[Number, ...]:
        if row < len(self.exact_rows):
            return self.exact_rows[row][1]
        return () if self.fitness is None else tuple(self.fitness[row].tolist())

    def to_dict(self) -> dict[str, Any]:
        rows = range(len(self.times))
        document: dict[str, Any] = {
            "clock": self.clock,
            "labels": list(self.labels),
            "times": list(self.times),
        }
        document["shares"] = [list(map(number_json, self.shares_at(row))) for row in rows]
        if self.fitness is not None:
            document["fitness"] = [list(map(number_json, self.fitness_at(row))) for row in rows]
        if self.regret is not None:
            document["regret"] = list(self.regret)
        return document | {"notes": list(self.notes), "stopped": self.stopped}

    def to_csv(self) -> str:
        """A row for each time, in decimals."""
        header, columns = [self.clock, *self.labels], [self.times, *self.shares.T.tolist()]
        if self.fitness is not None:
            header += [f"fitness of {label}" for label in self.labels]
            columns += self.fitness.T.tolist()
        if self.regret is not None:
            header.append("regret")
            columns.append(self.regret)
        return csv_text([header, *(list(map(repr, row)) for row in zip(*columns, strict=True))])


def stride(length: int, most: int = MOST_ROWS) -> int:
    """How many steps of a run to take between two recorded rows."""
    return max(1, math.ceil(length / most))
