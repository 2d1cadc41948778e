"""The public `sweep`, which checks what it was asked for before any work starts."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any

from subgame.api.loading import Source
from subgame.formats.read_as import ReadAs
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError
from subgame.sweeps.analyses import checked_options, function_of, option_named, options_of
from subgame.sweeps.grid import axis_of
from subgame.sweeps.points import Job
from subgame.sweeps.running import Plan, Sweep, run_sweep
from subgame.sweeps.subjects import check_parameters, parameters_of, subjects_of
from subgame.sweeps.workers import Hiring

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
    job = Job(analysis, options, fixed or {}, read_as or ReadAs(), time_limit, floats)
    hiring, path = Hiring(workers, scheduler, executor), None if output is None else Path(output)
    hiring.check(job)
    return run_sweep(_plan(game, grid or {}, job, path), path, retry, hiring.hire)


def _plan(
    source: Source | Sequence[Source], grid: Mapping[str, object], job: Job, output: Path | None
) -> Plan:
    Budget(job.time_limit)  # refuses a limit that is not positive
    known = options_of(function_of(job.analysis))
    axes = [axis_of(name, values) for name, values in grid.items()]
    subjects = subjects_of(source, job.how, output)
    own = () if subjects.names else parameters_of(subjects.games[0], job.how)
    options = {name: option for name in grid if (option := option_named(name, known, lambda: own))}
    job = replace(job, options=checked_options(job.analysis, job.options, list(options.values())))
    parameters = [name for name in grid if name not in options]
    for name in job.fixed.keys() & parameters:
        raise GameError(f"{name} is both fixed and on the grid", "Keep one of the two.")
    if not subjects.names:
        check_parameters(subjects.games[0], [*job.fixed, *parameters], job.how)
    if not axes and not subjects.names:
        raise GameError("there is nothing to sweep", "Add --grid NAME=LOW..HIGH, or name a folder of games.")
    return Plan(job, subjects, axes)
