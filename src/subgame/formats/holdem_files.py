"""The solutions and the checkpoints of hold'em spots, which may take gigabytes and so are never copied.

A file has three lines of text: its kind and version, a SHA-256 of the third, and a JSON object, which has the
spot as "game" and a SHA-256 of all that follows as "numbers". Then come little-endian 32-bit floats, in the
order that `games/holdem/runouts.py` gives. Reading it runs no code.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal

from subgame.base.errors import GameError, located
from subgame.base.limits import MAX_LINE_LENGTH
from subgame.base.writing import write_atomically
from subgame.formats import game_reader
from subgame.formats.kinds import holdem
from subgame.games.holdem.spot import Spot

if TYPE_CHECKING:
    from subgame.games.holdem.strategy import Singles

VERSION = 1
_REMEDIES = {
    "solution": "Solve the spot again, and export it anew.",
    "checkpoint": "Name another file, or delete this one to start again.",
}


@dataclass(frozen=True)
class SpotFile:
    path: Path
    kind: Literal["solution", "checkpoint"]

    def write(self, spot: Spot, fields: dict[str, Any], arrays: Sequence[Singles]) -> None:
        header = {"game": holdem.write(replace(spot, line=())), "numbers": _digest(arrays), **fields}
        text = json.dumps(header).encode() + b"\n"
        opening = b"%s%d\n%s\n" % (self._mark, VERSION, _digest([text]).encode())
        write_atomically(self.path, [opening, text, *(array.data for array in arrays)])

    def header(self) -> tuple[Spot, dict[str, Any]]:
        with self._opened() as (_, header):
            spot = game_reader.read(header["game"])
            if not isinstance(spot, Spot):
                raise self.refusal("is damaged")
            return spot, header

    def read_into(self, arrays: Sequence[Singles]) -> None:
        with self._opened() as (file, header):
            whole = all(file.readinto(array.data.cast("B")) == array.nbytes for array in arrays if array.size)
            if not whole or file.read(1) or _digest(arrays) != header["numbers"]:
                raise self.refusal("is damaged" if whole else "is damaged: it was cut short")

    def refusal(self, trouble: str) -> GameError:
        return GameError(f"this {self.kind} {trouble}", _REMEDIES[self.kind])

    @property
    def _mark(self) -> bytes:
        return f"subgame holdem {self.kind} ".encode()

    @contextmanager
    def _opened(self) -> Iterator[tuple[Any, dict[str, Any]]]:
        with located(str(self.path)):
            try:
                with self.path.open("rb") as file:
                    yield file, self._read_header(file)
            except OSError as error:
                raise GameError(f"cannot read it: {error.strerror}", "Check the path.") from None

    def _read_header(self, file: BinaryIO) -> dict[str, Any]:
        if not (opening := file.readline(100)).startswith(self._mark):
            raise GameError(f"this is not the {self.kind} of a hold'em spot", "Name another file.")
        if (version := opening[len(self._mark) :].strip().decode("ascii", "replace")) != str(VERSION):
            raise self.refusal(f"has format {version}, and subgame reads {VERSION}")
        checksum, text = file.readline(100), file.readline(MAX_LINE_LENGTH)
        if checksum.strip() != _digest([text]).encode():
            raise self.refusal("is damaged")
        return json.loads(text)


def solved_spot(path: Path) -> Spot:
    """The spot of a solution file, which knows where its strategy is."""
    return replace(SpotFile(path, "solution").header()[0], saved=path.absolute())


def _digest(pieces: Sequence[Any]) -> str:
    hashed = hashlib.sha256()
    for piece in pieces:
        hashed.update(piece)
    return hashed.hexdigest()
