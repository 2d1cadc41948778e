"""Which format a game is in, and the reader or writer for it. Each is imported only when it is needed."""

from __future__ import annotations

import importlib
import re
from pathlib import Path, PurePath

from subgame.formats.decoding import decode
from subgame.formats.files import check_size, read_bytes
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.model.errors import GameError, located
from subgame.model.game import Game

FORMATS = ("game", "efg", "nfg", "json", "csv", "tsv", "xlsx", "md")
SHEET_FORMATS = ("csv", "tsv", "xlsx", "md")
_SAME_AS = {"markdown": "md", "tab": "tsv", "xlsm": "xlsx"}
_READERS = {"game": "game_reader", "efg": "efg", "nfg": "nfg", "json": "json_reader"}
_GAME_LINE = re.compile(
    r"^(?:players[ \t]*:|format[ \t]*:[ \t]*\d|[^\r\n,;|]{1,200}:[ \t]*\r?\n[ \t]+\S)", re.I | re.M
)


def format_of(name: str) -> str | None:
    """The format that a file's ending names, if any."""
    ending = PurePath(name).suffix.lower().lstrip(".")
    return ending if ending in FORMATS else _SAME_AS.get(ending)


def read_game(path: Path, how: ReadAs = PLAIN) -> Game:
    data = read_bytes(path)
    with located(str(path)):
        return parse_game(data, format_of(path.name), how)


def parse_game(content: str | bytes, kind: str | None = None, how: ReadAs = PLAIN) -> Game:
    """A game from a file's content, in the format `kind`, or else in the one that it looks like."""
    check_size(len(content))
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return _read_sheets(content, "xlsx", how)
    text = content.lstrip("\ufeff") if isinstance(content, str) else decode(content, how.encoding)
    if not text or text.isspace():
        raise GameError("it is empty", "Give a game; `subgame list` shows some to start from.")
    kind = _recognised(text, kind)
    if kind in SHEET_FORMATS:
        return _read_sheets(text, kind, how)
    how.require_sheet_free()
    return importlib.import_module(f"subgame.formats.{_READERS[kind]}").read(text)


def _recognised(text: str, kind: str | None) -> str:
    """Gambit's headers are believed before the ending; anything else only where there is none."""
    start = text[:100_000].lstrip()
    if gambit := re.match(r"([EN]FG)\s+\d\s+[RD]\b", start, re.IGNORECASE):
        return gambit[1].lower()
    if kind and kind != "xlsx":
        return kind
    if re.match(r"[{\[]\s*[\"}\[]", start):
        return "json"
    if _GAME_LINE.search(re.sub(r"(?m)^[ \t]*(?=players)", "", start)):
        return "game"
    if re.search(r"^[ \t]*\|", start, re.MULTILINE) or re.search(r"^[ :]*-+[ :]*\|", start, re.MULTILINE):
        return "md"
    return "csv" if re.search("[,;\t]", start) else "game"


def _read_sheets(content: str | bytes, kind: str, how: ReadAs) -> Game:
    from subgame.formats.sheets import reader
    from subgame.formats.sheets.sheet import sheets_of

    return reader.read(sheets_of(content, kind, how), how)
