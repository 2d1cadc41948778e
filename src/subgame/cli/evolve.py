"""subgame evolve"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.evolving import evolve
from subgame.base.errors import GameError
from subgame.base.writing import write_atomically
from subgame.cli.game_options import add_game, source_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.series_options import export_path
from subgame.cli.vary_option import add_vary
from subgame.evolution.finite.process import PROCESSES
from subgame.evolution.forecast import DEFAULT_GENERATIONS, DEFAULT_SAMPLES
from subgame.evolution.outcome import Evolution


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    add = parser.add_argument
    add("--assortment", default="0", metavar="R", help="the probability of meeting one's own type")
    add("--populations", type=int, metavar="N", help="2 gives each player of a symmetric table a population")
    add("--ess", action="store_true", help="only evolutionarily stable strategies; fast on large tables")
    add_vary(parser, "every value of a parameter, or of the assortment: r=0..1")
    add("--samples", type=int, metavar="N", help=f"starts for estimating basins (default {DEFAULT_SAMPLES})")
    add("--explain", action="store_true", help="say who invades whom, and why")
    add("--seed", type=int, default=0, help="for basins and simulations")
    add_time_limit(parser)
    add_output(parser, "the flow, or the shares over time")

    add = parser.add_argument_group("a trajectory").add_argument
    add("--start", metavar="SHARES", help="like 1/4,3/4 or stag=1/4 or uniform; ';' parts populations")
    add(
        "--generations",
        type=int,
        metavar="N",
        help=f"how many to follow (default {DEFAULT_GENERATIONS}, or to its end)",
    )
    add("--time", metavar="T", help="follow it in continuous time instead, for this long, or auto")
    add("--mutation", metavar="MU", help="the rate of switching to a random strategy")
    add("--background", metavar="B", help="fitness added to every payoff")
    add("--export", metavar="FILE", help="write the trajectory as CSV")

    add = parser.add_argument_group("a finite population").add_argument
    add("--size", type=int, metavar="N", help="the number of individuals")
    add("--process", metavar="P", help=f"one of: {', '.join(PROCESSES)}")
    add("--selection", metavar="W", help="the strength of selection (default 1)")
    add("--runs", type=int, metavar="N", help="also simulate this many mutants of each kind")


def run(arguments: Namespace) -> int:
    export = export_path(arguments)
    if export and arguments.start is None:
        raise GameError("there is no trajectory to export", "Add --start.")
    result = evolve(
        source_of(arguments),
        assortment=arguments.assortment,
        populations=arguments.populations,
        ess=arguments.ess,
        vary=arguments.vary,
        samples=arguments.samples,
        start=arguments.start,
        generations=arguments.generations,
        time=arguments.time,
        mutation=arguments.mutation,
        background=arguments.background,
        size=arguments.size,
        process=arguments.process,
        selection=arguments.selection,
        runs=arguments.runs,
        explain=arguments.explain,
        seed=arguments.seed,
        time_limit=arguments.time_limit,
    )
    status = emit(result, arguments)
    if export and isinstance(result, Evolution) and result.trajectory:
        write_atomically(export, result.trajectory.to_csv())
    return status
