"""The options that `play` and `match` share."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.api.playing import LogFile
from subgame.arena.log import Origin
from subgame.cli.game_options import output_path, read_as, settings

AGENTS = (
    "equilibrium, random, learner (or learner:safe, learner:best, learner:restricted=TRUST), best-response, "
    "always-bluffs, never-bluffs, always-ACTION, never-ACTION, tit-for-tat, grim, win-stay-lose-shift, "
    "FILE.json or FILE.py:Class"
)


def add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--show-cards", action="store_true", help="reveal everything after each hand")
    parser.add_argument("--log", metavar="FILE", help="write each hand to this new JSON Lines file")


def log_of(arguments: Namespace) -> LogFile | None:
    if arguments.log is None:
        return None
    given = {name: str(value) for name, value in settings(arguments).items()}
    return LogFile(output_path(arguments, arguments.log), Origin(arguments.game, given, read_as(arguments)))
