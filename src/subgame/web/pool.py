"""Warm worker processes. One is kept free, so that a quick edit never waits behind a long solve."""

from __future__ import annotations

import asyncio
import os
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from subgame.base.errors import GameError
from subgame.web.messages import DROP, READY, STOP, failure, line_of, stopped_early

_FEWEST, _MOST = 3, 6
_LONGEST_LINE = 2**28
# Seconds until a worker is killed: after its time limit, and after it is told to end.
_OVERTIME = 15.0
_PATIENCE = {STOP: 5.0, DROP: 2.0}
_RETRY_SECONDS = 1.0

Write = Callable[[bytes], Awaitable[None]]


class _Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.topics: deque[str] = deque(maxlen=16)

    def tell(self, line: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(line)

    async def read(self) -> bytes:
        assert self.process.stdout
        try:
            return await self.process.stdout.readuntil()
        except asyncio.LimitOverrunError:
            raise EOFError from None

    async def kill(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                self.process.kill()
        await self.process.wait()


class Order:
    """One job. Orders on one `topic` go to the same worker if it is free, since it remembers the result."""

    def __init__(
        self, line: bytes, topic: str, seconds: float, overhear: Callable[[bytes], None] | None = None
    ) -> None:
        self.line, self.topic, self.seconds, self.overhear = line, topic, seconds, overhear
        self.ending: bytes | None = None
        self._running: tuple[_Worker, asyncio.Timeout] | None = None

    def end(self, how: bytes) -> None:
        if self.ending:
            return
        self.ending = how
        if self._running and not self._running[1].expired():
            worker, deadline = self._running
            worker.tell(how)
            deadline.reschedule(asyncio.get_running_loop().time() + _PATIENCE[how])

    async def carry_out(self, worker: _Worker, write: Write) -> None:
        worker.topics.append(self.topic)
        async with asyncio.timeout(self.seconds + _OVERTIME) as deadline:
            self._running = worker, deadline
            try:
                worker.tell(self.line)
                while (line := await worker.read()) != READY:
                    if self.overhear:
                        self.overhear(line)
                    await write(line)
            finally:
                self._running = None


class Pool:
    def __init__(self) -> None:
        self._workers: set[_Worker] = set()
        self._free: list[_Worker] = []  # the last used comes last
        self._starting: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._busy = 0
        self._failures = 0  # to start a worker
        self._closed = False

    async def run(self, order: Order, write: Write) -> None:
        try:
            await self._run(order, write)
        except GameError as error:
            await write(line_of(failure(error)))

    async def _run(self, order: Order, write: Write) -> None:
        worker = await self._take(order)
        sound = False
        try:
            await order.carry_out(worker, write)
            sound = True
        except TimeoutError:
            if order.ending:
                raise stopped_early() from None
            raise GameError(
                f"there was no answer within the time limit of {order.seconds:g} s",
                "Raise it, or try a smaller game.",
            ) from None
        except EOFError:
            if self._closed:
                raise GameError("the server was shut down", "Start it again with: subgame serve") from None
            raise GameError(
                "the solver ended without an answer, perhaps for lack of memory", "Try a smaller game."
            ) from None
        finally:
            self._busy -= 1
            if sound:
                self._free.append(worker)
                self._changed.set()
            else:
                self.replenish()
                await self._dismiss(worker)

    async def _take(self, order: Order) -> _Worker:
        failures = self._failures
        while True:
            if order.ending or self._closed:
                raise stopped_early()
            self._free = [worker for worker in self._free if worker.process.returncode is None]
            if self._free:
                break
            if self._failures > failures:
                raise GameError(
                    "the solver could not be started", "See the terminal that runs subgame serve."
                )
            self.replenish()
            self._changed.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), _RETRY_SECONDS)
        worker = next((one for one in reversed(self._free) if order.topic in one.topics), self._free[-1])
        self._free.remove(worker)
        self._busy += 1
        self.replenish()
        return worker

    def replenish(self) -> None:
        wanted = 0 if self._closed else min(_MOST, max(_FEWEST, self._busy + 1))
        while self._busy + len(self._free) + len(self._starting) < wanted:
            task = asyncio.create_task(self._start())
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    async def _start(self) -> None:
        # -P keeps a file of the current folder from being imported in place of a library.
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "subgame.web.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            limit=_LONGEST_LINE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # Ctrl-C is for the server
        )
        worker = _Worker(process)
        self._workers.add(worker)
        with suppress(EOFError):
            while not self._closed:
                if await worker.read() == READY:
                    self._free.insert(0, worker)
                    self._changed.set()
                    return
        self._failures += 1
        await self._dismiss(worker)

    async def _dismiss(self, worker: _Worker) -> None:
        self._workers.discard(worker)
        self._changed.set()
        await worker.kill()

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*map(self._dismiss, list(self._workers)), *self._starting)
