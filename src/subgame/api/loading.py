"""Getting a game from any of the ways to name one."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from subgame.build.rules import Rules, expand
from subgame.catalog import index as catalog
from subgame.formats.files import parse_game, read_game
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game

__all__ = ["load", "parse"]

Source = str | os.PathLike[str] | Game | Rules


def load(source: Source, /, **parameters: object) -> Game:
    """A game from a file, a catalog name, 'rules.py:MyGame', 'openspiel:NAME', '-' or a Rules object."""
    return as_game(open_source(source, parameters))


def parse(text: str, /, **parameters: object) -> Game:
    """A game from the text of a file."""
    return parse_game(text).with_parameters(**parameters)


def as_game(source: Source) -> Game:
    """For functions that take a game: names are loaded, and rules are expanded."""
    opened = open_source(source, {})
    return opened if isinstance(opened, Game) else expand(opened)


def open_source(source: Source, parameters: Mapping[str, object]) -> Game | Rules:
    """As `load`, but rules stay rules, for the methods that never need the whole tree."""
    if isinstance(source, Game):
        return source.with_parameters(**parameters)
    if not isinstance(source, str | os.PathLike):
        if not isinstance(source, Rules):
            raise GameError(f"{source!r:.60} is not a game", "Give a Table, a Tree, Rules, a path or a name.")
        return expand(source).with_parameters(**parameters) if parameters else source
    name = os.fspath(source)
    if name == "-":
        with located("standard input"):
            return parse(sys.stdin.read(), **parameters)
    if name.startswith("openspiel:"):
        module = importlib.import_module("subgame.formats.openspiel")
        return module.open_game(name.removeprefix("openspiel:"), parameters)
    if name.rpartition(":")[0].lower().endswith(".py"):
        return importlib.import_module("subgame.formats.python_rules").open_rules(name, parameters)
    path = Path(name)
    if not path.suffix and len(path.parts) == 1 and not os.path.isfile(name):
        key = name.lower().replace("_", "-")
        if (file := catalog.game_file(key)) is None:
            if key not in catalog.families():
                hint = did_you_mean(key, catalog.names(), "games")
                raise GameError(f"there is no file or catalog game '{name}'", f"{hint} See: subgame list")
            return catalog.build(key, parameters)
        path = file
    return read_game(path).with_parameters(**parameters)
