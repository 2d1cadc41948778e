"""Columns that the user names, and the exports of z-Tree and oTree, brought under the known headings."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from subgame.base.errors import GameError, did_you_mean
from subgame.base.labels import find_label
from subgame.base.voice import option
from subgame.formats.choices.headings import column_for
from subgame.formats.choices.naming import position
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn
from subgame.games.finite import FiniteGame

_TOP_ROWS = 20
_SEAT = "id_in_group"
_BUILT_IN = (_SEAT, "role", "payoff", "Period", "Subject", "Group", "Profit", "TotalProfit", "Participate")


class Named(NamedTuple):
    """What the user has said about the data."""

    choice_column: str | None = None
    role_column: str | None = None
    treatment: str | None = None


class _Turn(NamedTuple):
    """One subject in one round. `columns` gives the position in `row` of each of the experiment's fields."""

    treatment: str
    row: Row
    columns: dict[str, int]

    def at(self, name: str) -> str:
        return self.row.at(self.columns.get(name, -1))


def with_known_headings(sheet: Sheet, game: FiniteGame, named: Named) -> Sheet:
    if turns := list(_z_tree(sheet)) or list(_o_tree(sheet)):
        return _choices(sheet, turns, game, named)
    if named.treatment is not None:
        raise GameError(f"{option('treatment')} is for exports of z-Tree and oTree", "Leave it out.")
    for name, word in (named.choice_column, "action"), (named.role_column, "role"):
        sheet = sheet if name is None else _renamed(sheet, name, word)
    return sheet


def _renamed(sheet: Sheet, name: str, word: str) -> Sheet:
    """The column `name` is headed `word`, which no other column then is."""
    top = sheet.rows[:_TOP_ROWS]
    for row in top:
        if (column := position(name, row.cells)) is not None:
            cells = [f"other {cell}" if cell.casefold() == word else cell for cell in row.cells]
            cells[column] = word
            rows = [Row(other.number, cells) if other.cells == row.cells else other for other in sheet.rows]
            return replace(sheet, rows=rows)
    headings = max((row.cells for row in top), key=len)
    raise GameError(f"no column is headed '{name[:40]}'", did_you_mean(name, headings, "headings"))


def _z_tree(sheet: Sheet) -> Iterator[_Turn]:
    """A line starts with its session, treatment and table. Each table is headed anew in each period."""
    columns: dict[str, int] = {}
    for row in sheet.rows:
        if row.at(2) == "subjects" and row.at(3) == "Period":
            columns = {name: k for k, name in enumerate(row.cells) if k > 2}
        elif row.at(2) == "subjects" and columns:
            yield _Turn(row.at(1), row, columns)


def _o_tree(sheet: Sheet) -> Iterator[_Turn]:
    """One app's export has headings like player.role, and the wide one like app.round.player.role."""
    heading = next((row for row in sheet.rows[:_TOP_ROWS] if f"player.{_SEAT}" in " ".join(row.cells)), None)
    rounds: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for k, title in enumerate(heading.cells if heading else ()):
        if found := re.fullmatch(r"(\w+\.[0-9]+\.|)((?:player|group|subsession)\.\w+)", title):
            rounds[found[1]][found[2].removeprefix("player.")] = k
    for row in sheet.rows if heading else ():
        if heading and row.number > heading.number and row.cells != heading.cells:
            for prefix, columns in rounds.items():
                given = (
                    row.at(columns.get(f"{table}treatment", -1)) for table in ("", "group.", "subsession.")
                )
                if row.at(columns.get(_SEAT, -1))[:1].isdigit():
                    yield _Turn("/".join(filter(None, [prefix.partition(".")[0], *given])), row, columns)


def _choices(sheet: Sheet, turns: list[_Turn], game: FiniteGame, named: Named) -> Sheet:
    """Only roles and choices, since an experimenter's Share or Number is no count."""
    if named.treatment is not None:
        treatments = list(dict.fromkeys(turn.treatment for turn in turns if turn.treatment))
        wanted = treatments[find_label(named.treatment, treatments, "treatment", "this export")]
        turns = [turn for turn in turns if turn.treatment == wanted]
    choice = _choice_field(_fields(turns), named.choice_column)
    turns = [turn for turn in turns if choice in turn.columns]
    if len(treatments := list(dict.fromkeys(turn.treatment for turn in turns if turn.at(choice)))) > 1:
        raise GameError(
            f"{choice} was recorded in the treatments {', '.join(treatments)[:100]}, whose games may differ",
            f"Choose one with {option('treatment')}.",
        )
    roles = _roles(turns, game, named.role_column)
    rows = [
        Row(turn.row.number, [role, turn.at(choice) or "NA"]) for turn, role in zip(turns, roles, strict=True)
    ]
    return replace(sheet, rows=[Row(0, ["role", "action"]), *rows])


def _fields(turns: list[_Turn]) -> list[str]:
    headings = {id(turn.columns): turn.columns for turn in turns}
    return list(dict.fromkeys(name for columns in headings.values() for name in columns))


def _field(name: str, fields: list[str]) -> str:
    return fields[find_label(name.rpartition("player.")[2], fields, "column", "this export")]


def _choice_field(fields: list[str], name: str | None) -> str:
    if name is not None:
        return _field(name, fields)
    own = [field for field in fields if field not in _BUILT_IN and "." not in field]
    if len(likely := column_for("action", own)) != 1:
        raise GameError(
            "it is unclear which column holds the choices",
            f"Name it with {option('choice-column')}. {did_you_mean('', own, 'columns')}",
        )
    return likely[0]


def _roles(turns: list[_Turn], game: FiniteGame, name: str | None) -> list[str]:
    """From the named column, one called role, or the seats in a group; blank where nothing tells."""
    fields, players = _fields(turns), game.players
    used = [field for field in fields if field.casefold() == "role" and any(turn.at(field) for turn in turns)]
    field = _field(name, fields) if name is not None else next(iter(used), _SEAT)
    roles = [re.sub(r"^([0-9]+)\.0$", r"\1", turn.at(field)) for turn in turns]  # as a data frame saves 1
    numbered = {str(k): player for k, player in enumerate(players, 1)}
    unknown = [role for role in dict.fromkeys(roles) if role and position(role, players) is None]
    if not unknown:
        return roles
    if set(roles) <= {"", *numbered}:
        warn(f"{field} 1 to {len(players)} was read as {', '.join(players)[:200]}")
        return [numbered.get(role, "") for role in roles]
    if field == _SEAT and name is None:
        warn(f"the groups have more seats than the game has players, so {_SEAT} was not used")
        return [""] * len(roles)
    stray = next((role for role in unknown if role not in numbered), unknown[0])
    raise GameError(
        f"the column {field} holds '{stray[:40]}', which is no player",
        f"Name the players so, or give a {option('role-column')} with their names or their numbers from 1.",
    )
