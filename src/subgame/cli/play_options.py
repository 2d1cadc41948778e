"""The options that `play` and `match` share."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, redirect_stdout

from subgame.api.playing import LogFile
from subgame.cli.game_options import output_path, read_as, settings
from subgame.play.log import Origin

AGENTS = (
    "equilibrium, random, learner (or learner:safe, learner:best, learner:restricted=TRUST), best-response, "
    "always-bluffs, never-bluffs, always-ACTION, never-ACTION, tit-for-tat, grim, win-stay-lose-shift, "
    "FILE.json or FILE.py:Class"
)


def add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--show-cards", action="store_true", help="reveal everything after each hand")
    parser.add_argument("--log", metavar="FILE", help="write each hand to this new JSON Lines file")


def chatter_aside(arguments: Namespace) -> AbstractContextManager[object]:
    """Where standard output is a document, the conversation and what agents print go to standard error."""
    return redirect_stdout(sys.stderr if arguments.json or arguments.format != "text" else sys.stdout)


def log_of(arguments: Namespace) -> LogFile | None:
    if arguments.log is None:
        return None
    given = {name: str(value) for name, value in settings(arguments).items()}
    return LogFile(output_path(arguments, arguments.log), Origin(arguments.game, given, read_as(arguments)))
