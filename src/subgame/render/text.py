"""Blocks as text for a terminal."""

from __future__ import annotations

import itertools
import os
import sys
import textwrap
import unicodedata
from collections.abc import Sequence

from subgame.base.labels import printable
from subgame.render.document import (
    Block,
    Bullets,
    Equations,
    Grid,
    Heading,
    Paragraph,
    Span,
    Text,
    pieces,
    plain,
)

WIDTH = 110
_NARROWEST_PAGE = 40
_NARROWEST_WRAPPED = 24
_ANSI = {"bold": "\x1b[1m{}\x1b[22m", "underline": "\x1b[4m{}\x1b[24m", "strike": "\x1b[9m{}\x1b[29m"}
_MARKS = {"bold": "{}", "underline": "_{}_", "strike": "~{}~"}


def render_blocks(blocks: Sequence[Block], styled: bool = False) -> str:
    """With `styled`, emphasis uses the terminal's own codes; otherwise _underline_ and ~strike~."""
    lines: list[str] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and not (isinstance(before, Heading) and isinstance(block, Paragraph | Bullets)):
            lines.append("")
        lines += _lines(block, styled)
    return "\n".join(lines)


def page_width() -> int:
    """Narrower than WIDTH only on a terminal that is, so that files and pipes always get the same text."""
    if sys.stdout is None or not sys.stdout.isatty():
        return WIDTH
    try:
        return max(_NARROWEST_PAGE, min(WIDTH, os.get_terminal_size(sys.stdout.fileno()).columns or WIDTH))
    except (OSError, ValueError):
        return WIDTH


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _lines(block: Block, styled: bool) -> list[str]:
    match block:
        case Heading(text, level):
            title = _inline(Span(text, "bold"), styled)
            return [title, "-" * display_width(title)] if level == 2 and not styled else [title]
        case Paragraph(text):
            return _wrapped(_inline(text, styled), "", "")
        case Bullets(items):
            return [line for item in items for line in _wrapped(_inline(item, styled), "  - ", "    ")]
        case Equations(lines):
            return [f"    {_inline(line, styled)}" for line in lines]
        case Grid():
            return _grid(block, styled)


def _wrapped(text: str, first: str, later: str, width: int = 0) -> list[str]:
    return textwrap.wrap(
        text,
        width or page_width(),
        initial_indent=first,
        subsequent_indent=later,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _inline(text: Text, styled: bool) -> str:
    forms = _ANSI if styled else _MARKS
    return "".join(
        forms[piece.style].format(printable(piece.text))
        if isinstance(piece, Span)
        else printable(plain(piece))
        for piece in pieces(text)
    )


def _grid(grid: Grid, styled: bool) -> list[str]:
    """Columns of plain sentences are wrapped when the table would be wider than the screen."""
    source = [row for row in [grid.header, *grid.rows] if row]
    rows = [[_inline(cell, styled) for cell in row] for row in source]
    widths = [max(map(_visible_width, column)) for column in zip(*rows, strict=True)]
    wrappable = [k for k in range(len(widths)) if not any(_has_emphasis(row[k]) for row in source)]
    page = page_width()
    while wrappable and sum(widths) + 2 * len(widths) > page:
        widest = max(wrappable, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_WRAPPED:
            break
        widths[widest] = min(widths[widest] - 1, page)
    cells = [[_cell_lines(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    widths = [
        max(_visible_width(line) for cell in column for line in cell) for column in zip(*cells, strict=True)
    ]
    return [
        "".join(
            f"  {part}{' ' * (width - _visible_width(part))}"
            for part, width in zip(line, widths, strict=True)
        ).rstrip()
        for row in cells
        for line in itertools.zip_longest(*row, fillvalue="")
    ]


def _cell_lines(cell: str, width: int) -> list[str]:
    return [cell] if _visible_width(cell) <= width else _wrapped(cell, "", "  ", width) or [""]


def _visible_width(cell: str) -> int:
    return display_width(cell) - cell.count("\x1b") // 2 * len(_ANSI["bold"].format(""))


def _has_emphasis(cell: Text) -> bool:
    return any(isinstance(piece, Span) for piece in pieces(cell))
