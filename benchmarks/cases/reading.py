"""Reading large .efg files, beside pygambit, and a very deep one."""

from __future__ import annotations

import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness import PEER_PYTHON, ROOT, SUBGAME, Row, at_most, output, seconds

TITLE = "Reading large and deep trees"
METHOD = """
The large trees are binary. Two players take turns, each information set has two nodes, and each leaf has its
own outcome, with random payoffs from 0 to 99. Times are processor times of reading alone, the best of three
for subgame; memory is the rise in the process's peak. pygambit is stopped after two minutes. The deep tree is
a centipede, and its times are of the whole process.
"""
PEERS = ("pygambit",)

SCRIPT = ROOT / "benchmarks" / "peers" / "reading.py"
HEADER = 'EFG 2 R "" { "A" "B" }\n""\n'
PATIENCE = 120
DEPTH = 100_000


def wide_tree(nodes: int) -> Iterator[str]:
    """Node k has the children 2k and 2k + 1, which share an information set."""
    rng, stack = random.Random(1), [1]
    while stack:
        if 2 * (k := stack.pop()) > nodes:
            yield f't "" {k} "" {{ {rng.randrange(100)}, {rng.randrange(100)} }}\n'
        else:
            yield f'p "" {1 + k.bit_length() % 2} {k // 2 + 1} "" {{ "L" "R" }} 0\n'
            stack += [2 * k + 1, 2 * k]


def deep_tree() -> Iterator[str]:
    for k in range(DEPTH):
        taker, other = k + 2, k
        yield f'p "" {1 + k % 2} {k // 2 + 1} "" {{ "take" "pass" }} 0\n'
        yield f't "" {k + 1} "" {{ {other if k % 2 else taker}, {taker if k % 2 else other} }}\n'
    yield 't "" 0\n'


def reading(python: object, reader: str, path: Path, nodes: int) -> tuple[float, int]:
    took, memory, found = json.loads(output([python, SCRIPT, reader, path], timeout=PATIENCE))
    assert found == nodes, f"{reader} read {found} nodes of {nodes}"
    return took, memory


def large(folder: Path) -> Iterator[Row]:
    path, figures = folder / "wide.efg", []
    for nodes in (100_001, 1_000_001):
        path.write_text(HEADER + "".join(wide_tree(nodes)))
        figures.append(min(reading(sys.executable, "subgame", path, nodes) for _ in range(3)))
    (small_time, small_memory), (took, memory) = figures
    yield at_most("1,000,000 nodes, time", "100,000 nodes", took, small_time, 12)
    ratio, sizes = memory / small_memory, (f"{memory / 1e6:.0f} MB", f"{small_memory / 1e6:.1f} MB")
    yield Row("1,000,000 nodes, memory", "100,000 nodes", *sizes, f"{ratio:.3g}×", "at most 12×", ratio <= 12)
    work = "1,000,000 nodes, time"
    try:
        yield at_most(work, "pygambit", took, reading(PEER_PYTHON, "pygambit", path, nodes)[0], 1)
    except subprocess.TimeoutExpired:
        result = f"under {took / PATIENCE:.2g}× as long"
        yield Row(work, "pygambit", seconds(took), f"over {PATIENCE} s", result, "at most 1×", True)


def deep(folder: Path) -> Iterator[Row]:
    def row(work: str, start: float, right: bool) -> Row:
        took, result = seconds(time.perf_counter() - start), "right" if right else "WRONG"
        return Row(f"{DEPTH:,} moves deep: {work}", "", took, "", result, "right", right)

    (path := folder / "deep.efg").write_text(HEADER + "".join(deep_tree()))
    start = time.perf_counter()
    answer = json.loads(
        output([SUBGAME, "solve", path, "--concept", "spne", "--time-limit", "inf", "--json"])
    )
    payoffs = [equilibrium["payoffs"] for equilibrium in answer["equilibria"]]
    yield row("load and solve", start, answer["complete"] and payoffs == [["2", "0"]])
    start, direct = time.perf_counter(), output([SUBGAME, "convert", path, "-", "--to", "efg"])
    for ending in ("game", "json"):
        output([SUBGAME, "convert", path, path := path.with_suffix(f".{ending}")])
    returned = output([SUBGAME, "convert", path, "-", "--to", "efg"])
    # The last leaf has no outcome in the original, and zeros in the other formats.
    same = returned.splitlines()[:-1] == direct.splitlines()[:-1]
    yield row("convert to .efg, .game, .json and back", start, same)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield from large(Path(folder))
        yield from deep(Path(folder))
