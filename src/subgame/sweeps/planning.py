"""The public `sweep`, which checks what it was asked for before any work starts."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any

from subgame.api.loading import Source
from subgame.base.budget import DEFAULT_TIME_LIMIT, Seconds, seconds_of
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.sweeps.analyses import checked_options, function_of, option_named, options_of
from subgame.sweeps.grid import axis_of
from subgame.sweeps.points import Job
from subgame.sweeps.running import Plan, Sweep, run_sweep
from subgame.sweeps.subjects import check_parameters, parameters_of, subjects_of
from subgame.sweeps.workers import Hiring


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
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
    retry: bool = False,
    floats: bool = False,
    read_as: ReadAs | None = None,
    **options: Any,
) -> Sweep:
    """Run an analysis at every point of a grid of parameters.

    Args:
        game: A game or anything that `load` takes, a list of games, or a folder of them.
        grid: For each parameter or option, a list of values or a text like "0..1:1/10".
        analysis: The name of a command, 'file.py:function', or a function of a game.
        output: A .csv or .jsonl file. Rows are saved as they finish, and a rerun resumes.
        fixed: Values for the parameters that do not vary.
        workers: The number of local processes; by default, one for each core.
        scheduler: The address of a Dask cluster to run on.
        executor: An executor of your own to run on.
        time_limit: Seconds for each point, or None for no limit.
        retry: Redo the points that failed or ran out of time.
        floats: Write decimals in place of exact fractions.
        read_as: How to read the files of games.
        **options: Passed to the analysis.

    Returns:
        A report whose `rows()` are the table.

    Examples:
        >>> subgame.sweep("hawk-dove", {"V": [1, 2]}, workers=1).complete
        True
    """
    seconds = seconds_of(time_limit)
    job = Job(
        analysis, options, fixed or {}, read_as or ReadAs(), None if seconds == math.inf else seconds, floats
    )
    hiring, path = Hiring(workers, scheduler, executor), None if output is None else Path(output)
    hiring.check(job)
    return run_sweep(_plan(game, grid or {}, job, path), path, retry, hiring.hire)


def _plan(
    source: Source | Sequence[Source], grid: Mapping[str, object], job: Job, output: Path | None
) -> Plan:
    known = options_of(function_of(job.analysis))
    axes = [axis_of(name, values) for name, values in grid.items()]
    subjects = subjects_of(source, job.how, output)
    own = () if subjects.names else parameters_of(subjects.games[0], job.how)
    options = {name: keyword for name in grid if (keyword := option_named(name, known, lambda: own))}
    job = replace(job, options=checked_options(job.analysis, job.options, list(options.values())))
    parameters = [name for name in grid if name not in options]
    for name in job.fixed.keys() & parameters:
        raise GameError(f"{name} is both fixed and on the grid", "Keep one of the two.")
    if not subjects.names:
        check_parameters(subjects.games[0], [*job.fixed, *parameters], job.how)
    if not axes and not subjects.names:
        raise GameError(
            "there is nothing to sweep", f"Add {option('grid', 'NAME=LOW..HIGH')}, or name a folder of games."
        )
    return Plan(job, subjects, axes)
