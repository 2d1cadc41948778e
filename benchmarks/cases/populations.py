"""Finite populations beside Nashpy and EGTtools, and the search for ESS beside pyfracessa."""

import json
from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Row, at_most, best_time, faster, run_peer

import subgame

TITLE = "Populations"
METHOD = (
    "Times are within a process, with kernels compiled. Fixation runs follow one mutant in a prisoner's "
    "dilemma until it vanishes or takes over; subgame skips the events that change nothing, which leaves the "
    "outcome's distribution as it is. The long run simulates every event. EGTtools' process is pairwise "
    "imitation, so that is what is timed beside it. pyfracessa's 'safe' method is exact, as subgame is; its "
    "'fast' method can miss an ESS."
)
PEERS = ["nashpy", "egttools", "pyfracessa"]

DILEMMA = [[3, 1], [4, 2]]
CYCLE = [[1, 0, 2], [2, 1, 0], [0, 2, 1]]


def peer(name: str, **arguments: object) -> dict:
    return run_peer("populations.py", name, json.dumps(arguments))


def symmetric(matrix: object) -> subgame.Table:
    return subgame.table_from_arrays(np.array(matrix), np.array(matrix).T)


def measure() -> Iterator[Row]:
    yield from simulations()
    yield from stable_strategies()


def simulations() -> Iterator[Row]:
    evolve = partial(subgame.evolve, symmetric(DILEMMA))
    ours = best_time(lambda: evolve(size=20, runs=200))  # both mutants, where Nashpy runs one
    theirs = peer("nashpy_fixation", payoffs=DILEMMA, size=20, runs=200)["seconds"]
    yield faster("200 Moran runs, 20 individuals", "Nashpy", ours, theirs, 100)

    settings = {"size": 100, "selection": 0.1, "runs": 1000}
    ours = best_time(lambda: evolve(process="imitation", **settings))
    theirs = peer("egttools_fixation", payoffs=DILEMMA, **settings)["seconds"]
    yield faster("2,000 imitation runs, 100 individuals", "EGTtools", ours, theirs, 1)

    settings = {"size": 99, "selection": 1.0, "mutation": 0.01}
    evolve = partial(subgame.evolve, symmetric(CYCLE), process="imitation", start="uniform")
    ours = best_time(lambda: evolve(generations=20_000, **settings))
    theirs = peer("egttools_run", payoffs=CYCLE, events=99 * 20_000, **settings)["seconds"]
    yield faster("One run of 2 million events, with mutation", "EGTtools", ours, theirs, 1)


def stable_strategies() -> Iterator[Row]:
    uppers = np.triu(np.random.default_rng(0).integers(-100, 101, (10, 18, 18)))
    matrices = [(upper + np.triu(upper, 1).T).tolist() for upper in uppers]
    searches = [partial(subgame.evolve, symmetric(matrix), ess=True) for matrix in matrices]
    counts = [len(search().rest_points) for search in searches]
    ours = sum(map(best_time, searches))
    for method in ("safe", "fast"):
        theirs = peer("pyfracessa_ess", matrices=matrices, method=method)
        if method == "safe" and theirs["counts"] != counts:
            raise RuntimeError(f"the counts of ESS differ: {counts} and {theirs['counts']}")
        work = "All ESS of 10 random symmetric 18 × 18 matrices"
        yield at_most(work, f"pyfracessa, {method}", ours, theirs["seconds"], 1)
