"""Totals, minima and remarks beside or under a table, which are not strategies."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.formats.sheets.layout import filled, is_payoff, right_edge
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.sheets.spelling import payoffs_in
from subgame.formats.warning import warn

# The label of a margin, by how much it shows: all; enough if the figures agree; or only a doubt.
_LINE, _FIGURE = (
    "row|col(?:umn)?|grand|zeilen|spalten",
    "(?:min|max|total|sum|average|mean)(?:s|me|imum|ima)?",
)
_SUMMARY = re.compile(rf"(?:(?:{_LINE})\.? ?{_FIGURE}|{_FIGURE} (?:of|in) (?:the )?(?:{_LINE})):?")
TOTAL = re.compile(r"(?:total[es]?|totaal|sum(?:me|ma|a)?|somm[ea]|soma|gesamt|Σ|合计|合計):?", re.I)
_CHANCES = re.compile(r"prob(?:\.|s|abilit\w+)?:?")
_MIXING = re.compile(
    rf"(?:[pq][_0-9*]{{0,3}}|mix|{_CHANCES.pattern})(?: ?\(.{{1,30}}\)| [pq])?", re.IGNORECASE
)
_STATISTIC = re.compile(r"(?:min|max)(?:imum|imin|imax|min|max)?\.?|average|avg|mean|worst(?: case)?")
_REMARKS = re.compile(
    r"(?:not[ea]s?|remar[kq]\w*|comm?ent\w*|kommentar\w*|(?:be|an)merkung\w*|explanation|description):?"
)

_SAMPLE = 200  # rows and columns whose figures are compared

# A cell of a margin, and the cells of its row or column from the nearest to the farthest.
_Entry = tuple[str, list[str]]


def may_head_margin(label: str) -> bool:
    return any(words.fullmatch(label.lower()) for words in (_SUMMARY, TOTAL, _CHANCES, _STATISTIC, _REMARKS))


def without_margins(sheet: Sheet) -> Sheet:
    """Whatever is left out is named in a warning."""
    for _ in range(3):  # a table may have totals and remarks, say
        if (narrower := _without_last_column(sheet)) is None:
            break
        sheet = narrower
    rows: list[Row] = []
    for row in sheet.rows:
        if not _is_bottom_margin(sheet, row, rows):
            rows.append(row)
    return replace(sheet, rows=rows)


def refuse_probabilities(sheet: Sheet) -> None:
    """A row or column headed like p or q whose figures add up to 1 may be a margin, or a strategy."""
    for k, row in enumerate(rows := sheet.rows[:_SAMPLE]):
        for column, label in enumerate(row.cells[:_SAMPLE]):
            if not _MIXING.fullmatch(label):
                continue
            for line in row.cells[column + 1 : _SAMPLE], [other.at(column) for other in rows[k + 1 :]]:
                chances = [x for (x,) in takewhile(lambda x: len(x) == 1, map(_figures, filter(None, line)))]
                if len(chances) < 2 or min(chances) < 0 or not _close(sum(chances), 1):
                    continue
                place = sheet.place(row.number, column)
                if max(chances) < 1:
                    raise GameError(
                        f"'{label}' may be a strategy, but its figures look like probabilities",
                        f'Delete them; or, for a strategy, put double quotes inside the cell: "{label}".',
                        place,
                    )
                if label.islower():  # P is as often Paper
                    warn(f"{place}: '{label}' was read as a strategy; delete it if it holds probabilities")


def _without_last_column(sheet: Sheet) -> Sheet | None:
    if (last := max((len(row.cells) for row in sheet.rows), default=0) - 1) < 3:
        return None
    top, *rest = (row for row in sheet.rows if row.at(last))
    label, place = top.at(last), sheet.place(top.number, last)
    if _holds_remarks(sheet, top, rest):
        warn(f"{place}: the column of remarks that starts with '{label[:40]}' was left out")
    elif not may_head_margin(label) or not _is_margin(
        label, [(row.at(last), filled(row)[-2::-1]) for row in rest if row.at(last) != label], place
    ):
        return None
    narrower = replace(sheet, rows=[])
    for row in sheet.rows:
        narrower.add(row.number, row.cells[:last])
    return narrower


def _holds_remarks(sheet: Sheet, top: Row, rest: list[Row]) -> bool:
    """Words under a heading like Notes, or under none and beside only a few of the rows."""
    if _REMARKS.fullmatch(top.cells[-1].lower()):
        return not any(is_payoff(row.cells[-1]) for row in rest)
    words = (
        not is_payoff(row.cells[-1]) and re.search(r"[^\W\d]{2}|[<←]", row.cells[-1]) for row in [top, *rest]
    )
    beside_payoffs = len(filled(top)) > 2 and is_payoff(filled(top)[-2])
    return beside_payoffs and all(words) and right_edge(sheet.rows) < len(top.cells) - 1


def _is_bottom_margin(sheet: Sheet, row: Row, above: list[Row]) -> bool:
    label = next(filter(None, row.cells))
    if len(above) < 2 or not may_head_margin(label) or not is_payoff(above[-1].cells[-1]):
        return False
    start = row.cells.index(label)
    entries = [
        (row.at(column), [other.at(column) for other in above[:-_SAMPLE:-1]])
        for column in range(start + 1, min(len(row.cells), start + _SAMPLE))
    ]
    return _is_margin(label, entries, sheet.place(row.number, start))


def _is_margin(label: str, entries: list[_Entry], place: str) -> bool:
    word, entries = label.lower(), entries[:_SAMPLE]
    if not entries:
        return False
    if _STATISTIC.fullmatch(word) and any(_agrees(entries, rule) for rule in (min, max, fmean)):
        raise GameError(
            f"'{label}' may be a strategy, but its figures only sum up the others",
            f'Delete it; or, if it is a strategy, put double quotes inside the cell: "{label}".',
            place,
        )
    found = bool(
        _SUMMARY.fullmatch(word)
        or (TOTAL.fullmatch(word) and _agrees(entries, math.fsum))
        or (_CHANCES.fullmatch(word) and _close(sum(sum(_figures(text)) for text, _ in entries), 1))
    )
    if found:
        warn(f"{place}: '{label}' was left out, as it sums up the table and is no strategy")
    return found


def _agrees(entries: list[_Entry], rule: Callable[[list[float]], float]) -> bool:
    """Whether the rule gives every cell of a margin from two or more others, of which one may be a label."""

    def gives(own: list[float], others: list[list[float]]) -> bool:
        return len(others) > 1 and all(_close(rule([x[k] for x in others]), own[k]) for k in range(len(own)))

    def holds(own: list[float], line: list[str]) -> bool:
        others = list(takewhile(lambda x: len(x) == len(own), map(_figures, line[:_SAMPLE])))
        return bool(own) and (gives(own, others) or gives(own, others[:-1]))

    return all(holds(_figures(text), line) for text, line in entries)


def _close(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=0.01, abs_tol=1e-9)  # a spreadsheet rounds what it shows


def _figures(text: str) -> list[float]:
    """A cell's one or two numbers, roughly; none if it holds anything else."""
    for count, mark in ((1, "point"), (1, "comma"), (2, "point"), (2, "comma")) if is_payoff(text) else ():
        with suppress(GameError):
            numbers = [as_number(piece) for piece in payoffs_in(text, count, mark)]
            return [float(number) for number in numbers if abs(number) < 1e100]
    return []
