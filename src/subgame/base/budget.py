"""The time that long work may take, and its progress."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.numbers import to_float
from subgame.base.reasons import INTERRUPTED, Kind, Reason
from subgame.base.voice import option

DEFAULT_TIME_LIMIT = 30.0
OUT_OF_MEMORY = Reason("memory ran out", "memory")

Seconds = float | Fraction | str | None
Listener = Callable[[str, float | None], None]
_listener: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_progress(listener: Listener) -> Iterator[None]:
    """Send what work inside reports, a text and perhaps the share done, to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report_progress(text: str, done: float | None = None) -> None:
    if listener := _listener.get():
        listener(text, done)


class OutOfTime(Exception):
    """Raised through a solver when its budget is spent. Its text is the reason to give the user."""

    def __init__(self, text: str, kind: Kind = "time") -> None:
        super().__init__(text)
        self.reason = Reason(text, kind)


def seconds_of(limit: Seconds) -> float:
    """A time limit as the user gave it. None and "inf" mean no limit."""
    if limit is None or str(limit).strip().lower() in ("inf", "infinity"):
        return math.inf
    with located(option("time-limit")):
        seconds = limit if isinstance(limit, float) else to_float(as_number(limit))
    if not seconds > 0:
        raise GameError(f"the time limit is {limit}", "Give a positive number of seconds, or inf.")
    return seconds


@dataclass
class Stop:
    """Why work ended early, or None."""

    reason: str | None = None


class Budget:
    """A deadline. Solvers call `check` often; whoever holds their results so far uses `guard`."""

    def __init__(self, seconds: Seconds = None) -> None:
        self.seconds = seconds_of(seconds)
        self._deadline = time.monotonic() + self.seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def check(self, doing: str = "", done: float | None = None) -> None:
        if doing:
            report_progress(doing, done)
        if time.monotonic() > self._deadline:
            raise OutOfTime(f"the time limit of {self.seconds:g} s was reached")

    def share(self, fraction: float) -> Budget:
        """A budget that ends after this fraction of the time that is left."""
        part = Budget(self.seconds)
        part._deadline = time.monotonic() + self.remaining * fraction
        return part

    @contextmanager
    def guard(self) -> Iterator[Stop]:
        """Turn the time limit, Ctrl-C and lack of memory into a reason, so the caller keeps what it has."""
        stop = Stop()
        try:
            yield stop
        except OutOfTime as error:
            stop.reason = error.reason
        except KeyboardInterrupt:
            stop.reason = INTERRUPTED
        except MemoryError:
            stop.reason = OUT_OF_MEMORY
