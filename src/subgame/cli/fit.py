"""subgame fit"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace

from subgame.api.fitting import fit
from subgame.cli.game_options import add_game, game_of
from subgame.cli.output import add_output, add_time_limit, emit
from subgame.formats.games import SHEET_FORMATS, format_of
from subgame.formats.read_as import ReadAs


def configure(parser: ArgumentParser) -> None:
    add_game(parser)
    parser.add_argument(
        "data", metavar="DATA", help="the observed choices: CSV, TSV, xlsx, Markdown, or from oTree or z-Tree"
    )
    parser.add_argument(
        "--observations", type=int, metavar="N", help="DATA holds shares of N choices at each move"
    )
    parser.add_argument(
        "--confidence", type=float, default=0.95, metavar="C", help="of the interval (default %(default)g)"
    )
    parser.add_argument("--data-sheet", metavar="NAME", help="the sheet of DATA, by name or number")
    parser.add_argument("--choice-column", metavar="NAME", help="the heading of DATA's column of choices")
    parser.add_argument(
        "--role-column", metavar="NAME", help="the heading of the column that names the player"
    )
    parser.add_argument(
        "--treatment", metavar="NAME", help="z-Tree's treatment number, or oTree's app or treatment"
    )
    parser.add_argument("--explain", action="store_true", help="show the working")
    add_time_limit(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    sheet, for_game = arguments.data_sheet, Namespace(**vars(arguments))
    if format_of(arguments.game) not in SHEET_FORMATS:  # then the flags for spreadsheets can only mean DATA
        sheet, for_game.sheet, for_game.decimal = sheet or arguments.sheet, None, None
    if not os.path.isfile(arguments.game):
        for_game.encoding = None
    result = fit(
        game_of(for_game),
        arguments.data,
        observations=arguments.observations,
        confidence=arguments.confidence,
        read_as=ReadAs(decimal=arguments.decimal, sheet=sheet, encoding=arguments.encoding),
        choice_column=arguments.choice_column,
        role_column=arguments.role_column,
        treatment=arguments.treatment,
        explain=arguments.explain,
        time_limit=arguments.time_limit,
    )
    return emit(result, arguments)
