"""The options that choose how a result is printed, and the printing."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from subgame.base.budget import DEFAULT_TIME_LIMIT
from subgame.base.errors import GameError
from subgame.base.reasons import INTERRUPTED
from subgame.cli.progress import ProgressLine
from subgame.render.display import Report
from subgame.render.formats import FORMATS, render


def add_output(parser: ArgumentParser, picture: str = "") -> None:
    """`picture` says what --draw shows, for a command whose result has one."""
    parser.set_defaults(draw=None, column=None)
    if picture:
        parser.add_argument(
            "--draw", type=_picture_path, metavar="OUT", help=f"draw {picture} (.svg, .png, .pdf, .tex)"
        )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--json", action="store_true", help="print one JSON document")
    choice.add_argument("--format", choices=FORMATS, default="text", help="how to set the result")
    parser.add_argument("--handout", action="store_true", help="leave out hints, and notes on the method")


def _picture_path(name: str) -> Path:
    """Checks the ending before the work, and so keeps a picture off every game file too."""
    from subgame.render.pictures.picture import picture_format

    try:
        if picture_format(name) == "txt":
            raise GameError("--draw writes a picture, not text", "Use .svg, .png, .pdf or .tex.")
    except GameError as error:
        raise ArgumentTypeError(str(error)) from None
    return Path(name)


def add_time_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        default=DEFAULT_TIME_LIMIT,
        metavar="S",
        help="stop after S seconds with what was found (default %(default)g; inf for none)",
    )


def emit(report: Report, arguments: Namespace) -> int:
    """Print the report, draw it if asked, and return the exit status."""
    ProgressLine.clear()
    if arguments.json:
        print(report.to_json())
    else:
        styled = sys.stdout.isatty() and "NO_COLOR" not in os.environ
        blocks = report._document(getattr(arguments, "handout", False))
        print(render(blocks, arguments.format, report._notation, styled))
    if getattr(arguments, "draw", None):
        from subgame.api.drawing import draw

        draw(report, column=arguments.column).save(arguments.draw)
    return status_of(report)


def status_of(result: object) -> int:
    return 130 if getattr(result, "stopped", None) == INTERRUPTED else 0
