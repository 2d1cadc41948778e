"""A game, and the facts about it."""

from __future__ import annotations

import math

import numpy as np

from subgame.build.forms import PRINTED_CELLS
from subgame.judge.facts import Facts
from subgame.model.expressions import formula_text
from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.show.document import Block, Grid, Heading, Paragraph

_COUNTED_NODES = 500_000  # counting the subgames of a larger tree would delay its answer


def game_heading(game: Game) -> Heading:
    """'Market entry: 2 players, 2 subgames', with the parameters in force."""
    size = [counted(len(game.players), "player")]
    if isinstance(game, Table):
        size.append(f"{' × '.join(map(str, game.shape))} strategies")
    elif isinstance(game, Tree):
        if game.node_count > 1000:
            size.append(counted(game.node_count, "node"))
        if game.node_count <= _COUNTED_NODES:
            size.append(counted(len(game.subgame_roots), "subgame"))
    settings = ", ".join(f"{k} = {formula_text(v)}" for k, v in game.parameters.items() if v is not None)
    return Heading(
        f"{game.title or 'Untitled game'}{f' ({settings})' if settings else ''}: {', '.join(size)}", 1
    )


def game_blocks(game: Game) -> list[Block]:
    blocks: list[Block] = [game_heading(game)]
    if game.description:
        blocks.append(Paragraph(game.description))
    if isinstance(game, Table) and math.prod(game.shape) <= PRINTED_CELLS:
        blocks.append(payoff_grid(game))
    return blocks


def payoff_grid(table: Table) -> Grid:
    def cell(*profile: int) -> str:
        return ", ".join(table.pool.text(index) for index in np.moveaxis(table.cells, 0, -1)[profile])

    if len(table.players) == 2:
        rows, columns = table.strategies
        body = [[row, *(cell(i, j) for j in range(len(columns)))] for i, row in enumerate(rows)]
        return Grid([" \\ ".join(table.players), *columns], body, row_labels=True)
    body = [
        [*(own[s] for own, s in zip(table.strategies, profile, strict=True)), cell(*profile)]
        for profile in np.ndindex(table.shape)
    ]
    return Grid([*table.players, "Payoffs"], body)


def facts_blocks(facts: Facts) -> list[Block]:
    known = facts.to_dict()
    rows = [["Players", ", ".join(known["players"])]]
    if "nodes" in known:
        counts = zip(known["players"], known["infosets"], strict=True)
        rows.append(["Nodes", f"{known['nodes']:,}"])
        rows.append(["Information sets", ", ".join(f"{name} {count:,}" for name, count in counts)])
        rows.append(["Subgames", f"{known['subgames']:,}"])
    for key in ("perfect_recall", "perfect_information", "constant_sum"):
        if known.get(key) is not None:
            rows.append([key.replace("_", " ").capitalize(), "yes" if known[key] else "no"])
    if unset := facts.game.pool.unset:
        rows.append(["Unset parameters", ", ".join(unset)])
    return [*game_blocks(facts.game), Grid([], rows, row_labels=True)]
