"""The options that choose how a result is printed, and the printing."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace

from subgame.cli.progress import ProgressLine
from subgame.model.budget import DEFAULT_TIME_LIMIT, INTERRUPTED
from subgame.model.display import Report
from subgame.show.document import blocks_of
from subgame.show.render import FORMATS
from subgame.show.text import render_blocks


def add_output(parser: ArgumentParser) -> None:
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--json", action="store_true", help="print one JSON document")
    choice.add_argument("--format", choices=FORMATS, default="text", help="how to set the result")


def add_time_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=float,
        default=DEFAULT_TIME_LIMIT,
        metavar="S",
        help="stop after S seconds with what was found (default %(default)g; inf for none)",
    )


def emit(report: Report, arguments: Namespace) -> int:
    """Print the report, and return the exit status: 130 if its `stopped` says that Ctrl-C ended it."""
    ProgressLine.clear()
    if arguments.json:
        print(report.to_json())
    elif arguments.format == "text":
        print(render_blocks(blocks_of(report), styled=sys.stdout.isatty() and "NO_COLOR" not in os.environ))
    else:
        print(report.render(arguments.format))
    return 130 if getattr(report, "stopped", None) == INTERRUPTED else 0
