"""The options that `play` and `match` share."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, redirect_stdout

from subgame.api.loading import open_source
from subgame.api.playing import LogFile
from subgame.base.errors import GameError
from subgame.cli.game_options import output_path, read_as, settings
from subgame.games.game import Game
from subgame.games.rules_game import RulesGame
from subgame.play.log import Origin

AGENTS = (
    "equilibrium, random, learner (or learner:safe, learner:best, learner:restricted=TRUST), best-response, "
    "always-bluffs, never-bluffs, always-ACTION, never-ACTION, tit-for-tat, grim, win-stay-lose-shift, "
    "mcts (or mcts:SECONDS), search, FILE.json or FILE.py:Class"
)


def add_play_options(parser: ArgumentParser) -> None:
    parser.add_argument("--show-cards", action="store_true", help="reveal everything after each hand")
    parser.add_argument("--log", metavar="FILE", help="write each hand to this new JSON Lines file")
    parser.add_argument("--move-time", metavar="S", help="seconds for a move, where the computer searches")
    parser.add_argument(
        "--after", metavar="MOVES", help="start a board game from the position after these moves"
    )


def played_game(arguments: Namespace) -> Game:
    """Rules stay rules."""
    game = open_source(arguments.game, settings(arguments), read_as(arguments))
    if arguments.after is None:
        return game
    if not ((isinstance(game, RulesGame) and game.duel) or game.kind == "holdem"):
        raise GameError(
            "only a game that is played by search can start after some moves", "Leave out --after."
        )
    return game.after(arguments.after)


def chatter_aside(arguments: Namespace) -> AbstractContextManager[object]:
    """Where standard output is a document, the conversation and what agents print go to standard error."""
    return redirect_stdout(sys.stderr if arguments.json or arguments.format != "text" else sys.stdout)


def log_of(arguments: Namespace) -> LogFile | None:
    if arguments.log is None:
        return None
    given = {name: str(value) for name, value in settings(arguments).items()}
    return LogFile(output_path(arguments, arguments.log), Origin(arguments.game, given, read_as(arguments)))
