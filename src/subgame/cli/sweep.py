"""subgame sweep"""

from __future__ import annotations

import inspect
import json
from argparse import ArgumentParser, Namespace
from typing import Any

from subgame.base.errors import GameError
from subgame.cli.game_options import add_game, output_path, read_as, settings
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.sweeps.analyses import COMMANDS
from subgame.sweeps.planning import sweep

_OPTION_FLAGS = ("concept", "pure", "epsilon", "method", "assortment")


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "GAME may be a folder of games. The time limit is for each point."
    add_game(parser, subgames=False)
    parser.add_argument(
        "--grid",
        action="append",
        default=[],
        metavar="NAME=VALUES",
        help="LOW..HIGH, LOW..HIGH:STEP or A,B,C",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="a .csv or .jsonl table; a rerun resumes it")
    parser.add_argument(
        "--analysis", default="solve", metavar="A", help=f"{', '.join(COMMANDS)}, or file.py:function"
    )
    parser.add_argument("--concept", metavar="C", help="as for solve")
    parser.add_argument("--pure", action="store_true", default=None, help="as for solve")
    parser.add_argument("--epsilon", type=_epsilon, metavar="E", help="as for solve")
    parser.add_argument("--method", metavar="M", help="as for solve")
    parser.add_argument("--assortment", metavar="R", help="as for evolve")
    parser.add_argument(
        "--option", action="append", default=[], metavar="NAME=VALUE", help="any other option of the analysis"
    )
    parser.add_argument("--floats", action="store_true", help="write decimals in place of exact fractions")
    parser.add_argument("--retry", action="store_true", help="redo the points that failed or ran out of time")
    parser.add_argument("--workers", type=int, metavar="N", help="local processes (default: one per core)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_time_limit(parser)
    add_output(parser, "a map of the results")
    parser.add_argument("--column", metavar="NAME", help="the column that colours the map")


def run(arguments: Namespace) -> int:
    options = {name: _literal(text) for name, text in _pairs(arguments.option, "--option").items()}
    options |= {name: value for name in _OPTION_FLAGS if (value := getattr(arguments, name)) is not None}
    for name in options.keys() & set(inspect.signature(sweep).parameters):
        raise GameError(f"{name} is an option of the sweep, not of its analysis", "See: subgame sweep --help")
    report = sweep(
        arguments.game,
        _pairs(arguments.grid, "--grid"),
        analysis=arguments.analysis,
        output=arguments.output and output_path(arguments, arguments.output),
        fixed=settings(arguments),
        workers=arguments.workers,
        scheduler=arguments.scheduler,
        time_limit=arguments.time_limit,
        retry=arguments.retry,
        floats=arguments.floats,
        read_as=read_as(arguments),
        **options,
    )
    return emit(report, arguments)


def _pairs(given: list[str], flag: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in given:
        name, _, value = (piece.strip() for piece in text.partition("="))
        if not name or not value:
            raise GameError(f"cannot read {flag} {text[:60]}", f"Write it as {flag} NAME=VALUE.")
        if name in pairs:
            raise GameError(f"{flag} names {name} twice", "Keep one of the two.")
        pairs[name] = value
    return pairs


def _literal(text: str) -> Any:
    """true, false and plain numbers as such; anything else as text."""
    try:
        return json.loads(text)
    except ValueError:
        return text


def _epsilon(text: str) -> float | str:
    """A plain number as a float, which is how a table records it; "1/1000" or "0.3%" as typed."""
    try:
        return float(text)
    except ValueError:
        return text
