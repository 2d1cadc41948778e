"""The file that lets a run go on after it was stopped or killed.

It has three lines of text (the format and its version, a SHA-256 of all that follows, a JSON object), and
then little-endian 64-bit floats. Reading it runs no code.
"""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.errors import GameError
from subgame.base.writing import write_atomically

VERSION = 1
_MARK = b"subgame checkpoint "
_ANOTHER_FILE = "Name another file, or delete this one to start again."


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    title: str
    fingerprint: str  # of the game, as the method sees it
    method: str

    def save(self, fields: dict[str, Any], *vectors: Floats) -> None:
        header = {"title": self.title, "game": self.fingerprint, "method": self.method, **fields}
        pieces: list[Any] = [json.dumps(header).encode(), b"\n"]
        pieces += [vector.astype("<f8", copy=False).data for vector in vectors]
        opening = b"%s%d\n%s\n" % (_MARK, VERSION, digest(*pieces).encode())
        write_atomically(self.path, b"".join([opening, *pieces]))

    def load(self) -> tuple[dict[str, Any], Floats] | None:
        """The fields and the joined vectors that were saved, or None if nothing was."""
        if (content := self._read()) is None:
            return None
        checksum, text, numbers = content
        if checksum.strip() != digest(text, numbers).encode():
            raise self.refusal("this checkpoint is damaged")
        header = json.loads(text)
        if header["method"] != self.method:
            raise self.refusal(
                f"this checkpoint was made by {header['method']}, and this run uses {self.method}"
            )
        if header["game"] != self.fingerprint:
            other = "with other payoffs or rules" if header["title"] == self.title else repr(header["title"])
            raise self.refusal(f"this checkpoint belongs to another game, {other}")
        return header, np.frombuffer(numbers, dtype="<f8")

    def _read(self) -> tuple[bytes, bytes, bytes] | None:
        try:
            with self.path.open("rb") as file:
                if not (opening := file.readline(100)):
                    return None
                if not opening.startswith(_MARK):
                    raise GameError("this is not a checkpoint", "Name another file.", str(self.path))
                if (version := opening[len(_MARK) :].strip().decode("ascii", "replace")) != str(VERSION):
                    raise self.refusal(f"this checkpoint has format {version}, and subgame reads {VERSION}")
                return file.readline(100), file.readline(), file.read()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise GameError(f"cannot read it: {error.strerror}", "Check the path.", str(self.path)) from None

    def refusal(self, cause: str) -> GameError:
        return GameError(cause, _ANOTHER_FILE, str(self.path))


def digest(*pieces: Any) -> str:
    """Of bytes and contiguous arrays."""
    hashed = hashlib.sha256()
    for piece in pieces:
        hashed.update(piece)
    return hashed.hexdigest()
