import random
from fractions import Fraction

import brute_force
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import seeds, tables, trees

import subgame
from subgame.answers.judged import judged_answer
from subgame.answers.request import Request
from subgame.base.errors import SolverFault
from subgame.judge import responses
from subgame.judge.reach import beliefs, reach

games = st.one_of(
    tables(players=3, most=3), tables(players=1), trees(), trees(players=3), trees(recall=False)
)


def random_profile(game, seed):
    rng = random.Random(seed)
    weights = [[rng.randint(0, 2) for _ in game.actions(k)] for k in range(game.infoset_count)]
    weights = [own if any(own) else [1] * len(own) for own in weights]
    return subgame.Profile.from_mixes(game, ([Fraction(w, sum(own)) for w in own] for own in weights))


@given(games, seeds)
def test_payoffs_and_best_responses_agree_with_brute_force(game, seed):
    profile = random_profile(game, seed)
    assert responses.payoffs(profile) == brute_force.payoffs(profile)
    for player, response in enumerate(responses.best_responses(profile)):
        earned = {
            plan: brute_force.payoffs(brute_force.deviation(profile, player, plan))[player]
            for plan in brute_force.plans(game, player)
        }
        assert response.best == max(earned.values()) == earned[response.choices]
        assert response.current == brute_force.payoffs(profile)[player]


@given(games, seeds)
def test_floats_agree_with_fractions(game, seed):
    exact = random_profile(game, seed)
    rounded = subgame.Profile(game, exact.floats)
    assert responses.payoffs(rounded) == pytest.approx(responses.payoffs(exact))
    assert responses.regret(rounded) == pytest.approx(responses.regret(exact), abs=1e-12)


@given(trees(moves=10), seeds)
def test_reach_is_a_distribution_over_leaves_and_beliefs_follow_it(tree, seed):
    profile = random_profile(tree, seed)
    chances = reach(tree, profile)
    assert sum(chances[leaf] for leaf in tree.leaves) == 1
    for infoset, belief in enumerate(beliefs(tree, profile)):
        weights = [chances[node] for node in tree.members(infoset)]
        assert belief == (tuple(w / sum(weights) for w in weights) if any(weights) else None)


@given(st.one_of(trees(moves=14), trees(moves=14, recall=False)))
def test_subgames_are_the_subtrees_that_cut_no_information_set(tree):
    def below(node):
        return {node}.union(*(below(child) for child in tree.children(node)))

    sets = [set(tree.members(k)) for k in range(tree.infoset_count)]
    inner = [node for node in range(tree.node_count) if tree.infoset[node] >= 0]
    expected = [node for node in inner if all(own <= below(node) or not own & below(node) for own in sets)]
    assert list(tree.subgame_roots) == expected


@pytest.mark.parametrize(
    "mixes", [[[1, 0], [1, 0]], [[0, 2], [0, 1]], [[-1, 2], [0, 1]], [[0.5, 0.5], [0, 1]]]
)
def test_a_false_equilibrium_never_reaches_the_user(mixes):
    def faulty(game, request, findings):
        findings.add(subgame.Profile.from_mixes(game, mixes))

    with pytest.raises(SolverFault):
        judged_answer(subgame.load("prisoners-dilemma"), Request(), faulty)


def test_ctrl_c_keeps_what_was_found():
    def interrupted(game, request, findings):
        findings.add(subgame.Profile.from_choices(game, [1, 1]))
        raise KeyboardInterrupt

    answer = judged_answer(subgame.load("prisoners-dilemma"), Request(), interrupted)
    assert (answer.complete, answer.stopped, answer.equilibria[0].payoffs) == (False, "interrupted", (-5, -5))
