"""Where batches run: in this process, on the local cores, on a Dask cluster, or on the user's executor."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Any

from subgame.base.errors import GameError, import_extra
from subgame.base.voice import option
from subgame.sweeps.points import Finished, Job, Task, run_batch

_WATCH_SECONDS = 0.1
_CONNECT_SECONDS = 15
_MOST_ON_WINDOWS = 61  # processes that one pool can wait for


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """This process alone. Subclasses hand the work to others."""

    def capacity(self) -> int:
        """How many batches to have under way."""
        return 1

    def submit(self, job: Job, tasks: list[Task]) -> Future[Finished]:
        future: Future[Finished] = Future()
        future.set_result(run_batch(job, tasks))
        return future

    def died(self, error: BaseException) -> bool:
        """Whether this error means that a batch may have killed its worker, and that others can go on."""
        return False

    def cancel(self, future: Future[Finished]) -> None:
        """Only for workers that `close` does not stop."""

    def close(self) -> None:
        pass


class Borrowed(Workers):
    """An executor that the caller owns, and will shut down."""

    def __init__(self, executor: Executor, count: int | None) -> None:
        self._executor = executor
        self._count = count or getattr(executor, "_max_workers", None) or local_cores()

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, job: Job, tasks: list[Task]) -> Future[Finished]:
        return self._executor.submit(run_batch, job, tasks)

    def cancel(self, future: Future[Finished]) -> None:
        future.cancel()


class LocalCores(Workers):
    def __init__(self, count: int) -> None:
        self._count = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._started = multiprocessing.RawValue("b", 0)
        self._dismissed = multiprocessing.RawValue("b", 0)
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        flags = self._started, self._dismissed
        return ProcessPoolExecutor(self._count, initializer=_follow_parent, initargs=flags)

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, job: Job, tasks: list[Task]) -> Future[Finished]:
        try:
            return self._pool.submit(run_batch, job, tasks)
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = self._new_pool()
            return self._pool.submit(run_batch, job, tasks)

    def died(self, error: BaseException) -> bool:
        if isinstance(error, BrokenExecutor) and not self._started.value:
            raise GameError(
                "no worker process could start",
                "Each one first imports your script, so that must be a file which calls the sweep under "
                '`if __name__ == "__main__":`. Or pass workers=1.',
            ) from None
        return isinstance(error, BrokenExecutor)

    def close(self) -> None:
        self._dismissed.value = 1  # ends any point that is still running
        self._pool.shutdown(cancel_futures=True)


def _follow_parent(started: Any, dismissed: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and never outlives it, even if that is killed."""
    started.value = 1
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def watch() -> None:
        while parent is not None and parent.is_alive() and not dismissed.value:
            parent.join(_WATCH_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class DaskCluster(Workers):
    """The scheduler itself gives the work of a lost worker to the others."""

    def __init__(self, address: str) -> None:
        self._distributed = import_extra("distributed", "dask")
        try:
            comm = self._distributed.comm
            comm.registry.get_backend(comm.parse_address(address)[0])  # a client refuses it far less quietly
            self._client = self._distributed.Client(address, set_as_default=False, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise GameError(
                f"cannot reach a Dask scheduler at {address} ({error})",
                "Start one with 'dask scheduler', and give the address that it prints.",
            ) from None
        self._executor = self._client.get_executor(pure=False)

    def capacity(self) -> int:
        try:
            return 2 * max(1, sum(self._client.nthreads().values()))
        except OSError as error:
            raise GameError(f"the Dask scheduler was lost ({error})", "Run it again to resume.") from None

    def submit(self, job: Job, tasks: list[Task]) -> Future[Finished]:
        return self._executor.submit(run_batch, job, tasks)

    def died(self, error: BaseException) -> bool:
        return isinstance(error, self._distributed.KilledWorker)

    def close(self) -> None:
        self._client.close()


@dataclass(frozen=True)
class Hiring:
    """Which workers the user asked for."""

    count: int | None
    scheduler: str | None
    executor: Executor | None

    def check(self, job: Job) -> None:
        if self.count is not None and self.count < 1:
            raise GameError(f"the number of workers is {self.count}", "Give 1 or more, or leave it out.")
        if self.scheduler is not None and (self.executor is not None or self.count is not None):
            raise GameError(
                "a Dask scheduler brings its own workers", f"Leave out {option('workers')} and the executor."
            )
        if self.scheduler is None and self.executor is None and self.count != 1:
            try:
                pickle.dumps(job)
            except (pickle.PicklingError, AttributeError, TypeError):
                raise GameError(
                    "this analysis cannot be sent to other processes",
                    "Define it at the top level of a module, or pass workers=1.",
                ) from None

    def hire(self, points: int) -> Workers:
        if self.scheduler is not None:
            return DaskCluster(self.scheduler)
        if self.executor is not None:
            return Borrowed(self.executor, self.count)
        return Workers() if self.count == 1 else LocalCores(min(self.count or local_cores(), points))
