"""Reading and writing files: which format, and never half a file."""

from __future__ import annotations

import os
from pathlib import Path

from subgame.model.errors import GameError, located
from subgame.model.game import Game


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise GameError(f"cannot read it: {error.strerror}", "Check the path.", str(path)) from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def parse_game(text: str, format: str | None = None) -> Game:
    """A game from text, in the format with this file ending, or else in the one it looks like."""
    from subgame.formats import efg, game_reader, nfg

    kind = format or text.lstrip()[:3].lower()
    return efg.read(text) if kind == "efg" else nfg.read(text) if kind == "nfg" else game_reader.read(text)


def read_game(path: Path) -> Game:
    text = read_text(path)
    with located(str(path)):
        return parse_game(text, path.suffix.lower().lstrip("."))


def write_atomically(path: Path, content: str | bytes) -> None:
    """The file holds either what it held or all of `content`, whenever the process dies."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise GameError(f"cannot write it: {error.strerror}", "Choose another path.", str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
