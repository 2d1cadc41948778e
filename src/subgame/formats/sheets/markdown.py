"""The pipe tables of a Markdown page, each as a sheet, with the lines above it as rows of one cell."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from itertools import pairwise

from subgame.base.budget import report_progress
from subgame.formats.game_lines import is_rule, numbered_lines
from subgame.formats.sheets.notes import DECLARATION
from subgame.formats.sheets.sheet import Sheet, check_extent

_CELL = re.compile(r"((?:[^|\\]|\\.?)*+)\|")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_MARKED_UP = re.compile(r"[*_`$\\<&]")
_MARKUP = [
    re.compile(pattern)
    for pattern in (
        r"(?<![\w\\*)])\*{1,3}(?![\s,])([^*]{1,200}?)(?<![\s\\])\*{1,3}(?![\w(])",
        r"(?<![\w\\])_{1,3}(?!\s)([^_]{1,200}?)(?<![\s\\])_{1,3}(?!\w)",
        r"(?<!\\)`([^`]{1,200})`",
        r"(?<!\\)\$(?!\s)([^$]{1,200})(?<![\s\\])\$(?!\d)",
        r"(?<!\\)\\(?:underline|mathbf|textbf|text|boxed)\{([^{}]{0,200})\}",
        r"(?<!\\)</?(?:u|b|i|em|strong|ins|mark)>()",
    )
]
_MIXED_FRACTION = re.compile(r"(?<![\w.])([0-9]{1,20}) ?\\[dt]?frac\{([0-9]+)\}\{([0-9]+)\}")
_FRACTION = re.compile(r"(?<!\\)\\[dt]?frac\{([^{}]{1,200})\}\{([^{}]{1,200})\}")


def read(text: str) -> list[Sheet]:
    check_extent(0, text.count("|"))
    sheets: list[Sheet] = []
    prose, heading, last_row = Sheet(delimiter="|"), "", -1
    for (number, raw), (_, following) in pairwise([*numbered_lines(text), (0, "")]):
        line = raw.strip().lstrip("> ")
        if not line or line.startswith(("```", "~~~", "<!--")):
            continue
        if is_rule(line) or not line.strip("="):
            last_row = number if last_row == number - 1 else last_row
        elif "|" in _ESCAPE.sub("", line) and not line.startswith("#"):
            if not sheets or (last_row < number - 1 and (prose.rows or is_rule(following))):
                sheets.append(Sheet(prose.rows, "|", heading))
                prose = Sheet(delimiter="|")
            report_progress(f"reading line {number:,}")
            sheets[-1].add(number, _cells(line))
            last_row = number
        else:
            words = _plain(re.sub(r"^(#+|[-*+])\s+", "", line))
            heading = words if line.startswith("#") else heading
            prose.add(number, [words])
    if sheets:
        sheets[-1].rows += [row for row in prose.rows if DECLARATION.fullmatch(row.cells[0])]
    return sheets


def _cells(line: str) -> list[str]:
    if not _MARKED_UP.search(line):
        return list(map(str.strip, line.removeprefix("|").split("|")))
    return [_plain(cell) for cell in _CELL.findall(line.removeprefix("|") + " |")]


def _plain(text: str) -> str:
    """Without emphasis, inline maths and escapes."""
    if not _MARKED_UP.search(text):
        return text.strip()
    text = _FRACTION.sub(r"((\1)/(\2))", _MIXED_FRACTION.sub(r"(\1 + \2/\3)", text))
    for markup in _MARKUP:
        text = markup.sub(r"\1", text)
    text = re.sub(r"(?<!\\)&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)
    return _ESCAPE.sub(r"\1", text).strip()


def _escaped(text: str) -> str:
    return re.sub(r"[*_`$<>&|#~\[\]]|\\(?! )|^[-+=](?![\w(])", r"\\\g<0>", text)


def markdown_text(notes: list[str], rows: Iterable[list[str]], *, titled: bool) -> str:
    """The notes as paragraphs, the first a heading if `titled`, and then the rows as an aligned table."""
    cells = [[_escaped(cell) for cell in row] for row in rows]
    widths = [max(3, min(40, max(map(len, column)))) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    table = "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in cells)
    return "# " * titled + "".join(f"{_escaped(note)}\n\n" for note in notes) + table
