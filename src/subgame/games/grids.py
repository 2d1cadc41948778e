"""A table's payoffs as a grid of a document."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from subgame.base.expressions import Expression
from subgame.render.document import Grid, Math, Piece, Text, joined

if TYPE_CHECKING:
    from subgame.games.table import Table


def payoff_grid(table: Table) -> Grid:
    def payoff(index: int) -> Piece:
        formula = table.pool.formulas[index]
        return (
            Math(formula) if table.pool.unset and isinstance(formula, Expression) else table.pool.text(index)
        )

    def cell(*profile: int) -> Text:
        return joined(map(payoff, np.moveaxis(table.cells, 0, -1)[profile]), ", ")

    if len(table.players) == 2:
        rows, columns = table.strategies
        body = [[row, *(cell(i, j) for j in range(len(columns)))] for i, row in enumerate(rows)]
        return Grid([" \\ ".join(table.players), *columns], body, row_labels=True)
    body = [
        [*(own[s] for own, s in zip(table.strategies, profile, strict=True)), cell(*profile)]
        for profile in np.ndindex(table.shape)
    ]
    return Grid([*table.players, "Payoffs"], body)
