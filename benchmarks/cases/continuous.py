"""How long the standard questions with continuous choices take."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Iterator

from harness import ROOT, SUBGAME, Row, output, process_time, seconds

TITLE = "Continuous choices"
METHOD = (
    "Whole processes, the best of two runs, on the games in tests/continuous/games. No peer solves such "
    "games, so the time to import SymPy and Z3 stands beside each."
)
PEERS = ()

_LIMIT = 3
_LOADED = (
    "import sys, subgame; str(subgame.solve('entry')); print(sorted({'sympy', 'z3'} & set(sys.modules)))"
)


def measure() -> Iterator[Row]:
    floor = seconds(process_time([sys.executable, "-c", "import sympy, z3"], 3))
    for path in sorted((ROOT / "tests" / "continuous" / "games").glob("*.game")):
        command = [SUBGAME, "solve", path, "--concept", "spne", "--json"]
        start = time.perf_counter()
        answer = json.loads(output(command))
        taken = min(time.perf_counter() - start, process_time(command, 1))
        result = ("exact" if answer["exact"] else "approximate") + ", complete" * answer["complete"]
        met = answer["exact"] and taken < _LIMIT
        yield Row(f"`{path.name}`", "importing both", seconds(taken), floor, result, f"under {_LIMIT} s", met)
    loaded = output([sys.executable, "-c", _LOADED]).strip()
    yield Row(
        "`solve entry` loads SymPy or Z3",
        "",
        "",
        "",
        "neither" if loaded == "[]" else loaded,
        "neither",
        loaded == "[]",
    )
