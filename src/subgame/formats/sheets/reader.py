"""From sheets to a Table: find the layout, settle the decimal mark, then read every cell."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.errors import GameError, located
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.combining import combine
from subgame.formats.sheets.decimal_mark import read_cells
from subgame.formats.sheets.layout import Cell, Layout, filled, is_payoff
from subgame.formats.sheets.margins import TOTAL, refuse_probabilities, without_margins
from subgame.formats.sheets.matrices import matrices_of
from subgame.formats.sheets.notes import Notes
from subgame.formats.sheets.profile_rows import by_profile
from subgame.formats.sheets.sheet import Sheet
from subgame.formats.sheets.spaced import in_columns
from subgame.formats.warning import warn
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape

_WORD = re.compile(r"[^\W\d_]{2,40}")


def read(sheets: list[Sheet], how: ReadAs, notes: Notes | None = None) -> Table:
    """`notes` holds what was declared outside the sheets."""
    notes = notes or Notes()
    layout, above = _layout(with_payoffs([notes.take_from(sheet) for sheet in sheets]), how)
    notes.above += above
    check_shape([len(own) for own in layout.strategies])
    _check_labels(layout)
    if how.one_number:
        _check_whose(notes.above, layout.players[-1])
    cells = payoff_indexes(layout, notes.pool, how)
    _check_last_column(layout)
    return assemble_table(
        layout.players, layout.strategies, cells, notes.pool, *notes.title_and_description()
    )


def _layout(sheets: list[Sheet], how: ReadAs) -> tuple[Layout, list[str]]:
    """Also the lines above the table."""
    sheets = [sheet if sheet.bare or sheet.delimiter == "&" else in_columns(sheet) for sheet in sheets]
    if how.payoff_columns and len(sheets) > 1:
        raise GameError(f"{option('payoff-columns')} is for one table", f"Choose it with {option('sheet')}.")
    if not how.payoff_columns:
        try:
            sheets = [sheet if sheet.bare else without_margins(sheet) for sheet in sheets]
        except GameError:  # a column of means may be a strategy, but not where each row is a profile
            if len(sheets) == 1 and (listed := by_profile(sheets[0], how)):
                return listed
            raise
    if (
        len(sheets) == 1
        and (how.payoff_columns or not sheets[0].bare)
        and (listed := by_profile(sheets[0], how))
    ):
        return listed
    for sheet in sheets:
        refuse_probabilities(sheet)
    return combine([matrix for sheet in sheets for matrix in matrices_of(sheet)], how)


def with_payoffs(sheets: list[Sheet]) -> list[Sheet]:
    """A workbook's sheets, without those of notes."""

    def has_payoffs(sheet: Sheet) -> bool:
        rows = [cells for row in sheet.rows[:200] if len(cells := filled(row)) > 1]
        return sum(is_payoff(cells[-1]) or len(cells[-1]) < 3 for cells in rows) * 2 >= len(rows) > 1

    kept = [sheet for sheet in sheets if sheet.bare or has_payoffs(sheet)] if len(sheets) > 1 else sheets
    if kept and len(kept) < len(sheets):
        skipped = [sheet.name for sheet in sheets if all(sheet is not other for other in kept)]
        warn(f"no table of payoffs was found in '{', '.join(skipped)[:80]}', which was skipped")
    return kept or sheets


def _check_labels(layout: Layout) -> None:
    for player, labels in zip(layout.players, layout.strategies, strict=True):
        if repeated := [label for label, count in Counter(labels).items() if label and count > 1]:
            warn(f"{player} has two strategies called '{repeated[0][:40]}'; the later ones were numbered")
        if TOTAL.fullmatch(labels[-1]) or labels[-1].lower().startswith("expected "):
            warn(f"'{labels[-1]}' was read as a strategy of {player}; delete it if it only sums up the table")


def _check_last_column(layout: Layout) -> None:
    """Words down the side of a table of numbers are more likely remarks, or labels, than parameters."""
    cells, width = layout.layers[0], len(layout.strategies[-1])
    last = cells[width - 1 :: width]
    if len(last) > 1 and is_payoff(cells[0].text) and all(_WORD.fullmatch(cell.text) for cell in last):
        warn(f"{last[0].place}: the words in this column, such as '{last[0].text}', were read as parameters")


def _check_whose(captions: list[str], column_player: str) -> None:
    whose = rf"(?:the )?(?:column(?: player)?|player 2|{re.escape(column_player)})"
    for caption in captions:
        if re.search(rf"(?i)payoffs? (?:to|of|for) {whose}\b|\b{whose}(?:['’]s)? payoff", caption):
            warn(f"the numbers were read as the row player's payoffs, though it says '{caption[:60]}'")


def payoff_indexes(layout: Layout, pool: PoolBuilder, how: ReadAs) -> Ints:
    """Pool indexes, as [player, s1, ..., sn]."""
    shape = [len(own) for own in layout.strategies]
    if how.one_number and (len(shape) != 2 or len(layout.layers) > 1):
        raise GameError(
            f"{option('zero-sum')} and {option('symmetric')} need two players and one number a cell",
            "Leave it out.",
        )
    distinct: dict[str, Cell] = {}
    for layer in layout.layers:
        for cell in layer:
            distinct.setdefault(cell.text, cell)
    count = 1 if how.one_number or len(layout.layers) > 1 else len(shape)
    indexes = {}
    for text, payoffs in read_cells(distinct, count, how).items():
        pool.place = distinct[text].place
        try:
            indexes[text] = pool.add_all([*payoffs, _negated(payoffs[0])] if how.zero_sum else payoffs)
        except GameError:
            with located(distinct[text].place):
                raise
    found = np.array([[indexes[cell.text] for cell in layer] for layer in layout.layers], dtype=np.int32)
    cells = np.moveaxis(found, 2, 1).reshape(-1, *shape)
    return _symmetric(layout, cells, how) if how.symmetric else cells


def _negated(formula: str) -> str:
    return f"-{formula}" if re.fullmatch(r"[\w.]+", formula) else f"-({formula})"


def _symmetric(layout: Layout, cells: Ints, how: ReadAs) -> Ints:
    """The column player gets at (i, j) what the row player gets at (j, i)."""
    rows, columns = ([label.casefold() for label in own] for own in layout.strategies)
    if len(rows) != len(columns):
        raise GameError(
            f"{option('symmetric')} needs a square table, not {len(rows)} × {len(columns)}", "Leave it out."
        )
    own = cells[0]
    if rows != columns and sorted(rows) == sorted(columns) and len(set(rows)) == len(rows):
        column_of, row_of = [columns.index(label) for label in rows], [rows.index(label) for label in columns]
        mirror = own[np.ix_(row_of, column_of)].T
    else:
        mirror = own.T
    if how.zero_sum and (mirror != cells[1]).any():
        raise GameError("this table is not both zero-sum and symmetric", "Give one of the two flags.")
    return np.stack([own, mirror])
