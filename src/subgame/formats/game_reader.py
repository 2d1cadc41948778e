"""Reads the .game format, which docs/game-format.md describes."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located, near_miss
from subgame.base.expressions import NAME
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.formats.aligned import with_bars
from subgame.formats.game_grids import Grid, named_players, read_grid, starts_table
from subgame.formats.game_header import ASSUMPTION, KEYS, Header, read_header
from subgame.formats.game_kinds import kind_of, module_of
from subgame.formats.game_lines import (
    Line,
    cleaned,
    key_and_value,
    numbered_lines,
    outline,
    payoff_texts,
    split,
)
from subgame.formats.game_moves import TreeReader
from subgame.formats.game_parts import check_expanded_size
from subgame.formats.game_slips import misplaced_line
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table

_BAYESIAN = re.compile(r"types\b|(?:type|actions?|payoffs?)\s[^:]+:\s*\S", re.IGNORECASE)
_DECLARES = re.compile(
    rf"\s*+(?:(?:format|title|description|players)\s*:\s*\S|let\s|{ASSUMPTION})", re.IGNORECASE
)


def read(text: str, how: ReadAs = PLAIN) -> Game:
    text = with_bars(text)
    if "|" not in text and (table := _typed_table(text, how)):
        return table
    how.require_sheet_free("zero_sum", "symmetric")
    if not (re.search(r"(?m)^ *\t", text) and re.search(r"(?m)^\t* ", text)):
        try:
            return _read(outline(text), how)
        except GameError as error:
            raise misplaced_line(text) or error from None
    # Tabs and spaces are mixed, and editors differ over how wide a tab is.
    games, errors = {}, []
    for tab in (4, 8, 2):
        try:
            lines = outline(text, tab)
            if (nesting := _nesting(lines)) not in games:
                games[nesting] = _read(lines, how)
        except GameError as error:
            errors.append(error)
    if len(games) > 1:
        raise GameError("the meaning depends on how wide a tab is", "Indent with only spaces, or only tabs.")
    if not games:
        raise max(errors, key=lambda error: error.line or 0)
    return games.popitem()[1]


def _nesting(lines: list[Line]) -> tuple[tuple[int, int], ...]:
    found = list(lines)
    for line in found:
        found += line.children
    return tuple((line.number, len(line.children)) for line in found)


def _read(lines: list[Line], how: ReadAs) -> Game:
    header = read_header(lines)
    kind = kind_of(header)
    if kind or not (header.body and starts_table(header.body[0])):
        how.require_sheet_free()
    game: Game = module_of(kind).read(header) if kind else _finite(header, how)
    return replace(game, pool=game.pool.assuming(header.assumptions)) if header.assumptions else game


def _finite(header: Header, how: ReadAs) -> FiniteGame:
    if not header.body and not header.upfront:
        raise GameError("there is no game here", "Write a table of | rows |, or a move like 'Ann:'.", line=1)
    first = header.body[0] if header.body else Line(1, "")
    if _BAYESIAN.match(first.text) and first.text[:-1] not in header.players:
        from subgame.formats.game_bayesian import read_bayesian

        return read_bayesian(header)
    for line in header.body:
        _refuse_misspelt_key(line)
    if starts_table(first):
        return _table(header, how)
    if header.body and not first.children and not first.text.endswith(":"):
        raise GameError(
            f"'{first.text[:40]}' starts neither a table nor a move",
            "Put | between a table's cells, end a mover's name with a colon, and write 'title: ...'.",
            line=first.number,
        )
    if not header.players:
        raise GameError("the players are not named", "Add: players: Ann, Bob", line=first.number)
    if header.parts:
        check_expanded_size(header)
    return TreeReader(header).read()


def _refuse_misspelt_key(line: Line) -> None:
    key, value = key_and_value(line) or ("", "")
    if value and (hint := near_miss(key, KEYS)):
        raise GameError(f"there is no setting '{key[:40]}'", hint, line=line.number)
    if re.match(rf"{NAME}\s*=", line.text):
        raise GameError("a parameter is defined with 'let'", f"Write: let {line.text[:40]}", line=line.number)


def _table(header: Header, how: ReadAs) -> Table:
    if header.upfront or header.parts:
        line = header.upfront or next(iter(header.parts.values()))
        raise GameError("this belongs in a tree", "Put the table under a line 'A x B:'.", line=line.number)
    players = header.players or named_players(header.body)
    grid, pool = read_grid(header.body, players), PoolBuilder(header.parameters)
    if how.one_number:
        cells = _from_one_number(players, grid, pool, how)
        return assemble_table(players, grid.actions, cells, pool, header.title, header.description)
    cells = np.empty((len(players), *map(len, grid.actions)), dtype=np.int32)
    by_profile = np.moveaxis(cells, 0, -1)
    for profile, cell in grid.cells.items():
        pool.place = f"line {cell.number}"
        with located(line=cell.number):
            if len(payoffs := payoff_texts(cell.text)) != len(players):
                flags = f" For one number a cell, give {option('zero-sum')} or {option('symmetric')}."
                lone = len(players) == 2 and all("," not in other.text for other in grid.cells.values())
                raise GameError(
                    f"the cell '{cell.text[:40]}' has {counted(len(payoffs), 'payoff')}",
                    f"Give one each to {', '.join(players)}, with commas between.{flags * lone}",
                )
            by_profile[profile] = pool.add_all(payoffs)
        report_progress(f"reading line {cell.number:,}")
    return assemble_table(players, grid.actions, cells, pool, header.title, header.description)


def _from_one_number(players: list[str], grid: Grid, pool: PoolBuilder, how: ReadAs) -> Ints:
    from subgame.formats.sheets.layout import Cell, Layout
    from subgame.formats.sheets.reader import payoff_indexes
    from subgame.formats.sheets.sheet import Sheet

    sheet = Sheet(delimiter="|")
    for cell in grid.cells.values():
        if len(split(cell.text, "[,;]")) > 1:
            flag = option("zero-sum" if how.zero_sum else "symmetric")
            raise GameError(f"{flag} needs one number a cell", "Leave it out.", line=cell.number)
    cells = [Cell(cell.text, sheet, cell.number, at[-1] + 1) for at, cell in sorted(grid.cells.items())]
    return payoff_indexes(Layout(players, grid.actions, [cells]), pool, replace(how, decimal="point"))


def _typed_table(text: str, how: ReadAs) -> Table | None:
    """Declarations, and a table with no bars that only the reader of pasted text can make out."""
    declared, rest = [], []
    for number, line in numbered_lines(text):
        if _DECLARES.match(line := cleaned(line)):
            declared.append(Line(number, line.strip()))
            line = ""
        elif ":" in line or "：" in line:
            return None
        rest.append(line)
    from subgame.formats.sheets import reader, spaced
    from subgame.formats.sheets.notes import Notes

    if (sheet := spaced.read("\n".join(rest).expandtabs())) is None:
        return None
    header = read_header(declared)
    words = {"title": header.title, "description": header.description}
    notes = Notes([], {key: text for key, text in words.items() if text}, PoolBuilder(header.parameters))
    table = reader.read([sheet], how, notes)
    table = replace(table, pool=table.pool.assuming(header.assumptions))
    if header.players and table.players != tuple(header.players):
        if table.players != ("Row", "Column") or len(header.players) != 2:
            raise GameError(f"the table is for {', '.join(table.players)}", "Make 'players:' agree with it.")
        return replace(table, players=tuple(header.players))
    return table
