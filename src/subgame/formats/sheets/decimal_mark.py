"""Deciding from all of a table's cells whether a comma separates payoffs, decimals or thousands.

The table is read both ways. A way that fails is ruled out; the three checks look for the doubt that remains.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.layout import Cell
from subgame.formats.sheets.sheet import Numeral
from subgame.formats.sheets.spelling import CURRENCY, MONEY_WITH_UNIT, payoffs_in, unit_size
from subgame.formats.warning import warn

_BARE_COMMA = re.compile(r"[-+−–]?[0-9]+,[0-9]+")
_INNER_COMMA = re.compile(r"[0-9],[0-9]")


class _Attempt(NamedTuple):
    payoffs: dict[str, list[str]]
    error: GameError | None


def read_cells(cells: Mapping[str, Cell], count: int, how: ReadAs) -> dict[str, list[str]]:
    """The `count` formulas in each distinct text, given with the first cell that holds it."""
    _check_currency(cells)
    if how.decimal:
        chosen = _attempt(cells, count, how.decimal, how)
    else:
        point, comma = (_attempt(cells, count, mark, how) for mark in ("point", "comma"))
        chosen = _choose(cells, count, point, comma)
    if chosen.error:
        raise chosen.error
    return chosen.payoffs


def _attempt(cells: Mapping[str, Cell], count: int, mark: str, how: ReadAs) -> _Attempt:
    payoffs: dict[str, list[str]] = {}
    for text, cell in cells.items():
        if len(payoffs) % 10_000 == 9_999:
            report_progress("reading the cells", len(payoffs) / len(cells))
        try:
            payoffs[text] = payoffs_in(text, count, mark, how.dates)
        except GameError as error:
            error.place = cell.place
            return _Attempt(payoffs, error)
    return _Attempt(payoffs, None)


def _choose(cells: Mapping[str, Cell], count: int, point: _Attempt, comma: _Attempt) -> _Attempt:
    if point.error and comma.error:
        return comma if len(comma.payoffs) > len(point.payoffs) else point
    if comma.error:
        _check_point(list(cells.values()), count)
        return point
    if point.error:
        _check_comma(list(cells.values()), count)
        return comma
    if differing := [cell for text, cell in cells.items() if point.payoffs[text] != comma.payoffs[text]]:
        cell = next((cell for cell in differing if _INNER_COMMA.search(cell.text)), differing[0])
        _check_both(cell, point.payoffs[cell.text], comma.payoffs[cell.text])
    return point


def _check_point(cells: list[Cell], count: int) -> None:
    """A table with nothing but cells like 3,4 holds pairs, or decimals whose flag was forgotten."""
    if count != 2 or not all(_BARE_COMMA.fullmatch(cell.text) for cell in cells):
        return
    cell = cells[0]
    if cell.sheet.delimiter == ";":
        raise GameError(
            f"'{cell.text[:40]}' may be a pair or a decimal",
            f"Give {option('decimal', 'point')} for pairs; for decimals, give {option('zero-sum')} or "
            f"{option('symmetric')}.",
            cell.place,
        )
    if cell.sheet.delimiter in (",", "\t"):
        warn(
            f"{cell.place}: '{cell.text[:40]}' was read as a pair, which {option('decimal', 'point')} "
            "confirms; "
            f"for decimals, give {option('decimal', 'comma')} with {option('zero-sum')} or "
            f"{option('symmetric')}"
        )


def _check_comma(cells: list[Cell], count: int) -> None:
    """'3, 4,5' may be a slip, and a table of nothing but 3,4 may hold pairs, whatever the flags say."""
    with_comma = [cell for cell in cells if _INNER_COMMA.search(cell.text)]
    if not with_comma or with_comma[0].sheet.delimiter == ";":
        return
    if count == 1:
        doubtful = all(_BARE_COMMA.fullmatch(cell.text) for cell in cells)
    else:
        doubtful = not any(";" in c.text or len(_INNER_COMMA.findall(c.text)) == count for c in with_comma)
    if doubtful:
        raise GameError(
            f"in '{with_comma[0].text[:40]}', a comma may mark decimals or separate payoffs",
            f"Give {option('decimal', 'comma')} for decimals; otherwise write the cell like 3; 4.",
            with_comma[0].place,
        )


def _check_both(cell: Cell, by_point: list[str], by_comma: list[str]) -> None:
    """1,000 and 1.234 read both ways. The point wins only where the cell or the file speaks for it."""
    pair_by_comma = len(by_point) > 1 and ";" not in cell.text
    grouped = _INNER_COMMA.search(cell.text)
    ways = (
        f"{', '.join(by_point)[:40]} ({option('decimal', 'point')}) or {', '.join(by_comma)[:40]} "
        f"({option('decimal', 'comma')})"
    )
    if not pair_by_comma and (grouped or cell.sheet.delimiter == ";"):
        raise GameError(f"'{cell.text[:40]}' may be {ways}", "Give one of these flags.", cell.place)
    if grouped or (not pair_by_comma and (cell.sheet.delimiter == "\t" or ";" in cell.text)):
        warn(f"{cell.place}: '{cell.text[:40]}' may be {ways}, and was read as the first")


def _check_currency(cells: Mapping[str, Cell]) -> None:
    first: dict[str, Cell] = {}
    for text, cell in cells.items():
        for sign in () if isinstance(text, Numeral) else CURRENCY.findall(text):
            first.setdefault(sign, cell)
    if len(first) > 1:
        raise GameError(f"the payoffs mix {' and '.join(first)}", "Use one unit.", [*first.values()][1].place)
    units: set[str] = set()
    for text, cell in cells.items() if first else ():
        for unit in sorted(set(MONEY_WITH_UNIT.findall(text)) - units):
            units.add(unit)
            warn(f"{cell.place}: beside a currency sign, the unit {unit} was read as {unit_size(unit):,}")
