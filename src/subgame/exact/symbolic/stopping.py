"""The time limit, for libraries that never look at a clock."""

from __future__ import annotations

import ctypes
import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from subgame.base.budget import Budget, OutOfTime

_RETRY_SECONDS = 0.25  # Python drops an exception that lands in a finaliser
_budget: ContextVar[Budget | None] = ContextVar("symbolic budget", default=None)


def current_budget() -> Budget:
    """That of the innermost `stoppable`, which every question to Z3 obeys."""
    return _budget.get() or Budget()


@contextmanager
def stoppable(budget: Budget) -> Iterator[None]:
    """Raise OutOfTime out of SymPy or Z3 when the budget is spent. Use it inside `budget.guard()`."""

    class Expired(BaseException):
        """Not an Exception, which SymPy would catch; and this block's own, so that blocks can nest."""

    thread, lock, done = ctypes.c_ulong(threading.get_ident()), threading.Lock(), threading.Event()

    def watch() -> None:
        wait = min(budget.remaining + 0.01, threading.TIMEOUT_MAX)
        while not done.wait(wait):
            with lock:
                if not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Expired))
            wait = _RETRY_SECONDS

    budget.check()
    token = _budget.set(budget)
    try:
        try:
            if math.isfinite(budget.remaining):
                threading.Thread(target=watch, daemon=True).start()
            yield
        finally:
            with lock:
                done.set()
    except Expired:
        budget.check()
    finally:
        done.set()
        _budget.reset(token)


@contextmanager
def attempt(seconds: float) -> Iterator[None]:
    """Work that can be done without: it is dropped after so long, or after half of the time that is left."""
    outer = current_budget()
    outer.check()
    try:
        with stoppable(Budget(float(max(min(seconds, outer.remaining / 2), 1e-3)))):
            yield
    except OutOfTime:
        outer.check()
