"""The methods for large tables must agree with plain enumeration, and with the judge."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import seeds, tables, trees

import subgame
from subgame.base.budget import Budget
from subgame.exact.vertices import faces
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.interior_point import exact_minimax, minimax_estimates
from subgame.solvers.label_search import branched_pairs
from subgame.solvers.lemke_howson import pivoted_equilibrium
from subgame.solvers.sequence_form import sequence_form
from subgame.solvers.table_supports import equilibrium_on
from subgame.solvers.table_walk import TableWalk
from subgame.solvers.zero_sum import minimax_plans


def enumerated(game):
    return sorted(extreme_equilibria(sequence_form(game), Budget()).pairs)


def walked(table):
    walk = TableWalk(table)
    walk.run(Budget())
    return sorted(walk.equilibria(Budget()))


def branched(table):
    return sorted(branched_pairs(table, Budget()))


def random_table(size, top=1000, seed=1):
    return subgame.table_from_arrays(*np.random.default_rng(seed).integers(0, top, (2, size, size)))


@given(st.sampled_from([1, 2, 9, 999, 10**9]).flatmap(lambda top: tables(most=7, top=top)))
def test_walking_and_branching_find_the_same_equilibria(table):
    assert walked(table) == enumerated(table) == branched(table)


@given(tables(most=6, top=2), seeds, st.sampled_from([10**8, 10**13, 10**15, 10**17, 10**60, 10**400]))
def test_neither_is_misled_by_near_ties(table, seed, scale):
    noise = np.random.default_rng(seed).integers(0, 2, table.cells.shape).astype(object)
    close = subgame.table_from_arrays(*(table.payoffs * scale + noise))
    assert walked(close) == enumerated(close) == branched(close)


@pytest.mark.parametrize(("top", "method"), [(2, "pivoting"), (6, "branching"), (1000, "branching")])
def test_solve_lists_a_large_table_by_the_method_that_suits_its_ties(top, method):
    table = random_table(12, top)
    answer = subgame.solve(table)
    assert answer.complete and method in answer.method
    plain = extreme_equilibria(sequence_form(table), Budget())
    assert [e.strategy.probabilities for e in answer.equilibria] == [x[1:] + y[1:] for x, y in plain.pairs]
    assert list(answer.continua) == plain.continua


def test_a_coordination_game_has_an_equilibrium_for_every_set_of_strategies():
    assert len(walked(subgame.table_from_arrays(np.eye(9), np.eye(9)))) == 2**9 - 1


def test_the_time_limit_leaves_an_honest_partial_answer():
    answer = subgame.solve(random_table(30), time_limit=0.3)
    assert not answer.complete and "time limit" in answer.stopped and answer.exact and answer.equilibria


@given(st.one_of(trees(moves=10, zero_sum=True), tables(most=6, top=2)))
def test_one_minimax_solution_leads_to_all(game):
    if isinstance(game, subgame.Table):
        game = subgame.table_from_arrays(game.payoffs[0], 5 - game.payoffs[0])
    form = sequence_form(game)
    shortcut = extreme_equilibria(form, Budget(), minimax=minimax_plans(form, Budget()))
    assert shortcut == extreme_equilibria(form, Budget())


def test_a_large_zero_sum_table_is_proved_to_have_one_equilibrium():
    payoffs = np.random.default_rng(0).integers(0, 10**6, (50, 50))
    answer = subgame.solve(subgame.table_from_arrays(payoffs, -payoffs))
    assert answer.complete and len(answer.equilibria) == 1


def test_dominated_strategies_are_dropped_before_a_wide_table_is_enumerated():
    answer = subgame.solve(subgame.load("cournot", demand=121, most=100))
    assert answer.complete
    assert {found.payoffs for found in answer.equilibria} >= {(Fraction(1600), Fraction(1600))}


@pytest.mark.parametrize("top", [3, 1000])
def test_branching_loses_nothing_even_if_its_pivots_are_wrong(top, monkeypatch):
    pivot, noise = faces._pivot, np.random.default_rng(0)

    def careless(own, rows, columns):
        pivot(own, rows, columns)
        own.table[:] *= noise.choice([1, 0, -1], own.table.shape, p=[0.9, 0.05, 0.05])

    monkeypatch.setattr(faces, "_pivot", careless)
    for seed in range(4):
        table = random_table(6, top, seed)
        assert branched(table) == enumerated(table)


@given(st.sampled_from([1, 2, 999]).flatmap(lambda top: tables(most=6, top=top)))
def test_pivots_in_floats_end_in_an_extreme_equilibrium(table):
    assert pivoted_equilibrium(table, Budget()).plans in enumerated(table)


@given(tables(most=4, top=3), seeds)
def test_guessed_supports_are_kept_only_if_they_hold_an_equilibrium(table, seed):
    chooser = np.random.default_rng(seed)
    size = chooser.integers(1, min(table.shape) + 1)
    found = equilibrium_on(table, *(chooser.permutation(own)[:size] for own in table.shape), Budget())
    assert found is None or found.plans in enumerated(table)


@given(st.sampled_from([1, 2, 999]).flatmap(lambda top: tables(most=6, top=top)))
def test_the_interior_point_method_calls_an_equilibrium_strict_only_if_there_is_no_other(table):
    table = subgame.table_from_arrays(table.payoffs[0], -table.payoffs[0])
    assert list(minimax_estimates(table.float_payoffs[0], Budget()))[-1].gap < 1e-9
    found, every = exact_minimax(table, Budget()), enumerated(table)
    assert found is None or (every == [found.plans] if found.strict else found.plans in every)


def test_a_long_path_is_followed_to_its_end():
    payoffs = np.random.default_rng(0).random((60, 60))
    answer = subgame.solve(subgame.table_from_arrays(payoffs, -payoffs), method="lemke")
    assert "Howson" in answer.method and sum(map(bool, answer.equilibria[0].strategy.listed)) > 40


def test_exact_pivots_take_over_where_floats_are_blind():
    payoffs = random_table(10, seed=3).payoffs + Fraction(0)
    payoffs[0, 0], payoffs[1, :, 0] = -(10**40), -(10**40)
    answer = subgame.solve(subgame.table_from_arrays(*payoffs), method="lemke")
    assert answer.equilibria[0].regret == 0 and answer.exact


def test_a_table_too_large_to_list_gets_its_pure_equilibria_and_one_by_pivoting():
    for seed in range(4):
        table = random_table(120, seed=seed)
        answer, pure = subgame.solve(table), subgame.solve(table, pure=True).equilibria
        assert "too large" in answer.stopped and answer.exact and answer.equilibria
        assert [e.payoffs for e in answer.equilibria if e.strategy.is_pure] == [e.payoffs for e in pure]
        assert ("Every pure one is listed." if pure else "None is pure.") in answer.notes


@pytest.mark.parametrize("shape", [(70, 50), (50, 70)])
def test_a_constant_sum_table_of_floats_is_solved_to_any_precision(shape):
    payoffs = np.random.default_rng(0).normal(size=shape)
    table = subgame.table_from_arrays(payoffs, -payoffs)
    near, exact = subgame.solve(table, epsilon=1e-9), subgame.solve(table)
    assert near.reached and "interior point" in near.method and near.convergence[-1]["regret"] <= 1e-9
    assert exact.complete and exact.exact and near.payoff_array() == pytest.approx(exact.payoff_array())


def test_payoffs_that_only_round_to_a_constant_sum_prove_nothing_unique():
    payoffs = np.random.default_rng(0).normal(size=(60, 60))
    answer = subgame.solve(subgame.table_from_arrays(payoffs, 1 - payoffs))
    assert answer.exact and answer.equilibria and not answer.complete


def test_copies_of_a_strategy_multiply_the_only_minimax_solution():
    payoffs = np.random.default_rng(0).integers(0, 10**6, (60, 60))
    (found,) = subgame.solve(subgame.table_from_arrays(payoffs, -payoffs)).equilibria
    payoffs = np.vstack([payoffs, payoffs[found.strategy.arrays()[0].argmax()]])
    answer = subgame.solve(subgame.table_from_arrays(payoffs, -payoffs))
    assert answer.complete and answer.continua == ((0, 1),)
