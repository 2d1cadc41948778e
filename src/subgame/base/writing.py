"""Writing a file, and never half of one."""

from __future__ import annotations

import os
import stat
from pathlib import Path
from typing import Any

from subgame.base.errors import GameError


def write_atomically(path: Path, content: str | bytes | list[Any]) -> None:
    """The file holds either what it held or all of `content`, whenever the process dies.

    A list is of buffers, which are written in turn and never joined.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    pieces = data if isinstance(data, list) else [data]
    try:
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            with path.open("wb") as file:
                file.writelines(pieces)
        else:
            _replace(Path(os.path.realpath(path)), pieces)
    except FileNotFoundError:
        raise GameError("its folder does not exist", "Make it, or choose another path.", str(path)) from None
    except OSError as error:
        raise GameError(f"cannot write it: {error.strerror}", "Choose another path.", str(path)) from None


def _replace(path: Path, pieces: list[Any]) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "it is read-only")
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
