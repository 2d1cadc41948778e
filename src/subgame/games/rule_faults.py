"""Reporting an exception in a user's rules as their fault, with its place."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from subgame.base.budget import OutOfTime
from subgame.base.errors import GameError, SolverFault

_PACKAGE = Path(__file__).parents[1]


@contextmanager
def blaming_rules() -> Iterator[None]:
    try:
        yield
    except (GameError, SolverFault, OutOfTime, MemoryError):
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = max(k for k, frame in enumerate(frames) if Path(frame.filename).is_relative_to(_PACKAGE))
        what = f"{type(error).__name__}: {error}"
        if theirs := frames[ours + 1 :]:
            cause = f"the rules raised {what}, in {theirs[0].name}() at line {theirs[0].lineno}"
            raise GameError(cause, "Correct the rules.") from error
        remedy = "Check that every method is there and what it returns. States and hands must be hashable."
        raise GameError(f"the rules cannot be used ({what})", remedy) from error
