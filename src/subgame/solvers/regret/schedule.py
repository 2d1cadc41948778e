"""When to measure regret, when to save, and when to give up. Shared by the full and the sampled method."""

from __future__ import annotations

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

from subgame.base.budget import Budget, OutOfTime
from subgame.solvers.regret.checkpoints import Checkpoint

_PATIENCE = 50_000  # iterations before a run can count as stalled
_SAVE_SECONDS = 2.0


@dataclass
class Course:
    """How far a run has come. It depends on the number of iterations alone, and never on the clock."""

    iterations: int = 0
    next_check: int = 4
    regret: float = math.inf  # the least that was measured
    history: list[tuple[int, float]] = field(default_factory=list)  # iterations and regret, at some checks
    improved_at: int = 0  # the last check at which regret fell by a tenth,
    improved_to: float = math.inf  # and to what

    def record(self, regret: float) -> None:
        self.regret = min(self.regret, regret)
        if regret < 0.9 * self.improved_to:
            self.improved_at, self.improved_to = self.iterations, regret
        if len(self.history) > 1 and self.history[-1][0] < 1.05 * self.history[-2][0]:
            self.history.pop()
        self.history.append((self.iterations, regret))

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Course:
        return cls(**{**saved, "history": [tuple(point) for point in saved["history"]]})

    @property
    def stalled(self) -> bool:
        return bool(self.history) and self.history[-1][0] > max(_PATIENCE, 10 * self.improved_at)

    def is_over(self, iterations: int | None) -> bool:
        """Whether so many iterations have been run and measured or, if none are set, regret has stalled."""
        return bool(self.history) and self.history[-1][0] >= iterations if iterations else self.stalled


class Learner(Protocol):
    """A regret minimiser that remembers the best strategies it has measured."""

    course: Course

    def advance(self, most: int, poll: Callable[[], None]) -> None:
        """Run a few iterations, at most `most`. Call `poll` only where the run could be saved."""

    def measure(self, poll: Callable[[], None]) -> None:
        """Record the regret in `course`."""

    def gap(self, epsilon: float) -> int:
        """The iterations to run before the next check."""

    def save(self, checkpoint: Checkpoint) -> None: ...


def run(
    learner: Learner,
    epsilon: float,
    budget: Budget,
    checkpoint: Checkpoint | None,
    noun: str,
    iterations: int | None = None,
) -> None:
    """Until regret is at most epsilon, or else for that many iterations or until it has stalled.

    The time limit and Ctrl-C raise, after saving.
    """
    course, save_at = learner.course, 0.0

    def poll() -> None:
        deliver_interrupt()
        if course.history:
            done = course.iterations / iterations if iterations else _done(course, epsilon)
            budget.check(f"{noun} {course.regret:.3g} after {course.iterations:,} iterations", done)
        else:
            budget.check("starting regret minimisation")

    with _deferred_interrupts() as deliver_interrupt:
        try:
            while course.regret > epsilon and not course.is_over(iterations):
                if checkpoint and (started := time.monotonic()) >= save_at:
                    learner.save(checkpoint)
                    save_at = time.monotonic() + max(_SAVE_SECONDS, 10 * (time.monotonic() - started))
                poll()
                if (due := min(course.next_check, iterations or course.next_check)) > course.iterations:
                    learner.advance(due - course.iterations, poll)
                else:
                    learner.measure(poll)
                    course.next_check = course.iterations + learner.gap(epsilon)
        except (OutOfTime, KeyboardInterrupt):
            if checkpoint:
                learner.save(checkpoint)
            raise
        if checkpoint:
            learner.save(checkpoint)


def _done(course: Course, epsilon: float) -> float | None:
    """The share of the way from the first regret to epsilon, on a logarithmic scale."""
    first = course.history[0][1]
    return (
        math.log(first / course.regret) / math.log(first / epsilon) if course.regret > epsilon > 0 else None
    )


@contextmanager
def _deferred_interrupts() -> Iterator[Callable[[], None]]:
    """Holds Ctrl-C back until the function yielded is called, so that no iteration is left half done."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield lambda: None
        return
    pending: list[tuple[Any, ...]] = []

    def deliver() -> None:
        if pending:
            usual(*pending.pop())

    signal.signal(signal.SIGINT, lambda *arguments: pending.append(arguments))
    try:
        yield deliver
    finally:
        signal.signal(signal.SIGINT, usual)
    deliver()
