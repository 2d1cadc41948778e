"""Feeding points to the workers a few batches at a time, so that memory does not grow with their number."""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait

from subgame.base.errors import GameError
from subgame.render.rows import Row
from subgame.sweeps.points import BATCH_SECONDS, FAILED, Finished, Job, Task
from subgame.sweeps.workers import Workers

_MAX_BATCH = 100
_POLL_SECONDS = 1.0
_DIED = "the worker died at this point, perhaps for lack of memory"


class Dispatcher:
    """Points that were under way when a worker died are tried again alone, to find the one at fault."""

    def __init__(self, job: Job, tasks: Iterator[Task], workers: Workers) -> None:
        self._job, self._tasks, self._workers = job, tasks, workers
        self._running: dict[Future[Finished], list[Task]] = {}
        self._returned: deque[Task] = deque()
        self._suspects: deque[Task] = deque()
        self._on_trial = False
        self._batch_size = 1
        self._capacity, self._capacity_due = 1, 0.0

    def results(self) -> Generator[list[list[Row]], None, None]:
        """The rows of finished points, as they come; an empty list now and then while nothing does."""
        try:
            while self._fill():
                done, _ = wait(self._running, _POLL_SECONDS, FIRST_COMPLETED)
                for future in done:
                    yield self._collect(future)
                if not done:
                    yield []
        finally:
            for future in self._running:
                self._workers.cancel(future)

    def _fill(self) -> bool:
        """Returns whether anything is under way."""
        if not self._running:
            self._on_trial = bool(self._suspects)
            if self._on_trial:
                self._submit([self._suspects.popleft()])
        if time.monotonic() > self._capacity_due:  # a cluster may grow
            self._capacity, self._capacity_due = self._workers.capacity(), time.monotonic() + _POLL_SECONDS
        while len(self._running) < self._capacity and not self._suspects and not self._on_trial:
            batch = [self._returned.popleft() for _ in range(min(self._batch_size, len(self._returned)))]
            batch += itertools.islice(self._tasks, self._batch_size - len(batch))
            if not batch:
                break
            self._submit(batch)
        return bool(self._running)

    def _submit(self, batch: list[Task]) -> None:
        self._running[self._workers.submit(self._job, batch)] = batch

    def _collect(self, future: Future[Finished]) -> list[list[Row]]:
        batch = self._running.pop(future)
        error = CancelledError("its work was cancelled") if future.cancelled() else future.exception()
        if error is None:
            points, seconds = future.result()
            self._returned += batch[len(points) :]
            fitting = int(BATCH_SECONDS * len(points) / max(seconds, 1e-6))
            self._batch_size = max(1, min(fitting, 2 * len(batch), _MAX_BATCH))
            return points
        if isinstance(error, KeyboardInterrupt):
            raise error
        if not self._workers.died(error):
            raise GameError(
                f"the workers could not go on ({type(error).__name__}: {error})",
                "A rerun resumes. Each worker must be able to import subgame and the analysis.",
            ) from error
        if self._on_trial:
            return [self._job.rows(batch[0], FAILED, _DIED, [])]
        self._suspects += batch
        return []
