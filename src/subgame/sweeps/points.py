"""What a worker does: a batch of points, each of which ends as rows whatever happens to it."""

from __future__ import annotations

import inspect
import math
import signal
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from subgame.api.loading import as_game
from subgame.base.budget import OutOfTime, reporting_progress
from subgame.base.errors import GameError
from subgame.base.labels import printable
from subgame.base.numbers import number_text
from subgame.base.reasons import INTERRUPTED, kind_of
from subgame.base.voice import Voice, current_voice, speaking
from subgame.formats.read_as import ReadAs
from subgame.render.display import Report
from subgame.render.rows import Row, flattened
from subgame.sweeps.analyses import (
    COMMANDS,
    Analysis,
    call,
    function_of,
    option_named,
    option_value,
    options_of,
)
from subgame.sweeps.grid import Setting
from subgame.sweeps.subjects import Subject, opened, parameters_of

BATCH_SECONDS = 0.25  # a worker reports at least this often, where its points allow
OK, PARTIAL, TIMEOUT, FAILED = "ok", "partial", "timeout", "failed"
_GRACE_SECONDS = 5.0  # for a command to stop by itself and keep what it has
_RESERVED = ("schema", "settings", "point", "game", "status", "message", "result", "results")


class Task(NamedTuple):
    point: int
    name: str | None
    subject: Subject
    settings: Mapping[str, Setting]


@dataclass(frozen=True)
class Job:
    """What is the same at every point."""

    analysis: Analysis
    options: Mapping[str, Any]
    fixed: Mapping[str, object]
    how: ReadAs
    time_limit: float | None
    floats: bool
    voice: Voice = field(default_factory=current_voice)  # a worker is outside the caller's context

    @cached_property
    def _function(self) -> Any:
        return function_of(self.analysis)

    @cached_property
    def _options(self) -> dict[str, inspect.Parameter]:
        return options_of(self._function)

    @property
    def _keeps_time(self) -> bool:
        return self.analysis in COMMANDS and "time_limit" in self._options

    def run(self, task: Task) -> list[Row]:
        started = time.monotonic()
        try:
            with _alarm(self.time_limit, _GRACE_SECONDS if self._keeps_time else 0.0):
                result = self._result(task)
            stopped = getattr(result, "stopped", None)
            if stopped == INTERRUPTED:
                raise KeyboardInterrupt
            late = kind_of(stopped) == "time" or time.monotonic() - started > (self.time_limit or math.inf)
            status = OK if not stopped else TIMEOUT if late else PARTIAL
            return self.rows(task, status, stopped, rows_of(result, by_label=task.name is None))
        except OutOfTime as error:
            return self.rows(task, TIMEOUT, str(error), [])
        except GameError as error:
            return self.rows(task, FAILED, str(error), [])
        except Exception as error:
            return self.rows(task, FAILED, f"{type(error).__name__}: {error}", [])

    def _result(self, task: Task) -> Any:
        options, settings = dict(self.options), dict(self.fixed)
        for name, value in task.settings.items():
            if option := option_named(name, self._options, lambda: parameters_of(task.subject, self.how)):
                options[option] = option_value(value)
            else:
                settings[name] = value
        if self._keeps_time:
            options["time_limit"] = self.time_limit
        game = opened(task.subject, settings, self.how)
        if self.analysis in COMMANDS and game.pool.unset:
            game.pool.evaluate({})  # names the parameter, where a command would vary it
        listed = next((name for name, x in self._options.items() if x.kind is x.VAR_POSITIONAL), None)
        return call(self._function, game if self.analysis == "solve" else as_game(game), options, listed)

    def rows(self, task: Task, status: str, message: str | None, results: list[Row]) -> list[Row]:
        """A point always has a row, and `results` says how many belong to it."""
        head: Row = {"point": task.point} | ({} if task.name is None else {"game": task.name})
        head |= {f"{name}_" if name in _RESERVED else name: value for name, value in task.settings.items()}
        head |= {"status": status, "message": message, "results": len(results)}
        rows = []
        for k, result in enumerate(results or [{}], 1):
            own = {
                f"{name}_" if name in head or name in _RESERVED else name: x
                for name, x in result.items()
                if (name, x) not in task.settings.items() or name not in self._options  # said already
            }
            row = head | {"result": k if results else None} | own
            rows.append({printable(name): self._plain(value) for name, value in row.items()})
        return rows

    def _plain(self, value: Any) -> Any:
        """As JSON holds it, and on one line."""
        if isinstance(value, Fraction):
            if self.floats:
                with suppress(OverflowError):
                    return float(value)
            return number_text(value)
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        return printable(value) if isinstance(value, str) else value


class Finished(NamedTuple):
    """The rows of the first few tasks of a batch, and how long they took."""

    points: list[list[Row]]
    seconds: float


def run_batch(job: Job, tasks: Sequence[Task]) -> Finished:
    points, started = [], time.monotonic()
    with reporting_progress(lambda text, done: None), speaking(job.voice):
        for task in tasks:
            points.append(job.run(task))
            if time.monotonic() - started > 2 * BATCH_SECONDS:
                break
    return Finished(points, time.monotonic() - started)


@contextmanager
def _alarm(seconds: float | None, grace: float) -> Iterator[None]:
    """Ends work that does not watch the clock. Only a main thread outside Windows can be ended so."""
    usable = hasattr(signal, "setitimer") and threading.current_thread() is threading.main_thread()
    if seconds is None or seconds > 1e8 or not usable or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return

    def ring(*_: object) -> None:
        raise OutOfTime(f"the time limit of {seconds:g} s was reached")

    previous = signal.signal(signal.SIGALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds + grace)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def rows_of(result: Any, by_label: bool) -> list[Row]:
    """Of a report, or of whatever a user's own analysis returns."""
    if isinstance(result, Report):
        return list(result.rows(by_label))
    parts = result if isinstance(result, list) else [result]
    return [dict(flattened(part if isinstance(part, Mapping) else {"value": part})) for part in parts]
