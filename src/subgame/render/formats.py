"""Picks the renderer for an output format."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.errors import GameError, did_you_mean
from subgame.render.document import Block
from subgame.render.notation import PLAIN, Notation, with_numbers

FORMATS = ("text", "markdown", "latex", "html")


def render(
    blocks: Sequence[Block], format: str = "text", notation: Notation = PLAIN, styled: bool = False
) -> str:
    """With `styled`, text uses the terminal's own codes for emphasis."""
    blocks = with_numbers(blocks, notation)
    if format == "text":
        from subgame.render.text import render_blocks as as_text

        return as_text(blocks, styled)
    if format not in FORMATS:
        raise GameError(f"there is no output format '{format}'", did_you_mean(format, FORMATS, "formats"))
    from subgame.render import html, latex, markdown

    if format == "markdown":
        return markdown.render_blocks(blocks)
    return (latex if format == "latex" else html).render_blocks(blocks, notation)
