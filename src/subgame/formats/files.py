"""Reading and writing files: which format, and never half a file."""

from __future__ import annotations

import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from subgame.formats.decoding import decode
from subgame.model.errors import GameError, located, near_miss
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


def write_atomically(path: Path, content: str | bytes) -> None:
    """The file holds either what it held or all of `content`, whenever the process dies."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except FileNotFoundError:
        raise GameError("its folder does not exist", "Make it, or choose another path.", str(path)) from None
    except OSError as error:
        raise GameError(f"cannot write it: {error.strerror}", "Choose another path.", str(path)) from None


def _replace(path: Path, data: bytes) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
