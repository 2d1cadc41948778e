"""subgame review"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.loading import open_source
from subgame.api.playing import review
from subgame.base.errors import GameError
from subgame.cli.game_options import settings
from subgame.cli.output import add_output, emit


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", help="a file written by play --log or match --log")
    parser.add_argument("--agent", metavar="NAME", help="whose play to review (default: the first named)")
    parser.add_argument("--game", metavar="GAME", help="the game, if the log's own name for it will not do")
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help="fill its parameter")
    add_output(parser, "the chips over the match")


def run(arguments: Namespace) -> int:
    if arguments.set and arguments.game is None:
        raise GameError(
            "--set applies to --game", "Add --game, or leave out --set: the log has its own settings."
        )
    game = open_source(arguments.game, settings(arguments)) if arguments.set else arguments.game
    return emit(review(arguments.log, game=game, agent=arguments.agent), arguments)
