"""One stationary equilibrium beside sgamesolver, and power indices for 51 voters."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
import venv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import PEERS_FOLDER, ROOT, SUBGAME, Row, faster, output, process_time, seconds

import subgame

TITLE = "Games that loop, and power indices"
METHOD = """
Random games with payoffs uniform on [0, 1], a chance of going from anywhere to every state, and a discount
factor of 0.95. Times are taken inside one process, from the arrays to the equilibrium, so they
include building the game and, for subgame, judging the answer. sgamesolver runs its compiled logarithmic
tracing with its default settings, and is stopped after 40 s. The power indices are two whole processes.
"""
PEERS = ()

# It builds only with Cython below 3 and NumPy below 2, so it has an environment of its own.
_FOLDER = Path(os.environ.get("SUBGAME_SGAMESOLVER", PEERS_FOLDER / "sgamesolver"))
_DISCOUNT = 0.95
_PATIENCE, _START_UP = 40, 5  # seconds
# The electoral votes of the United States after the census of 2020.
_ELECTORS = [54, 40, 30, 28, 19, 19, 17, 16, 16, 15, 14, 13, 12, *[11] * 4, *[10] * 5, 9, 9, 8, 8, 8, 7, 7]
_ELECTORS += [*[6] * 6, 5, 5, *[4] * 7, *[3] * 7]


def peer_python() -> Path:
    if not (python := _FOLDER / "bin" / "python").exists():
        venv.create(_FOLDER, with_pip=True)
        install = [python, "-m", "pip", "install", "--quiet", "numpy<2"]
        output([*install, "cython<3", "scipy<1.14", "setuptools", "wheel", "matplotlib", "pandas"])
        output([*install, "--no-build-isolation", "sgamesolver==1.0.2"])
    return python


def equilibrium(seed: int, folder: Path) -> Row:
    draw = np.random.default_rng(seed)
    payoffs, transitions = draw.random((64, 2, 4, 4)), draw.exponential(size=(64, 4, 4, 64))
    transitions /= transitions.sum(axis=-1, keepdims=True)
    start = time.perf_counter()
    answer = subgame.solve(
        subgame.stochastic_game(payoffs, transitions, _DISCOUNT), "markov", time_limit=None
    )
    ours = time.perf_counter() - start
    np.savez(path := folder / "game.npz", payoffs=payoffs, transitions=transitions)
    command = [peer_python(), ROOT / "benchmarks" / "peers" / "loops.py", path, _DISCOUNT]
    try:
        theirs = json.loads(output(command, timeout=_PATIENCE + _START_UP).splitlines()[-1])
    except subprocess.TimeoutExpired:
        theirs = {"seconds": _PATIENCE, "found": False}
    work = f"One equilibrium: 64 states, 2 players, 4 actions, seed {seed}"
    row = faster(work, "sgamesolver", ours, theirs["seconds"], 3)
    row = replace(row, ours=f"{row.ours}, regret {answer.equilibria[0].regret:.0e}")
    return (
        row if theirs["found"] else replace(row, theirs=f"none in {row.theirs}", result=f"over {row.result}")
    )


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from (equilibrium(seed, folder) for seed in (1, 2, 3))
        large = np.random.default_rng(1).integers(1, 10_000, 51).tolist()
        for votes in (_ELECTORS, large):
            game = subgame.coalition_game([""] * 51, votes=votes, quota=sum(votes) // 2 + 1)
            subgame.save(game, path := folder / "vote.game")
            both = sum(
                process_time([SUBGAME, "solve", path, "--concept", own], 2) for own in ("shapley", "banzhaf")
            )
            work = f"Shapley–Shubik and Banzhaf indices of 51 voters with {sum(votes):,} votes"
            yield Row(work, "", seconds(both), "", seconds(both), "under 2 s", both < 2)
