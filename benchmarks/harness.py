"""What every benchmark uses: a row of the table, timers, and a way to run the peers.

A benchmark is a module in cases/ with a TITLE, a METHOD (a sentence or two for the page), the PEERS that it
needs from PyPI, and `measure()`, which yields Rows.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PEERS_FOLDER = Path(os.environ.get("SUBGAME_PEERS", ROOT / "benchmarks" / ".peers"))
PEER_PYTHON = PEERS_FOLDER / "bin" / "python"
SUBGAME = str(Path(sys.executable).with_name("subgame"))


@dataclass(frozen=True)
class Row:
    """One target. `ours` and `theirs` carry their units; `result` is the ratio or figure that is judged."""

    work: str
    beside: str
    ours: str
    theirs: str
    result: str
    target: str
    met: bool


def seconds(value: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if value >= size:
            return f"{value / size:.3g} {unit}"
    return f"{value * 1e6:.3g} µs"


def faster(work: str, beside: str, ours: float, theirs: float, factor: float) -> Row:
    ratio = theirs / ours
    result = f"{ratio:,.0f}× faster" if ratio >= 100 else f"{ratio:.3g}× faster"
    return Row(work, beside, seconds(ours), seconds(theirs), result, f"{factor:g}× faster", ratio >= factor)


def at_most(work: str, beside: str, ours: float, theirs: float, factor: float) -> Row:
    ratio = ours / theirs
    result, target = f"{ratio:.3g}× as long", f"at most {factor:g}×"
    return Row(work, beside, seconds(ours), seconds(theirs), result, target, ratio <= factor)


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def output(command: Sequence[object], **options: Any) -> str:
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{command[:3]} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def process_time(command: Sequence[object], repeats: int = 5) -> float:
    """The shortest wall time of a whole process."""
    return best_time(lambda: output(command), repeats)


def run_peer(script: str, *arguments: object) -> Any:
    """Run a script of peers/ in the peers' own environment, and read the JSON on its last line."""
    printed = output([PEER_PYTHON, ROOT / "benchmarks" / "peers" / script, *arguments])
    return json.loads(printed.strip().splitlines()[-1])
