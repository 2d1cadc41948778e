"""Text that stands in for a sheet: columns set apart by spaces, or CSV pasted into one column."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.formats.aligned import GAPS
from subgame.formats.game_lines import is_rule, numbered_lines, split
from subgame.formats.sheets import delimited
from subgame.formats.sheets.layout import is_number, is_payoff
from subgame.formats.sheets.sheet import Sheet, check_extent

_DELIMITER = re.compile("[,;]")
_CSV_ROW = re.compile(r"[,;]\s*[-−(0-9]")


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def holds_payoffs(self) -> bool:
        """A label or a number, and then cells that each hold as many payoffs."""
        label, *rest = self.cells
        counts = {cell.count(";") or cell.count(",") for cell in rest}
        alike = len(counts) == 1 or all(map(is_number, rest))
        return bool(rest) and alike and all(map(is_payoff, rest)) and not _DELIMITER.search(label)


def in_columns(sheet: Sheet) -> Sheet:
    """The sheet itself, unless all of it is in the first column."""
    if not sheet.rows or any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    lines = {row.number: row.cells[0] for row in sheet.rows}
    inner = delimited.read("\n".join(lines.get(number, "") for number in range(1, max(lines) + 1)))
    return replace(inner, name=sheet.name)


def read(text: str) -> Sheet | None:
    """None unless spaces, and no other mark, cut this text into rows of payoffs."""
    sample = "\n".join(text[:200_000].splitlines()[:50])
    if re.search(r'["|\t]', sample):
        return None
    fits = {gap: _fit(_lines(sample, gap)) for gap in GAPS}
    gap = max(GAPS, key=lambda gap: fits[gap][0])
    if not (width := fits[gap][1]):
        return None
    check_extent(0, sum(1 for _ in re.finditer(gap, text)))
    return _sheet(_lines(text, gap), width)


def _lines(text: str, gap: str) -> list[_Line]:
    return [_Line(k, line, split(line.strip(), gap)) for k, line in numbered_lines(text) if not is_rule(line)]


def _fit(lines: list[_Line]) -> tuple[int, int]:
    """How many rows of payoffs have the commonest width, and that width; zeros if this is CSV."""
    # Two cells are too few to judge by, unless both are numbers: 'Go up,3' is CSV.
    widths = Counter(
        len(line.cells)
        for line in lines
        if line.holds_payoffs and (line.cells[2:] or is_number(line.cells[0]))
    )
    if not widths or any(_CSV_ROW.search(line.cells[0]) for line in lines):
        return 0, 0
    rows, width = max((count, width) for width, count in widths.items())
    headed = any(
        width - len(line.cells) in (0, 1)
        and len(below.cells) == width
        and below.holds_payoffs
        and not _DELIMITER.search(line.text)
        for line, below in pairwise(lines)
    )
    return (rows, width) if headed else (0, 0)


def _sheet(lines: list[_Line], width: int) -> Sheet:
    """A line outside a table stays whole, as one cell."""
    sheet, inside = Sheet(delimiter=" "), False
    for line, below in pairwise([*lines, _Line(0, "", [""])]):
        cells = line.cells
        if not cells[0]:
            inside = False
        elif not inside and len(below.cells) == width and is_payoff(below.cells[-1]):
            if _lacks_corner(line, below):
                cells = ["", *cells]
            inside = len(cells) == width
            if not inside and below.holds_payoffs and (line.indent or is_payoff(cells[-1])):
                raise GameError(
                    f"this line has {counted(len(cells), 'cell')}, but the next has {width}",
                    "Give every row the same cells, with two spaces between them.",
                    line=line.number,
                )
        elif not inside:
            inside = len(cells) == width and line.holds_payoffs
        sheet.add(line.number, cells if inside else [line.text.strip()])
    return sheet


def _lacks_corner(line: _Line, below: _Line) -> bool:
    """Whether this is a heading with nothing over the row labels, and neither a title nor a row."""
    indented = line.indent >= below.indent + len(below.cells[0])
    numbers = set(map(is_payoff, line.cells))
    short = len(line.cells) == len(below.cells) - 1
    if numbers == {False}:
        return indented or (short and not is_number(below.cells[0]))
    return numbers == {True} and indented and short
