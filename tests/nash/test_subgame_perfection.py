"""Subgame perfection against its definition, on random trees with ties, chance and hidden moves."""

import itertools
import random
from fractions import Fraction

import brute_force
import pytest
from hulls import in_hull
from hypothesis import assume, given
from random_games import random_tree, seeds

import subgame
from subgame.games.decomposition import Decomposition
from subgame.games.forms import subgame_at
from subgame.judge.reach import realization
from subgame.judge.subgames import SubgameJudge


def is_perfect(profile):
    return all(brute_force.regret(profile, root) == 0 for root in profile.game.subgame_roots)


def layered_tree(seed, players=2, moves=5):
    """Rich in subgames: open moves, lotteries and simultaneous 2 × 2 games, with many ties."""
    rng = random.Random(seed)
    names = [f"P{k + 1}" for k in range(players)]
    builder = subgame.TreeBuilder(names)
    ends, left = [builder.root], rng.randint(2, moves)
    while left > 0:
        node, kind = ends.pop(rng.randrange(len(ends))), rng.random()
        left -= 1
        if kind < 0.15:
            ends += builder.chance(node, {"l": "1/3", "r": "2/3"})
        elif kind < 0.45 and players > 1:
            first, second = rng.sample(names, 2)
            left -= 1
            for child in builder.move(node, first, "ab"):
                ends += builder.move(child, second, "cd", f"set {node}")
        else:
            ends += builder.move(node, rng.choice(names), "xy")
    top = rng.choice([1, 2, 3])
    for node in ends:
        builder.payoffs(node, *(rng.randint(0, top) * (1 + 2 * rng.randint(0, 1)) for _ in names))
    return builder.build()


def some_tree(seed, players=2):
    return layered_tree(seed, players) if seed % 3 else random_tree(seed, players, moves=5)


def flat(answer):
    return [found.strategy.probabilities for found in answer.equilibria]


@pytest.mark.parametrize("players", [1, 2, 3])
@given(seeds)
def test_pure_equilibria_are_those_of_brute_force(players, seed):
    tree = some_tree(seed, players) if seed % 5 else random_tree(seed, players, moves=5, recall=False)
    answer = subgame.solve(tree, "spne", pure=True)
    expected = [profile.probabilities for profile in brute_force.pure_profiles(tree) if is_perfect(profile)]
    assert answer.complete
    assert sorted(flat(answer)) == sorted(expected)


@given(seeds)
def test_the_judge_agrees_with_the_definition(seed):
    tree = some_tree(seed)
    judge = SubgameJudge(Decomposition(tree))
    for profile in brute_force.pure_profiles(tree):
        threat = judge.threat(profile)
        assert (threat is None) == is_perfect(profile)
        assert not threat or threat.best - threat.current == brute_force.regret(profile, threat.root)


def plan_within(profile, root, player):
    """The player's realization plan in the subgame at `root`."""
    tree = profile.game
    part = subgame_at(tree, root)
    sets = sorted({k for k in tree.infoset[root : tree.end[root]].tolist() if 0 <= k < tree.infoset_count})
    plan = realization(part, subgame.Profile.from_mixes(part, map(profile.mix, sets)))
    return [1, *(plan[slot] for slot in part.slots_of(player))]


def is_mixture(profile, corners):
    for root, player in itertools.product(profile.game.subgame_roots, (0, 1)):
        plans = [plan_within(corner, root, player) for corner in corners]
        if not in_hull(plan_within(profile, root, player), plans):
            return False
    return True


@given(seeds)
def test_the_extreme_equilibria_span_every_equilibrium_on_a_grid(seed):
    tree = layered_tree(seed, moves=4)
    answer = subgame.solve(tree, "spne")
    listed = [found.strategy for found in answer.equilibria]
    assert answer.complete and len(set(flat(answer))) == len(listed)
    assert all(map(is_perfect, listed))
    pieces = [[listed[k] for k in span] for span in answer.continua] + [[one] for one in listed]
    judge, grid = SubgameJudge(Decomposition(tree)), [Fraction(k, 6) for k in (0, 2, 3, 4, 6)]
    profiles = (
        subgame.Profile.from_mixes(tree, ((p, 1 - p) for p in point))
        for point in itertools.product(grid, repeat=tree.infoset_count)
    )
    perfect = [profile for profile in profiles if judge.threat(profile) is None]
    for profile in random.Random(seed).sample(perfect, min(4, len(perfect))):
        assert any(is_mixture(profile, piece) for piece in pieces)


