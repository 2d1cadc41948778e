"""Picks the renderer for an output format."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.errors import GameError, did_you_mean
from subgame.render.document import Block

FORMATS = ("text", "markdown", "latex", "html")


def render(blocks: Sequence[Block], format: str = "text") -> str:
    if format == "text":
        from subgame.render.text import render_blocks as as_text

        return as_text(blocks)
    if format not in FORMATS:
        raise GameError(f"there is no output format '{format}'", did_you_mean(format, FORMATS, "formats"))
    from subgame.render import html, latex, markdown

    renderers = {"markdown": markdown.render_blocks, "latex": latex.render_blocks, "html": html.render_blocks}
    return renderers[format](blocks)
