"""Iterated dominance, against known answers and against its definition."""

import itertools
import json
from fractions import Fraction

import brute_force
import numpy as np
import pytest
from hypothesis import given
from random_games import random_table, seeds

import subgame
from subgame.solvers import dominance as solver

HALF = Fraction(1, 2)
BY_A_MIXTURE = "players: R, C\n| | L | R |\n| T | 3,0 | 0,1 |\n| M | 0,0 | 3,1 |\n| B | 1,1 | 1,0 |"


def dropped(result):
    return [[(one.player, one.strategy, one.by) for one in own] for own in result.rounds]


def test_confessing_dominates():
    result = subgame.dominance("prisoners-dilemma")
    assert [[(one.strategy, one.by, one.strict) for one in own] for own in result.rounds] == [
        [("silent", {"confess": 1}, True)] * 2
    ]


def test_the_second_round_takes_knowledge_of_rationality(cli):
    result = subgame.dominance("simultaneous-move")
    assert dropped(result) == [[("Row", "B", {"A": 1})], [("Column", "D", {"C": 1})]]
    assert result.rationalisable == {"Row": ("A",), "Column": ("C",)}
    assert "Column knows that Row is rational" in cli("dominance", "simultaneous-move").out
    document = json.loads(cli("dominance", "simultaneous-move", "--json").out)
    assert document["rounds"][1] == {
        "knowledge_depth": 1,
        "eliminated": [{"player": "Column", "strategy": "D", "by": {"C": "1"}, "strict": True}],
    }


def test_a_mixture_dominates_where_no_pure_strategy_does():
    game = subgame.parse(BY_A_MIXTURE)
    result = subgame.dominance(game, explain=True)
    assert dropped(result)[0] == [("R", "B", {"T": HALF, "M": HALF})]
    assert "1/2·3 + 1/2·0 = 3/2 > 1" in str(result)
    pure = subgame.dominance(game, pure=True)
    assert pure.rounds == () and pure.rationalisable is None


def test_a_mixture_may_dominate_only_weakly():
    game = subgame.table_from_arrays([[2, 0, 5], [0, 2, 5], [1, 1, 4]], np.zeros((3, 3), dtype=int))
    assert subgame.dominance(game).rounds == ()
    ((one,),) = subgame.dominance(game, weak=True).rounds
    assert (one.strategy, one.by, one.strict) == ("3", {"1": HALF, "2": HALF}, False)


def test_the_order_matters():
    game = subgame.parse("| | L | R |\n| T | 1,1 | 0,0 |\n| M | 1,1 | 2,1 |\n| B | 0,0 | 2,1 |")
    result = subgame.dominance(game, weak=True)
    assert result.order_matters and "the order matters" in str(result)
    assert {tuple(order.survivors.values()) for order in result.other_orders} >= {
        (("T", "M"), ("L",)),
        (("M", "B"), ("R",)),
    }
    # Once T is gone, R is no longer dominated.
    assert "Row drops B, then Row drops T and Column drops R at once" in str(result)
    assert subgame.dominance("entry", weak=True).order_matters is False


def test_doomsday_is_weakly_dominated():
    first = subgame.dominance("assured-destruction", weak=True).rounds[0]
    assert ("One", "Annex, Doomsday", {"Annex, Retreat": 1}, False) in first


def test_cournot_takes_several_rounds():
    result = subgame.dominance(subgame.load("cournot", most=12))
    assert len(result.rounds) > 2 and set(result.survivors.values()) == {("3", "4", "5")}


def is_ever_best(rows, s):
    return any(
        all(np.dot(rows[s], belief) >= np.dot(row, belief) for row in rows)
        for belief in brute_force._vertices(rows)
    )


@given(seeds)
def test_the_survivors_are_the_best_replies_to_some_belief(seed):
    table = random_table(seed, top=6)
    alive, size = [list(range(n)) for n in table.shape], None
    while size != (size := sum(map(len, alive))):
        for player in (0, 1):
            rows = table.payoffs[player][np.ix_(*alive)]
            rows = (rows.T if player else rows).tolist()
            alive[player] = [s for k, s in enumerate(alive[player]) if is_ever_best(rows, k)]
    expected = [tuple(own[s] for s in kept) for own, kept in zip(table.strategies, alive, strict=True)]
    assert list(subgame.dominance(table).survivors.values()) == expected


def ends_of_all_orders(table, alive):
    dominated = []
    for player, own in enumerate(alive):
        rows = np.moveaxis(table.payoffs[player][np.ix_(*alive)], player, 0)
        for s, row in zip(own, rows, strict=True):
            if any((other >= row).all() and (other > row).any() for other in rows):
                dominated.append((player, s))
    choices = (gone for n in range(len(dominated)) for gone in itertools.combinations(dominated, n + 1))
    rests = (
        tuple(tuple(s for s in own if (k, s) not in gone) for k, own in enumerate(alive)) for gone in choices
    )
    return set().union(*(ends_of_all_orders(table, rest) for rest in rests)) or {alive}


@pytest.mark.parametrize("players", [2, 3])
@given(seeds)
def test_the_warning_agrees_with_trying_every_order(players, seed):
    table = random_table(seed, players, most=5 - players, top=2)
    ends = ends_of_all_orders(table, solver.everyone(table))
    assert subgame.dominance(table, weak=True, pure=True).order_matters == (len(ends) > 1)


@pytest.mark.parametrize("weak", [False, True])
def test_guessed_beliefs_change_no_answer(weak, monkeypatch):
    rng = np.random.default_rng(3)
    table = subgame.table_from_arrays(*rng.integers(0, 10**6, (2, 24, 10)) * (10**60 + np.zeros(1, object)))
    eliminator = solver.Eliminator(table, subgame.base.budget.Budget(), weak)
    guided, programs = list(eliminator.rounds()), eliminator.programs
    monkeypatch.setattr(solver, "_GUESSED_FROM", 10**9)
    assert list(eliminator.rounds()) == guided and guided
    assert eliminator.programs - programs > programs


def test_the_time_limit_is_not_called_complete():
    result = subgame.dominance("cournot", time_limit=1e-9)
    assert not result.complete and result.rationalisable is None and "Not complete" in str(result)


def test_too_many_strategies_get_a_count_and_a_way_forward(cli):
    for game, count in (("leduc", "about "), ("tic-tac-toe", "X has about 10^25,741 strategies")):
        done = cli("dominance", game)
        assert done.status == 2 and count in done.err and "solve" in done.err
