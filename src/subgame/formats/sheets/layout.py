"""Where a sheet keeps its labels and payoffs, found before any payoff is read as a number."""

from __future__ import annotations

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from subgame.base.errors import GameError
from subgame.formats.game_lines import quoted, survives_bare
from subgame.formats.sheets.sheet import Row, Sheet

_NUMBER = re.compile(r"[-+−–$€£\s]*(?:[0-9½⅓⅔¼¾]|[.,][0-9])[0-9.,/' ½⅓⅔¼¾]*(?:[eE][-+]?[0-9]+)?\s?[%$€£]?")
_QUOTED_OR_COMMENT = re.compile(r'".*"$|#( |$)')
_TERMS = re.compile(r"(?:[^\W\d]\w?\b|[^\w,;]|\d)++")


class Cell(NamedTuple):
    text: str
    sheet: Sheet
    number: int
    column: int

    @property
    def place(self) -> str:
        return self.sheet.place(self.number, self.column)


@dataclass
class Layout:
    """A layer lists a cell for each profile, the last player's strategy changing fastest.

    There is one layer for each player, or a single one for them all.
    """

    players: list[str]
    strategies: list[list[str]]
    layers: list[list[Cell]]


def cell_at(sheet: Sheet, row: Row, column: int) -> Cell:
    """A payoff cell, which must be filled."""
    if not (text := row.at(column)):
        raise GameError(
            "this cell is empty" + ("" if sheet.delimiter else ", or merged with another"),
            "Give every cell its own payoffs, 0 included.",
            sheet.place(row.number, column),
        )
    return Cell(text, sheet, row.number, column)


def filled(row: Row) -> list[str]:
    return list(filter(None, row.cells))


def right_edge(rows: list[Row]) -> int:
    """The last column of the table: where most rows end, titles apart."""
    ends = Counter(len(row.cells) - 1 for row in rows if len(filled(row)) > 1)
    if not ends:
        raise GameError(
            "there is no table here, since no row has two cells",
            "Separate the cells with commas, semicolons or tabs.",
        )
    return max(ends, key=lambda end: (ends[end], end))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None and ", " not in text


def is_tuple(text: str) -> bool:
    """Like '3, 4', '(V - C)/2, 0' or 'R; S', and unlike 'Out, Tough'."""
    pieces = re.split("[,;]", text[:200])
    numbers = [is_number(piece.strip("()[]* ")) for piece in pieces]
    return len(pieces) > 1 and (
        all(number or _TERMS.fullmatch(piece) for number, piece in zip(numbers, pieces, strict=True))
        or (any(numbers) and not re.search(r"\w \w", text[:200]))
    )


def is_sure_tuple(text: str) -> bool:
    """Unlike '3,4', which may be one number."""
    return is_tuple(text) and not is_number(text)


def is_payoff(text: str) -> bool:
    return is_number(text) or is_tuple(text)


def mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", text, re.IGNORECASE) is not None


def label_cell(label: str) -> str:
    """A label as a cell: in JSON's quotes if a bare cell would lose part of it, or look like a comment."""
    bare = survives_bare(label) and label == label.strip() and not _QUOTED_OR_COMMENT.match(label)
    bare = bare and not (label.startswith("(") and label.count("(") != label.count(")"))
    return label if label and bare else quoted(label)


def cell_label(cell: str) -> str:
    if cell.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(cell))
    return cell
