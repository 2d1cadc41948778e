"""A first-price auction with 10 values and 10 bids, beside pygambit."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness import SUBGAME, Row, best_time, faster, output, process_time, run_peer

import subgame

TITLE = "A first-price auction"
METHOD = """
Two bidders, 10 values and 10 bids, written in the 7 lines of [beliefs.md](beliefs.md): 11,101 nodes. subgame
finds one exact equilibrium and checks it. pygambit reads the same tree as `.efg`, untimed, and runs
`lcp_solve` in floats for one equilibrium. Times are the best of three.
"""
PEERS = ("pygambit",)

AUCTION = """\
players: Ann, Bob
types Ann: v = 1..10
types Bob: w = 1..10
actions Ann: a = 0..9
actions Bob: b = 0..9
payoff Ann: v - a if a > b else (v - a)/2 if a = b else 0
payoff Bob: w - b if b > a else (w - b)/2 if a = b else 0
"""


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "auction.game"), Path(folder, "auction.efg")
        ours.write_text(AUCTION)
        output([SUBGAME, "convert", ours, theirs])
        command = [SUBGAME, "solve", ours, "--json"]
        answer = json.loads(output(command))
        whole, inside = process_time(command, 3), best_time(lambda: subgame.solve(subgame.parse(AUCTION)))
        peer = run_peer("auction.py", theirs)
    solved = answer["exact"] and answer["equilibria"][0]["regret"] == "0" and peer["found"] > 0
    for work, seconds in (("`parse` and `solve`", inside), ("`subgame solve`, the whole process", whole)):
        row = faster(work, "pygambit `lcp_solve`", seconds, peer["seconds"], 5)
        yield replace(row, met=row.met and solved)
