"""The chance that one mutant takes over, and the time spent at each strategy when mutations are rare."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.numbers import ONE, ZERO, Number, common_denominator
from subgame.evolution.finite.process import Process
from subgame.evolution.intervals import wilson_interval
from subgame.evolution.population_game import Tensor

_EXACT_UP_TO = 30  # individuals; beyond this the fractions run to hundreds of digits


@dataclass(frozen=True)
class Simulated:
    """Of `runs` lone mutants, `fixed` took over. With `unfinished`, one more was under way at the end."""

    runs: int
    fixed: int
    unfinished: bool = False

    @property
    def interval(self) -> tuple[float, float]:
        """A run that is cut short is a long one, and to drop it would bias the rest: it may go either way."""
        begun = self.runs + self.unfinished
        return wilson_interval(self.fixed, begun)[0], wilson_interval(self.fixed + self.unfinished, begun)[1]


@dataclass(frozen=True)
class Fixation:
    """`log_probability` stays meaningful where the probability is too small for a float.

    `favoured` says that it beats a neutral mutant's 1/N.
    """

    mutant: int
    resident: int
    probability: Number
    log_probability: float
    favoured: bool
    simulated: Simulated | None = None


class Duel:
    """A population of two strategies. With k mutants, γ_k is the odds of losing one against gaining one."""

    def __init__(self, process: Process, mutant: int, resident: int) -> None:
        self.process, self.mutant, self.resident = process, mutant, resident
        population = process.population_game.populations[0]
        opponents = len(population.meets)
        groups = [(mutant,) * j + (resident,) * (opponents - j) for j in range(opponents + 1)]
        paid = [[population.among(group)[own] for group in groups] for own in (mutant, resident)]
        scores = process.scores(np.array(paid, dtype=object))
        scale = common_denominator(scores.flat)
        mutants = np.arange(1, process.size).astype(object)
        # In integers, over one denominator, so that ties and cancellations are exact.
        self._mutant_score = self._summed([int(x * scale) for x in scores[0]], mutants - 1)
        self._resident_score = self._summed([int(x * scale) for x in scores[1]], mutants)
        self._denominator = scale * math.perm(process.size - 1, opponents)
        if process.is_moran:  # where nobody has any fitness, all are equal
            barren = (self._mutant_score == 0) & (self._resident_score == 0)
            self._mutant_score[barren] = self._resident_score[barren] = 1

    def _summed(self, scores: list[int], mutants: Tensor) -> Tensor:
        """The sum over all ordered groups of the others, of whom `mutants` are mutants."""
        opponents, residents = len(scores) - 1, self.process.size - 1 - mutants
        total = np.zeros_like(mutants)
        for j, score in enumerate(scores):
            draws = [mutants - k for k in range(j)] + [residents - k for k in range(opponents - j)]
            total += math.prod(draws, start=score * math.comb(opponents, j))
        return total

    def log_odds(self) -> Floats:
        """log γ_k, for k from 1 to N - 1."""
        if self.process.is_moran:
            return _logs(self._resident_score) - _logs(self._mutant_score)
        return ((self._resident_score - self._mutant_score) / self._denominator).astype(np.float64)

    def fixation(self) -> Fixation:
        """1 / (1 + Σ_k γ_1 … γ_k) (Karlin and Taylor, 1975), in logarithms so that nothing overflows."""
        size = self.process.size
        probability: Number
        if self.process.is_moran and not self._mutant_score.all():
            probability, log = ZERO, -math.inf
        elif (self._mutant_score == self._resident_score).all():
            probability, log = Fraction(1, size), -math.log(size)
        else:
            terms = np.concatenate([[0.0], self._log_products()])
            log = -float(terms.max() + np.log(np.exp(terms - terms.max()).sum()))
            probability = self._exactly() if self.process.is_moran and size <= _EXACT_UP_TO else math.exp(log)
        # Rounding must not make a mutant that is exactly neutral on balance look favoured.
        margin = 1e-11 if isinstance(probability, float) else 0
        return Fixation(self.mutant, self.resident, probability, log, probability * size > 1 + margin)

    def _log_products(self) -> Floats:
        if self.process.is_moran:
            return np.cumsum(self.log_odds())
        return (np.cumsum(self._resident_score - self._mutant_score) / self._denominator).astype(np.float64)

    def _exactly(self) -> Fraction:
        odds = map(Fraction, self._resident_score, self._mutant_score)
        return ONE / sum(itertools.accumulate(odds, Fraction.__mul__, initial=ONE))


def _logs(integers: Tensor) -> Floats:
    return np.array([math.log(value) if value else -math.inf for value in integers])


def rare_mutation_shares(fixations: list[Fixation], count: int) -> tuple[Number, ...] | None:
    """The stationary distribution of the chain that hops between pure states (Fudenberg and Imhof, 2006).

    None if it is not unique. The elimination of Grassmann, Taksar and Heyman (1985) never subtracts, so it
    can run on logarithms.
    """
    logs = np.full((count, count), -np.inf)
    rates = np.full((count, count), ZERO, dtype=object)
    for found in fixations:
        logs[found.resident, found.mutant] = found.log_probability
        rates[found.resident, found.mutant] = found.probability
    reaches = np.isfinite(logs) | np.eye(count, dtype=bool)
    for k in range(count):
        reaches |= reaches[:, k, None] & reaches[k]
    if not reaches.all(axis=0).any():
        return None
    order = np.argsort(~reaches.all(axis=0), kind="stable")  # a state that all reach is eliminated last
    places, back = np.ix_(order, order), np.argsort(order)
    if all(isinstance(found.probability, Fraction) for found in fixations):
        return tuple(_eliminate(rates[places], ONE, np.add, np.multiply, np.divide)[back])
    return tuple(np.exp(_eliminate(logs[places], 0.0, np.logaddexp, np.add, np.subtract))[back].tolist())


def _eliminate(rates: Tensor, one: Any, add: np.ufunc, multiply: np.ufunc, divide: np.ufunc) -> Tensor:
    for k in range(len(rates) - 1, 0, -1):
        rates[:k, k] = divide(rates[:k, k], add.reduce(rates[k, :k]))
        rates[:k, :k] = add(rates[:k, :k], multiply.outer(rates[:k, k], rates[k, :k]))
    weights = np.full(len(rates), one, dtype=rates.dtype)
    for k in range(1, len(rates)):
        weights[k] = add.reduce(multiply(weights[:k], rates[:k, k]))
    weights = divide(weights, weights.max())  # or else huge logarithms would swallow their sum's small part
    return divide(weights, add.reduce(weights))
