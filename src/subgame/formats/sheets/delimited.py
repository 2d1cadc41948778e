"""CSV and TSV: finding the delimiter, and keeping a spreadsheet from running labels as formulas."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from types import SimpleNamespace

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.numbers import DECIMAL, number_text
from subgame.formats.sheets.sheet import Sheet, check_extent

_NUMBER = re.compile(rf"[+-]?{DECIMAL}(?:/[0-9]+|%)?")
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_SPACE = " \t\r\n\ufeff\u3000"


def read(text: str, *, tabs: bool = False) -> Sheet:
    if hint := re.match(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):  # Excel's own
        delimiter, text = hint[1], text[hint.end() :]
    else:
        delimiter = "\t" if tabs and "\t" in text else _delimiter(text[:200_000])
    lines = max(text.count("\n"), text.count("\r"))
    check_extent(lines, text.count(delimiter))
    sheet = Sheet(delimiter=delimiter)
    ended = io.StringIO(f"{text}\n\n", newline="")  # the last row is empty, unless a quote swallows it
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=delimiter != " ")
    brackets, guards = "(" in text, "'" in text
    try:
        for number, cells in enumerate(reader, 1):
            if brackets and any("(" in cell and ")" not in cell for cell in cells):
                cells = _rejoin_brackets(cells, delimiter)
            if number % 1000 == 0 or len(cells) > 100:
                report_progress(f"reading row {number:,}", reader.line_num / (lines + 2))
            cells = [cell.strip(_SPACE) for cell in cells]
            sheet.add(number, list(map(unguarded, cells)) if guards else cells)
    except csv.Error:
        raise GameError("a cell is far too long", "Close its quote.", line=reader.line_num) from None
    if sheet.rows and sheet.rows[-1].number == number:
        place = sheet.place(number, len(sheet.rows[-1].cells) - 1)
        raise GameError("this cell's quote is never closed", "Close it; the file may be cut short.", place)
    return sheet


def _delimiter(text: str) -> str:
    """The mark that cuts the most lines into equally many cells. A line that starts with it counts thrice."""
    bare = re.sub(r'"[^"]*"|\([^()\r\n]*\)', "x", text)
    lines = re.sub(r"(?<=[,;])\t+|\t+(?=[,;])", "", bare).splitlines()[:100]

    def score(mark: str) -> int:
        widths = Counter(line.count(mark) for line in lines if mark in line)
        return max(widths.values(), default=0) + 2 * any(line.lstrip(" ").startswith(mark) for line in lines)

    best = max("\t;,|", key=score)
    return best if score(best) else ","


def _rejoin_brackets(cells: list[str], delimiter: str) -> list[str]:
    """(3,4) typed without quotes is one cell."""
    groups: list[list[str]] = []
    depth = 0
    for cell in cells:
        if depth > 0:
            groups[-1].append(cell)
        else:
            groups.append([cell])
        if depth > 0 or (cell.startswith("(") and delimiter not in cell):
            depth += cell.count("(") - cell.count(")")
    return cells if depth else [delimiter.join(group) for group in groups]


def unguarded(cell: str) -> str:
    """Without the apostrophe that `csv_text` added."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _guarded(cell: object) -> str:
    if cell is None:
        return ""
    text = number_text(cell) if isinstance(cell, Fraction) else str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Rows as CSV. Text that a spreadsheet would run gains an apostrophe, which `read` takes off again."""
    # The writer also quotes the characters of its line ending, and a spreadsheet may split at any of these.
    marks = ",;|\t\r\n"
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator=marks)
    writer.writerows(map(_guarded, row) for row in rows)
    return "".join(line.removesuffix(marks) + "\n" for line in lines)
