"""A game solved by position."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.games.finite import CHANCE
from subgame.games.positions import COUNTED_NODES
from subgame.render.document import Aside, Block, Grid, Heading, Paragraph
from subgame.render.words import abridged, none_listed, payoffs_text, play_text, short_number

if TYPE_CHECKING:
    from subgame.search.positions import PositionsAnswer, PositionTable


_SHOWN_POSITIONS = 30
_EXPLAINED_POSITIONS = 60
_NAMED_MOVES = 12
_LONGEST_LABEL = 60


def answer_blocks(answer: PositionsAnswer) -> list[Block]:
    title = f"{answer.title}: {counted(len(answer.players), 'player')}"
    kind = answer.noun
    if not answer.equilibria:
        return [Heading(title, 1), Paragraph(none_listed(kind, answer.stopped))]
    table = answer.equilibria[0].strategy.table
    nodes = table.positions.node_count
    size = f"{counted(len(table.positions.states), 'position')}, "
    size += counted(nodes, "node") if nodes < COUNTED_NODES else "more than 1e18 nodes"
    claim = "(the only one; exact)" if answer.complete else f"(exact). Not complete: {answer.stopped}."
    play = _line_of_play(table)
    return [
        Heading(f"{title}, {size}", 1),
        Paragraph(f"1 {kind} {claim}"),
        Grid(
            [*["Play"] * bool(play), "Payoffs"],
            [[*[play] * bool(play), payoffs_text(table.solved.values[0])]],
        ),
        *map(Paragraph, answer.notes),
        Aside(f"Method: {answer.method}."),
        *table_blocks(table),
    ]


def _line_of_play(table: PositionTable) -> str:
    positions, line = table.positions, table.line_of_play()
    if not line or positions.movers[positions.targets[line[-1][0]][line[-1][1]]] == CHANCE:
        return ""
    return play_text([str(positions.actions[position][action]) for position, action in line])


def table_blocks(table: PositionTable) -> list[Block]:
    positions = table.positions
    inner = [k for k, mover in enumerate(positions.movers) if mover is not None]
    shown = inner[: _EXPLAINED_POSITIONS if table.explain else _SHOWN_POSITIONS]
    if len(shown) < len(inner):
        if not table.explain:  # the start, and the positions that its moves lead to
            shown = [k for k in shown if k <= max(positions.targets[0])]
        opening = f"Here are the first {len(shown)} of the {len(inner):,} at which play goes on."
    elif table.explain:
        shown, opening = (
            [k for k in reversed(positions.order) if k in inner],
            "They are solved from the last to the first.",
        )
    else:
        opening = ""
    header = ["Position", "Mover", *["Each move gives the mover"] * table.explain, "Best moves", "Payoffs"]
    return [
        Heading("Positions"),
        Paragraph(f"Each position is solved once, however it was reached. {opening}"),
        Grid(header, [_row(table, position) for position in shown]),
    ]


def _row(table: PositionTable, position: int) -> list[str]:
    positions, values = table.positions, table.solved.values
    mover, actions = positions.movers[position], positions.actions[position]
    assert mover is not None
    label = str(positions.states[position])
    label = label if len(label) <= _LONGEST_LABEL else f"{label[:_LONGEST_LABEL]}…"
    best = [str(actions[a]) for a in table.solved.best[position]]
    later = zip(actions, positions.targets[position], strict=True) if mover != CHANCE else ()
    worth = [f"{action}: {short_number(values[target][mover])}" for action, target in later]
    return [
        label,
        "chance" if mover == CHANCE else positions.players[mover],
        *[abridged(worth, _NAMED_MOVES)] * table.explain,
        "any" if len(best) == len(actions) > 1 else abridged(best, _NAMED_MOVES),
        payoffs_text(values[position]),
    ]
