"""Choices counted in a grid, whose columns are headed by strategies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from subgame.base.errors import GameError, located
from subgame.formats.choices.entries import NO_CHOICE, SUM, Entries, Entry, cell_in
from subgame.formats.choices.naming import Naming, position
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.games.table import Table


def grid_entries(naming: Naming, sheet: Sheet, heading: Row, rows: Sequence[Row]) -> Entries | None:
    """Each row is a player, or a strategy of the other player. None if the sheet is no such grid."""
    table = naming.game
    if not isinstance(table, Table) or not rows:
        return None
    everyone = list(dict.fromkeys(name for own in table.strategies for name in own))
    corner, *labels = heading.cells
    if labels and SUM.fullmatch(labels[-1]) and position(labels[-1], everyone) is None:
        labels.pop()
    if len(labels) < 2 or position(corner, everyone) is not None or not _all_in(labels, everyone):
        return None
    named = position(re.split(r"[\\/]", corner)[0].strip(), table.players)
    for down in ([1] if named == 1 else [0, 1]) if len(table.players) == 2 else ():
        if _all_in(labels, table.strategies[1 - down]) and _all_in(rows[0].cells[:1], table.strategies[down]):
            return Entries(list(_by_outcome(naming, sheet, heading, labels, rows, down)), of_outcomes=True)
    if named is None and _all_in(rows[0].cells[:1], table.players):
        return Entries(list(_by_player(naming, sheet, heading, labels, rows)))
    return None


def _all_in(texts: Sequence[str], labels: Sequence[str]) -> bool:
    return all(position(text, labels) is not None for text in texts)


def _body(sheet: Sheet, heading: Row, rows: Sequence[Row], names: Sequence[str]) -> Iterator[Row]:
    for row in rows:
        if len(row.cells) > len(heading.cells):
            raise GameError("this row is longer than the headings", "Check it.", sheet.place(row.number))
        if not SUM.fullmatch(row.cells[0]) or _all_in(row.cells[:1], names):
            yield row


def _by_outcome(
    naming: Naming, sheet: Sheet, heading: Row, labels: list[str], rows: Sequence[Row], down: int
) -> Iterator[Entry]:
    players = naming.game.players
    for row in _body(sheet, heading, rows, naming.game.actions(down)):
        for column, label in enumerate(labels, 1):
            with located(sheet.place(row.number)):
                choices = (
                    naming.choice(players[down], "", row.cells[0]),
                    naming.choice(players[1 - down], "", label),
                )
            yield from (Entry(choice, cell_in(sheet, row, column)) for choice in choices)


def _by_player(
    naming: Naming, sheet: Sheet, heading: Row, labels: list[str], rows: Sequence[Row]
) -> Iterator[Entry]:
    for row in _body(sheet, heading, rows, naming.game.players):
        with located(sheet.place(row.number)):
            own = naming.game.actions(naming.player(row.cells[0]))
            cells = [(label, cell_in(sheet, row, column)) for column, label in enumerate(labels, 1)]
            entries = [
                Entry(naming.choice(row.cells[0], "", label), cell)
                for label, cell in cells
                if _all_in([label], own) or not (NO_CHOICE.fullmatch(cell.text) or cell.text == "0")
            ]
        yield from entries
