"""Pure Nash equilibria of trees with too many strategies to try."""

import random

import brute_force
import pytest
from hypothesis import given
from random_games import seeds

import subgame
from subgame.base.budget import Budget
from subgame.games.decomposition import Decomposition
from subgame.solvers.backward.nash import PureNashCount


def open_tree(seed, players):
    """Perfect information, with ties, lotteries and branches that chance never takes."""
    rng = random.Random(seed)
    names = [f"P{k + 1}" for k in range(players)]
    builder = subgame.TreeBuilder(names)
    ends = [builder.root]
    for _ in range(rng.randint(1, 6)):
        node = ends.pop(rng.randrange(len(ends)))
        if rng.random() < 0.25:
            ends += builder.chance(node, rng.choice([{"l": "1/3", "r": "2/3"}, {"l": 0, "r": 1}]))
        else:
            ends += builder.move(node, rng.choice(names), rng.choice(["xy", "xy", "xyz"]))
    for node in ends:
        builder.payoffs(node, *(rng.randint(0, 3) for _ in names))
    return builder.build()


@pytest.mark.parametrize("players", [1, 2, 3])
@given(seeds)
def test_counting_finds_those_of_brute_force(players, seed):
    tree = open_tree(seed, players)
    counted = PureNashCount(Decomposition(tree), Budget())
    expected = [one.probabilities for one in brute_force.pure_profiles(tree) if not brute_force.regret(one)]
    assert sorted(one.probabilities for one in counted.profiles()) == sorted(expected)


def test_stackelberg_gets_its_count_and_one_for_each_payoff():
    answer = subgame.solve("stackelberg", pure=True)
    assert not answer.complete and "48,139" in answer.stopped
    credible = {found.payoffs: found.to_dict()["subgame_perfect"] for found in answer.equilibria}
    assert credible[18, 9] and credible[20, 12] and not credible[16, 16]


def test_few_among_many_strategies_are_all_listed():
    builder = subgame.TreeBuilder(["Leader", "Follower"])
    for move, node in enumerate(builder.move(builder.root, "Leader", range(12))):
        for reply, leaf in enumerate(builder.move(node, "Follower", range(12))):
            builder.payoffs(leaf, reply if move else 0, -reply)
    answer = subgame.solve(builder.build(), pure=True)
    assert answer.complete and len(answer.equilibria) == 1 + 11 * 12  # only a reply to move 0 is free


@pytest.mark.usefixtures("flags")
def test_a_hopeless_search_gives_its_size_and_a_way_forward():
    answer = subgame.solve("leduc", pure=True, time_limit=0.5)
    assert not answer.complete and "too many to try" in answer.stopped
    assert "Leave out --pure" in answer.render()


@pytest.mark.parametrize("command", ["evolve", "learn"])
def test_rules_too_large_for_a_table_are_refused_by_their_positions(cli, command):
    assert "5,478 positions" in cli(command, "tic-tac-toe").err
