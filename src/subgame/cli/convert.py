"""subgame convert GAME OUT"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from subgame.api.loading import as_finite
from subgame.api.saving import save, to_text
from subgame.base.errors import GameError
from subgame.base.labels import printable
from subgame.cli.game_options import add_game, game_of, output_path
from subgame.cli.progress import ProgressLine
from subgame.formats.game_lines import printable_lines
from subgame.formats.games import FORMATS, NFG_PAYOFFS, format_named
from subgame.games.forms import as_tree, normal_form
from subgame.games.game import Game
from subgame.games.tree import Tree
from subgame.render.display import SCHEMA


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("out", metavar="OUT", help="a file, whose ending picks the format, or - to print")
    parser.add_argument(
        "--to",
        choices=(*FORMATS, NFG_PAYOFFS),
        help=f"the format, whatever the ending (for -, game by default); OpenSpiel reads {NFG_PAYOFFS}",
    )
    parser.add_argument(
        "--form",
        choices=("tree", "normal", "reduced"),
        help="first turn the game into a tree, its normal form or its reduced normal form",
    )
    parser.add_argument("--json", action="store_true", help="say what was written in one JSON document")


def run(arguments: Namespace) -> int:
    if arguments.out == "-":
        if arguments.json and arguments.to not in (None, "json"):
            raise GameError(f"--json prints JSON, but --to asks for {arguments.to}", "Give one of them.")
        text = to_text(_game(arguments), arguments.to or ("json" if arguments.json else "game"))
        ProgressLine.clear()
        print(printable_lines(text), end="")
        return 0
    kind = format_named(arguments.to or Path(arguments.out).suffix)
    path, game = output_path(arguments, arguments.out), _game(arguments)
    save(game, path, format=kind)
    form = "tree" if kind == "efg" or (isinstance(game, Tree) and kind in ("game", "json")) else "table"
    ProgressLine.clear()
    if arguments.json:
        print(json.dumps({"schema": SCHEMA, "file": str(path), "format": kind, "form": form}))
    else:
        print(f"Wrote the {form} to {printable(str(path))}")
    return 0


def _game(arguments: Namespace) -> Game:
    game = game_of(arguments)
    if arguments.form is None:
        return game
    game = as_finite(game)
    return as_tree(game) if arguments.form == "tree" else normal_form(game, arguments.form == "reduced")
