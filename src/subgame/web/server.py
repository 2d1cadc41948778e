"""Listening on loopback until Ctrl-C."""

from __future__ import annotations

import asyncio
import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from subgame.base.errors import GameError
from subgame.web.app import application
from subgame.web.pool import Pool

LOOPBACK = "127.0.0.1"


def serve(port: int, open_browser: bool) -> None:
    with _listener(port) as listener, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The page is at {address}\nPress Ctrl-C to stop.", flush=True)
        if open_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        asyncio.run(_Server(Pool()).serve([listener]))


def _has_screen() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def _listener(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise GameError(f"there is no port {port}", "Give a number up to 65535, or 0 for any free one.")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        raise GameError(
            f"port {port} is in use, perhaps by another subgame serve"
            if busy
            else f"port {port} cannot be used ({os.strerror(error.errno or 0)})",
            "Choose another with --port N, or any free one with --port 0.",
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small reply would wait 40 ms
    return listener


class _Server(uvicorn.Server):
    def __init__(self, pool: Pool) -> None:
        config = uvicorn.Config(
            application(pool), log_level="warning", lifespan="off", ws="none", proxy_headers=False
        )
        super().__init__(config)
        self._pool = pool

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._pool.replenish()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._pool.close()  # first, since Uvicorn waits for every reply to end
        await super().shutdown(sockets)
