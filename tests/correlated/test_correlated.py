import itertools
import json
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import random_tree, tables, trees
from scipy.optimize import linprog

import subgame

# Aumann's (1974) chicken.
CHICKEN = subgame.table_from_arrays(
    [[6, 2], [7, 0]], [[6, 7], [2, 0]], players=["Row", "Player 2"], strategies=[["yield", "dare"]] * 2
)
concepts = st.sampled_from(["correlated", "coarse-correlated"])


def best(game, objective=None, concept="correlated"):
    return subgame.solve(game, concept, objective=objective).equilibria[0]


def by_scipy(game, concept, worth):
    cells, rows = list(np.ndindex(game.shape)), []
    for player, size in enumerate(game.shape):
        paid = game.float_payoffs[player]
        for told, other in itertools.product(range(size) if concept == "correlated" else [None], range(size)):
            gains = (paid[*cell[:player], other, *cell[player + 1 :]] - paid[cell] for cell in cells)
            rows.append([x * (told in (None, cell[player])) for x, cell in zip(gains, cells, strict=True)])
    return -linprog(-np.ravel(worth), rows, np.zeros(len(rows)), [np.ones(len(cells))], [1]).fun


def test_chicken():
    found = best(CHICKEN)
    assert found.distribution == {
        ("yield", "yield"): F(1, 2),
        ("yield", "dare"): F(1, 4),
        ("dare", "yield"): F(1, 4),
    }
    assert found.payoffs == (F(21, 4), F(21, 4)) and found.regret == 0


@pytest.mark.parametrize(
    "objective, value",
    [
        ("welfare", F(21, 2)),
        ("best", F(21, 2)),
        ("worst", F(36, 5)),
        ("min-welfare", F(36, 5)),
        ("Minimise welfare", F(36, 5)),
        ("fair", F(21, 4)),
        ("row", 7),
        ("min Player 2", 2),
        ("min -u1", -7),
        ("2Row - Player 2/2 + 1", 14),
        ("P(dare, dare)", F(1, 5)),
        ("min P(yield, *) + P(*; Yield)", F(4, 5)),
    ],
)
def test_objectives(objective, value):
    assert best(CHICKEN, objective).objective_value == value


@pytest.mark.parametrize(
    "objective, message",
    [
        ("Rwo", "Did you mean 'Row'"),
        ("u1 * u2", "not a weighted sum"),
        ("1/u1", "not a weighted sum"),
        ("min(u1, u2)", "'fair'"),
        ("u1/0", "divides by zero"),
        ("u1 +", "cannot read"),
        ("3", "the same for every"),
        ("P(dare)", "each of the 2 players"),
        ("P(dare, run)", "no strategy 'run'"),
        ("min fair", "only be maximised"),
    ],
)
def test_bad_objectives(objective, message):
    with pytest.raises(subgame.GameError, match=message):
        best(CHICKEN, objective)


@given(tables(players=2, top=6) | tables(players=3, most=3), concepts, st.sampled_from([1, -1]))
def test_against_another_solver_and_the_printed_proof(game, concept, sign):
    answer = subgame.solve(game, concept, objective="best" if sign > 0 else "worst", explain=True)
    value = sign * answer.equilibria[0].objective_value
    assert value == pytest.approx(by_scipy(game, concept, sign * game.float_payoffs.sum(axis=0)))
    (step,) = answer.steps
    pairs = list(zip(step.polytope.incentives, step.best.weights, strict=True))
    assert min(step.best.weights, default=0) >= 0
    for k, cell in enumerate(step.polytope.cells):
        assert sign * sum(game.payoffs[:, *cell]) + sum(w * one.gaps.get(k, 0) for one, w in pairs) <= value
    assert "Why no equilibrium does better" in str(answer)


@given(tables(players=2, most=3, top=5), concepts, st.sampled_from(["welfare", "fair"]))
def test_complete_means_that_there_is_no_other(game, concept, objective):
    worth = np.random.default_rng(0).normal(size=game.shape)
    alone = by_scipy(game, concept, worth) + by_scipy(game, concept, -worth) < 1e-9
    assert subgame.solve(game, concept, objective=objective).complete == alone


@given(trees(players=2, moves=5))
def test_nash_lies_within_correlated_within_coarse(tree):
    welfare = [sum(found.payoffs) for found in subgame.solve(tree).equilibria]
    low, high = (best(tree, aim).objective_value for aim in ("worst", "best"))
    lowest, highest = (best(tree, aim, "coarse-correlated").objective_value for aim in ("worst", "best"))
    assert lowest <= low <= min(welfare) and max(welfare) <= high <= highest


def test_only_the_coarse_kind_can_tie_every_round_less_than_a_third():
    assert subgame.solve("rock-paper-scissors", "correlated").complete
    assert best("rock-paper-scissors", "P(rock, rock)", "coarse-correlated").objective_value == F(1, 3)


def test_huge_payoffs_stay_exact():
    payoffs = np.random.default_rng(2).integers(0, 100, (2, 8, 8)).astype(object)
    small, large = (best(subgame.table_from_arrays(*own)) for own in (payoffs, payoffs * 10**400 + 1))
    assert large.objective_value == small.objective_value * 10**400 + 2


def test_json(cli):
    document = json.loads(cli("solve", "chicken", "--concept", "correlated", "--json").out)
    (found,) = document["equilibria"]
    assert (document["exact"], document["complete"], found["objective_value"]) == (True, False, "0")
    assert sum(F(cell["probability"]) for cell in found["distribution"]) == 1
    assert set(found["distribution"][0]["strategies"]) == set(found["strategy"]) == {"Row", "Column"}


def test_what_does_not_apply_names_what_does(cli):
    for arguments in (["chicken", "--pure"], ["chicken", "--epsilon", "0.1"], ["leduc"]):
        done = cli("solve", *arguments, "--concept", "correlated")
        assert done.status == 2 and "--concept nash" in done.err
    forgetful = next(t for t in (random_tree(k, recall=False) for k in range(99)) if not t.has_perfect_recall)
    with pytest.raises(subgame.GameError, match="recall"):
        best(forgetful)


def test_running_out_of_time():
    answer = subgame.solve(CHICKEN, "correlated", time_limit=1e-9)
    assert len(answer.equilibria) == 1 and not answer.complete and "time limit" in str(answer)
