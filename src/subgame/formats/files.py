"""Reading files within the limits, and sparing the one that is being read."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from subgame.base.errors import GameError, located, near_miss
from subgame.base.limits import MAX_FILE_BYTES
from subgame.formats.decoding import decode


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
        if hint := near_miss(path.name, os.listdir(path.parent)):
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


def require_other_file(target: Path, source: str) -> None:
    """Refuse to write over the file that `source` names, as 'x.csv', 'rules.py:Game' or '-'."""
    for name in (source, source.rpartition(":")[0]):
        try:
            read = os.fstat(0) if name == "-" else os.stat(os.path.expanduser(name))
            same = stat.S_ISREG(read.st_mode) and os.path.samestat(read, target.stat())
        except (OSError, ValueError):
            continue
        if same:
            raise GameError("this is the file being read", "Choose another name for the output.", str(target))
