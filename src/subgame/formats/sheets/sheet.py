"""A spreadsheet's rows as text, whichever kind of file they came from."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from subgame.formats.decoding import decode
from subgame.formats.files import read_bytes
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.formats.warning import warn
from subgame.model.errors import GameError, located
from subgame.model.labels import find_label
from subgame.model.limits import MAX_LINES, MAX_SHEET_CELLS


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
    """The rows that are not empty. `delimiter` is blank for a workbook, | for Markdown, or a space."""

    rows: list[Row] = field(default_factory=list)
    delimiter: str = ""
    name: str = ""

    def add(self, number: int, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows.append(Row(number, cells))

    def place(self, number: int, column: int | None = None) -> str:
        """A row or a cell, as the user's own program names it. Columns count from 0."""
        if self.delimiter in ("|", " "):
            return f"line {number}" if column is None else f"line {number}, column {column + 1}"
        spot = f"row {number}" if column is None else f"cell {column_name(column)}{number}"
        return f"sheet '{self.name}', {spot}" if self.name else spot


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


def sheets_of(content: str | bytes, kind: str, how: ReadAs = PLAIN) -> list[Sheet]:
    """The sheets in a file with the ending `kind` that hold anything, or the one that `how` chooses."""
    from subgame.formats.sheets import delimited, spaced

    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        from subgame.formats.sheets import workbook

        sheets = workbook.read(content)
    else:
        text = content if isinstance(content, str) else decode(content, how.encoding)
        text = unicodedata.normalize("NFC", text)
        if kind == "md":
            from subgame.formats.sheets import markdown

            sheets = markdown.read(text)
        else:
            sheets = [spaced.read(text) or delimited.read(text, tabs=kind == "tsv")]
    if how.sheet is not None:
        sheets = [_chosen(sheets, str(how.sheet))]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise GameError("there is no table here", "Give a heading, and a row under it.")
    return filled


def _chosen(sheets: list[Sheet], wanted: str) -> Sheet:
    names, numbers = [sheet.name for sheet in sheets], [str(k + 1) for k in range(len(sheets))]
    if wanted in numbers and wanted not in names:
        return sheets[numbers.index(wanted)]
    return sheets[find_label(wanted, names, "sheet", "this file")]


def read_sheet(path: Path, how: ReadAs = PLAIN) -> Sheet:
    """The one sheet of a CSV, TSV, xlsx or Markdown file."""
    data = read_bytes(path)
    with located(str(path)):
        first, *others = sheets_of(data, path.suffix.lower().lstrip("."), how)
    if others:
        warn(f"{path} has {len(others) + 1} sheets, and only the first, '{first.name}', was read")
    return first
