"""The replicator's vector field in floating point, for many states at once."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.numbers import ONE, to_float
from subgame.evolution.population_game import PopulationGame, Tensor

ROUNDING = 1e-12  # of the terms of a sum


class Flow:
    """The field of Taylor and Jonker (1978). States are arrays whose last axis holds the shares.

    What all strategies gain alike from a group is removed exactly, and the rest is divided by `speed`, so
    that huge and tiny payoffs lose nothing. The true field is `speed` times this one.
    """

    def __init__(self, population_game: PopulationGame) -> None:
        self.population_game = population_game
        leads = [met.payoffs - met.payoffs.min(axis=1, keepdims=True) for met in population_game.encounters]
        self.speed: Fraction = max(own.max() for own in leads) or ONE
        self._leads = self.weighted([own / self.speed for own in leads])
        self._starts = [own.start for own in population_game.slices]
        self._owner = np.repeat(
            np.arange(len(self._starts)), [own.stop - own.start for own in population_game.slices]
        )

    def weighted(self, payoffs: list[Tensor]) -> list[Floats]:
        """Exact `payoffs[group, strategy]` for each population, in the form that `earnings` takes."""
        return [
            np.vectorize(to_float, otypes=[float])(own * met.orders[:, None])
            for own, met in zip(payoffs, self.population_game.encounters, strict=True)
        ]

    def earnings(self, states: Floats, weighted: list[Floats]) -> Floats:
        pairs = zip(self.population_game.encounters, weighted, strict=True)
        return np.concatenate([states[..., met.groups].prod(axis=-1) @ own for met, own in pairs], axis=-1)

    def fitness(self, states: Floats) -> Floats:
        """In the table's own units."""
        return self.shown_earnings(states, [met.payoffs for met in self.population_game.encounters])

    def shown_earnings(self, states: Floats, payoffs: list[Tensor]) -> Floats:
        """As `earnings`, but 0 where gains and losses cancel to within rounding."""
        weighted = self.weighted(payoffs)
        earned, turnover = self.earnings(states, weighted), self.earnings(states, list(map(np.abs, weighted)))
        return np.where(abs(earned) <= ROUNDING * turnover, 0.0, earned)

    def totals(self, values: Floats) -> Floats:
        """At each place, the sum over its population."""
        return np.add.reduceat(values, self._starts, axis=-1)[..., self._owner]

    def growth(self, states: Floats) -> Floats:
        """Each strategy's fitness less its population's mean: the rate of change of its log share."""
        earned = self.earnings(states, self._leads)
        return earned - self.totals(states * earned)

    def velocity(self, states: Floats) -> Floats:
        return states * self.growth(states)

    def recentred(self, logs: Floats) -> Floats:
        """Log weights, shifted so that the largest in each population is 0."""
        return logs - np.maximum.reduceat(logs, self._starts, axis=-1)[..., self._owner]

    def from_logs(self, logs: Floats) -> Floats:
        """The state whose shares are in proportion to exp(logs)."""
        weights = np.exp(self.recentred(logs))
        return weights / self.totals(weights)

    def uniform(self) -> Floats:
        return self.from_logs(np.zeros(len(self._owner)))
