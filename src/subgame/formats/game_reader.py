"""Reads the .game format, which docs/game-format.md describes."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located, near_miss
from subgame.base.expressions import NAME
from subgame.base.labels import counted
from subgame.formats.aligned import with_bars
from subgame.formats.game_grids import named_players, read_grid, starts_table
from subgame.formats.game_header import KEYS, Header, read_header
from subgame.formats.game_kinds import kind_of, module_of
from subgame.formats.game_lines import Line, key_and_value, outline, payoff_texts
from subgame.formats.game_moves import TreeReader
from subgame.formats.game_parts import check_expanded_size
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table

_BAYESIAN = re.compile(r"types\b|(?:type|actions?|payoffs?)\s[^:]+:\s*\S", re.IGNORECASE)


def read(text: str) -> Game:
    text = with_bars(text)
    if not (re.search(r"(?m)^ *\t", text) and re.search(r"(?m)^\t* ", text)):
        return _read(outline(text))
    # Tabs and spaces are mixed, and editors differ over how wide a tab is.
    games, errors = {}, []
    for tab in (4, 8, 2):
        try:
            lines = outline(text, tab)
            if (nesting := _nesting(lines)) not in games:
                games[nesting] = _read(lines)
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


def _read(lines: list[Line]) -> Game:
    header = read_header(lines)
    kind = kind_of(header)
    game: Game = module_of(kind).read(header) if kind else _finite(header)
    return replace(game, pool=game.pool.assuming(header.assumptions)) if header.assumptions else game


def _finite(header: Header) -> FiniteGame:
    if not header.body and not header.upfront:
        raise GameError("there is no game here", "Write a table of | rows |, or a move like 'Ann:'.", line=1)
    first = header.body[0] if header.body else Line(1, "")
    if _BAYESIAN.match(first.text) and first.text[:-1] not in header.players:
        from subgame.formats.game_bayesian import read_bayesian

        return read_bayesian(header)
    for line in header.body:
        _refuse_misspelt_key(line)
    if starts_table(first):
        return _table(header)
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


def _table(header: Header) -> Table:
    if header.upfront or header.parts:
        line = header.upfront or next(iter(header.parts.values()))
        raise GameError("this belongs in a tree", "Put the table under a line 'A x B:'.", line=line.number)
    players = header.players or named_players(header.body)
    grid, pool = read_grid(header.body, players), PoolBuilder(header.parameters)
    cells = np.empty((len(players), *map(len, grid.actions)), dtype=np.int32)
    by_profile = np.moveaxis(cells, 0, -1)
    for profile, cell in grid.cells.items():
        pool.place = f"line {cell.number}"
        with located(line=cell.number):
            if len(payoffs := payoff_texts(cell.text)) != len(players):
                raise GameError(
                    f"the cell '{cell.text[:40]}' has {counted(len(payoffs), 'payoff')}",
                    f"Give one each to {', '.join(players)}, with commas between.",
                )
            by_profile[profile] = pool.add_all(payoffs)
        report_progress(f"reading line {cell.number:,}")
    return assemble_table(players, grid.actions, cells, pool, header.title, header.description)
