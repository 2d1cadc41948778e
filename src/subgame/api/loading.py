"""Getting a game from any of the ways to name one."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.voice import command
from subgame.catalog import index as catalog
from subgame.formats.files import read_stream
from subgame.formats.games import format_of, parse_game, read_game
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.rules import Rules, require_rules
from subgame.games.rules_game import RulesGame, as_kind

Source = str | os.PathLike[str] | Game | Rules


def load(source: Source, read_as: ReadAs = PLAIN, /, **parameters: object) -> Game:
    """A game from any of the ways to name one.

    Args:
        source: A file, a catalog name, 'rules.py:MyGame', 'openspiel:NAME', '-' for standard input, a game,
            Rules or a `pyspiel.Game`.
        read_as: Settles what a file leaves open, as `ReadAs(zero_sum=True)` does.
        **parameters: Values for the game's parameters.

    Returns:
        The game. Rules are expanded into their Tree, unless they are for a search and can have none.

    Examples:
        >>> subgame.load("hawk-dove", V=1).parameters["V"]
        Fraction(1, 1)
    """
    return as_game(open_source(source, parameters, read_as))


def parse(content: str | bytes, name: str = "", read_as: ReadAs = PLAIN, /, **parameters: object) -> Game:
    """A game from the content of a file, or from a pasted table. Opens no file and runs no code.

    Args:
        content: Text or bytes.
        name: A file name, whose ending picks the format. Without one, the content does.
        read_as: Settles what the content leaves open.
        **parameters: Values for the game's parameters.

    Returns:
        The game.

    Examples:
        >>> subgame.parse("| | L | R |\\n| U | 1, 1 | 0, 0 |\\n| D | 0, 0 | 2, 2 |").shape
        (2, 2)
    """
    if not isinstance(name, str):
        raise GameError("the second argument is a file name", 'Write parse(text, "", ReadAs(...)).')
    with located(name):
        return parse_game(content, format_of(name), read_as).with_parameters(**parameters)


def as_game(source: Source) -> Game:
    """For functions that take a game of any kind: names are loaded, and rules are expanded if they can be."""
    opened = open_source(source, {})
    return opened.tree if isinstance(opened, RulesGame) and not opened.stays_rules else opened


def as_finite(source: Source) -> FiniteGame:
    """For functions that work only on a table or a tree."""
    game = as_game(source)
    finite = game if isinstance(game, FiniteGame) else game.finite_form()
    assert isinstance(finite, FiniteGame)
    return finite


def as_analysable(source: Source, budget: Budget) -> FiniteGame:
    """As `as_finite`, for functions that need a normal form: rules too large for one are refused at once."""
    opened = open_source(source, {})
    if isinstance(opened, RulesGame):
        from subgame.search.limits import require_analysable

        require_analysable(opened.onward, budget)
    return as_finite(opened)


def open_source(source: Source, parameters: Mapping[str, object], read_as: ReadAs = PLAIN) -> Game:
    """As `load`, but rules stay rules, for the methods that never need the whole tree."""
    return as_kind(_opened(source, parameters, read_as))


def _opened(source: Source, parameters: Mapping[str, object], read_as: ReadAs) -> Game | Rules:
    if not isinstance(source, str | os.PathLike):
        read_as.require_sheet_free()
        if isinstance(source, getattr(sys.modules.get("pyspiel"), "Game", ())):
            from subgame.formats.openspiel import open_game

            return open_game(source, parameters)
        if not isinstance(source, Game):
            require_rules(source)
        return as_game(as_kind(source)).with_parameters(**parameters) if parameters else source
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
        return read_game(file, ReadAs(encoding="utf-8")).with_parameters(**parameters)
    if key not in catalog.families():
        hint = did_you_mean(key, catalog.names(), "games")
        raise GameError(f"there is no file or catalog game '{name}'", f"{hint} See: {command('list')}")
    return catalog.build(key, parameters)
