"""Writing a range in the usual notation."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping

from subgame.games.holdem.cards import Hand, cards_text, cell_name, chart_cell

Cell = tuple[int, int]


def cell_size(cell: Cell) -> int:
    return 6 if cell[0] == cell[1] else 4 if cell[0] < cell[1] else 12


def in_cells(weights: Mapping[Hand, float]) -> dict[Cell, dict[Hand, float]]:
    cells: dict[Cell, dict[Hand, float]] = defaultdict(dict)
    for hand, weight in weights.items():
        cells[chart_cell(hand)][hand] = weight
    return cells


def range_text(weights: Mapping[Hand, float]) -> str:
    """Pairs, suited hands and offsuit hands, in runs; then any hands that differ from their cell's."""
    even, odd = {}, []
    for cell, own in in_cells(weights).items():
        if len(own) == cell_size(cell) and len(set(own.values())) == 1:
            even[cell] = max(own.values())
        else:
            odd += [_weighted(cards_text(hand, ""), weight) for hand, weight in own.items()]
    pairs = [(k, k) for k in range(13)]
    suited = [[(high, low) for low in range(high + 1, 13)] for high in range(12)]
    offsuit = [[(low, high) for high, low in line] for line in suited]
    return ", ".join([*(item for line in (pairs, *suited, *offsuit) for item in _runs(line, even)), *odd])


def _runs(line: list[Cell], weights: Mapping[Cell, float]) -> Iterator[str]:
    for weight, cells in itertools.groupby(line, weights.get):
        top, *rest = (cell_name(*cell) for cell in cells)
        if weight:
            run = top if not rest else f"{rest[-1]}+" if top == cell_name(*line[0]) else f"{top}-{rest[-1]}"
            yield _weighted(run, weight)


def _weighted(item: str, weight: float) -> str:
    return item if weight == 1 else f"{item}:{weight:.12g}"
