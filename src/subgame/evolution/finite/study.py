"""Every mutant against every resident."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any

from subgame.base.budget import Budget
from subgame.base.numbers import Number, number_json
from subgame.base.reasons import INTERRUPTED
from subgame.evolution.finite.fixation import Duel, Fixation, rare_mutation_shares
from subgame.evolution.finite.process import Process


@dataclass(frozen=True, eq=False)
class FinitePopulation:
    """`stationary` is the share of time at each strategy under rare mutation, if that is unique and known."""

    process: Process
    fixations: tuple[Fixation, ...]
    stationary: tuple[Number, ...] | None
    stopped: str | None = None

    def to_dict(self) -> dict[str, Any]:
        process, labels = self.process, self.process.population_game.labels
        return {
            "process": process.name,
            "size": process.size,
            "selection": number_json(process.selection),
            "background": number_json(process.background),
            "fixation": [_fixation_json(found, labels) for found in self.fixations],
            "stationary": self.stationary
            and dict(zip(labels, map(number_json, self.stationary), strict=True)),
            "notes": list(process.notes),
            "stopped": self.stopped,
        }


def _fixation_json(found: Fixation, labels: tuple[str, ...]) -> dict[str, Any]:
    document: dict[str, Any] = {
        "mutant": labels[found.mutant],
        "resident": labels[found.resident],
        "probability": number_json(found.probability),
        "log10": found.log_probability / math.log(10) if math.isfinite(found.log_probability) else None,
        "favoured": found.favoured,
    }
    if tally := found.simulated:
        document["simulated"] = {
            "runs": tally.runs,
            "fixed": tally.fixed,
            "unfinished": tally.unfinished,
            "interval": list(tally.interval),
        }
    return document


def study(process: Process, runs: int, seed: int, budget: Budget) -> FinitePopulation:
    """The formulas, and then `runs` simulated mutants for each pair."""
    count = len(process.population_game.labels)
    fixations: list[Fixation] = []
    with budget.guard() as stop:
        for resident, mutant in itertools.permutations(range(count), 2):
            budget.check("fixation probabilities", len(fixations) / count**2)
            fixations.append(Duel(process, mutant, resident).fixation())
    if stop.reason:
        return FinitePopulation(process, tuple(fixations), None, stop.reason)
    stopped = _add_simulations(process, fixations, runs, seed, budget) if runs else None
    return FinitePopulation(process, tuple(fixations), rare_mutation_shares(fixations, count), stopped)


def _add_simulations(
    process: Process, fixations: list[Fixation], runs: int, seed: int, budget: Budget
) -> str | None:
    """Two strategies that coexist can keep one run going for ages, so each pair has its share of the time."""
    from subgame.evolution.finite.simulation import simulate_fixation

    stopped = None
    for k, found in enumerate(fixations):
        own = budget.share(1 / (len(fixations) - k))
        with own.guard() as stop:
            own.check()
            for tally in simulate_fixation(Duel(process, found.mutant, found.resident), runs, seed, own):
                fixations[k] = replace(found, simulated=tally)
        stopped = stop.reason or stopped
        if stopped == INTERRUPTED:
            break
    return stopped
