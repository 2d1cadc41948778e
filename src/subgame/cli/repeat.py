"""subgame repeat"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.repeating import repeat
from subgame.base.errors import GameError
from subgame.cli.game_options import add_game, game_of, output_path
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.progress import ProgressLine
from subgame.formats.files import require_other_file
from subgame.formats.games import format_named
from subgame.repeated.strategies import BUILT_IN


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    flag = parser.add_argument
    flag(
        "strategies",
        nargs="*",
        metavar="STRATEGY",
        help=f"to compare: files, or any of {', '.join(BUILT_IN)}",
    )
    flag("--rounds", type=int, metavar="N", help="the game ends after this many rounds")
    flag("--discount", metavar="D", help="each round counts D times the one before")
    flag("--noise", default="0", metavar="P", help="how often a move comes out the other way")
    flag("--cooperate", metavar="A,B", help="the outcome to keep up: an action for each player")
    flag("--punish", metavar="A,B", help="what follows a deviation")
    flag("--punish-for", type=int, metavar="N", help="cooperation resumes after N rounds of punishment")
    flag("--test", metavar="STRATEGY", help="for which discount factors it is Nash, and subgame perfect")
    flag(
        "--payoff-set",
        action="store_true",
        help="the folk theorem, and the equilibrium payoffs at --discount",
    )
    flag("--sustain", metavar="X,Y", help="whether an equilibrium pays this per round; write --sustain=-1,2")
    flag("--tournament", action="store_true", help="rank the strategies, each against all and itself")
    flag("--export", metavar="FILE", help="write the tournament's table as a game, for evolve")
    flag("--explain", action="store_true", help="show the working")
    add_time_limit(parser)
    add_output(parser, "the answer")


def run(arguments: Namespace) -> int:
    export = arguments.export and output_path(arguments, arguments.export)
    if export:
        if not arguments.tournament:
            raise GameError("--export writes the table of a tournament", "Add --tournament.")
        format_named(export.suffix)
        for name in arguments.strategies:
            require_other_file(export, name)
    result = repeat(
        game_of(arguments),
        *arguments.strategies,
        rounds=arguments.rounds,
        discount=arguments.discount,
        noise=arguments.noise,
        cooperate=arguments.cooperate,
        punish=arguments.punish,
        punish_for=arguments.punish_for,
        test=arguments.test,
        payoff_set=arguments.payoff_set,
        sustain=arguments.sustain,
        tournament=arguments.tournament,
        explain=arguments.explain,
        time_limit=arguments.time_limit,
    )
    status = emit(result, arguments)
    if export and result.tournament:
        from subgame.api.saving import save

        save(result.tournament.table, export)
    elif export:
        ProgressLine().say(f"{export} is not written, since the tournament was not finished")
    return status
