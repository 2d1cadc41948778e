"""The arguments that name a game."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from subgame.api.loading import as_game, open_source
from subgame.base.errors import GameError
from subgame.formats.files import require_other_file
from subgame.formats.read_as import DATE_ORDERS, DECIMAL_MARKS, ReadAs
from subgame.games.game import Game


def add_game(parser: ArgumentParser, *, subgames: bool = True) -> None:
    """`subgames` is for commands that get their game from `source_of` or `game_of`, and store no name."""
    parser.add_argument(
        "game", metavar="GAME", help="a file, a catalog name, rules.py:Class, openspiel:NAME or -"
    )
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="fill a parameter")
    if subgames:
        parser.add_argument(
            "--after", metavar="MOVES", help="work on the subgame after these moves, like 'Annex, Escalate'"
        )
    flag = parser.add_argument_group("reading a spreadsheet").add_argument
    flag(
        "--zero-sum",
        action="store_true",
        help="one number a cell, which the column player pays the row player",
    )
    flag("--symmetric", action="store_true", help="one number a cell, the row player's, in a symmetric game")
    flag(
        "--decimal",
        choices=DECIMAL_MARKS,
        help="the decimal mark: with point, 3,4 is a pair; with comma, 3.4",
    )
    flag("--dates", choices=DATE_ORDERS, help="turn dates back into the fractions that were typed")
    flag("--sheet", metavar="NAME", help="one sheet of a workbook or table of a page, by name or number")
    flag(
        "--payoff-columns",
        metavar="A,B",
        help="with a row for each profile: the headings of the payoffs, in the players' order",
    )
    flag("--encoding", metavar="NAME", help="the text's encoding, if not Unicode or Windows-1252")


def read_as(arguments: Namespace) -> ReadAs:
    return ReadAs(**{option.name: getattr(arguments, option.name) for option in fields(ReadAs)})


def settings(arguments: Namespace) -> dict[str, object]:
    found: dict[str, object] = {}
    for setting in arguments.set:
        name, _, value = (piece.strip() for piece in setting.partition("="))
        if not name or not value:
            raise GameError(f"cannot read --set {setting}", "Write it like --set K=100.")
        if found.setdefault(name, value) != value:
            raise GameError(f"--set gives {name} two values", "Keep one.")
    return found


def source_of(arguments: Namespace) -> Game:
    source = open_source(arguments.game, settings(arguments), read_as(arguments))
    if (moves := getattr(arguments, "after", None)) is None:
        return source
    if source.kind == "rules" and str(getattr(arguments, "method", "")).lower() == "search":
        return source.after(moves)  # with no tree, even where one could be made
    from subgame.api.analysing import subgame_after

    return subgame_after(source, moves)


def game_of(arguments: Namespace) -> Game:
    return as_game(source_of(arguments))


def output_path(arguments: Namespace, name: str) -> Path:
    """Where to write, provided that it is not the game's own file."""
    path = Path(name).expanduser()
    require_other_file(path, arguments.game)
    return path
