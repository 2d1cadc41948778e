"""subgame dominance"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.analysing import dominance
from subgame.cli.game_options import add_game, source_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.vary_option import add_vary


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument("--weak", action="store_true", help="remove weakly dominated strategies too")
    parser.add_argument("--pure", action="store_true", help="let only pure strategies dominate")
    parser.add_argument("--explain", action="store_true", help="show the working")
    add_vary(parser, "do so for every value of a parameter")
    add_time_limit(parser)
    add_output(parser, "the table, struck out")


def run(arguments: Namespace) -> int:
    result = dominance(
        source_of(arguments),
        weak=arguments.weak,
        pure=arguments.pure,
        explain=arguments.explain,
        vary=arguments.vary,
        time_limit=arguments.time_limit,
    )
    return emit(result, arguments)
