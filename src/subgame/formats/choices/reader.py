"""A sheet of choices: finding its layout, and reading those with a row for each choice or each play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from subgame.base.errors import GameError, located
from subgame.base.labels import counted
from subgame.base.numbers import ZERO
from subgame.base.voice import option
from subgame.formats.choices.entries import NO_CHOICE, NUMERIC, SUM, Entries, Entry, cell_in, numbers_in
from subgame.formats.choices.grids import grid_entries
from subgame.formats.choices.headings import Columns, columns_of
from subgame.formats.choices.naming import Naming, position
from subgame.formats.choices.tally import Record, needs_total
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn
from subgame.games.table import Table

_TITLE_ROWS = 20
_LAYOUTS = "Head the columns player, action and count; or give each player a column, headed by their name."


def records_of_sheet(naming: Naming, sheet: Sheet, how: ReadAs, total: Fraction | None) -> list[Record]:
    """With `total`, the sheet holds shares of so many choices at each move."""
    entries = _entries(naming, sheet, total)
    cells = [cell for entry in entries.listed for cell in (entry.amount, entry.total) if cell]
    number, records = numbers_in(cells, how), []
    for choice, amount, own_total, times in entries.listed:
        if amount is None:
            records.append(Record(*choice, Fraction(times)))
            continue
        if total is not None and own_total and number[own_total.text] != total:
            raise GameError(
                f"this total differs from {option('observations')}", "Give one of them.", own_total.place
            )
        out_of = number[own_total.text] if own_total else total
        unit = "share" if amount.text.endswith("%") else entries.unit
        if out_of is None and unit in ("share", "percent"):
            raise GameError("these are shares, and the likelihood needs counts", needs_total(), amount.place)
        records.append(Record(*choice, number[amount.text], out_of, amount.place, unit))
    return _marginals(records) if entries.of_outcomes else records


def _entries(naming: Naming, sheet: Sheet, total: Fraction | None) -> Entries:
    rows = [row for row in sheet.rows if not row.cells[0].startswith("# ")]
    for start, row in enumerate(rows[:_TITLE_ROWS], 1):
        if grid := grid_entries(naming, sheet, row, rows[start:]):
            return grid
        if columns := _headless(naming, row):
            if any(len(above.cells) >= len(row.cells) for above in rows[: start - 1]):
                break  # a heading that was not understood, or a mistake in the first rows
            body = rows[start - 1 :]
        else:
            with located(sheet.place(row.number)):
                columns = columns_of(row, naming.game)
            if not columns or (len(row.cells) == 1 and any(len(below.cells) > 1 for below in rows[start:])):
                continue
            body = [below for below in rows[start:] if below.cells != row.cells]  # files joined end to end
        if columns.amount is None and total is not None:
            raise GameError(
                f"{option('observations')} is for shares, and each row here is one choice", "Leave it out."
            )
        _check_unused(sheet, body, columns)
        return Entries(_by_rows(naming, sheet, body, columns), bool(columns.moves), columns.unit)
    raise GameError(
        "no row of headings was recognised", f"{_LAYOUTS} Or name the choices with {option('choice-column')}."
    )


def _headless(naming: Naming, row: Row) -> Columns | None:
    """The columns of a first row that is already data: (player, (information set,)) action, (count)."""
    for roles in ("player action", "player infoset action", "action"):
        names = roles.split()
        if len(row.cells) == len(names) + 1 and NUMERIC.fullmatch(row.cells[-1]):
            names.append("count")
        cells = dict(zip(names, row.cells, strict=False))
        if len(row.cells) != len(names) or ("infoset" in names and isinstance(naming.game, Table)):
            continue
        if "player" in names and position(cells["player"], naming.game.players) is None:
            continue
        try:
            naming.choice(cells.get("player", ""), cells.get("infoset", ""), cells["action"])
        except GameError:
            if not {"player", "count"} <= cells.keys():  # with both, it is data with a mistake in it
                continue
        if "count" in cells or position(cells["action"], naming.game.players) is None:
            return Columns({role: k for k, role in enumerate(names)})
    return None


def _check_unused(sheet: Sheet, rows: Sequence[Row], columns: Columns) -> None:
    """Counts under a heading that is not known must not pass for one choice a row."""
    used = [*columns.named.values(), *columns.moves]
    last = max([*used, *columns.unused])
    if stray := next((row for row in rows if len(row.cells) > last + 1), None):
        raise GameError(
            "this row has more cells than there are headings",
            "Head every column, and put quotes around a number or a name that holds a comma.",
            sheet.place(stray.number),
        )
    if columns.amount is None and len({tuple(map(row.at, used)) for row in rows}) == len(rows):
        for k, heading in columns.unused.items():
            cells = [row.at(k) for row in rows]
            serial = cells in ([str(n + first) for n in range(len(rows))] for first in (0, 1))
            if not serial and all(map(NUMERIC.fullmatch, cells)):
                raise GameError(
                    f"the column '{heading[:40]}' may hold counts",
                    "Head it 'count' if it does; delete it if each row is one choice.",
                )
    if columns.unused:
        each = ", so each row counts once" if columns.amount is None else ""
        warn(f"no use was made of the columns headed {', '.join(columns.unused.values())[:200]}{each}")


def _by_rows(naming: Naming, sheet: Sheet, rows: Sequence[Row], columns: Columns) -> list[Entry]:
    entries: list[Entry] = []
    once: Counter[tuple[int, int]] = Counter()
    amount, total, gaps = columns.amount, columns.named.get("total", -1), []
    for row, player, infoset, action in _choices(rows, columns):
        try:
            choice = naming.choice(player, infoset, action)
        except GameError as error:
            if any(map(SUM.fullmatch, (player, infoset, action, "" if action else row.cells[0]))):
                continue
            if not NO_CHOICE.fullmatch(action):
                error.place = sheet.place(row.number)
                raise
            if isinstance(naming.game, Table) or not columns.moves:  # in a tree, not everyone gets to move
                gaps.append(row.number)
            continue
        if amount is None:
            once[choice] += 1
        else:
            out_of = cell_in(sheet, row, total) if row.at(total) else None
            entries.append(Entry(choice, cell_in(sheet, row, amount), out_of))
    if gaps:
        warn(f"{counted(len(gaps), 'missing choice')} left out, the first in {sheet.place(gaps[0])}")
    return entries + [Entry(choice, times=times) for choice, times in once.items()]


def _choices(rows: Sequence[Row], columns: Columns) -> Iterator[tuple[Row, str, str, str]]:
    """Each action, with its row, player and information set."""
    roles = [columns.named.get(role, -1) for role in ("player", "infoset", "action")]
    above = "", ""
    for row in rows:
        for column, move in columns.moves.items():
            yield row, *move, row.at(column)
        if not columns.moves:
            player, infoset, action = map(row.at, roles)
            if not player and columns.amount is not None:  # a pivot table names each group once
                player, infoset = above[0], infoset or above[1]
            above = player, infoset
            yield row, player, infoset, action


def _marginals(records: list[Record]) -> list[Record]:
    """Shares of outcomes, added up for each action. Counts are added up later in any case."""
    totals = {record.total for record in records}
    if len(totals) != 1 or None in totals or min(record.amount for record in records) < 0:
        return records
    merged: dict[int, Record] = {}
    for record in records:
        old = merged.get(record.slot, record._replace(amount=ZERO))
        merged[record.slot] = old._replace(amount=old.amount + record.amount)
    return list(merged.values())
