"""The sheets of a file, by whichever reader suits its format."""

from __future__ import annotations

from pathlib import Path

from subgame.base.errors import GameError, located
from subgame.base.labels import find_label
from subgame.formats.decoding import decode
from subgame.formats.files import read_bytes
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.formats.sheets.sheet import Sheet, tidy
from subgame.formats.warning import warn


def sheets_of(content: str | bytes, kind: str, how: ReadAs = PLAIN) -> list[Sheet]:
    """The sheets in a file with the ending `kind` that hold anything, or the one that `how` chooses."""
    from subgame.formats.sheets import delimited, spaced

    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        from subgame.formats.sheets import workbook

        sheets = workbook.read(content)
    else:
        text = tidy(content if isinstance(content, str) else decode(content, how.encoding))
        if kind in ("md", "tex", "brackets"):
            from subgame.formats.sheets import brackets, latex, markdown

            sheets = {"md": markdown.read, "tex": latex.read, "brackets": brackets.read}[kind](text)
        else:
            sheets = [spaced.read(text) or delimited.read(text, tabs=kind == "tsv")]
    if how.sheet is not None:
        sheets = [_chosen(sheets, str(how.sheet))]
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise GameError("there is no table here", "Give a heading, and a row under it.")
    return filled


def _chosen(sheets: list[Sheet], wanted: str) -> Sheet:
    names, numbers = [sheet.name for sheet in sheets], [str(k + 1) for k in range(len(sheets))]
    if wanted in numbers and wanted not in names:
        return sheets[numbers.index(wanted)]
    return sheets[find_label(wanted, names, "sheet", "this file")]


def read_sheet(path: Path, how: ReadAs = PLAIN) -> Sheet:
    """The one sheet of a CSV, TSV, xlsx or Markdown file."""
    data = read_bytes(path)
    with located(str(path)):
        first, *others = sheets_of(data, path.suffix.lower().lstrip("."), how)
    if others:
        warn(f"{path} has {len(others) + 1} sheets, and only the first, '{first.name}', was read")
    return first
