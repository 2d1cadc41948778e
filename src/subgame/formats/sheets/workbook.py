"""Excel workbooks, read and written with openpyxl."""

from __future__ import annotations

import datetime
import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterable
from fractions import Fraction
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.limits import MAX_UNPACKED_BYTES
from subgame.formats.sheets.sheet import Numeral, Sheet, check_extent, column_name, tidy
from subgame.formats.warning import warn

_ROWS, _COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767  # Excel's own limits


def read(data: bytes) -> list[Sheet]:
    """The visible sheets."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like
            return _read(data)
    except (GameError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file
        detail = str(error)[:80].strip() or type(error).__name__
        raise GameError(
            f"this is not an .xlsx workbook, or it is damaged ({detail})",
            "Save it again as .xlsx or CSV.",
        ) from error


def _read(data: bytes) -> list[Sheet]:
    def opened(*, values: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)

    parts = _unpacked(data)

    def holds(pattern: bytes) -> bool:
        return any(re.search(pattern, part) for part in parts)

    formulas = opened(values=False) if holds(rb"<(\w+:)?f[ >]") else None
    # A program that cannot calculate stores 0 for every formula, and asks to have the workbook recalculated.
    stale = formulas is not None and holds(rb"""fullCalcOnLoad=["'](1|true)""")
    if stale and holds(rb"(</(\w+:)?f>|<(\w+:)?f [^<>]{0,200}/>)\s*<(\w+:)?v>(?!0?<)"):
        warn("this workbook asks to be recalculated, so its formulas' stored values, read here, may be wrong")
        stale = False
    sheets, seen = [], 0
    for source in opened(values=True).worksheets:
        if source.sheet_state != "visible":
            continue
        sheets.append(Sheet(name=source.title))
        typed = _rows(formulas[source.title]) if formulas else repeat(())
        for number, (row, as_typed) in enumerate(zip(_rows(source), typed, strict=False), 1):
            check_extent(number, seen := seen + len(row) + 1)
            if row:
                report_progress(f"reading row {number:,} of the sheet '{source.title}'")
                sheets[-1].add(number, list(map(_text, row, as_typed or repeat(None), repeat(stale))))
    return sheets


def _rows(worksheet: Any) -> Iterable[Any]:
    worksheet.reset_dimensions()  # the size that a file declares is often wrong, and may be vast
    return worksheet.iter_rows()


def _unpacked(data: bytes) -> list[bytes]:
    """The parts, within the limits. zipfile never unpacks more than an entry declares."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if not part.filename.startswith("xl/media/")]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise GameError(
                f"this workbook unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, the limit",
                "Save the table alone, as CSV.",
            )
        contents = [archive.read(part) for part in parts]
    for content in contents:
        # openpyxl builds a whole row before anything can count its cells.
        rows = content.split(b"row>")[:-1] if b"sheetData" in content else ()
        if any(row.count(b"<c") + row.count(b":c") > 2 * _COLUMNS for row in rows):
            raise GameError(f"a row has over {_COLUMNS:,} cells, the limit", "Save the table as CSV.")
    return contents


def _text(cell: Any, as_typed: Any, stale: bool) -> str:
    value = cell.value
    if as_typed is not None and as_typed.data_type == "f":
        formula = str(getattr(as_typed.value, "text", as_typed.value))
        if re.fullmatch(r"=[-+]?[0-9.]+(/[0-9.]+)?", formula):
            return Numeral(formula[1:])  # =1/3 is a third exactly
        if value is None or stale:
            return formula
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return Numeral(_number(value))
    if isinstance(value, datetime.date):
        # 1/32 cannot be a day and a month, so a spreadsheet makes it January 1932 and shows no day.
        return f"{value:%Y-%m-%d}" if "d" in cell.number_format.lower() else f"{value:%Y-%m}-00"
    return tidy(str(value)).strip()


def _number(value: float) -> str:
    """A spreadsheet keeps 15 digits. One that fills them and equals a simple fraction is that fraction."""
    if isinstance(value, int) or not math.isfinite(value):
        return str(value)
    digits = f"{value:.15g}"
    if digits != f"{value:.13g}" and abs(value) < 10**4:
        simple = Fraction(value).limit_denominator(1000)
        if f"{float(simple):.15g}" == digits:
            return str(simple)
    return digits


def workbook_bytes(notes: list[str], rows: list[list[str]], label_columns: int) -> bytes:
    """Every cell is typed as text, so that nothing is run as a formula or retyped into a date."""
    rows = [*([note] for note in notes), *[[]] * bool(notes), *rows]
    longest = max(len(text) for row in rows for text in row)
    if len(rows) > _ROWS or len(rows[-1]) > _COLUMNS or longest > _CELL_LENGTH:
        raise GameError("this table is larger than a worksheet can be", "Save it as .csv or .nfg.")
    book, top = openpyxl.Workbook(), len(notes) + bool(notes)
    sheet, bold, centred = book.active, Font(bold=True), Alignment(horizontal="center")
    sheet.title = "Game"
    for i, row in enumerate(rows):
        report_progress("writing the workbook", i / len(rows))
        for j, text in enumerate(row):
            cell = sheet.cell(i + 1, j + 1, text)
            cell.data_type, cell.number_format = "s", "@"
            if i == top or (i > top and j < label_columns):
                cell.font = bold
            if i >= top and j >= label_columns:
                cell.alignment = centred
    for j, column in enumerate(zip(*rows[top:], strict=True)):
        sheet.column_dimensions[column_name(j)].width = min(50, max(map(len, column)) + 3)
    book.save(content := io.BytesIO())
    return content.getvalue()
