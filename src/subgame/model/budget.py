"""The time that long work may take, and its progress."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from subgame.model.errors import GameError

DEFAULT_TIME_LIMIT = 30.0
INTERRUPTED = "interrupted"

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


@dataclass
class Stop:
    """Why work ended early, or None."""

    reason: str | None = None


class Budget:
    """A deadline. Solvers call `check` often; whoever holds their results so far uses `guard`."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds > 0:
            raise GameError(f"the time limit is {seconds}", "Give a positive number of seconds, or inf.")
        self.seconds = math.inf if seconds is None else float(seconds)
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
        """Turn the time limit and Ctrl-C into a reason, so that the caller can return what it has."""
        stop = Stop()
        try:
            yield stop
        except OutOfTime as error:
            stop.reason = str(error)
        except KeyboardInterrupt:
            stop.reason = INTERRUPTED
