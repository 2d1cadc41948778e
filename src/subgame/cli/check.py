"""subgame check"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from subgame.api.checking import check
from subgame.base.errors import located
from subgame.cli.game_options import add_game, source_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.formats.profiles import read_document


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "profile",
        metavar="PROFILE.json",
        help='a "strategy" object, perhaps with "beliefs"; or a whole answer',
    )
    add_time_limit(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    game, document = source_of(arguments), read_document(Path(arguments.profile))
    with located(arguments.profile):
        return emit(check(game, document, time_limit=arguments.time_limit), arguments)
