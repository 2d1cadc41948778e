"""Text that stands in for a sheet: columns set apart by spaces, or CSV pasted into one column."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import dropwhile, pairwise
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
_TERM = r"[-−]?(?!0[0-9])(?:[0-9./]++|[^\W\d]\b)\*?"  # so that '2,1 000,5' stays CSV
_PAIR = re.compile(rf"{_TERM}[,;] ?{_TERM}|\([^,;]+[,;][^,;]+\)")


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

    @property
    def is_bare_pairs(self) -> bool:
        return len(self.cells) > 1 and all(map(_PAIR.fullmatch, self.cells))


def in_columns(sheet: Sheet) -> Sheet:
    """The sheet itself, unless all of it is in the first column."""
    if not sheet.rows or any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    lines = {row.number: row.cells[0] for row in sheet.rows}
    inner = delimited.read("\n".join(lines.get(number, "") for number in range(1, max(lines) + 1)))
    return replace(inner, name=sheet.name)


def read(text: str) -> Sheet | None:
    """None unless spaces, and no other mark, cut this text into rows of payoffs."""
    sample = _sample(text)
    if re.search(r'["|\t]', sample):
        return None
    return _bare_pairs(text, sample) or _with_names(text, sample) or _by_gaps(text)


def _sample(text: str) -> str:
    return "\n".join(text[:200_000].splitlines()[:50])


def _by_gaps(text: str) -> Sheet | None:
    fits = {gap: _fit(_lines(_sample(text), gap)) for gap in GAPS}
    gap = max(GAPS, key=lambda gap: fits[gap][0])
    if not (width := fits[gap][1]):
        return None
    check_extent(0, sum(1 for _ in re.finditer(gap, text)))
    return _sheet(_lines(text, gap), width)


def _bare_pairs(text: str, sample: str) -> Sheet | None:
    """Pairs with no labels, perhaps under a title."""
    rows = list(dropwhile(lambda line: not _DELIMITER.search(line.text), _lines(sample, GAPS[1])))
    if not rows or not all(line.is_bare_pairs for line in rows if line.text.strip()):
        return None
    check_extent(0, text.count(",") + text.count(";"))
    sheet = Sheet(delimiter=" ", bare=True)
    for line in _lines(text, GAPS[1]):
        if line.number >= rows[0].number:
            sheet.add(line.number, line.cells)
        elif line.text.strip():
            if sheet.name or line.indent or len(line.cells) == len(rows[0].cells):
                return None  # perhaps a heading
            sheet.name = line.text.strip()
    return sheet


def _with_names(text: str, sample: str) -> Sheet | None:
    """A table with the row player's name to the left of its labels, and perhaps the other's on top."""
    lines = [line for line in _lines(sample, GAPS[1]) if line.text.strip()]
    rows = [
        k for k, line in enumerate(lines) if len(line.cells) > 1 and line.indent and is_payoff(line.cells[-1])
    ]
    rows = [k for k in rows if is_payoff(lines[k].cells[-2]) or _DELIMITER.search(lines[k].cells[-1])]
    if not rows:
        return None
    margin = max(Counter(lines[k].indent for k in rows).items(), key=lambda pair: (pair[1], pair[0]))[0]
    beside = [
        (k, name)
        for k, line in enumerate(lines)
        if rows[0] - 1 <= k <= rows[-1] + 1
        and (line.holds_payoffs or is_payoff(line.cells[-1]) or rows[0] < k < rows[-1])
        and (name := split(line.text[:margin].strip(), GAPS[0])[0])
        and not line.text[line.indent + len(name) :][:1].strip()
        and not is_payoff(split(line.text.strip().removeprefix(name).strip(), GAPS[1])[0])
    ]
    if len(beside) != 1 or (top := min(rows[0], beside[0][0]) - 1) < 0:
        return None
    (named, name), heading, other = beside[0], lines[top], "Column"
    rest = dict(numbered_lines(text))
    rest[lines[named].number] = lines[named].text.replace(name, " " * len(name), 1)
    if top and lines[top - 1].number == heading.number - 1 and lines[top - 1].indent > margin:
        other, rest[heading.number - 1] = lines[top - 1].text.strip(), ""
    elif re.match(r" \S", lines[named].text.lstrip().removeprefix(name)):
        return None  # as likely the first word of a label
    sheet = _by_gaps("\n".join(rest.values()))
    for row in sheet.rows if sheet else ():
        if row.number == heading.number and not row.cells[0]:
            row.cells[0] = f"{name} \\ {other}"
            return sheet
    return None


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
