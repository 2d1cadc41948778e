"""What every layout of a sheet of choices is read into, before any cell is read as a number."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.decimal_mark import read_cells
from subgame.formats.sheets.layout import Cell
from subgame.formats.sheets.sheet import Row, Sheet

NUMERIC = re.compile(r"[-+−]?[.,]?[0-9][0-9.,'’\s]*+(?:/[0-9]+|[eE][-+]?[0-9]+)?\s?%?")
NO_CHOICE = re.compile(r"|n/?a|nan|none|null|missing|[-–—.?]", re.IGNORECASE)
SUM = re.compile(r"(grand )?(totals?|sum|all)", re.IGNORECASE)


class Entry(NamedTuple):
    """A choice, and the cells that say how often it was made. With no `amount`, it was made `times` times."""

    choice: tuple[int, int]
    amount: Cell | None = None
    total: Cell | None = None
    times: int = 1


class Entries(NamedTuple):
    listed: list[Entry]
    of_outcomes: bool = False  # then an action's shares are to be added up
    unit: str = ""  # "count" or "percent", where the heading says so


def cell_in(sheet: Sheet, row: Row, column: int) -> Cell:
    return Cell(row.at(column), sheet, row.number, column)


def numbers_in(cells: Iterable[Cell], how: ReadAs) -> dict[str, Fraction]:
    """Each distinct text's value. The decimal mark is decided from them all."""
    distinct: dict[str, Cell] = {}
    for cell in cells:
        if not NUMERIC.fullmatch(cell.text):
            cause = f"'{cell.text[:40]}' is not a count or a share" if cell.text else "the number is missing"
            raise GameError(cause, "Write one like 67, 0.527 or 52.7%; 0 if there were none.", cell.place)
        distinct.setdefault(cell.text, cell)
    numbers = {}
    for text, (plain,) in read_cells(distinct, 1, how).items():
        with located(distinct[text].place):
            numbers[text] = as_number(plain)
    return numbers
