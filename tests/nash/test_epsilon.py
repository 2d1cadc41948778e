"""`solve` with an epsilon: what it reaches, and what it claims."""

import json
import os
import signal

import pytest
from hypothesis import given
from random_games import tables, trees

import subgame
from subgame.base.budget import reporting_progress
from subgame.judge.responses import regret
from subgame.nash.approximate import NO_GUARANTEE

SHAPLEY = [[1, 0, 0], [0, 1, 0], [0, 0, 1]], [[0, 2, 0], [0, 0, 3], [1, 0, 0]]


def only(answer):
    (found,) = answer.equilibria
    return found


@pytest.mark.parametrize(
    ("name", "nodes", "sets", "value", "epsilon"),
    [
        ("kuhn", 55, 12, -1 / 18, 1e-9),
        ("leduc", 9_457, 936, -0.085606424078, 1e-6),
        ("liars-dice", 294_883, 24_576, -7 / 258, 1e-4),
        ("goofspiel", 26_931, 2_124, 0, 1e-6),
    ],
)
def test_known_sizes_and_values(name, nodes, sets, value, epsilon):
    game = subgame.load(name)
    assert (game.node_count, game.infoset_count) == (nodes, sets)
    answer = subgame.solve(game, epsilon=epsilon, time_limit=None)
    assert "regret minimisation" in answer.method
    assert not answer.exact and not answer.complete
    assert only(answer).regret <= epsilon
    assert only(answer).payoffs == pytest.approx((value, -value), abs=epsilon)


@pytest.mark.parametrize("method", ["cfr", "cfr+", "dcfr", "pcfr+", "pdcfr+"])
def test_every_method_solves_kuhn(method, cli):
    answer = json.loads(cli("solve", "kuhn", "--method", method, "--epsilon", 0.001, "--json").out)
    (found,) = answer["equilibria"]
    assert answer["method"] == f"regret minimisation ({method.upper()})"
    assert found["reached"] and found["regret"] <= 0.001
    assert found["payoffs"][0] == pytest.approx(-1 / 18, abs=0.001)


def test_the_default_needs_fewer_iterations_than_cfr_plus():
    def iterations(game, method):
        return only(subgame.solve(game, epsilon=1e-4, method=method)).to_dict()["iterations"]

    for game in (subgame.load("leduc"), subgame.load("goofspiel"), subgame.load("liars-dice", sides=4)):
        assert iterations(game, None) < iterations(game, "cfr+")


def test_every_run_gives_the_same_answer():
    assert subgame.solve("leduc", epsilon=0.01).to_json() == subgame.solve("leduc", epsilon=0.01).to_json()


@given(trees(zero_sum=True, moves=10))
def test_zero_sum_values_agree_with_the_exact_solver(tree):
    found, exact = only(subgame.solve(tree, epsilon=1e-4)), subgame.solve(tree, method="lp").equilibria[0]
    assert found.regret <= 1e-4
    assert found.payoffs == pytest.approx(exact.payoffs, abs=1.0001e-4)


@given(tables() | tables(players=3) | trees() | trees(players=3) | trees(players=1))
def test_any_game_gets_its_true_regret(game):
    found = only(subgame.solve(game, epsilon=0.01, method="dcfr"))
    assert found.regret == pytest.approx(regret(found.strategy), abs=1e-12)
    assert found.to_dict()["reached"] == (found.regret <= 0.01)


def test_a_cycle_is_reported_and_not_called_solved():
    answer = subgame.solve(subgame.table_from_arrays(*SHAPLEY), epsilon=1e-6, method="cfr")
    assert only(answer).regret > 1e-6 and not only(answer).to_dict()["reached"]
    assert answer.stopped == "regret stopped falling before it reached 1e-06"
    assert NO_GUARANTEE in answer.notes


def test_another_method_takes_over_in_a_small_game():
    answer = subgame.solve("kuhn", epsilon=1e-20)
    assert answer.exact and only(answer).regret == 0
    assert "took over" in answer.notes[0]


def test_an_epsilon_below_rounding_is_not_claimed():
    found = only(subgame.solve("kuhn", epsilon=1e-20, method="pdcfr+"))
    assert not found.to_dict()["reached"]


@pytest.mark.parametrize("unit", [10**60, 1e-60])
def test_the_unit_of_payoffs_does_not_matter(unit):
    rows = [[2 * unit, -unit], [-unit, unit]]
    table = subgame.table_from_arrays(rows, [[-x for x in row] for row in rows])
    found = only(subgame.solve(table, epsilon=1e-6 * unit, method="pcfr+"))
    assert found.strategy.floats == pytest.approx([0.4, 0.6, 0.4, 0.6], abs=1e-5)


def test_the_time_limit_returns_the_best_so_far():
    answer = subgame.solve("leduc", epsilon=1e-9, time_limit=1e-9)
    assert "time limit" in answer.stopped and "before regret fell to 1e-09" in answer.stopped
    assert only(answer).regret > 1e-9


def test_progress_shows_regret_and_ctrl_c_keeps_the_work():
    reports = []

    def listen(text, done):
        if text.startswith("regret"):
            reports.append(done)
            if len(reports) == 12:
                os.kill(os.getpid(), signal.SIGINT)

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with reporting_progress(listen):
            answer = subgame.solve("leduc", epsilon=1e-9)
        assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    finally:
        signal.signal(signal.SIGINT, usual)
    assert answer.stopped == "interrupted"
    assert only(answer).regret < 0.5
    assert reports == sorted(reports) and 0 < reports[-1] < 1


def test_the_working_shows_how_regret_fell(cli):
    assert "How regret fell" in cli("solve", "kuhn", "--epsilon", 0.001, "--explain").out
