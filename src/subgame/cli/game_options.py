"""The arguments that name a game."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from subgame.api.loading import as_game, open_source
from subgame.build.rules import Rules
from subgame.model.errors import GameError
from subgame.model.game import Game


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", help="a file, a catalog name, rules.py:Class, openspiel:NAME or -"
    )
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="fill a parameter")


def settings(arguments: Namespace) -> dict[str, object]:
    found: dict[str, object] = {}
    for setting in arguments.set:
        name, _, value = (piece.strip() for piece in setting.partition("="))
        if not name or not value:
            raise GameError(f"cannot read --set {setting}", "Write it like --set K=100.")
        found[name] = value
    return found


def source_of(arguments: Namespace) -> Game | Rules:
    return open_source(arguments.game, settings(arguments))


def game_of(arguments: Namespace) -> Game:
    return as_game(source_of(arguments))


def output_path(arguments: Namespace, name: str) -> Path:
    """Where to write, provided that it is not the game's own file."""
    sources = (arguments.game, arguments.game.rpartition(":")[0])
    if os.path.exists(name) and any(os.path.exists(own) and os.path.samefile(own, name) for own in sources):
        raise GameError("this is the file being read", "Choose another name for the output.", name)
    return Path(name)
