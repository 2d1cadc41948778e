"""subgame info"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.checking import info
from subgame.cli.game_options import add_game, game_of
from subgame.cli.output import add_output, emit


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    return emit(info(game_of(arguments)), arguments)
