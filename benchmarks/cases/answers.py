"""How long a first answer takes."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator

from harness import SUBGAME, Row, at_most, output, process_time, seconds

TITLE = "Everyday answers"
METHOD = "Whole processes, the best of several runs."
PEERS = ()


def measure() -> Iterator[Row]:
    entry = process_time([SUBGAME, "solve", "entry"], 20)
    numpy = process_time([sys.executable, "-c", "import numpy"], 20)
    yield at_most("`subgame solve entry`", '`python -c "import numpy"`', entry, numpy, 3)
    for name, limit in (("kuhn", 3), ("leduc", 10)):
        answer = json.loads(output([SUBGAME, "solve", name, "--json"]))
        taken = process_time([SUBGAME, "solve", name], 3)
        result = (
            f"{'exact' if answer['exact'] else 'approximate'}, regret {answer['equilibria'][0]['regret']}"
        )
        met = answer["exact"] and (answer["complete"] or name == "leduc") and taken < limit
        yield Row(f"`subgame solve {name}`", "", seconds(taken), "", result, f"under {limit} s", met)
