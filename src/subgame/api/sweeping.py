"""One analysis over a grid of parameters or a folder of games."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subgame.api.loading import Source
from subgame.formats.read_as import ReadAs
from subgame.model.budget import DEFAULT_TIME_LIMIT

if TYPE_CHECKING:
    from subgame.sweeps.running import Sweep

__all__ = ["sweep"]


def sweep(
    game: Source | Sequence[Source],
    grid: Mapping[str, object] | None = None,
    *,
    analysis: str | Callable[..., Any] = "solve",
    output: str | os.PathLike[str] | None = None,
    fixed: Mapping[str, object] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    retry: bool = False,
    floats: bool = False,
    read_as: ReadAs | None = None,
    **options: Any,
) -> Sweep:
    """Run an analysis at every point of `grid`, for a game, a list of games or a folder of them.

    `options` go to the analysis, and `time_limit` is for each point. With `output` (.csv or .jsonl), rows are
    saved as they finish and a rerun resumes. docs/parameters.md describes the rest.
    """
    # Sweeps call this layer's functions, so they are loaded only now.
    planning = importlib.import_module("subgame.sweeps.planning")
    return planning.sweep(
        game,
        grid or {},
        planning.Job(analysis, options, fixed or {}, read_as or ReadAs(), time_limit, floats),
        None if output is None else Path(output),
        retry,
        planning.Hiring(workers, scheduler, executor),
    )
