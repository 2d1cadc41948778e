"""Seeded simulation of a finite population."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ONE
from subgame.evolution.finite.fixation import Duel, Simulated
from subgame.evolution.finite.kernels import follow_mutants, run_events
from subgame.evolution.finite.process import Process
from subgame.evolution.series import Series, stride

_WORK_PER_CALL = 10_000_000


def simulate_fixation(duel: Duel, runs: int, seed: int, budget: Budget) -> Iterator[Simulated]:
    """The tally so far, each time that it has grown."""
    random = np.random.default_rng([seed, duel.mutant, duel.resident])
    gains = np.exp(-np.logaddexp(0, duel.log_odds()))
    tally, mutants = Simulated(0, 0), 1
    while tally.runs < runs:
        budget.check("simulating mutants", tally.runs / runs)
        ended, fixed, mutants = follow_mutants(gains, mutants, runs - tally.runs, _WORK_PER_CALL, random)
        if ended:
            yield (tally := Simulated(tally.runs + ended, tally.fixed + fixed, tally.runs + ended < runs))


def simulate_population(
    process: Process,
    start: Sequence[Fraction],
    generations: int,
    mutation: Fraction,
    seed: int,
    budget: Budget,
) -> Series:
    """One run from a start. A generation is as many events as there are individuals."""
    population_game, size, random = process.population_game, process.size, np.random.default_rng(seed)
    groups, orders, payoffs = population_game.encounters[0]
    scores = process.scores(payoffs)
    if process.is_moran:
        scores = scores / (scores.max() or ONE)
    weighted = np.ascontiguousarray(scores * orders[:, None], dtype=np.float64)
    counts = np.array(_individuals(start, size))
    notes = [f"One simulated run, with seed {seed}. A generation is {size:,} events."]
    if any((share * size).denominator != 1 for share in start):
        notes.append(f"The start was rounded to whole individuals: {', '.join(map(str, counts))}.")
    batch = max(1, _WORK_PER_CALL // (weighted.size * max(1, groups.shape[1])))
    times, rows = [0], [counts / size]
    with budget.guard() as stop:
        while times[-1] < generations:
            time = min(times[-1] + stride(generations), generations)
            for left in range((time - times[-1]) * size, 0, -batch):
                budget.check("simulating the population", time / generations)
                run_events(
                    counts, groups, weighted, process.is_moran, float(mutation), min(left, batch), random
                )
            rows.append(counts / size)
            times.append(time)
    shares = np.array(rows[: len(times)])
    return Series(
        population_game.labels, "generation", tuple(times), shares, notes=tuple(notes), stopped=stop.reason
    )


def _individuals(shares: Sequence[Fraction], size: int) -> list[int]:
    """Rounded by largest remainder."""
    counts = [math.floor(share * size) for share in shares]
    for i in sorted(range(len(shares)), key=lambda i: counts[i] - shares[i] * size)[: size - sum(counts)]:
        counts[i] += 1
    return counts
