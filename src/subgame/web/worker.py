"""A worker process: takes one job at a time on standard input, and replies on standard output."""

from __future__ import annotations

import _thread
import json
import os
import queue
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import FrameType
from typing import BinaryIO

from subgame.base.budget import reporting_progress
from subgame.base.errors import GameError, GameWarning
from subgame.base.labels import printable
from subgame.base.voice import speaking
from subgame.concepts import entry_point
from subgame.games.memory import usable_memory
from subgame.web.fields import Fields
from subgame.web.jobs import catalog, files, playing, showing
from subgame.web.messages import DROP, READY, STOP, Message, failure, line_of, stopped_early
from subgame.web.voice import PageVoice

JOBS: dict[str, Callable[[Fields], Iterator[Message]]] = {
    "catalog": catalog.list_catalog,
    "open": files.open_file,
    "show": showing.show,
    "download": files.download,
    "play": playing.play,
    "holdem": lambda request: entry_point("web.jobs.holdem:holdem")(request),  # it loads Numba
}
_MOST_BYTES = 4 * 10**9
_PROGRESS_SECONDS = 0.25
_KNOCK_SECONDS = 0.01
_FRAGILE = ("importlib", "numba", "llvmlite")  # an exception in these would spoil the process for later jobs


class _Dropped(BaseException):
    """Unlike KeyboardInterrupt, no solver catches this to tidy up what it has found."""


@dataclass
class _Job:
    line: bytes
    ending: bytes | None = None
    running: bool = False
    settled: bool = False  # it has ended, or has been interrupted once


class _Worker:
    def __init__(self, replies: BinaryIO) -> None:
        self._replies = replies
        self._jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self._job = _Job(b"")
        self._writing = False
        self._last_progress = 0.0

    def work(self) -> None:
        signal.signal(signal.SIGINT, self._interrupt)
        _warm_up()
        if sys.platform == "win32":  # there, loading SciPy's BLAS hangs while a thread waits on a piped stdin
            import scipy.linalg  # noqa: F401
        threading.Thread(target=self._listen, daemon=True).start()
        while True:
            self._write(READY)
            self._job = self._jobs.get()
            if error := self._attempt(self._job):
                self._write(line_of(failure(error)))

    def _listen(self) -> None:
        job = self._job
        for line in sys.stdin.buffer:
            if line not in (STOP, DROP):
                self._jobs.put(job := _Job(line))
                continue
            job.ending = line
            while not job.settled:
                _thread.interrupt_main()
                time.sleep(_KNOCK_SECONDS)
        os._exit(0)  # the server has gone

    def _interrupt(self, _signal: int, frame: FrameType | None) -> None:
        job = self._job
        if not (job.ending and job.running) or job.settled or self._writing:
            return
        modules = (caller.f_globals.get("__name__", "") for caller, _ in traceback.walk_stack(frame))
        if not any(name.startswith(_FRAGILE) for name in modules):
            job.settled = True
            raise KeyboardInterrupt if job.ending == STOP else _Dropped

    def _attempt(self, job: _Job) -> GameError | None:
        self._last_progress = time.monotonic()
        try:
            with warnings.catch_warnings(), reporting_progress(self._progress):
                warnings.simplefilter("ignore")
                warnings.simplefilter("always", GameWarning)
                warnings.showwarning = lambda message, *_, **__: self._warn(str(message))
                self._run(job)
        except GameError as error:
            return error
        except (KeyboardInterrupt, _Dropped):
            return stopped_early()
        except MemoryError:
            return GameError("this game needs more memory than the page allows", "Use the command line.")
        except Exception as error:
            if os.environ.get("SUBGAME_DEBUG"):
                traceback.print_exc()
            return GameError(
                f"a fault in subgame itself ({type(error).__name__}: {error})",
                "Please report it, with a link to this game.",
            )
        return None

    def _run(self, job: _Job) -> None:
        try:
            job.running = True
            request = Fields(json.loads(job.line))
            name = request.choice("job", JOBS)
            with speaking(PageVoice(name)):
                for message in JOBS[name](request):
                    self._write(line_of(message))
        finally:
            job.settled = True

    def _warn(self, text: str) -> None:
        self._write(line_of({"warning": printable(text)}))

    def _progress(self, text: str, done: float | None) -> None:
        if time.monotonic() - self._last_progress > _PROGRESS_SECONDS:
            self._last_progress = time.monotonic()
            self._write(line_of({"progress": printable(text)}))

    def _write(self, line: bytes) -> None:
        self._writing = True
        try:
            self._replies.write(line)
            self._replies.flush()
        except OSError:  # the server has gone
            os._exit(0)
        self._writing = False


def _warm_up() -> None:
    """Import what textbook games need, so that no edit waits for it."""
    for name, concept in (("entry", "spne"), ("entry", "nash"), ("chicken", "nash"), ("beer-quiche", "pbe")):
        question = {"game": {"text": catalog.text_of(name)}, "view": "equilibria", "concept": concept}
        list(showing.show(Fields({"question": question})))


def _limit_memory() -> None:
    """Where the system allows it. The builders read this limit, and refuse a game that would not fit."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        most = min(_MOST_BYTES, usable_memory())
        resource.setrlimit(resource.RLIMIT_AS, (most, resource.getrlimit(resource.RLIMIT_AS)[1]))


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not end up among the replies
    _limit_memory()
    _Worker(replies).work()


if __name__ == "__main__":
    main()
