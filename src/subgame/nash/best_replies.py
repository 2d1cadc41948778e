"""The cells of a table in which every payoff is a best reply."""

from __future__ import annotations

from dataclasses import dataclass

from subgame.base.errors import SolverFault
from subgame.games.table import Table
from subgame.judge.responses import is_pure_equilibrium
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.pure_nash import table_equilibria

Cell = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class BestReplies(Step):
    """A table, to be shown with its best replies marked, and its pure equilibria."""

    table: Table
    heading: str
    equilibria: tuple[Cell, ...]

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.mixing import best_reply_blocks

        return best_reply_blocks(self)


def judged_cells(table: Table) -> tuple[Cell, ...]:
    """The pure equilibria, each passed by the judge."""
    cells = tuple(map(tuple, table_equilibria(table)))
    for cell in cells:
        if not is_pure_equilibrium(table, cell):
            raise SolverFault(f"the search of best replies gave the cell {cell}, in which a player can gain")
    return cells
