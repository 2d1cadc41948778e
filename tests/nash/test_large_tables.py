"""The compiled walk and the constant-sum shortcut must agree with plain enumeration."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import seeds, tables, trees

import subgame
from subgame.base.budget import Budget
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import sequence_form
from subgame.solvers.table_walk import TableWalk
from subgame.solvers.zero_sum import minimax_plans


def enumerated(game):
    return sorted(extreme_equilibria(sequence_form(game), Budget()).pairs)


def walked(table):
    walk = TableWalk(table)
    walk.run(Budget())
    return sorted(walk.equilibria(Budget()))


def random_table(size, top=1000, seed=1):
    return subgame.table_from_arrays(*np.random.default_rng(seed).integers(0, top, (2, size, size)))


@given(st.sampled_from([1, 2, 9, 999, 10**9]).flatmap(lambda top: tables(most=7, top=top)))
def test_the_walk_finds_the_same_equilibria(table):
    assert walked(table) == enumerated(table)


@given(tables(most=6, top=2), seeds, st.sampled_from([10**8, 10**13, 10**15, 10**17, 10**60, 10**400]))
def test_the_walk_is_not_misled_by_near_ties(table, seed, scale):
    noise = np.random.default_rng(seed).integers(0, 2, table.cells.shape).astype(object)
    close = subgame.table_from_arrays(*(table.payoffs * scale + noise))
    assert walked(close) == enumerated(close)


@pytest.mark.parametrize("top", [2, 1000])
def test_solve_takes_the_walk_for_a_large_table(top):
    table = random_table(12, top)
    answer = subgame.solve(table)
    assert answer.complete and "pivoting" in answer.method
    assert sorted(e.strategy.probabilities for e in answer.equilibria) == [
        x[1:] + y[1:] for x, y in enumerated(table)
    ]


def test_a_coordination_game_has_an_equilibrium_for_every_set_of_strategies():
    assert len(walked(subgame.table_from_arrays(np.eye(9), np.eye(9)))) == 2**9 - 1


def test_the_time_limit_leaves_an_honest_partial_answer():
    answer = subgame.solve(random_table(26), time_limit=1)
    assert not answer.complete and "time limit" in answer.stopped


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
