"""Picks the renderer for an output format."""

from __future__ import annotations

import importlib

from subgame.model.display import Shown
from subgame.model.errors import GameError, did_you_mean
from subgame.show.document import blocks_of

FORMATS = ("text", "markdown", "latex", "html")


def render(shown: Shown, format: str = "text") -> str:
    if format not in FORMATS:
        raise GameError(f"there is no output format '{format}'", did_you_mean(format, FORMATS, "formats"))
    return importlib.import_module(f"subgame.show.{format}").render_blocks(blocks_of(shown))
