"""Blocks as Markdown, with the tables of GitHub's dialect."""

from __future__ import annotations

import re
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

_MARKS = {"bold": "**{}**", "underline": "<ins>{}</ins>", "strike": "~~{}~~"}
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_SPECIAL = re.compile(r"[\\`*_\[\]|~$#<>&]")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?= |$|-)")


def render_blocks(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), printable(text))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escape(text)}"
        case Paragraph(text):
            return _line(text)
        case Bullets(items):
            return "\n".join(f"- {_line(item)}" for item in items)
        case Equations(texts):
            lines = list(map(plain, texts))
            longest = max((len(run) for line in lines for run in re.findall("`+", line)), default=0)
            fence = "`" * max(3, longest + 1)
            return "\n".join([fence, *map(printable, lines), fence])
        case Grid():
            return _grid(block)


def _line(text: Text) -> str:
    """Text at the start of a line, where a label such as '1.' must not open a list."""
    return _LIST_MARKER.sub(r"\1\\\2", _inline(text).strip())


def _inline(text: Text) -> str:
    return "".join(
        _MARKS[piece.style].format(escape(piece.text)) if isinstance(piece, Span) else escape(plain(piece))
        for piece in pieces(text)
    )


def _grid(grid: Grid) -> str:
    def label(cell: Text) -> Text:
        return (
            Span(cell.strip(), "bold") if grid.row_labels and isinstance(cell, str) and cell.strip() else cell
        )

    width = len(grid.header) or max(map(len, grid.rows), default=1)
    rows = [[*map(_inline, grid.header)] or [""] * width, ["---"] * width]
    rows += [[_inline(label(row[0])), *map(_inline, row[1:])] for row in grid.rows]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
