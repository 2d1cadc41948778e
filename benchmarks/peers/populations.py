"""The peers' side of cases/populations.py: populations.py PEER ARGUMENTS_AS_JSON."""

import json
import sys
import time

import numpy as np


def nashpy_fixation(payoffs, size, runs):
    import nashpy

    game, population = nashpy.Game(np.array(payoffs)), np.array([0] * (size - 1) + [1])
    np.random.seed(0)
    start = time.perf_counter()
    game.fixation_probabilities(initial_population=population, repetitions=runs)
    return {"seconds": time.perf_counter() - start}


def egttools_fixation(payoffs, size, selection, runs):
    import egttools

    game = egttools.games.Matrix2PlayerGameHolder(2, np.array(payoffs, dtype=float))
    process = egttools.numerical.PairwiseComparisonNumerical(size, game, 100_000)
    start = time.perf_counter()
    for mutant in (0, 1):
        process.estimate_fixation_probability(mutant, 1 - mutant, runs, 10**7, selection)
    return {"seconds": time.perf_counter() - start}


def egttools_run(payoffs, size, selection, mutation, events):
    import egttools

    game = egttools.games.Matrix2PlayerGameHolder(len(payoffs), np.array(payoffs, dtype=float))
    process = egttools.numerical.PairwiseComparisonNumerical(size, game, 100_000)
    counts = np.full(len(payoffs), size // len(payoffs), dtype=np.uint64)
    start = time.perf_counter()
    process.evolve(events, selection, mutation, counts)
    return {"seconds": time.perf_counter() - start}


def pyfracessa_ess(matrices, method):
    import pyfracessa

    seconds, counts = 0.0, []
    for matrix in map(np.array, matrices):
        text = f"{len(matrix)}#{','.join(map(str, matrix[np.triu_indices(len(matrix))]))}"
        results = [pyfracessa.run(method, pyfracessa.Matrix(1, text)) for _ in range(3)]
        seconds += min(result["elapsed_ns"] for result in results) / 1e9
        counts.append(results[0]["ess_count"])
    return {"seconds": seconds, "counts": counts}


PEERS = {own.__name__: own for own in (nashpy_fixation, egttools_fixation, egttools_run, pyfracessa_ess)}
print(json.dumps(PEERS[sys.argv[1]](**json.loads(sys.argv[2]))))
