"""Sweeps: the gain from a second core, and memory against the number of points."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import SUBGAME, Row, faster

TITLE = "Sweeps"
METHOD = (
    "`subgame sweep` finds every equilibrium of a 4 × 4 table with two parameters, and writes CSV. Times are "
    "of the whole command, the best of two runs. Memory is the peak of the largest process."
)
PEERS: tuple[str, ...] = ()

GAME = """players: Row, Column
|   | w        | x        | y        | z        |
| p | a, 31    | 12, 77   | 65, b    | 40, 18   |
| q | 23, 59   | b, a     | 8, 44    | 91, 70   |
| r | 74, 26   | 37, 5    | a - b, 83 | 52, 61  |
| s | 46, 95   | 68, 33   | 29, 14   | 57, a/2  |
"""
_MEMORY_GROWTH = 1.1


def sweep(rows: int, workers: int) -> tuple[float, float]:
    """The seconds and megabytes that 100 times `rows` points take."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "table.game").write_text(GAME)
        grid = ["--grid", f"a={100 / rows}..100:{100 / rows}", "--grid", "b=1..100"]
        command = [SUBGAME, "sweep", "table.game", *grid, "--workers", str(workers), "-o", "rows.csv"]
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            printed = child.stdout.read().decode()
            usage = os.wait4(child.pid, 0)[2]
        if f"{100 * rows:,} ok." not in printed:
            raise RuntimeError(f"the sweep failed:\n{printed}")
        return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure() -> Iterator[Row]:
    alone, shared = zip(*((sweep(100, 1), sweep(100, 2)) for _ in range(2)), strict=True)
    yield faster("10,000 small games on two cores", "one core", min(shared)[0], min(alone)[0], 1.7)
    few, many = sweep(10, 2)[1], min(shared)[1]
    yield Row(
        "memory for 10,000 points",
        "1,000 points",
        f"{many:.0f} MB",
        f"{few:.0f} MB",
        f"{many / few:.2f}× as much",
        f"at most {_MEMORY_GROWTH}×",
        many / few <= _MEMORY_GROWTH,
    )
