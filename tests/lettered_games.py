"""Random games with a parameter K, and the values at which to try them."""

import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
from hypothesis import settings

import subgame
from subgame.exact.roots import between
from subgame.games.pool import PoolBuilder

FORMULAS = ["K", "-K", "2 - K", "2K - 1", "K/2", "K^2", "K^2 - 1", "1/(K^2 + 1)", "max(K, 1)", "abs(K - 1)"]
CHANCES = ["(K + 2)/5", "K^2/9"]
RANGE = "K=-2..3"
ROUND_VALUES = [Fraction(k, 2) for k in range(-4, 7)]  # where ties are likeliest

fewer = settings(max_examples=settings().max_examples * 3 // 10)  # each example is dozens of solves


def with_letters(game, seed, formulas=FORMULAS, chances=CHANCES):
    """The game with formulas in K in place of a few payoffs, and of some lotteries."""
    rng, pool = random.Random(seed), PoolBuilder({"K": None})

    def lettered(indexes):
        entries = [game.values[index] for index in indexes.ravel()]
        for _ in range(rng.randint(1, 4)):
            entries[rng.randrange(len(entries))] = rng.choice(formulas)
        return np.reshape(pool.add_all(entries), indexes.shape)

    if isinstance(game, subgame.Table):
        return replace(game, cells=lettered(game.cells), pool=pool.finish())
    odds = []
    for index in game.odds[::2]:
        chance = rng.choice([*chances, game.values[index]])
        odds += pool.add_all([chance, f"1 - ({chance})"])
    return replace(game, outcomes=lettered(game.outcomes), odds=np.array(odds, dtype=int), pool=pool.finish())


def values_in(stretch, rng):
    """Its rational ends, the round numbers in it, and random points."""
    values = [
        x for x in (stretch.low, stretch.high, *ROUND_VALUES) if isinstance(x, Fraction) and x in stretch
    ]
    if not stretch.is_point:
        low, high = between(stretch.low, stretch.sample), between(stretch.sample, stretch.high)
        values += [low + (high - low) * Fraction(rng.randint(0, 997), 997) for _ in range(2)]
    return set(values)
