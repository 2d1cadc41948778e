"""What is left when a search is stopped, or cannot be finished."""

import itertools

import brute_force
import numpy as np
import pytest

import subgame
from subgame.base.budget import Budget, OutOfTime
from subgame.nash import rescue, two_players
from subgame.solvers import interior_point, zero_sum
from subgame.solvers.table_walk import TableWalk


def random_table(rows, columns, top=1000):
    return subgame.table_from_arrays(*np.random.default_rng(1).integers(0, top, (2, rows, columns)))


def strategies(answer):
    return {found.strategy.probabilities for found in answer.equilibria}


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("rounds", [100, 2000])
def test_a_long_game_of_perfect_information_gets_backward_induction(rounds):
    answer = subgame.solve(subgame.load("centipede", rounds=rounds))
    assert answer.method == "backward induction" and not answer.complete and "to list" in answer.stopped
    assert [found.payoffs for found in answer.equilibria] == [(2, 0)]


@pytest.mark.parametrize("form", ["tree", "table"])
@pytest.mark.usefixtures("flags")
def test_floats_take_over_when_the_linear_program_runs_out_of_time(monkeypatch, form):
    monkeypatch.setattr(zero_sum, "minimax_plans", raising(OutOfTime("the time limit was reached")))
    monkeypatch.setattr(interior_point, "equilibrium_on", raising(OutOfTime("the time limit was reached")))
    payoffs = random_table(60, 60).payoffs[0]
    game = subgame.load("leduc") if form == "tree" else subgame.table_from_arrays(payoffs, -payoffs)
    answer = subgame.solve(game, time_limit=None)
    (found,) = answer.equilibria
    assert (
        ("regret" if form == "tree" else "interior point") in answer.method
        and not answer.exact
        and not answer.complete
    )
    assert found.regret <= game.payoff_range / 10_000 and "--method lp" in answer.notes[0]
    monkeypatch.setattr(rescue, "_MOST_ROUNDS", 5)
    nearest = subgame.solve(game, method="lp")
    assert nearest.reached is False and "the best profile so far has regret" in nearest.render()
    assert nearest.equilibria[0].regret == subgame.check(game, nearest, time_limit=0.01).regret > 0


@pytest.mark.parametrize(
    ("error", "reason"), [(KeyboardInterrupt(), "interrupted"), (OutOfTime("time ran out"), "time ran out")]
)
def test_a_stopped_enumeration_keeps_what_it_found(monkeypatch, error, reason):
    table, pairs = random_table(3, 60), two_players.extreme_pairs
    whole = strategies(subgame.solve(table))

    def cut_short(*arguments):
        yield from itertools.islice(pairs(*arguments), 2)
        raise error

    monkeypatch.setattr(two_players, "extreme_pairs", cut_short)
    answer = subgame.solve(table)
    assert not answer.complete and answer.stopped.startswith(reason)
    assert strategies(subgame.solve(table, pure=True)) < strategies(answer) < whole


def test_one_equilibrium_is_sought_when_enumeration_ran_out_of_time_with_none(monkeypatch):
    monkeypatch.setattr(two_players, "extreme_pairs", raising(OutOfTime("time ran out")))
    answer = subgame.solve(random_table(5, 5))
    (found,) = answer.equilibria
    assert answer.method == "Lemke's method" and not answer.complete
    assert brute_force.regret(found.strategy) == 0


def test_a_slow_salvage_does_not_hide_the_interruption(monkeypatch):
    run, equilibria = TableWalk.run, TableWalk.equilibria

    def interrupted(walk, budget):
        run(walk, Budget())
        raise KeyboardInterrupt

    def slow(walk, budget):
        yield next(equilibria(walk, Budget()))
        raise OutOfTime("time ran out")

    monkeypatch.setattr(TableWalk, "run", interrupted)
    monkeypatch.setattr(TableWalk, "equilibria", slow)
    answer = subgame.solve(random_table(13, 13, top=3))
    assert answer.stopped == "interrupted" and answer.equilibria


def test_more_equilibria_than_can_be_listed_are_never_called_complete(monkeypatch):
    monkeypatch.setattr(two_players, "MAX_LISTED", 10)
    answer = subgame.solve(subgame.table_from_arrays(np.eye(4), np.eye(4)))
    assert len(answer.equilibria) == 10 and not answer.complete and "too many" in answer.stopped


def test_a_list_that_cannot_be_finished_is_kept_short():
    answer = subgame.solve(subgame.table_from_arrays(*np.zeros((2, 101, 101))))
    assert len(answer.equilibria) == 100 and "more than 10,000" in answer.stopped
