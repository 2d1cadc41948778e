"""Writing a game in any of the formats."""

from __future__ import annotations

import os
from pathlib import Path

from subgame.api.loading import Source, as_game
from subgame.formats.files import require_other_file, write_atomically
from subgame.formats.games import format_named, write_game
from subgame.model.errors import GameError

__all__ = ["save", "to_text"]


def save(game: Source, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a game in the format that the path's ending names. A GameWarning says what it cannot hold."""
    target = Path(path).expanduser()
    kind = format_named(format or target.suffix)
    if isinstance(game, str | os.PathLike):
        require_other_file(target, os.fspath(game))
    content = write_game(as_game(game), kind)
    if kind in ("csv", "tsv") and isinstance(content, str) and not content.isascii():
        content = "\ufeff" + content  # without this mark, Excel does not take a file for UTF-8
    write_atomically(target, content)


def to_text(game: Source, format: str = "game") -> str:
    """What `save` would write, for every format but xlsx. `parse` reads it back."""
    content = write_game(as_game(game), format_named(format))
    if isinstance(content, bytes):
        raise GameError("a workbook is not text", "Write it to a file whose name ends in .xlsx.")
    return content
