"""Large tables of floats, beside QuantEcon and SciPy."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import scipy.optimize
from harness import Row, at_most, best_time, run_peer, seconds

import subgame

TITLE = "One equilibrium of a large table"
METHOD = """
Payoffs are uniform random floats. Each time is the best of three, on a fresh table whose building is not
timed. subgame's includes the judge. Its equilibria of the 300×300 tables are exact, unlike QuantEcon's.
SciPy's `linprog` runs once, with HiGHS's interior-point method.
"""
PEERS = ("quantecon",)
TABLES = 10


def solving_time(payoffs: np.ndarray, **options: object) -> tuple[float, subgame.Answer]:
    games, answers = [subgame.table_from_arrays(*payoffs) for _ in range(3)], []
    return best_time(lambda: answers.append(subgame.solve(games.pop(), **options))), answers[0]


def pivoting() -> Iterator[Row]:
    tables = np.random.default_rng(0).random((TABLES, 2, 300, 300))
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "tables.npy"), tables)
        theirs = sum(run_peer("one_equilibrium.py", path))
    lemke, plain = ([solving_time(own, method=method) for own in tables] for method in ("lemke", None))
    assert all(answer.exact and answer.equilibria for _, answer in lemke + plain)
    work, beside = f'300×300, `method="lemke"`, {TABLES} tables', "QuantEcon's `lemke_howson(capping=10)`"
    yield at_most(work, beside, sum(taken for taken, _ in lemke), theirs, 3)
    slowest = max(taken for taken, _ in plain)
    yield Row("300×300, plain `solve`, the slowest", "", seconds(slowest), "", "", "under 2 s", slowest < 2)


def building() -> Row:
    floats = np.random.default_rng(0).random((2, 1000, 1000))
    times = (
        best_time(lambda own=own: subgame.table_from_arrays(*own))
        for own in (floats, (floats * 1000).astype(int))
    )
    return at_most("building 1,000×1,000 floats", "integers below 1,000", *times, 3)


def zero_sum(size: int = 1000) -> Row:
    paid = np.random.default_rng(0).random((size, size))
    epsilon = 1e-9 * float(np.ptp(paid))
    ours, answer = solving_time(np.array([paid, -paid]), epsilon=epsilon)
    program = {
        "c": np.append(np.zeros(size), 1),
        "A_ub": np.column_stack([paid, -np.ones(size)]),
        "b_ub": np.zeros(size),
        "A_eq": [np.append(np.ones(size), 0)],
        "b_eq": [1],
    }
    results = []
    theirs = best_time(lambda: results.append(scipy.optimize.linprog(**program, method="highs-ipm")), 1)
    agreed = answer.reached and abs(answer.equilibria[0].payoffs[0] - results[0].fun) < 1e-7
    row = at_most("1,000×1,000 zero-sum, to 10⁻⁹ of the range", "SciPy's HiGHS", ours, theirs, 1)
    return replace(row, met=row.met and agreed)


def measure() -> Iterator[Row]:
    yield from pivoting()
    yield building()
    yield zero_sum()
