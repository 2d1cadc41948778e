"""Players who are alike as one population, whose members meet in groups."""

from __future__ import annotations

from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import ZERO
from subgame.evolution.population_game import AnonymousPopulation, Population, PopulationGame
from subgame.games.alike import AlikeGame

MAX_GROUP = 200
MAX_GROUPS = 25_000  # that one player may meet


def population_of(game: AlikeGame, budget: Budget, assortment: Fraction = ZERO) -> PopulationGame:
    """With probability `assortment`, everyone met is of one's own type."""
    if game.size > MAX_GROUP:
        raise GameError(
            f"the groups have {game.size:,} members", f"Evolution is followed for up to {MAX_GROUP}."
        )
    opponents, paid = game.size - 1, {}
    for others in game.gatherings(opponents, MAX_GROUPS):
        budget.check("working out the payoffs")
        paid[others] = game.earnings(others)
    kinds = range(len(game.actions))
    among_own = np.array([[paid[tuple(opponents * (j == k) for j in kinds)][k]] for k in kinds], dtype=object)
    payoffs = among_own * assortment + np.array(list(paid.values()), dtype=object).T * (1 - assortment)
    places = {others: k for k, others in enumerate(paid)}
    everyone: Population = AnonymousPopulation("population", game.actions, payoffs, (0,) * opponents, places)
    if opponents == 1:
        everyone = Population(
            everyone.name, game.actions, np.array([everyone.among([k]) for k in kinds]).T, (0,)
        )
    return PopulationGame(game, (everyone,), assortment)
