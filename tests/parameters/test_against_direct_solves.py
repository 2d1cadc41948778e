"""Each region's formulas must be what a direct solve finds, inside the region and at its ends."""

import itertools
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from random_games import random_table, random_tree, seeds

import subgame
from subgame.model.pool import PoolBuilder
from subgame.parametric.formulas import substituted
from subgame.parametric.roots import between

FORMULAS = ["K", "-K", "2 - K", "2K - 1", "K/2", "K^2", "K^2 - 1", "1/(K^2 + 1)", "max(K, 1)", "abs(K - 1)"]
CHANCES = ["(K + 2)/5", "K^2/9"]
RANGE = "K=-2..3"
ROUND_VALUES = [Fraction(k, 2) for k in range(-4, 7)]  # where ties are likeliest


def with_letters(game, seed):
    """The game with formulas in K in place of a few payoffs, and of some lotteries."""
    rng, pool = random.Random(seed), PoolBuilder({"K": None})

    def lettered(indexes):
        entries = [game.values[index] for index in indexes.ravel()]
        for _ in range(rng.randint(1, 4)):
            entries[rng.randrange(len(entries))] = rng.choice(FORMULAS)
        return np.reshape(pool.add_all(entries), indexes.shape)

    if isinstance(game, subgame.Table):
        return replace(game, cells=lettered(game.cells), pool=pool.finish())
    odds = []
    for index in game.odds[::2]:
        chance = rng.choice([*CHANCES, game.values[index]])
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


def as_plans(tree, chances):
    """What a player would do after a move that they never make is no part of a mixed Nash equilibrium."""
    weights = {-1: 1}
    for infoset in range(tree.infoset_count):
        for slot in tree.slots(infoset):
            weights[slot] = weights[tree.parent_slots[infoset]] * chances[slot]
    return tuple(weights.values())


def assert_matches_direct_solves(game, seed, concept="nash", pure=False):
    answer = subgame.solve(game, concept, pure=pure, vary=RANGE)
    assert answer.complete
    stretches = [region.stretch for region in answer.regions]
    assert (stretches[0].low, stretches[-1].high) == (-2, 3)
    assert all(left.meets(right) for left, right in itertools.pairwise(stretches))
    planned = (
        isinstance(game, subgame.Tree) and not pure and (concept == "nash" or not game.subgame_roots[1:])
    )

    def described(equilibria, continua):
        keys = [(as_plans(game, chances) if planned else chances, paid) for chances, paid in equilibria]
        return sorted(keys), sorted(sorted(keys[k] for k in span) for span in continua)

    for region in answer.regions:
        for value in values_in(region.stretch, random.Random(seed)):
            direct = subgame.solve(game.with_parameters(K=value), concept, pure=pure)
            expected = [(found.strategy.probabilities, found.payoffs) for found in direct.equilibria]
            formulas = substituted(region.equilibria, value)
            assert described(formulas, region.continua) == described(expected, direct.continua), value


@given(seeds)
def test_tables(seed):
    assert_matches_direct_solves(with_letters(random_table(seed, most=3), seed), seed)


@given(seeds)
def test_pure_equilibria_of_three_players(seed):
    assert_matches_direct_solves(with_letters(random_table(seed, 3, most=2), seed), seed, pure=True)


@pytest.mark.parametrize(
    ("concept", "pure"), [("nash", False), ("nash", True), ("spne", False), ("spne", True)]
)
@given(seeds)
def test_trees(concept, pure, seed):
    assert_matches_direct_solves(with_letters(random_tree(seed, moves=4), seed), seed, concept, pure)
