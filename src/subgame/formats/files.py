"""Reading and writing files: which format, and never half a file."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from subgame.formats.decoding import decode
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game
from subgame.model.limits import MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    try:
        with located(str(path)), path.open("rb") as file:
            return read_stream(file)
    except FileNotFoundError:
        raise GameError("there is no such file", _nearest_file(path), str(path)) from None
    except OSError as error:
        raise GameError(f"cannot read it: {error.strerror}", "Check the path.", str(path)) from None


def _nearest_file(path: Path) -> str:
    with suppress(OSError):
        hint = did_you_mean(path.name, os.listdir(path.parent))
        if hint.startswith("Did"):
            return hint
    return "Check the path."


def read_stream(stream: BinaryIO) -> bytes:
    """Stops at the limit, since a pipe or a device may never end."""
    pieces, size = [], 0
    while piece := stream.read(1 << 24):
        pieces.append(piece)
        check_size(size := size + len(piece))
    return b"".join(pieces)


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise GameError(
            f"this is over {MAX_FILE_BYTES // 10**6} MB, the limit", "Build so large a game in Python."
        )


def read_text(path: Path, encoding: str | None = None) -> str:
    data = read_bytes(path)
    with located(str(path)):
        return decode(data, encoding)


def read_game(path: Path) -> Game:
    from subgame.formats import games

    return games.read_game(path)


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
