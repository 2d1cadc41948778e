"""Cutting a sheet into its matrices, and telling them from the titles, names and remarks around them."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, count

from subgame.formats.sheets.layout import filled, is_number, is_payoff, is_sure_tuple, is_tuple, right_edge
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn

_WORDS = re.compile(r"[^\W\d][^,;]*")
_TWO_NAMES = re.compile(r"\s*(?:\\+|/|╲|\svs\.?\s)\s*")


@dataclass
class Block:
    """`columns` starts with that of the row labels. `above` holds the rows since the last block."""

    sheet: Sheet
    columns: list[int]
    row_player: str
    above: list[Row]
    rows: list[Row] = field(default_factory=list)

    def labels(self, row: Row) -> list[str]:
        return [row.at(column).casefold() for column in self.columns[1:]]

    @cached_property
    def top_labels(self) -> Counter[str]:
        return Counter(self.labels(self.rows[0]))


def corner_names(corner: str) -> list[str] | None:
    """The two players in a corner like 'Ann \\ Bob'."""
    if len(corner) > 500:
        return None
    names = re.split(r"\s*\\+\s*", corner) if "\\" in corner else _TWO_NAMES.split(corner)
    return names if len(names) == 2 and all(names) and not is_payoff(corner) else None


def is_heading(row: Row, label_column: int) -> bool:
    """Only a heading has a corner that is empty or names both players."""
    corner = row.at(label_column)
    if _may_be_a_label(corner) and is_sure_tuple(row.cells[-1]):
        return False
    return len(row.cells) > label_column + 1 and (not corner or corner_names(corner) is not None)


def _may_be_a_label(corner: str) -> bool:
    """'In/Fight' may name two players or one strategy. Only a backslash is sure."""
    return bool(corner) and "\\" not in corner


def blocks_of(sheet: Sheet) -> list[Block]:
    return [block for rows in _side_by_side(sheet.rows) for block in _stacked(sheet, rows)]


def _used_columns(rows: list[Row]) -> list[int]:
    used: set[int] = set()
    for row in rows:
        used.update(compress(count(), row.cells))
    return sorted(used)


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """Two matrices, if an empty column lies between two copies of one heading."""
    right = right_edge(rows)
    top = next(
        row for row in rows if (len(row.cells) == right + 1 and len(filled(row)) > 3) or row is rows[-1]
    )
    columns = _used_columns([row for row in rows if row.number >= top.number and len(filled(row)) > 1])
    half = len(columns) // 2
    if len(columns) % 2 or half < 3 or columns[half] - columns[half - 1] < 2:
        return [rows]
    if [top.at(k) for k in columns[1:half]] != [top.at(k) for k in columns[half + 1 :]]:
        return [rows]
    cut, first, second = columns[half], Sheet(), Sheet()
    for number, cells in rows:
        first.add(number, cells[:cut])
        second.add(number, [""] * cut + cells[cut:])
    return [first.rows, second.rows]


def _stacked(sheet: Sheet, rows: list[Row]) -> list[Block]:
    right = right_edge(rows)
    full = [row for row in rows if len(row.cells) > right and len(filled(row)) > 1]
    columns = [column for column in _used_columns(full) if column <= right] or [right]
    row_player = _name_beside(rows, full, columns)
    if row_player:
        rows, columns = _without_name(rows, columns[0], row_player), columns[1:]
    start = _first_row(rows, columns)
    blocks = [Block(sheet, columns, row_player, rows[:start], rows[start : start + 1])]
    between: list[Row] = []
    for row in rows[start + 1 :]:
        if _is_remark(row, columns):
            between.append(row)
            continue
        block = blocks[-1]
        if _starts_again(block, row):
            blocks.append(Block(sheet, columns, row_player, between, [row]))
        else:
            block.rows += [*between, row]
        between = []
    _leave_out(blocks[-1], between)
    return blocks


def _name_beside(rows: list[Row], full: list[Row], columns: list[int]) -> str:
    """The row player's name, in a column of its own to the left of the labels."""
    if len(columns) < 3 or len(full) < 3:
        return ""
    names = {row.at(columns[0]) for row in full} - {""}
    open_corner = any(len(filled(row)) > 1 and not row.at(columns[1]) for row in rows)
    return names.pop() if len(names) == 1 and open_corner and not is_payoff(min(names)) else ""


def _without_name(rows: list[Row], column: int, name: str) -> list[Row]:
    rest = Sheet()
    for row in rows:
        rest.add(
            row.number, ["" if (k, text) == (column, name) else text for k, text in enumerate(row.cells)]
        )
    return rest.rows


def _first_row(rows: list[Row], columns: list[int]) -> int:
    """The first sure heading, unless payoffs come before it; or else the first row of full width."""
    first_full = None
    for k, row in enumerate(rows):
        below = rows[k + 1 : k + 2]
        lone = len(set(filled(row))) == 1  # perhaps the column player's name, over the heading
        labelled = first_full is not None and _may_be_a_label(row.at(columns[0]))
        words = len(row.cells) > columns[-1] and all(map(_WORDS.fullmatch, filled(row)))
        if labelled and words and below and is_sure_tuple(below[0].cells[-1]):
            return k  # the full row above it was a title, cut at its commas
        if labelled and is_payoff(row.cells[-1]) and not (below and is_number(below[0].at(columns[0]))):
            break
        if is_heading(row, columns[0]) and below and not (lone and _is_over_heading(below[0], columns)):
            return k
        if len(row.cells) > columns[-1] and len(filled(row)) > 1:
            first_full = k if first_full is None else first_full
            if is_payoff(row.cells[-1]):
                break
    return first_full or 0


def _is_over_heading(below: Row, columns: list[int]) -> bool:
    return is_heading(below, columns[0]) or (len(columns) > 2 and not is_tuple(below.cells[-1]))


def _is_remark(row: Row, columns: list[int]) -> bool:
    """A row that is too short for the table, and holds no payoffs."""
    if len(filled(row)) == 1:
        return len(columns) > 2 or len(row.cells) <= columns[-1]
    prose = row.at(columns[0]).endswith(":") or not any(map(is_payoff, row.cells))
    return len(row.cells) <= columns[-1] and prose and not is_heading(row, columns[0])


def _starts_again(block: Block, row: Row) -> bool:
    if len(block.rows) < 2:
        return False
    top, label = block.rows[0], block.columns[0]
    if not row.at(label):
        return True
    gap = row.number > block.rows[-1].number + 1
    if row.cells[-1].casefold() in block.top_labels and Counter(block.labels(row)) == block.top_labels:
        named = is_heading(row, label) or not is_payoff(row.at(label))
        return not is_payoff(row.cells[-1]) or (gap and named and row.at(label) != block.rows[-1].at(label))
    if names := corner_names(row.at(label)):
        return sorted(names) == sorted(corner_names(top.at(label)) or ())
    # The first row label once more, after a gap, starts a second matrix that shares the heading.
    return gap and row.at(label) == block.rows[1].at(label) and not is_payoff(row.at(label))


def _leave_out(block: Block, below: list[Row]) -> None:
    """Remarks under the table are ignored aloud. A bare label right under it is a row without cells."""
    if not below:
        return
    text = filled(below[0])[0]
    prose = ":" in text or len(text.split()) > 2 or text.startswith(("#", "*", "(", "//"))
    if is_payoff(text) or (below[0].number == block.rows[-1].number + 1 and not prose):
        block.rows.append(below[0])
    else:
        warn(f"{block.sheet.place(below[0].number)}: the text under the table was ignored: '{text[:40]}'")
