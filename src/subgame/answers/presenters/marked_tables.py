"""Payoff tables with marks: best replies underlined, and eliminated strategies struck out."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Mapping, Sequence

from subgame.base.limits import PRINTED_CELLS
from subgame.base.numbers import Number
from subgame.games.forms import ANY_ACTION
from subgame.games.table import Table
from subgame.render.document import Block, Grid, Paragraph, Span, Text
from subgame.render.text import page_width
from subgame.render.words import mix_text, short_number
from subgame.solvers.dominance import Alive, everyone

REDUCED_NOTE = f"{ANY_ACTION} stands for any action at a move that the player's own earlier choice rules out."


def fits(shape: Sequence[int]) -> bool:
    return math.prod(shape) <= PRINTED_CELLS


def name_text(strategy: str) -> str:
    """A strategy's name as it can stand in a sentence or a sum."""
    return f"({strategy})" if "," in strategy else strategy


def mixture_text(mixture: Mapping[str, Number]) -> str:
    return mix_text([name_text(name) for name in mixture], list(mixture.values()))


def others_names(table: Table, player: int, alive: Alive | None = None) -> list[str]:
    """A name for each profile of the other players, in the order of the columns of `own_matrix`."""
    names = [[table.strategies[k][s] for s in own] for k, own in enumerate(alive or everyone(table))]
    profiles = itertools.product(*names[:player], *names[player + 1 :])
    return [name_text(", ".join(profile)) for profile in profiles]


def marked_table(
    table: Table,
    alive: Alive | None = None,
    struck: Collection[tuple[int, int]] = (),
    underline: bool = False,
) -> list[Block]:
    """The strategies `alive`, with each (player, strategy) of `struck` struck out; nothing if too many."""
    alive = alive or everyone(table)
    if not fits([len(own) for own in alive]):
        return []
    best = [own == own.max(axis=k, keepdims=True) for k, own in enumerate(table.payoff_ranks) if underline]

    def label(player: int, strategy: int) -> Text:
        name = table.strategies[player][strategy]
        return Span(name, "strike") if (player, strategy) in struck else name

    def cell(*profile: int) -> Text:
        numbers = [short_number(own[profile]) for own in table.payoffs]
        marked = (Span(x, "underline") if best and best[k][profile] else x for k, x in enumerate(numbers))
        return tuple(itertools.chain(*((", ", piece) for piece in marked)))[1:]

    if len(alive) == 1:
        return [Grid([*table.players, "Payoff"], [[label(0, s), cell(s)] for s in alive[0]], row_labels=True)]
    blocks: list[Block] = []
    pages = _pages(table, alive, marks=int(underline))
    for rest in itertools.product(*alive[2:]):
        if rest:
            plays = (
                (", " * (k > 2) + f"{table.players[k]} plays ", label(k, s)) for k, s in enumerate(rest, 2)
            )
            blocks.append(Paragraph((*itertools.chain(*plays), ":")))  # type: ignore[arg-type]
        for columns in pages:
            header = [" \\ ".join(table.players[:2]), *(label(1, j) for j in columns)]
            rows = [[label(0, i), *(cell(i, j, *rest) for j in columns)] for i in alive[0]]
            blocks.append(Grid(header, rows, row_labels=True))
    return blocks


def _pages(table: Table, alive: Alive, marks: int) -> list[tuple[int, ...]]:
    """The columns in groups that fit across a page."""
    corner = max(len(" \\ ".join(table.players[:2])), *(len(table.strategies[0][s]) for s in alive[0]))
    cells = itertools.product(*alive)
    numbers = max(sum(len(short_number(own[cell])) + 2 + marks for own in table.payoffs) for cell in cells)
    width = max(numbers, *(len(table.strategies[1][s]) + 2 for s in alive[1]))
    pages = math.ceil(len(alive[1]) / max(2, (page_width() - 4 - corner) // width))
    size = math.ceil(len(alive[1]) / pages)
    return [alive[1][start : start + size] for start in range(0, len(alive[1]), size)]
