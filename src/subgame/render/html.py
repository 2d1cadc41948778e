"""Blocks as a fragment of HTML, for notebooks and the web page."""

from __future__ import annotations

import html
from collections.abc import Sequence

from subgame.base.labels import printable
from subgame.render.blackboard import with_mathematics
from subgame.render.document import (
    Block,
    Bullets,
    Equations,
    Grid,
    Heading,
    Math,
    Paragraph,
    Piece,
    Text,
    pieces,
)
from subgame.render.mathematics import MathML
from subgame.render.notation import PLAIN, Notation

_TAGS = {"bold": "strong", "underline": "u", "strike": "s"}


def render_blocks(blocks: Sequence[Block], notation: Notation = PLAIN) -> str:
    blocks = with_mathematics(blocks, notation, fractions=False)  # as text, 2/3 can be copied and searched
    # The two other classes keep a notebook from reading labels with dollar signs as mathematics.
    return "\n".join(['<div class="subgame tex2jax_ignore mathjax_ignore">', *map(_block, blocks), "</div>"])


def escape(text: str) -> str:
    return html.escape(printable(text))


def _block(block: Block) -> str:
    match block:
        case Heading(text, level):
            return _element(f"h{min(level + 1, 6)}", text)
        case Paragraph(text):
            return _element("p", text)
        case Bullets(items):
            return f"<ul>{''.join(_element('li', item) for item in items)}</ul>"
        case Equations(lines):
            return "<pre>{}</pre>".format("\n".join(map(_inline, lines)))
        case Grid():
            return _grid(block)


def _element(tag: str, text: Text, attributes: str = "") -> str:
    return f"<{tag}{attributes}>{_inline(text)}</{tag}>"


def _inline(text: Text) -> str:
    return "".join(map(_piece, pieces(text)))


def _piece(piece: Piece) -> str:
    if isinstance(piece, Math):
        return f'<math alttext="{escape(piece.text)}">{MathML().set(piece.formula.term)}</math>'
    return escape(piece) if isinstance(piece, str) else _element(_TAGS[piece.style], piece.text)


def _grid(grid: Grid) -> str:
    lines = ["<table>"]
    if grid.header:
        header = "".join(_element("th", cell, ' scope="col"') for cell in grid.header)
        lines.append(f"<thead><tr>{header}</tr></thead>")
    lines.append("<tbody>")
    for first, *others in grid.rows:
        opening = _element("th", first, ' scope="row"') if grid.row_labels else _element("td", first)
        lines.append(f"<tr>{opening}{''.join(_element('td', cell) for cell in others)}</tr>")
    return "\n".join([*lines, "</tbody>", "</table>"])
