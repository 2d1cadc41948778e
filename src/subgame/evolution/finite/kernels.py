"""The compiled loops of the simulations. Each does a bounded amount of work, and can be resumed."""

from __future__ import annotations

import math

import numpy as np
from numpy.random import Generator

from subgame.base.arrays import Floats, Ints
from subgame.base.compiled import kernel


@kernel
def follow_mutants(
    gains: Floats, mutants: int, runs: int, changes: int, random: Generator
) -> tuple[int, int, int]:
    """Follow lone mutants until they vanish or take over, skipping the events that change nothing.

    `gains[k - 1]` is the chance that the next change from k mutants is a gain. Returns the runs that ended,
    those of them that ended in a takeover, and the mutants of the run under way.
    """
    ended = fixed = 0
    for _ in range(changes):
        mutants += 2 * (random.random() < gains[mutants - 1]) - 1
        if mutants == 0 or mutants > len(gains):
            fixed += mutants > 0
            ended += 1
            mutants = 1
            if ended == runs:
                break
    return ended, fixed, mutants


@kernel
def run_events(
    counts: Ints, groups: Ints, scores: Floats, moran: bool, mutation: float, events: int, random: Generator
) -> None:
    """Change `counts` by births and deaths, or by imitations. `scores[group, own]` includes its orders."""
    size, kinds = counts.sum(), len(counts)
    mean, weights = np.empty(kinds), np.empty(kinds)
    changed = True
    for _ in range(events):
        if changed:
            _mean_scores(counts, size, groups, scores, mean)
            for i in range(kinds):
                weights[i] = counts[i] * mean[i]
        leaving = _draw(counts, size, random)
        if mutation > 0 and random.random() < mutation:
            arriving = int(random.random() * kinds)
        elif moran:
            total = weights.sum()
            arriving = _draw(weights, total, random) if total > 0 else _draw(counts, size, random)
        else:
            counts[leaving] -= 1
            model = _draw(counts, size - 1, random)
            counts[leaving] += 1
            copies = model != leaving and random.random() * (1 + math.exp(mean[leaving] - mean[model])) < 1
            arriving = model if copies else leaving
        changed = arriving != leaving
        counts[leaving] -= 1
        counts[arriving] += 1


@kernel(inline="always")
def _draw(weights: Floats, total: float, random: Generator) -> int:
    left, chosen = random.random() * total, 0
    for i in range(len(weights)):
        if weights[i] > 0 and left >= 0:
            chosen = i
        left -= weights[i]
    return chosen


@kernel(inline="always")
def _mean_scores(counts: Ints, size: int, groups: Ints, scores: Floats, mean: Floats) -> None:
    """Opponents are drawn without replacement from the others. The members of a group are in order."""
    for own in range(len(counts)):
        mean[own] = 0.0
        if counts[own] == 0:
            continue
        for g in range(len(groups)):
            chance, repeats = 1.0, 0
            for place in range(groups.shape[1]):
                member = groups[g, place]
                repeats = repeats + 1 if place and member == groups[g, place - 1] else 0
                chance *= (counts[member] - (member == own) - repeats) / (size - 1 - place)
            mean[own] += chance * scores[g, own]
