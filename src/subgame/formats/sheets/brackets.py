"""Matrices in brackets, as Python's lists are typed and NumPy's arrays are printed."""

from __future__ import annotations

import re

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.numbers import NUMBER
from subgame.formats.game_lines import split
from subgame.formats.sheets.sheet import Numeral, Sheet, check_extent

_OPENING = re.compile(r"\[\s*+(?=\[)")
_ROW = re.compile(r"\[([^\[\]]*+)\][\s,]*+")
_CALL = re.compile(r"(?:\b\w{1,20}\.)?\b(?:array|matrix|Matrix|tensor|Game)\(\s*$")
_WORKED_ON = re.compile(r"(?:,\s*dtype=[\w.'\"]+)?(?:\s*+\))?[ \t]*+(?:\.[A-Za-z]|[-+*/@'])")


def read(text: str) -> list[Sheet]:
    """A sheet for each matrix, named by the words before it."""
    check_extent(text.count("["), max(text.count(","), text.count(" ") // 8))
    code = re.sub(r"#[^\r\n]*", lambda comment: " " * len(comment[0]), text)
    sheets, end = [], 0
    while opening := _OPENING.search(code, end):
        before = _CALL.sub("", text[max(end, opening.start() - 200) : opening.start()]).rstrip()
        caption = before.splitlines()[-1].strip(" \t#>=:,()") if before else ""
        sheet, end = Sheet(delimiter="&", name=caption, bare=True), opening.end()
        while row := _ROW.match(code, end):
            report_progress("reading the matrices", row.end() / len(code))
            sheet.add(len(sheet.rows) + 1, _cells(row[1]))
            end = row.end()
        if fault := _fault(code, opening.start(), end, caption):
            raise GameError(*fault, line=code.count("\n", 0, end) + 1)
        sheets.append(sheet)
        end += 1
    return sheets


def _fault(code: str, start: int, end: int, caption: str) -> tuple[str, str] | None:
    """A cause and a remedy, unless the rows that stop at `end` are a whole matrix, to be taken as it is."""
    if _OPENING.match(code, end):
        return (
            "these brackets are three deep, so they may hold pairs or a matrix for each player",
            "Write pairs in round brackets, like [[(3, 4), (0, 1)]], or the two matrices one by one.",
        )
    if "..." in code[start : end + 3]:
        return "NumPy left out entries, at the ...", "Print the array's tolist()."
    if not code.startswith("]", end):
        return "a bracket is missing here", "Write a matrix like [[1, 2], [3, 4]]."
    if re.search(r"(?:^|=)\s*(?:-|[^#:]*[\w)]\s*[-+*/@])$", caption) or _WORKED_ON.match(code, end + 1):
        return "something is done to this matrix, and no code is run", "Give the result."
    return None


def _cells(row: str) -> list[str]:
    row = re.sub(r"\bFraction\((-?[0-9]+), *([0-9]+)\)", r"\1/\2", row.strip())
    if len(cells := split(row, ",")) == 1:
        cells = split(row, r"\s+")
    return [Numeral(cell) if NUMBER.fullmatch(cell) else cell.strip("'\"") for cell in cells]
