"""subgame analyse"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.analysing import analyse
from subgame.cli.game_options import add_game, source_of
from subgame.cli.output import add_output, add_time_limit, emit

_TOPICS = {
    "normal-form": "a tree's strategies and their table of payoffs",
    "subgames": "where subgames start, and why the other moves start none",
    "best-replies": "the table with the best payoffs underlined",
    "beliefs": "the beliefs for which each strategy is best",
    "maximin": "maximin strategies and security levels, pure and mixed",
    "pareto": "the Pareto-efficient outcomes beside the pure equilibria",
    "commitment": "what a player gains by committing first",
}


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    group = parser.add_argument_group("topics (with none, all that suit the game)")
    for topic, summary in _TOPICS.items():
        group.add_argument(f"--{topic}", action="append_const", const=topic, dest="topics", help=summary)
    parser.add_argument("--reduced", action="store_true", help="use a tree's reduced strategies")
    parser.add_argument("--explain", action="store_true", help="show the working")
    add_time_limit(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    result = analyse(
        source_of(arguments),
        arguments.topics or (),
        reduced=arguments.reduced,
        explain=arguments.explain,
        time_limit=arguments.time_limit,
    )
    return emit(result, arguments)
