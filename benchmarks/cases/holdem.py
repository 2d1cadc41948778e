"""Hold'em spots, beside postflop-solver.

POSTFLOP_SOLVER is the path of the peer's program; without it, only subgame's figures are reported.
HOLDEM_SPOTS picks spots by name, with commas between, or is "all". The default leaves out the long flop_wide.

postflop-solver is AGPL and a library, so the program around it is built outside this project. It is run as

    PROGRAM BOARD POT STACK OOP_RANGE IP_RANGE FLOP_BETS TURN_BETS RIVER_BETS RAISES REGRET

with sizes in its own notation, and prints one JSON object: "seconds" for set-up and iterations, "iterations",
"value" to OOP, and "bytes" as its own estimate of memory. docs/holdem.md has its settings.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from harness import Row, faster, seconds

TITLE = "Hold'em"
METHOD = """
Both solvers run on two threads until neither player could gain more than the regret shown. subgame's time has
reading the spot, set-up, iterations, every check of regret, and its judge, with kernels compiled already.
postflop-solver's has only set-up and iterations. Memory is the peak of each whole process. Times are the best
of five on the river, of two on the turn and the narrow flop, and single runs on the wide flop.
"""
PEERS = ()

BIG_BLIND = (
    "99-22, AJs-A2s, KJs-K2s, Q2s+, J4s+, T6s+, 96s+, 85s+, 74s+, 63s+, 53s+, 43s, "
    "AJo-A2o, K8o+, Q9o+, J9o+, T8o+, 98o, 87o:0.5"
)
BUTTON = "22+, A2s+, K2s+, Q4s+, J6s+, T6s+, 96s+, 86s+, 75s+, 65s, 54s, A4o+, K9o+, Q9o+, J9o+, T9o, 98o:0.5"
RAISER = "TT+, 99:0.5, AJs+, A5s-A4s, KQs, KJs:0.5, AQo+, 76s:0.25"
CALLER = "JJ-55, AQs-A9s, KTs+, QTs+, JTs, T9s, 98s, 87s:0.5, AQo:0.75, KQo:0.5"


class Case(NamedTuple):
    """Up to `regret`, these are the peer's arguments."""

    board: str
    pot: int
    stack: int
    oop: str
    ip: str
    flop_bets: str
    turn_bets: str
    river_bets: str
    raises: str
    regret: float
    factor: float
    repeats: int


_FOUR, _TWO = ["33%, 75%, 150%, all-in"] * 3, ["50%, 100%"] * 3
CASES = {
    "river_wide": Case("Ks9h5d4c2h", 200, 900, BIG_BLIND, BUTTON, *_FOUR, "2.5x, all-in", 0.2, 1, 5),
    "turn_wide": Case("Ks9h5d4c", 120, 940, BIG_BLIND, BUTTON, *_TWO, "3x", 0.12, 3, 2),
    "flop_narrow": Case("Kd8d3c", 200, 900, RAISER, CALLER, "33%", "66%", "75%", "all-in", 0.6, 2, 2),
    "flop_wide": Case("Ks9h5d", 60, 970, BIG_BLIND, BUTTON, "50%", "75%", "75%", "3x", 0.3, 3, 1),
}

OURS = """
import json, sys, time
import subgame
spot = json.loads(sys.argv[1])
regret = spot.pop("regret")
subgame.solve(subgame.holdem_spot("Ks9h5d4c", "AA, 76s", "QQ", pot=10, stack=10, bets="100%"))
start = time.perf_counter()
found = subgame.solve(subgame.holdem_spot(**spot), epsilon=regret, time_limit=None).equilibria[0]
assert found.reached
print(json.dumps({"seconds": time.perf_counter() - start, "value": found.payoffs[0]}))
"""


def run(command: list[str]) -> dict[str, Any]:
    """What the program prints, and the peak of its memory."""
    threads = {"NUMBA_NUM_THREADS": "2", "RAYON_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | threads) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return json.loads(printed) | {
        "megabytes": usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    }


def best_run(command: list[str], repeats: int) -> dict[str, Any]:
    return min((run(command) for _ in range(repeats)), key=lambda result: result["seconds"])


def rows(name: str, case: Case, peer: str | None) -> Iterator[Row]:
    given = dict(list(case._asdict().items())[:-2])
    ours = best_run([sys.executable, "-c", OURS, json.dumps(given)], case.repeats)
    work, memory = f"`{name}` to regret {case.regret:g}", f"{ours['megabytes']:,.0f} MB"
    if not peer:
        yield Row(
            work, "nothing", f"{seconds(ours['seconds'])}, {memory}", "", "", "none without the peer", True
        )
        return
    theirs = best_run([peer, *(str(x).replace("all-in", "a") for x in given.values())], case.repeats)
    row = faster(work, "postflop-solver", ours["seconds"], theirs["seconds"], case.factor)
    yield replace(row, met=row.met and abs(ours["value"] - theirs["value"]) <= 2 * case.regret)
    if name == "flop_wide":
        ratio = ours["megabytes"] / theirs["megabytes"]
        other, result = f"{theirs['megabytes']:,.0f} MB", f"{ratio:.2f}× as much"
        yield Row(f"`{name}`, memory", "postflop-solver", memory, other, result, "no more", ratio <= 1)


def measure() -> Iterator[Row]:
    wanted = os.environ.get("HOLDEM_SPOTS", "river_wide,turn_wide,flop_narrow")
    for name in CASES if wanted == "all" else wanted.split(","):
        yield from rows(name, CASES[name], os.environ.get("POSTFLOP_SOLVER"))
