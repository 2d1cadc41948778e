"""Checking what a sweep was asked for, before any work starts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from subgame.api.loading import Source
from subgame.model.budget import Budget
from subgame.model.errors import GameError
from subgame.sweeps.analyses import checked_options, function_of, option_named, options_of
from subgame.sweeps.grid import axis_of
from subgame.sweeps.points import Job
from subgame.sweeps.running import Plan, Sweep, run_sweep
from subgame.sweeps.subjects import check_parameters, parameters_of, subjects_of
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
    return run_sweep(Plan(job, subjects, axes), output, retry, hiring.hire)
