"""subgame repeat"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.repeating import repeat
from subgame.cli.game_options import add_game, game_of
from subgame.cli.output import add_output, emit
from subgame.repeated.machines import MACHINES


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("strategies", nargs="*", metavar="STRATEGY", help=f"any of: {', '.join(MACHINES)}")
    parser.add_argument("--rounds", type=int, metavar="N", help="play this many rounds")
    parser.add_argument("--discount", metavar="D", help="each round counts D times the one before")
    parser.add_argument("--noise", default="0", metavar="P", help="how often a move comes out the other way")
    parser.add_argument(
        "--cooperate", metavar="A,B", help="the outcome to keep up: an action for each player"
    )
    parser.add_argument("--punish", metavar="A,B", help="what follows a deviation")
    add_output(parser)


def run(arguments: Namespace) -> int:
    result = repeat(
        game_of(arguments),
        *arguments.strategies,
        rounds=arguments.rounds,
        discount=arguments.discount,
        noise=arguments.noise,
        cooperate=arguments.cooperate,
        punish=arguments.punish,
    )
    return emit(result, arguments)
