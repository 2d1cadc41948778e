"""subgame learn"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.evolving import DEFAULT_ROUNDS, learn
from subgame.base.writing import write_atomically
from subgame.cli.game_options import add_game, source_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.series_options import export_path
from subgame.evolution.learning import RULES


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add("--rule", default="fictitious", help=f"one of: {', '.join(RULES)} (default %(default)s)")
    add("--rounds", type=int, default=DEFAULT_ROUNDS, metavar="N", help="how many (default %(default)s)")
    add("--start", metavar="STRATEGIES", help="each player's first choice, like stag,rabbit")
    add("--alternate", action="store_true", help="best replies in turn, instead of all at once")
    add("--seed", type=int, default=0, help="for regret matching")
    add("--export", metavar="FILE", help="write the series as CSV")
    add_time_limit(parser)
    add_output(parser, "the play over time")


def run(arguments: Namespace) -> int:
    export = export_path(arguments)
    result = learn(
        source_of(arguments),
        rule=arguments.rule,
        rounds=arguments.rounds,
        start=arguments.start,
        alternate=arguments.alternate,
        seed=arguments.seed,
        time_limit=arguments.time_limit,
    )
    status = emit(result, arguments)
    if export:
        write_atomically(export, result.series.to_csv())
    return status
