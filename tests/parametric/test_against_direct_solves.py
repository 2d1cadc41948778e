"""Each region's formulas must be what a direct solve finds, inside the region and at its ends."""

import itertools
import random
from fractions import Fraction

import pytest
from hypothesis import given
from lettered_games import RANGE, fewer, values_in, with_letters
from random_games import random_table, random_tree, seeds

import subgame
from subgame.exact.formulas import substituted
from subgame.exact.rational_functions import number_at
from subgame.exact.roots import Root


def as_plans(tree, chances):
    """What a player would do after a move that they never make is no part of a mixed Nash equilibrium."""
    weights = {-1: 1}
    for infoset in range(tree.infoset_count):
        for slot in tree.slots(infoset):
            weights[slot] = weights[tree.parent_slots[infoset]] * chances[slot]
    return tuple(weights.values())


def assert_same(region, value, direct):
    game = direct.game
    by_subgames = direct.concept == "spne" and game.subgame_roots[1:]
    planned = isinstance(game, subgame.Tree) and not direct.pure and not by_subgames

    def described(equilibria, continua):
        keys = [(as_plans(game, chances) if planned else chances, paid) for chances, paid in equilibria]
        return sorted(keys), sorted(sorted(keys[k] for k in span) for span in continua)

    formulas, expected = (
        tuple((found.strategy.probabilities, found.payoffs) for found in own.equilibria)
        for own in (region, direct)
    )
    assert described(substituted(formulas, value), region.continua) == described(expected, direct.continua), (
        value
    )


def assert_matches_direct_solves(game, seed, concept="nash", pure=False):
    answer = subgame.solve(game, concept, pure=pure, vary=RANGE)
    assert answer.complete
    stretches = [region.stretch for region in answer.regions]
    assert (stretches[0].low, stretches[-1].high) == (-2, 3)
    assert all(left.meets(right) for left, right in itertools.pairwise(stretches))
    for region in answer.regions:
        for value in values_in(region.stretch, random.Random(seed)):
            assert_same(region, value, subgame.solve(game.with_parameters(K=value), concept, pure=pure))


@fewer
@given(seeds)
def test_tables(seed):
    assert_matches_direct_solves(with_letters(random_table(seed, most=3), seed), seed)


@fewer
@given(seeds)
def test_pure_equilibria_of_three_players(seed):
    assert_matches_direct_solves(with_letters(random_table(seed, 3, most=2), seed), seed, pure=True)


@pytest.mark.parametrize(
    ("concept", "pure"), [("nash", False), ("nash", True), ("spne", False), ("spne", True)]
)
@fewer
@given(seeds)
def test_trees(concept, pure, seed):
    assert_matches_direct_solves(with_letters(random_tree(seed, moves=4), seed), seed, concept, pure)


@pytest.mark.parametrize("concept", ["table", "nash", "spne"])
@fewer
@given(seeds)
def test_irrational_boundaries(concept, seed):
    """A game in K squared must be, at each square root, the same game in K at the square."""
    plain = random_table(seed, most=3) if concept == "table" else random_tree(seed, moves=4)
    concept = concept.replace("table", "nash")
    linear, squared = (
        with_letters(plain, seed, [f"{x} - 2", f"3 - {x}", f"{x}/2"], [f"{x}/9"]) for x in ("K", "K^2")
    )
    expected = subgame.solve(linear, concept, vary="K=0..9")
    answer = subgame.solve(squared, concept, vary="K=0..3")
    assert [float(x) ** 2 for x in answer.breakpoints] == pytest.approx(
        list(map(float, expected.breakpoints))
    )
    for point, square in zip(answer.breakpoints, expected.breakpoints, strict=True):
        if isinstance(point, Root) and isinstance(square, Fraction):
            region = next(region for region in answer.regions if point in region.stretch)
            assert_same(region, number_at(point), subgame.solve(linear.with_parameters(K=square), concept))
