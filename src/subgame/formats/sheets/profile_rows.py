"""Tables with a row for each profile, which serve any number of players."""

from __future__ import annotations

import itertools
import re
from collections import Counter

from subgame.base.errors import GameError, near_miss
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.blocks import corner_names
from subgame.formats.sheets.layout import (
    Cell,
    Layout,
    cell_at,
    cell_label,
    filled,
    is_number,
    is_payoff,
    is_sure_tuple,
    is_tuple,
    right_edge,
)
from subgame.formats.sheets.margins import TOTAL, may_head_margin
from subgame.formats.sheets.notes import row_text
from subgame.formats.sheets.profile_columns import PAYOFF_WORD, Columns
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn
from subgame.games.table_builders import check_shape


def by_profile(sheet: Sheet, how: ReadAs) -> tuple[Layout, list[str]] | None:
    """The layout and the lines above it, or None if the sheet is not of this kind."""
    right = right_edge(sheet.rows)
    full = [k for k, row in enumerate(sheet.rows) if len(row.cells) > right and len(filled(row)) > 1]
    heading, body = sheet.rows[full[0]], sheet.rows[full[0] + 1 : full[-1] + 1]
    columns = [k for k in range(len(heading.cells)) if heading.at(k) or any(row.at(k) for row in body)]
    numbering = [row.at(columns[0]) for row in body]
    if not heading.at(columns[0]) and len(body) > 1 and all(map(str.isdigit, numbering)):
        columns = columns[1:]  # perhaps a data frame's index
        named = how.payoff_columns or Columns(sheet, heading, body, columns).clearly_lists_profiles()
        if not named and any(is_payoff(row.at(columns[0])) for row in body):
            return None
    body, totals = _without_totals(sheet, body, columns)
    table = Columns(sheet, heading, body, columns)
    if not how.payoff_columns and not (
        body and len(columns) > 1 and (_lists_profiles(table) or table.clearly_lists_profiles())
    ):
        return None
    for warning in totals:
        warn(warning)
    if long := next((row for row in body if len(row.cells) > columns[-1] + 1), None):
        raise GameError(
            "this row has more cells than the heading",
            "In CSV, put quotes round a cell that holds a comma.",
            sheet.place(long.number),
        )
    choosing, paying = table.roles(how)
    if is_payoff(heading.at(paying[0])) and any(
        row.at(choosing[0]) == heading.at(choosing[0]) for row in body
    ):
        raise GameError(
            "this table has a row for each profile, but no heading",
            "Add one that names the players and their payoffs: Ann, Bob, u1, u2.",
            sheet.place(heading.number),
        )
    for row in sheet.rows[full[-1] + 1 :]:
        if len(filled(row)) > 1 and row.at(choosing[0]) in {other.at(choosing[0]) for other in body}:
            body.append(row)
        else:
            warn(f"{sheet.place(row.number)}: the text under the table was ignored: '{filled(row)[0][:40]}'")
            break
    strategies, rows = _profiles(sheet, heading, body, choosing)
    layers: list[list[Cell]] = [[cell_at(sheet, row, column) for row in rows] for column in paying]
    players = [cell_label(heading.at(column)) for column in choosing]
    return Layout(players, strategies, layers), [row_text(row) for row in sheet.rows[: full[0]]]


def _without_totals(sheet: Sheet, body: list[Row], columns: list[int]) -> tuple[list[Row], list[str]]:
    """The rows of profiles, and a warning for each last row that has a label like Total in their place."""
    warnings: list[str] = []
    while len(body) > 4 and len(warnings) < 5:
        cells = [body[-1].at(column) for column in columns]
        words = [
            (column, text)
            for column, text in zip(columns, cells, strict=True)
            if text and not is_payoff(text)
        ]
        if not words or not may_head_margin(label := words[0][1]):
            break
        if any(row.at(words[0][0]) == label for row in body[:-1]) or (
            all(cells) and not TOTAL.fullmatch(label)
        ):
            break
        place = sheet.place(body[-1].number, words[0][0])
        warnings.append(f"{place}: '{label}' was left out, as it sums up the table and is no strategy")
        body = body[:-1]
    return body, warnings


def _lists_profiles(table: Columns) -> bool:
    heading, body, columns = table.heading, table.body, table.columns
    names = [heading.at(column) for column in columns]
    if table.as_written:
        return True
    if not all(names) or any(is_tuple(name) for name in names[1:] if not PAYOFF_WORD.search(name)):
        return False
    if any(row.cells[columns[1] :] == heading.cells[columns[1] :] for row in body):
        return False  # the heading of a second matrix
    if re.search(r"(?i)\bpay-?offs?(?![a-z])", names[-1]) and "\\" not in names[0]:
        return True
    if corner_names(names[0]) or all(map(is_number, names[1:])):
        return False
    first, second = ([row.at(column) for row in body if len(filled(row)) > 1] for column in columns[:2])
    if any(is_sure_tuple(text) for text in second):
        return False
    repeats = len(set(first)) < len(first) and len(set(second)) < len(second) and not is_payoff(names[0])
    return repeats or (not any(re.search(r"[0-9,;]|^[-+]?\w$", text) for text in second) and len(columns) > 2)


def _profiles(
    sheet: Sheet, heading: Row, body: list[Row], choosing: list[int]
) -> tuple[list[list[str]], list[Row]]:
    """Each player's strategies, and the rows in the order of the profiles."""
    rows: dict[tuple[str, ...], Row] = {}
    profile = ("",) * len(choosing)
    for row in body:
        # An empty or merged cell repeats the one above it.
        profile = tuple(row.at(column) or above for column, above in zip(choosing, profile, strict=True))
        if not all(profile):
            raise GameError("a strategy is missing", "Name one for each player.", sheet.place(row.number))
        if rows.setdefault(profile, row) is not row:
            raise GameError(
                f"{', '.join(profile)[:80]} is also in {sheet.place(rows[profile].number)}",
                "Give each combination of strategies one row.",
                sheet.place(row.number),
            )
    strategies = [list(dict.fromkeys(own)) for own in zip(*rows, strict=True)]
    check_shape([len(own) for own in strategies])
    for profile in itertools.product(*strategies):
        if profile not in rows:
            _refuse_stray_label(sheet, body, choosing)
            raise GameError(
                f"this table has a row for each profile, but none for {', '.join(profile)[:80]}",
                "Add it, or correct a misspelt strategy.",
                sheet.place(heading.number),
            )
    ordered = [rows[profile] for profile in itertools.product(*strategies)]
    return [list(map(cell_label, own)) for own in strategies], ordered


def _refuse_stray_label(sheet: Sheet, body: list[Row], choosing: list[int]) -> None:
    """Where profiles are missing, a label that only one row has is the likely slip."""
    for column in choosing:
        counts = Counter(row.at(column) for row in body)
        for row in body:
            if (text := row.at(column)) and counts[text] == 1 and "" not in counts:
                hint = near_miss(text, [other for other in counts if other != text])
                if hint or sorted(counts.values())[1:2] > [1]:
                    remedy = hint or "Add its other rows, or delete this one."
                    raise GameError(
                        f"'{text[:40]}' is in this row only", remedy, sheet.place(row.number, column)
                    )
                break
