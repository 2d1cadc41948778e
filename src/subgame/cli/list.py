"""subgame list"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from subgame.catalog.listing import list_games
from subgame.cli.output import add_output, emit


def configure(parser: ArgumentParser) -> None:
    add_output(parser)


def run(arguments: Namespace) -> int:
    return emit(list_games(), arguments)
