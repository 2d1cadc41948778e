"""A number of iterations, the parameters of the update rule, and the curve."""

import json
import math

import pytest

import subgame


def played(answer):
    return answer.equilibria[0].strategy.floats.tolist()


@pytest.mark.parametrize("iterations", [1, 7, 300])
def test_a_run_has_exactly_the_iterations_that_were_asked_for(iterations):
    answer = subgame.solve("kuhn", iterations=iterations)
    first, last = answer.convergence[0], answer.convergence[-1]
    assert answer.iterations == last["iterations"] == iterations and first["iterations"] == 1
    assert last["regret"] == pytest.approx(answer.equilibria[0].regret) and last["current_regret"] >= 0
    assert first["regret"] == pytest.approx(subgame.solve("kuhn", iterations=1).equilibria[0].regret)
    assert subgame.to_rows(answer, "convergence") == answer.to_dict()["convergence"]


def test_a_run_goes_on_at_an_equilibrium_and_long_after_it_has_stalled():
    assert subgame.solve("matching-pennies", iterations=60_000).iterations == 60_000


def test_with_epsilon_the_number_is_a_ceiling():
    assert subgame.solve("kuhn", epsilon=0.01, iterations=10_000).iterations < 100
    short = subgame.solve("kuhn", epsilon=1e-9, iterations=10)
    assert short.iterations == 10 and not short.reached and "10 iterations" in short.stopped


def test_sampling_takes_a_number_of_iterations():
    assert subgame.solve("kuhn", method="sampled", iterations=123).iterations == 123


def test_a_run_that_is_cut_short_says_how_far_it_came():
    answer = subgame.solve("kuhn", iterations=10**12, time_limit=0.05)
    assert f"after {answer.iterations:,} of 1,000,000,000,000 iterations" in answer.stopped


def test_parameters_turn_one_rule_into_another(cli):
    plus = subgame.solve("kuhn", method="cfr+", iterations=50)
    rule = {"alpha": math.inf, "beta": -math.inf, "gamma": 1}
    assert played(subgame.solve("kuhn", method="dcfr", update_rule=rule, iterations=50)) == played(plus)
    rule = "alpha=inf, beta=-inf,gamma=1,optimism=0"
    printed = json.loads(cli("solve", "kuhn", "--iterations", "50", "--update-rule", rule, "--json").out)
    assert printed["equilibria"] == plus.to_dict()["equilibria"] and "beta = -inf" in printed["method"]


def test_a_checkpoint_continues_a_run_but_not_under_another_rule(tmp_path):
    options = {"checkpoint": tmp_path / "run", "update_rule": "beta=1/2"}
    subgame.solve("kuhn", iterations=20, **options)
    resumed = subgame.solve("kuhn", iterations=50, **options)
    assert played(resumed) == played(subgame.solve("kuhn", iterations=50, update_rule="beta=0.5"))
    assert played(resumed) != played(subgame.solve("kuhn", iterations=50))
    with pytest.raises(subgame.GameError, match=r"made by predictive DCFR with beta = 0\.5"):
        subgame.solve("kuhn", iterations=60, checkpoint=tmp_path / "run")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"iterations": 0}, "whole number"),
        ({"iterations": 5, "method": "lemke"}, "apply to regret minimisation"),
        ({"iterations": 5, "pure": True}, "apply to regret minimisation"),
        ({"iterations": 5, "concept": "spne"}, "does not apply"),
        ({"update_rule": "alhpa=1"}, "Did you mean 'alpha'"),
        ({"update_rule": "gamma=inf"}, "not a finite number"),
        ({"update_rule": "gamma=-1"}, "from 0 to 16"),
        ({"update_rule": "gamma=1,gamma=2"}, "twice"),
        ({"update_rule": 3}, "Write it like"),
        ({"update_rule": "gamma=1", "method": "sampled"}, "one update rule"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, cause):
    with pytest.raises(subgame.GameError, match=cause):
        subgame.solve("kuhn", **options)
