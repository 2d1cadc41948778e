"""The option with which `evolve` and `learn` write their shares over time."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from subgame.base.errors import GameError
from subgame.cli.game_options import output_path


def export_path(arguments: Namespace) -> Path | None:
    """Checked before the work, so that a slip does not cost a long run."""
    if arguments.export is None:
        return None
    path = output_path(arguments, arguments.export)
    if path.suffix.lower() != ".csv":
        raise GameError("shares over time are written as CSV", "End the name with .csv.", arguments.export)
    return path
