import itertools
from fractions import Fraction

import brute_force
import numpy as np
import pytest
from hulls import in_hull
from hypothesis import assume, given
from hypothesis import strategies as st
from random_games import seeds, tables, trees

import subgame
from subgame.games.plans import reduced_plans
from subgame.judge.reach import realization


def listed(answer):
    found = [equilibrium.strategy.probabilities for equilibrium in answer.equilibria]
    assert len(set(found)) == len(found)
    return set(found)


@given(tables())
def test_extreme_equilibria_of_tables(table):
    answer = subgame.solve(table)
    assert answer.complete and answer.exact
    assert listed(answer) == brute_force.extreme_equilibria(table)


@given(tables())
def test_two_equilibria_share_a_continuum_exactly_when_they_can_swap_strategies(table):
    answer = subgame.solve(table)
    points = [found.strategy for found in answer.equilibria]
    for i, j in itertools.combinations(range(len(points)), 2):
        swaps = all(brute_force.regret(points[i].with_player(k, points[j])) == 0 for k in (0, 1))
        assert swaps == any({i, j} <= set(span) for span in answer.continua)


@given(st.one_of(tables(players=3, most=3), trees(), trees(players=3), trees(recall=False), trees(players=1)))
def test_pure_equilibria(game):
    answer = subgame.solve(game, pure=True)
    assert answer.complete
    assert listed(answer) == {
        p.probabilities for p in brute_force.pure_profiles(game) if not brute_force.regret(p)
    }


@given(trees(moves=7))
def test_extreme_equilibria_of_trees_are_those_of_the_normal_form_less_its_mixtures(tree):
    plans = [[[c or 0 for c in plan.choices] for plan in reduced_plans(tree, k)] for k in (0, 1)]
    assume(max(map(len, plans)) <= 9)
    cells = [[subgame.Profile.from_choices(tree, a + b) for b in plans[1]] for a in plans[0]]
    table = subgame.table_from_arrays(
        *np.moveaxis([[brute_force.payoffs(p) for p in row] for row in cells], 2, 0)
    )

    def plan_of(profile, player):
        weights = realization(tree, profile)
        return (Fraction(1), *(weights[slot] for slot in tree.slots_of(player)))

    pure = [np.array([plan_of(row[0], 0) for row in cells]), np.array([plan_of(p, 1) for p in cells[0]])]
    pairs = {
        tuple(tuple(np.array(found.strategy.mix(k)) @ pure[k]) for k in (0, 1))
        for found in subgame.solve(table).equilibria
    }
    expected = {
        (x, y)
        for x, y in pairs
        if not in_hull(x, [a for a, b in pairs if b == y and a != x])
        and not in_hull(y, [b for a, b in pairs if a == x and b != y])
    }
    answer = subgame.solve(tree)
    assert answer.complete
    assert sorted((plan_of(e.strategy, 0), plan_of(e.strategy, 1)) for e in answer.equilibria) == sorted(
        expected
    )


@pytest.mark.parametrize("method", ["lp", "lemke"])
@given(trees(moves=12, zero_sum=True))
def test_one_equilibrium_of_a_zero_sum_tree(method, tree):
    answer = subgame.solve(tree, method=method)
    assert not answer.complete
    assert brute_force.regret(answer.equilibria[0].strategy) == 0


@given(st.one_of(tables(most=6, top=2), trees(moves=12, top=2), trees(players=1)))
def test_lemke_ends_in_an_equilibrium_despite_ties(game):
    (found,) = subgame.solve(game, method="lemke").equilibria
    assert brute_force.regret(found.strategy) == 0


@given(
    tables(), st.sampled_from([Fraction(1, 10**40), Fraction(7, 3), 10**60]), st.integers(-(10**20), 10**20)
)
def test_rescaling_one_players_payoffs_changes_no_strategy(table, factor, shift):
    rescaled = subgame.table_from_arrays(table.payoffs[0] * factor + shift, table.payoffs[1])
    assert listed(subgame.solve(rescaled)) == listed(subgame.solve(table))


@given(tables(most=5), seeds)
def test_reordering_strategies_only_reorders_probabilities(table, seed):
    rows, columns = (np.random.default_rng(seed).permutation(size) for size in table.shape)
    shuffled = subgame.table_from_arrays(*table.payoffs[:, rows][:, :, columns])
    order = [*rows, *(columns + len(rows))]
    assert listed(subgame.solve(shuffled)) == {
        tuple(p[k] for k in order) for p in listed(subgame.solve(table))
    }
