"""A spreadsheet's rows as text, whichever kind of file they came from."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from subgame.base.errors import GameError
from subgame.base.limits import MAX_LINES, MAX_SHEET_CELLS


class Numeral(str):
    """A cell that a workbook stores as a number, so that its decimal point is beyond doubt."""


class Row(NamedTuple):
    """`cells` are stripped, and end with the last one that is filled. `number` counts from 1."""

    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


@dataclass
class Sheet:
    """The rows that are not empty. A `bare` sheet is known to be payoffs alone, with no labels.

    `delimiter` is blank for a workbook, | for Markdown, a space, or & for a table in LaTeX or in brackets.
    """

    rows: list[Row] = field(default_factory=list)
    delimiter: str = ""
    name: str = ""
    bare: bool = False

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append(Row(number, cells))

    def place(self, number: int, column: int | None = None) -> str:
        """A row or a cell, as the user's own program names it. Columns count from 0."""
        if self.delimiter in ("|", " "):
            return f"line {number}" if column is None else f"line {number}, column {column + 1}"
        if self.delimiter == "&":
            spot = f"row {number}" if column is None else f"row {number}, column {column + 1}"
            return f"table '{self.name[:40]}', {spot}" if self.name else spot
        spot = f"row {number}" if column is None else f"cell {column_name(column)}{number}"
        return f"sheet '{self.name}', {spot}" if self.name else spot


def tidy(text: str) -> str:
    """Without differences that nobody sees: no-break and zero-width spaces, and accents typed apart."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\xa0\u2007\u202f]", " ", text).replace("\u200b", ""))


def column_name(column: int) -> str:
    name = ""
    while column >= 0:
        name, column = chr(ord("A") + column % 26) + name, column // 26 - 1
    return name


def check_extent(rows: int, cells: int) -> None:
    if rows > MAX_LINES or cells > MAX_SHEET_CELLS:
        raise GameError(
            f"the sheet has over {MAX_LINES:,} rows or {MAX_SHEET_CELLS:,} cells, the limit",
            "Delete what is not part of the table, or build the game in Python.",
        )
