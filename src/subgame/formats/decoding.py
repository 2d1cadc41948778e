"""Bytes to text, in whatever encoding an editor or a spreadsheet saved them."""

from __future__ import annotations

import codecs
import re

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.warning import warn

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"PK\x03\x04": "a zip archive",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF document",
    b"{\\rtf": "rich text",
}


def decode(data: bytes, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or UTF-32, or else Windows-1252."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise GameError(f"this file is {kind}", "Save it as plain text, CSV or .xlsx.")
    known = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), _wide_encoding(data))
    try:
        text = data.decode(known or "utf-8")
    except LookupError:
        raise GameError(f"there is no encoding '{known}'", "Give one like utf-8 or cp1251.") from None
    except ValueError:
        if known:
            raise GameError(
                f"this is not valid {known}", f"Save it as UTF-8, or give {option('encoding')}."
            ) from None
        text = _western(data)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # DOS tools end a file with Ctrl-Z
    if "\x00" in text:
        raise GameError("this is not a text file", "Save it as plain text, CSV or .xlsx.")
    return text


def without_fence(text: str) -> str:
    """A block copied from a page with its ``` lines. The other lines keep their numbers."""
    if (opening := re.match(r"(\s*)```[\w ]*(?=[\r\n])", text)) and text.count("```") == 2:
        body, _, after = text[opening.end() :].partition("```")
        if not after.strip():
            return opening[1] + body
    return text


def _wide_encoding(data: bytes) -> str | None:
    """UTF-16 without a mark shows in the zeros between ASCII characters."""
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 4 <= len(data[:400]) or len(data) % 2:
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _western(data: bytes) -> str:
    text = data.decode("cp1252", errors="replace")
    if odd := re.search(r"[^\x00-\x7f]{3,20}|\ufffd", text):
        warn(
            f"this file is not UTF-8, and as Windows-1252 it holds '{odd[0]}'; "
            f"if that is wrong, give {option('encoding')}"
        )
    return text
