"""subgame solve"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.solving import solve
from subgame.cli.game_options import add_game, output_path, source_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.cli.vary_option import add_vary
from subgame.concepts import CONCEPTS


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "--concept", metavar="C", help=f"the first that applies, or one of: {', '.join(CONCEPTS)}"
    )
    parser.add_argument("--pure", action="store_true", help="only equilibria in pure strategies")
    parser.add_argument("--explain", action="store_true", help="show the working")
    parser.add_argument(
        "--epsilon",
        metavar="E",
        help="one equilibrium with regret at most E; in hold'em, 0.3%% is of the pot",
    )
    parser.add_argument("--method", metavar="M", help="use this method instead of choosing one")
    add_vary(parser, "solve for every value of a parameter")
    parser.add_argument(
        "--checkpoint", metavar="FILE", help="save regret minimisation here, and resume from it"
    )
    parser.add_argument("--iterations", type=int, metavar="N", help="of regret minimisation")
    parser.add_argument("--update-rule", metavar="P", help="its parameters, like alpha=1.5,beta=0,gamma=2")
    parser.add_argument(
        "--export",
        metavar="FILE",
        help="write the first equilibrium's strategy as CSV or JSON; in hold'em, also .npz or .solution",
    )
    parser.add_argument("--seed", type=int, default=0, help="for the methods that sample")
    parser.add_argument("--objective", help="what a correlated equilibrium should maximise")
    parser.add_argument("--precision", metavar="LAMBDA", help="of logit quantal response")
    add_time_limit(parser)
    add_output(parser, "the first equilibrium")


def run(arguments: Namespace) -> int:
    export, game = arguments.export and output_path(arguments, arguments.export), source_of(arguments)
    if export:
        from subgame.api.exporting import check_export_path, export_strategy

        check_export_path(export, game)
    answer = solve(
        game,
        arguments.concept,
        pure=arguments.pure,
        explain=arguments.explain,
        epsilon=arguments.epsilon,
        method=arguments.method,
        time_limit=arguments.time_limit,
        vary=arguments.vary,
        checkpoint=arguments.checkpoint and output_path(arguments, arguments.checkpoint),
        seed=arguments.seed,
        objective=arguments.objective,
        precision=arguments.precision,
        iterations=arguments.iterations,
        update_rule=arguments.update_rule,
    )
    status = emit(answer, arguments)
    if export:
        export_strategy(answer, export)
    return status
