"""The table of a sweep: CSV or JSON Lines, appended to point by point, and safe to kill at any moment.

Each row is one line, and carries the format's version and a fingerprint of the settings. A point's rows lie
together and say how many they are, so a torn end of the file is recognised and cut off.
"""

from __future__ import annotations

import csv
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from subgame.base.errors import GameError
from subgame.formats.sheets.delimited import csv_text, unguarded
from subgame.render.display import json_text
from subgame.render.rows import Row

VERSION = 1
ENDINGS = (".csv", ".jsonl", ".ndjson")
_STAMP = ("schema", "settings")
_FOREIGN = "this file exists, and is not the table of a sweep"
_ELSEWHERE = "Choose another name for the output, or delete this file to start afresh."


class TableFile:
    def __init__(self, path: Path, fingerprint: str) -> None:
        if path.suffix.lower() not in ENDINGS:
            raise GameError("a sweep writes CSV or JSON Lines", "End the name in .csv or .jsonl.", str(path))
        self.path, self.fingerprint = path, fingerprint
        self._is_csv = path.suffix.lower() == ".csv"
        self._columns: list[str] = []
        self._intact = 0  # the length of the header and the whole points, as last read

    # Reading

    def points(self) -> Iterator[list[Row]]:
        """The rows of each whole point. Refuses a file of any other sweep."""
        self._intact = 0
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            first = file.readline()
            self._read_header(first)
            self._intact = file.seek(len(first) if self._columns else 0)
            rows: list[Row] = []
            for number, line in enumerate(iter(file.readline, b""), 2 if self._columns else 1):
                if not line.endswith(b"\n"):
                    break
                rows.append(self._row(line, number))
                if rows[-1]["point"] != rows[0]["point"]:
                    raise GameError("a row is missing before this one", _ELSEWHERE, str(self.path), number)
                if len(rows) >= rows[0]["results"]:
                    self._intact = file.tell()
                    yield rows
                    rows = []

    def _read_header(self, line: bytes) -> None:
        opening = b"schema,settings,point," if self._is_csv else b'{"schema": 1, "settings": "s'
        start = re.sub(rb"[0-9]+", b"1", line[:100])  # another version is told apart later
        if not start.startswith(opening) and not opening.startswith(start):
            raise GameError(_FOREIGN, _ELSEWHERE, str(self.path))
        self._columns = _cells(line) if self._is_csv and line.endswith(b"\n") else []

    def _row(self, line: bytes, number: int) -> Row:
        try:
            row: Row = json.loads(line) if not self._is_csv else {}
            if self._is_csv:
                row = {name: cell or None for name, cell in zip(self._columns, _cells(line), strict=True)}
            version, fingerprint = int(row.pop("schema")), row.pop("settings")
            if version == VERSION:
                row |= {name: int(row[name]) for name in ("point", "results")}
                row["result"] = row["result"] and int(row["result"])
        except (ValueError, KeyError, TypeError, AttributeError, csv.Error):
            raise GameError("this is not a row of a sweep", _ELSEWHERE, str(self.path), number) from None
        if version != VERSION:
            raise GameError(f"this table has version {version}, not {VERSION}", _ELSEWHERE, str(self.path))
        if fingerprint != self.fingerprint:
            cause = "this table was made with different settings: another game, grid, analysis or option"
            raise GameError(cause, _ELSEWHERE, str(self.path))
        return row

    # Writing

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Keeps other sweeps out, and reports a failure of the disk plainly."""
        lock = self.path.with_name(f".{self.path.name}.lock")
        try:
            with lock.open("wb") as file:
                _lock(file, self.path)
                try:
                    yield
                finally:
                    with suppress(OSError):
                        lock.unlink()
        except OSError as error:
            remedy = "Check the path and the free space; a rerun resumes."
            raise GameError(f"cannot write it: {error.strerror}", remedy, str(self.path)) from None

    def cut_torn_end(self) -> None:
        """Call after reading all the points."""
        with self.path.open("ab") as file:
            file.truncate(self._intact)

    def append(self, points: Sequence[list[Row]]) -> None:
        rows = [row for rows in points for row in rows]
        if self._is_csv:
            columns = list(dict.fromkeys([*_STAMP, *self._columns, *(name for row in rows for name in row)]))
            if rows and columns != self._columns:
                self.rewrite(lambda rows: True, columns)
        with self.path.open("ab") as file:
            file.write(self._lines(rows, self._columns))

    def rewrite(self, keep: Callable[[list[Row]], bool], columns: list[str] | None = None) -> None:
        """Replace the file in one step, with some of its points or with more columns."""
        columns = columns or self._columns
        draft = self.path.with_name(f".{self.path.name}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(csv_text([columns]).encode() if columns else b"")
                for rows in filter(keep, self.points()):
                    file.write(self._lines(rows, columns))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        self._columns = columns

    def _lines(self, rows: Iterable[Row], columns: Sequence[str]) -> bytes:
        stamped = ({"schema": VERSION, "settings": self.fingerprint} | row for row in rows)
        if not self._is_csv:
            return "".join(json_text(row) + "\n" for row in stamped).encode()
        return csv_text([_cell(row.get(name)) for name in columns] for row in stamped).encode()


def _cell(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


def _cells(line: bytes) -> list[str]:
    """Takes off the apostrophe that keeps a spreadsheet from running a label as a formula."""
    text = line.decode(errors="replace")
    if len(text) > csv.field_size_limit():
        csv.field_size_limit(len(text))
    return [unguarded(cell) for cell in next(csv.reader([text]))]


def _lock(file: BinaryIO, table: Path) -> None:
    """The system lets go of the lock when the process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise GameError("another sweep is writing this table", "Wait for it to end.", str(table)) from None
