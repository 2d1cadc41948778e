"""Getting a game from any of the ways to name one."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from subgame.build.rules import Rules, expand, require_rules
from subgame.catalog import index as catalog
from subgame.formats.files import read_stream
from subgame.formats.games import format_of, parse_game, read_game
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.model.budget import Budget
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game

__all__ = ["ReadAs", "load", "parse"]

Source = str | os.PathLike[str] | Game | Rules


def load(source: Source, read_as: ReadAs = PLAIN, /, **parameters: object) -> Game:
    """A game from a file, a catalog name, 'rules.py:MyGame', 'openspiel:NAME', '-' or a Rules object.

    Every keyword fills a parameter of the game. `read_as` settles what a file leaves open, as in
    `load("pennies.csv", ReadAs(zero_sum=True), stake=2)`.
    """
    return as_game(open_source(source, parameters, read_as))


def parse(content: str | bytes, name: str = "", read_as: ReadAs = PLAIN, /, **parameters: object) -> Game:
    """A game from the content of a file, or from a pasted table. Opens no file and runs no code.

    The ending of `name` picks the format; without one, the content does.
    """
    if not isinstance(name, str):
        raise GameError("the second argument is a file name", 'Write parse(text, "", ReadAs(...)).')
    with located(name):
        return parse_game(content, format_of(name), read_as).with_parameters(**parameters)


def as_game(source: Source) -> Game:
    """For functions that take a game: names are loaded, and rules are expanded."""
    opened = open_source(source, {})
    return opened if isinstance(opened, Game) else expand(opened)


def as_analysable(source: Source, budget: Budget) -> Game:
    """As `as_game`, for functions that need a normal form: rules too large for one are refused at once."""
    opened = open_source(source, {})
    if not isinstance(opened, Game):
        from subgame.concepts.positions import require_analysable

        require_analysable(opened, budget)
    return as_game(opened)


def open_source(source: Source, parameters: Mapping[str, object], read_as: ReadAs = PLAIN) -> Game | Rules:
    """As `load`, but rules stay rules, for the methods that never need the whole tree."""
    if not isinstance(source, str | os.PathLike):
        read_as.require_sheet_free()
        if isinstance(source, Game):
            return source.with_parameters(**parameters)
        require_rules(source)
        return expand(source).with_parameters(**parameters) if parameters else source
    name = os.fspath(source)
    if name == "-":
        with located("standard input"):
            return parse_game(_standard_input(), None, read_as).with_parameters(**parameters)
    if "\n" in name or "\0" in name:
        raise GameError("this is text, not the name of a game", "Read it with subgame.parse.")
    if name.startswith("openspiel:"):
        from subgame.formats.openspiel import open_game

        read_as.require_sheet_free()
        return open_game(name.removeprefix("openspiel:"), parameters)
    if re.search(r"\.py(:[^:/\\]*)?$", name, re.IGNORECASE):
        from subgame.formats.python_rules import open_rules

        read_as.require_sheet_free()
        return open_rules(name, parameters)
    path = Path(os.path.expanduser(name))
    if not path.suffix and len(path.parts) == 1 and not os.path.isfile(name):
        read_as.require_sheet_free()
        return _from_catalog(name, parameters)
    return read_game(path, read_as).with_parameters(**parameters)


def _standard_input() -> str | bytes:
    if sys.stdin is None:
        raise GameError("it is closed", "Pipe a game in, or name a file.")
    if sys.stdin.isatty():
        print("Type or paste the game, then press Ctrl-D (Ctrl-Z on Windows).", file=sys.stderr)
    return read_stream(sys.stdin.buffer) if hasattr(sys.stdin, "buffer") else sys.stdin.read()


def _from_catalog(name: str, parameters: Mapping[str, object]) -> Game | Rules:
    key = name.lower().replace("_", "-")
    if (file := catalog.game_file(key)) is not None:
        return read_game(file).with_parameters(**parameters)
    if key not in catalog.families():
        hint = did_you_mean(key, catalog.names(), "games")
        raise GameError(f"there is no file or catalog game '{name}'", f"{hint} See: subgame list")
    return catalog.build(key, parameters)