@given(seeds)
def test_every_extreme_nash_equilibrium_marked_perfect_is_so(seed):
    tree = some_tree(seed)
    assume(len(tree.subgame_roots) > 1)
    plans = [realization(tree, found.strategy) for found in subgame.solve(tree, "spne").equilibria]
    for found in subgame.solve(tree).equilibria:
        marked = found.to_dict()["subgame_perfect"]
        assert marked == is_perfect(found.strategy) == (realization(tree, found.strategy) in plans)


@given(seeds)
def test_three_players_get_at_least_one(seed):
    answer = subgame.solve(layered_tree(seed, 3, moves=4), "spne", time_limit=5)
    assert answer.equilibria
    assert all(is_perfect(found.strategy) for found in answer.equilibria if found.strategy.exact)


def test_a_parent_is_indifferent_inside_a_continuum():
    answer = subgame.solve("ultimatum", "spne")
    accepts_nothing = [found.strategy["Responder"]["after offer 0"]["accept"] for found in answer.equilibria]
    assert answer.complete
    assert sorted(accepts_nothing) == [0, Fraction(3, 4), Fraction(3, 4), 1]


def test_too_many_are_counted():
    builder = subgame.TreeBuilder(["A", "B"])
    for node in builder.move(builder.root, "A", range(40)):
        for leaf in builder.move(node, "B", "xy"):
            builder.payoffs(leaf, 0, 0)
    for pure in (True, False):
        answer = subgame.solve(builder.build(), "spne", pure=pure)
        assert answer.equilibria and not answer.complete
        assert f"{40 * 2**40:,}" in answer.stopped


def test_a_deep_tree_needs_no_recursion():
    answer = subgame.solve(subgame.load("centipede", rounds=5_000), "spne")
    assert answer.complete and [found.payoffs for found in answer.equilibria] == [(2, 0)]


def test_options_for_one_equilibrium():
    for options in ({"epsilon": 0.01}, {"method": "lemke"}):
        answer = subgame.solve("entry", "spne", **options)
        assert len(answer.equilibria) == 1 and not answer.complete
        assert is_perfect(answer.equilibria[0].strategy)
    with pytest.raises(subgame.GameError, match="neglects subgames"):
        subgame.solve("entry", "spne", method="cfr")


@pytest.mark.parametrize(("chance", "pays"), [("1/4", False), ("1/3", False), ("334/1000", True)])
def test_in_the_centipede_continuing_pays_above_a_third(chance, pays):
    """Ending pays 2. Continuing once pays 1 if the other ends, and 4 if not."""
    tree, p = subgame.load("centipede"), Fraction(chance)
    mixes = [(1, 0) if tree.owner[k] == 0 else (1 - p, p) for k in range(tree.infoset_count)]
    profile = subgame.Profile.from_mixes(tree, ([Fraction(x) for x in mix] for mix in mixes))
    assert (subgame.check(tree, profile).gains[0] > 0) == pays


def test_a_stage_too_large_to_enumerate_is_not_tried():
    builder = subgame.TreeBuilder(["A", "B"])
    out, enter = builder.move(builder.root, "A", ("out", "in"))
    builder.payoffs(out, 0, 0)
    for k, node in enumerate(builder.move(enter, "A", range(400))):
        for reply, leaf in enumerate(builder.move(node, "B", "xy", "blind")):
            builder.payoffs(leaf, k, reply)
    answer = subgame.solve(builder.build(), "spne")
    assert [found.payoffs for found in answer.equilibria] == [(399, 1)]
    assert "too large to list" in answer.stopped
