"""Three or more players, beyond what the logit branch can follow in good time."""

import numpy as np
import pytest

import subgame
from subgame.answers.request import Findings, Request
from subgame.base.budget import OutOfTime
from subgame.nash import many_players, one_equilibrium
from subgame.solvers import logit_values
from subgame.solvers.regret import schedule

# Regret minimisation circles around the only equilibrium of this game (Jordan, 1993, with uneven stakes).
CIRCLING = np.array(
    [
        [[[2, 2], [0, 0]], [[0, 0], [1, 1]]],
        [[[3, 0], [0, 1]], [[3, 0], [0, 1]]],
        [[[0, 5], [0, 5]], [[1, 0], [1, 0]]],
    ]
)


def circling_tree(copies, seen):
    """Chance picks one of many copies. Unless it is `seen` by a set of its own, they form one subgame."""
    builder = subgame.TreeBuilder(["A", "B", "C"])
    for copy, root in enumerate(
        builder.chance(builder.root, {f"c{k}": f"1/{copies}" for k in range(copies)})
    ):
        nodes = [root]
        for name in "ABC":
            tag = f"{copy}" if seen or name != "C" else "blind"
            nodes = [child for node in nodes for child in builder.move(node, name, "hl", tag)]
        for node, payoffs in zip(nodes, CIRCLING.reshape(3, -1).T.tolist(), strict=True):
            builder.payoffs(node, *payoffs)
    return builder.build()


@pytest.fixture
def impatient(monkeypatch):
    """Regret minimisation gives up at its first measurement."""
    monkeypatch.setattr(schedule.Course, "stalled", property(lambda course: bool(course.history)))


def test_four_player_poker_gets_a_polished_equilibrium():
    answer = subgame.solve(subgame.load("kuhn", players=4))
    assert answer.equilibria[0].regret <= 1e-10 * answer.game.payoff_range
    assert "regret minimisation" in answer.method and not answer.complete


def test_a_table_beyond_the_logit_limit_gets_one_in_fractions():
    payoffs = np.zeros((3, 3001, 2, 2), dtype=int)
    payoffs[0, 7], payoffs[1, :, 1], payoffs[2, :, :, 0] = 3, 2, 1
    answer = subgame.solve(subgame.table_from_arrays(*payoffs))
    assert answer.exact and [found.payoffs for found in answer.equilibria] == [(3, 2, 1)]


@pytest.mark.parametrize("seen, method", [(True, "induction"), (False, "logit")])
def test_a_sure_method_takes_over(impatient, seen, method):
    answer = subgame.solve(circling_tree(26, seen))
    assert method in answer.method and answer.equilibria[0].regret <= 1e-9


def test_what_is_out_of_reach_is_not_called_an_equilibrium(impatient, monkeypatch):
    monkeypatch.setattr(logit_values, "_MAX_SLOTS", 100)
    game = circling_tree(26, seen=False)
    answer = subgame.solve(game)
    (found,) = answer.to_dict()["equilibria"]
    assert found["reached"] is False and found["regret"] > 1e-6
    assert "No equilibrium yet" in str(answer)
    with pytest.raises(subgame.GameError, match="too large"):  # other concepts must not build on it
        many_players.find_many_player(game, Request(), Findings())
    assert subgame.solve(game, epsilon=1e-9).to_dict()["equilibria"][0]["reached"] is False


def test_pure_equilibria_are_listed_when_the_branch_takes_too_long(monkeypatch):
    def too_slow(*_):
        raise OutOfTime("the time limit was reached")

    monkeypatch.setattr(one_equilibrium, "logit_limit", too_slow)
    agreed = np.fromfunction(lambda a, b, c: (a == b) * (b == c) * 1, (6, 6, 6), dtype=int)
    answer = subgame.solve(subgame.table_from_arrays(agreed, agreed, agreed))
    assert sum(found.payoffs == (1, 1, 1) for found in answer.equilibria) == 6


def test_payoffs_far_from_zero_do_not_hide_regret():
    plain, far = (subgame.table_from_arrays(*(CIRCLING.astype(object) + k)) for k in (0, 10**30))
    regrets = [subgame.solve(game, "qre", precision=1).equilibria[0].regret for game in (plain, far)]
    assert regrets[0] > 0.01 and regrets[1] == pytest.approx(regrets[0])


@pytest.mark.parametrize("method", ["sampled", "dcfr"])
def test_payoffs_far_from_zero_do_not_pass_for_convergence(impatient, method):
    far = subgame.table_from_arrays(*(CIRCLING.astype(object) + 10**30))
    (found,) = subgame.solve(far, method=method, epsilon=1e-6).to_dict()["equilibria"]
    assert not found["reached"] and found["regret"] > 1e-6
