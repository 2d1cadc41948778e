"""Lopsided, repetitive, badly scaled and nearly empty games."""

from fractions import Fraction
from unittest.mock import patch

import brute_force
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import seeds, tables, trees

import subgame
from subgame.base.budget import Budget
from subgame.exact.linear_programs import Simplex
from subgame.solvers import extreme_equilibria as enumeration
from subgame.solvers.sequence_form import sequence_form


@given(st.one_of(tables(most=6, top=2), trees(moves=12, top=2)))
def test_seeking_partners_finds_what_pairing_all_corners_does(game):
    form = sequence_form(game)
    with patch.object(enumeration, "_FEW_CORNERS", 10**6):
        paired = enumeration.extreme_equilibria(form, Budget())
    with patch.multiple(enumeration, _FEW_CORNERS=0, _CORNERS_PER_SEARCH=0):
        assert enumeration.extreme_equilibria(form, Budget()) == paired


def test_a_narrow_table_needs_only_the_narrow_players_corners():
    payoffs = np.random.default_rng(0).integers(0, 10**6, (2, 4, 150))
    form = sequence_form(subgame.table_from_arrays(*payoffs))
    assert len(enumeration.extreme_equilibria(form, Budget(), max_corners=2_000).pairs) % 2 == 1


@given(tables(most=4, top=2), seeds)
def test_copies_of_strategies_are_merged_and_restored(table, seed):
    rng = np.random.default_rng(seed)
    rows, columns = (rng.integers(0, size, 9) for size in table.shape)
    copied = subgame.table_from_arrays(*table.payoffs[:, rows][:, :, columns])
    answer = subgame.solve(copied)
    plain = enumeration.extreme_equilibria(sequence_form(copied), Budget())
    assert answer.complete and list(answer.continua) == plain.continua
    assert [e.strategy.probabilities for e in answer.equilibria] == [x[1:] + y[1:] for x, y in plain.pairs]


def test_many_plans_alone_do_not_make_a_tree_too_large():
    tree = subgame.TreeBuilder(["Seer", "Guesser"])
    for k, node in enumerate(tree.chance(tree.root, dict.fromkeys(map(str, range(14)), Fraction(1, 14)))):
        for a, reply in enumerate(tree.move(node, "Seer", ["low", "high"])):
            for b, leaf in enumerate(tree.move(reply, "Guesser", ["low", "high"], "blind")):
                tree.payoffs(leaf, a * (k + 1) + b, a == b)
    answer = subgame.solve(tree.build())
    assert answer.complete and [found.payoffs for found in answer.equilibria] == [(Fraction(17, 2), 1)]


def test_a_huge_penalty_keeps_a_table_off_the_floating_point_walk():
    payoffs = np.random.default_rng(0).integers(0, 3, (2, 12, 12)).astype(object)
    payoffs[0, 0, 0] = -(10**60)
    answer = subgame.solve(subgame.table_from_arrays(*payoffs))
    assert answer.complete and "pivoting" not in answer.method


@pytest.mark.parametrize(("shift", "outlier"), [(10**15, 0), (0, 10**12), (0, 10**60)])
def test_floats_still_guide_a_badly_scaled_zero_sum_game(shift, outlier):
    payoffs = np.random.default_rng(1).integers(0, 1000, (40, 40)).astype(object) + shift
    payoffs[0, 0] += outlier
    with patch.object(Simplex, "exchange", autospec=True, side_effect=Simplex.exchange) as pivots:
        answer = subgame.solve(subgame.table_from_arrays(payoffs, -payoffs))
    assert answer.complete and answer.exact and pivots.call_count < 5


def test_long_unrelated_fractions_are_never_put_over_one_denominator():
    payoffs = np.array([[Fraction(1, 10**9 + 40 * i + j) for j in range(40)] for i in range(40)])
    table = subgame.table_from_arrays(payoffs, 1 - payoffs)
    assert table.is_constant_sum and not subgame.table_from_arrays(payoffs, payoffs).is_constant_sum
    assert subgame.solve(table, pure=True).equilibria[0].payoffs[0] == payoffs[0, -1]
    assert "integer_payoffs" not in vars(table)


LEAVES = 't "" 1 "" { 1 2 } t "" 2 "" { 3 2 }'


@pytest.mark.parametrize("pure", [False, True])
@pytest.mark.parametrize(
    ("nodes", "payoffs"),
    [
        ('t "" 1 "" { 1 2 }', [(1, 2)]),
        (f'c "" 1 "" {{ "a" 1/2 "b" 1/2 }} 0 {LEAVES}', [(2, 2)]),
        (f'p "" 2 1 "" {{ "a" }} 3 "" {{ 1 1 }} p "" 2 2 "" {{ "a" "b" }} 0 {LEAVES}', [(2, 3), (4, 3)]),
        (f'c "" 1 "" {{ "a" 0 "b" 1 }} 0 p "" 1 1 "" {{ "a" "b" }} 0 {LEAVES} t "" 0', [(0, 0), (0, 0)]),
    ],
    ids=["one leaf", "only chance", "one action and an idle player", "a move that never comes"],
)
def test_trees_with_little_to_decide(tmp_path, nodes, payoffs, pure):
    path = tmp_path / "bare.efg"
    path.write_text(f'EFG 2 R "" {{ "A" "B" }} {nodes}')
    answer = subgame.solve(path, pure=pure)
    assert answer.complete and [found.payoffs for found in answer.equilibria] == payoffs
    assert all(brute_force.regret(found.strategy) == 0 for found in answer.equilibria)


def test_pure_equilibria_of_more_players_than_python_can_recurse_over():
    players = [f"P{k}" for k in range(1000)]
    tree = subgame.TreeBuilder(players)
    for k, leaf in enumerate(tree.move(tree.root, "P0", ["low", "high"])):
        tree.payoffs(leaf, *[k] * len(players))
    answer = subgame.solve(tree.build(), pure=True)
    assert answer.complete and [found.payoffs[0] for found in answer.equilibria] == [1]


FORGETFUL = """
players: Ann, Bob
Ann:
  left:
    Ann [later]:
      left: 1, 0
      right: 0, 1
  right:
    Ann [later]:
      left: 0, 1
      right: 2, 0
"""


@pytest.mark.parametrize(
    "options",
    [{}, {"epsilon": 0.1}, {"iterations": 5}, {"method": "lemke"}, {"method": "enumerate"}]
    + [{"concept": name} for name in ("spne", "pbe", "sequential", "perfect", "qre", "correlated")],
)
def test_nothing_is_mixed_without_perfect_recall(options):
    with pytest.raises(subgame.GameError, match="lacks perfect recall"):
        subgame.solve(subgame.parse(FORGETFUL), **options)
