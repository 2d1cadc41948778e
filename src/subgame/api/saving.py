"""Writing a game in any of the formats."""

from __future__ import annotations

import os
from pathlib import Path

from subgame.api.loading import Source, as_game
from subgame.base.errors import GameError
from subgame.base.writing import write_atomically
from subgame.formats.files import require_other_file
from subgame.formats.games import format_named, write_game


def save(game: Source, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a game to a file. A GameWarning says what the format cannot hold.

    Args:
        game: A game, or anything that `load` takes.
        path: The file, whose ending picks the format.
        format: The format, whatever the ending.

    Examples:
        >>> subgame.save("entry", "entry.efg")
        >>> subgame.load("entry.efg").players
        ('HP', 'Dell')
    """
    target = Path(path).expanduser()
    kind = format_named(format or target.suffix)
    if isinstance(game, str | os.PathLike):
        require_other_file(target, os.fspath(game))
    content = write_game(as_game(game), kind)
    if kind in ("csv", "tsv") and isinstance(content, str) and not content.isascii():
        content = "\ufeff" + content  # without this mark, Excel does not take a file for UTF-8
    write_atomically(target, content)


def to_text(game: Source, format: str = "game") -> str:
    """What `save` would write.

    Args:
        game: A game, or anything that `load` takes.
        format: Any format but xlsx.

    Returns:
        Text that `parse` reads back.

    Examples:
        >>> subgame.parse(subgame.to_text("chicken", "json")).shape
        (2, 2)
    """
    content = write_game(as_game(game), format_named(format))
    if isinstance(content, bytes):
        raise GameError("a workbook is not text", "Write it to a file whose name ends in .xlsx.")
    return content
