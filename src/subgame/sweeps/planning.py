"""Checking what a sweep was asked for, before any work starts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from subgame.api.loading import Source
from subgame.model.budget import Budget
from subgame.model.errors import GameError
from subgame.sweeps.analyses import check_options, option_axes
from subgame.sweeps.grid import axis_of
from subgame.sweeps.points import Job
from subgame.sweeps.running import Plan, Sweep, run_sweep
from subgame.sweeps.subjects import subjects_of
from subgame.sweeps.workers import Hiring


def sweep(
    source: Source | Sequence[Source],
    grid: Mapping[str, object],
    job: Job,
    output: Path | None,
    retry: bool,
    hiring: Hiring,
) -> Sweep:
    hiring.check(job)
    Budget(job.time_limit)  # refuses a limit that is not positive
    check_options(job.analysis, job.options)
    for name in grid:
        if name in job.fixed or name in job.options:
            raise GameError(f"{name} is both fixed and on the grid", "Keep one of the two.")
    axes = [axis_of(name, values) for name, values in grid.items()]
    parameters = [*job.fixed, *(name for name in grid if name not in option_axes(job.analysis))]
    subjects = subjects_of(source, parameters, job.how, output)
    if not axes and not subjects.names:
        raise GameError("there is nothing to sweep", "Add --grid NAME=LOW..HIGH, or name a folder of games.")
    return run_sweep(Plan(job, subjects, axes), output, retry, hiring.hire)
