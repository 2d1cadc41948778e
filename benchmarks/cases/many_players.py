"""Equilibria of random tables of three and five players, beside Gambit."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from harness import Row, at_most, run_peer, seconds

import subgame

TITLE = "Three or more players"
METHOD = """
Random payoffs from 0 to 999, seed 1. Times are totals over the games, inside one process and without building
the game. subgame's equilibrium must have a regret of at most 1e-10 of the payoff range. An equilibrium of
`enumpoly_solve` counts as found if one of subgame's is within 1e-5 of it in every probability.
"""
PEERS = ("pygambit",)

_SAME = 1e-5


def solved(count: int, shape: tuple[int, ...], method: str | None, peer: str) -> tuple[list[Any], float, Any]:
    """Our answers, our time, and the peer's results."""
    payoffs = np.random.default_rng(1).integers(0, 1000, (count, len(shape), *shape))
    games = [subgame.table_from_arrays(*own) for own in payoffs]
    start = time.perf_counter()
    answers = [subgame.solve(game, method=method, time_limit=None) for game in games]
    elapsed = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "payoffs.npy"), payoffs)
        return answers, elapsed, run_peer("many_players.py", peer, path)


def measure() -> Iterator[Row]:
    for shape in ((10, 10, 10), (4, 4, 4, 4, 4)):
        answers, ours, theirs = solved(5, shape, None, "logit")
        polished = all(
            answer.equilibria and all(e.regret <= 1e-10 * answer.game.payoff_range for e in answer.equilibria)
            for answer in answers
        )
        work = f"One equilibrium of each of 5 tables, {'×'.join(map(str, shape))}"
        row = at_most(work, "pygambit's `logit_solve`", ours, sum(one["seconds"] for one in theirs), 1)
        yield replace(row, met=row.met and polished)

    answers, ours, theirs = solved(50, (3, 3, 3), None, "enumpoly")
    matched = [
        any(abs(found.strategy.floats - known).max() < _SAME for found in answer.equilibria)
        for answer, one in zip(answers, theirs, strict=True)
        for known in one["equilibria"]
    ]
    yield Row(
        f"All equilibria of 50 tables, 3×3×3; {sum(answer.complete for answer in answers)} proved complete",
        "pygambit's `enumpoly_solve`",
        f"{sum(len(answer.equilibria) for answer in answers)} in {seconds(ours)}",
        f"{len(matched)} in {seconds(sum(one['seconds'] for one in theirs))}",
        f"{sum(matched)} of its {len(matched)} found",
        "every one",
        all(matched),
    )
