"""subgame match"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.playing import REDUCTIONS, match
from subgame.cli.game_options import add_game
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.play_options import AGENTS, add_play_options, chatter_aside, log_of, played_game


def configure(parser: ArgumentParser) -> None:
    add_game(parser, subgames=False)
    parser.add_argument(
        "agents", nargs="+", metavar="AGENT", help=f"{AGENTS}; more than seats: a round robin"
    )
    parser.add_argument("--fixed-seats", action="store_true", help="sit in the order given, and never change")
    parser.add_argument(
        "--simulate", action="store_true", help="play hands even if the result can be computed"
    )
    parser.add_argument(
        "--hands",
        type=int,
        metavar="N",
        help="in a run and seating (default 200; 100,000 if all are fixed; 10 without a tree)",
    )
    parser.add_argument(
        "--runs",
        type=int,
        metavar="N",
        help="fresh starts, which give the interval (default 10; 1 if all are fixed)",
    )
    parser.add_argument("--reduce", choices=REDUCTIONS, help="how to reduce the variance")
    parser.add_argument("--seed", type=int, default=0, help="of the deals and of the agents' random choices")
    add_play_options(parser)
    add_time_limit(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    with chatter_aside(arguments):
        result = match(
            played_game(arguments),
            *arguments.agents,
            hands=arguments.hands,
            runs=arguments.runs,
            simulate=arguments.simulate,
            reduce=arguments.reduce,
            fixed_seats=arguments.fixed_seats,
            show_cards=arguments.show_cards,
            seed=arguments.seed,
            log=log_of(arguments),
            time_limit=arguments.time_limit,
            move_time=arguments.move_time,
        )
    return emit(result, arguments)
