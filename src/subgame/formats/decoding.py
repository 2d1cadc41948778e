"""Bytes to text, in whatever encoding an editor or a spreadsheet saved them."""

from __future__ import annotations

import re
from typing import Any

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.warning import warn

# No sample of narrow text is judged as prose: by that measure a table of symbols often looks better in a
# wrong encoding. Latin-1 has the five bytes that Windows-1252 lacks.
_NARROW: dict[str, Any] = {"cp_isolation": ["utf_8", "cp1252", "latin_1"], "steps": 1, "chunk_size": 0}
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_16", "utf_32", "utf_16_le", "utf_16_be"], "threshold": 1.0}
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
    text = _as_named(data, encoding) if encoding else _as_detected(data)
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # DOS tools end a file with Ctrl-Z
    if "\x00" in text:
        raise _not_text()
    return text


def _not_text() -> GameError:
    return GameError("this is not a text file", "Save it as plain text, CSV or .xlsx.")


def _as_named(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise GameError(f"there is no encoding '{encoding}'", "Give one like utf-8 or cp1251.") from None
    except ValueError:
        raise GameError(f"this is not valid {encoding}", f"Give another {option('encoding')}.") from None


def _as_detected(data: bytes) -> str:
    from charset_normalizer import from_bytes

    candidates = _WIDE if b"\0" in data.rstrip(b"\0") else _NARROW
    found = from_bytes(data, preemptive_behaviour=False, **candidates).best()
    if found is None or (candidates is _WIDE and not re.search(r"[ -~]{3}", str(found))):
        raise _not_text()
    if not found.encoding.startswith("utf"):
        sample = re.sub(r"[\x00-\x7f]+", " ", str(found)).strip()[:20]
        warn(
            f"this text is not Unicode, and was read as Western European, with '{sample}' in it; "
            f"if that is wrong, give {option('encoding')}"
        )
    return str(found)


def without_fence(text: str) -> str:
    """A block copied from a page with its ``` lines. The other lines keep their numbers."""
    if (opening := re.match(r"(\s*)```[\w ]*(?=[\r\n])", text)) and text.count("```") == 2:
        body, _, after = text[opening.end() :].partition("```")
        if not after.strip():
            return opening[1] + body
    return text
