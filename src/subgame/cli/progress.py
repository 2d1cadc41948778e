"""Progress on standard error: one line that rewrites itself on a terminal, and an occasional one in a log."""

from __future__ import annotations

import shutil
import sys
import time

from subgame.base.labels import printable

_QUIET_SECONDS = 1.0
_BAR = 20


class ProgressLine:
    showing = False  # shared, because there is one terminal

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._started = time.monotonic()
        self._pause = 0.1 if self._live else 5.0
        self._due = self._started + max(_QUIET_SECONDS, self._pause)

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def update(self, text: str, done: float | None) -> None:
        if (now := time.monotonic()) < self._due:
            return
        self._due = now + self._pause
        filled = 0 if done is None else round(_BAR * min(1.0, max(0.0, done)))
        bar = "" if done is None else f"[{'#' * filled}{'.' * (_BAR - filled)}] "
        line = printable(f"{bar}{text} ({now - self._started:.0f} s)")
        if self._live:
            ProgressLine.showing = True
            print(
                f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K",
                end="",
                file=sys.stderr,
                flush=True,
            )
        else:
            print(line, file=sys.stderr, flush=True)

    def say(self, message: str) -> None:
        self.clear()
        print(f"subgame: {printable(message)}", file=sys.stderr, flush=True)

    @classmethod
    def clear(cls) -> None:
        if cls.showing:
            cls.showing = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
