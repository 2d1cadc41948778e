"""Best replies, beliefs, maximin, efficiency, commitment and the forms of a game."""

import itertools
import json
from fractions import Fraction

import brute_force
import numpy as np
import pytest
from hypothesis import given
from random_games import random_table, random_tree, seeds

import subgame
from subgame.classroom import belief_regions
from subgame.games.forms import normal_form_plans

F = Fraction


def grid(size, steps=6):
    counts = (c for c in itertools.product(range(steps + 1), repeat=size) if sum(c) == steps)
    return [np.array([F(n, steps) for n in c]) for c in counts]


def rows_of(table, player):
    return table.payoffs[player].T if player else table.payoffs[player]


def test_b_needs_three_fifths(cli):
    party_b = subgame.analyse("two-parties", "beliefs").beliefs[1]
    assert (party_b.strategy, party_b.corners) == ("B", ((F(2, 5), F(3, 5)), (0, 1)))
    assert "if p ≥ 3/5" in cli("analyse", "two-parties", "--beliefs").out


def test_maximin_picks_the_saddle_point():
    found = subgame.analyse("saddle-point", "maximin").maximin
    assert [(one.pure, one.pure_level, one.mixed_level) for one in found] == [
        (("R3",), 0, 0),
        (("C2",), 0, 0),
    ]


def test_rock_paper_scissors():
    result = subgame.analyse("rock-paper-scissors")
    assert result.best_replies[0] == ("Row", ("rock",), ("paper",), 1)
    assert result.maximin[0][2:] == (-1, dict.fromkeys(["rock", "paper", "scissors"], F(1, 3)), 0)
    assert "no pure Nash equilibrium" in str(result)


def test_kuhn_is_worth_minus_one_eighteenth():
    assert [one.mixed_level for one in subgame.analyse("kuhn", "maximin").maximin] == [F(-1, 18), F(1, 18)]


def test_committing_to_straight_wins():
    row = subgame.analyse("chicken", "commitment").commitment[0]
    assert (row.pure.strategy, row.pure.reply, row.pure.payoffs) == ({"straight": 1}, "swerve", (1, -1))
    assert row.without == (-1, 1)


def test_a_mixed_commitment_gains_more():
    row = subgame.analyse(subgame.parse("| | L | R |\n| U | 2,1 | 4,0 |\n| D | 1,0 | 3,1 |")).commitment[0]
    assert (row.without, row.pure.payoffs[0], row.mixed.payoffs[0]) == ((2, 2), 3, F(7, 2))
    assert row.mixed.strategy == {"U": F(1, 2), "D": F(1, 2)}


def test_the_commons_equilibrium_beside_the_social_optimum():
    outcomes = {one.strategies: one for one in subgame.analyse("commons", "pareto").pareto}
    assert outcomes["3", "3", "3"].equilibrium and outcomes["3", "3", "3"].better == ("2", "2", "2")
    assert outcomes["2", "2", "2"].largest_total and outcomes["2", "2", "2"].payoffs == (12, 12, 12)


@given(seeds)
def test_beliefs_agree_with_a_grid(seed):
    table = random_table(seed)
    for one in subgame.analyse(table, "beliefs").beliefs:
        player = table.player_index(one.player)
        rows = dict(zip(table.strategies[player], rows_of(table, player), strict=True))
        for belief in [*grid(len(one.about), 4), *map(np.array, one.corners)]:
            earned = {name: row @ belief for name, row in rows.items()}
            described = bool(one.corners) and all(earned[one.strategy] >= earned[name] for name in one.rivals)
            assert described == (earned[one.strategy] == max(earned.values()))
        vertices = brute_force._vertices([row.tolist() for row in rows.values()])
        own = rows[one.strategy]
        assert set(one.corners) == {v for v in vertices if all(own @ v >= row @ v for row in rows.values())}


@given(seeds)
def test_maximin_and_commitment_are_the_best_vertices(seed):
    table = random_table(seed, top=5)
    result = subgame.analyse(table, ["maximin", "commitment"])
    for k in (0, 1):
        own, other = rows_of(table, k), rows_of(table, 1 - k)
        assert result.maximin[k].pure_level == max(map(min, own))
        safest = max(min(np.array(v) @ own) for v in brute_force._vertices((-own.T).tolist()))
        assert result.maximin[k].mixed_level == safest
        led = {
            (v, (np.array(v) @ own)[reply])
            for v in brute_force._vertices(other.tolist())
            for reply in np.flatnonzero(other @ v == max(other @ v))
        }
        assert result.commitment[k].mixed.payoffs[k] == max(x for _, x in led)
        assert result.commitment[k].pure.payoffs[k] == max(x for v, x in led if 1 in v)


@pytest.mark.parametrize("players", [1, 2, 3])
@given(seeds)
def test_efficient_outcomes_are_those_of_the_definition(players, seed):
    table = random_table(seed, players, most=3)
    paid = {cell: table.payoffs[:, *cell] for cell in np.ndindex(table.shape)}
    expected = {
        tuple(str(s + 1) for s in cell)
        for cell, x in paid.items()
        if not any((y >= x).all() and (y > x).any() for y in paid.values())
    }
    assert {one.strategies for one in subgame.analyse(table, "pareto").pareto if not one.better} == expected


def test_the_normal_forms_of_entry():
    full, reduced = subgame.normal_form("entry"), subgame.normal_form("entry", reduced=True)
    assert full.shape == (4, 2) and full.strategies[0][0] == "Out, Tough"
    assert reduced.strategies[0] == ("Out, *", "Enter, Tough", "Enter, Accommodate")


def test_hidden_pennies_are_the_table_game():
    hidden, table = subgame.normal_form("pennies-hidden"), subgame.load("matching-pennies")
    assert hidden.payoffs.tolist() == table.payoffs.tolist()


@given(seeds)
def test_a_normal_form_pays_as_its_tree_does(seed):
    tree = random_tree(seed, moves=5, recall=seed % 2)
    table = subgame.normal_form(tree)
    for (i, first), (j, second) in itertools.product(
        *(enumerate(normal_form_plans(tree, k)) for k in (0, 1))
    ):
        profile = subgame.Profile.from_choices(tree, first.choices + second.choices)
        assert tuple(table.payoffs[:, i, j]) == brute_force.payoffs(profile)
    assert subgame.normal_form(subgame.extensive_form(table)).payoffs.tolist() == table.payoffs.tolist()


def test_each_subgame_is_a_game_of_its_own():
    assert [game.node_count for game in subgame.subgames("assured-destruction")] == [11, 9, 7]
    crisis = subgame.subgame_after("assured-destruction", "Annex, Escalate").with_parameters(K=3)
    assert [found.payoffs[0] for found in subgame.solve(crisis, pure=True).equilibria] == [F(-1, 2), -3]


def test_why_a_node_starts_no_subgame(cli):
    with pytest.raises(subgame.GameError, match="would cut the information set of Dell"):
        subgame.subgame_after("entry", ["Enter", "Tough"])
    listed = json.loads(cli("analyse", "entry", "--subgames", "--json").out)["subgames"]
    assert [root["after"] for root in listed["roots"]] == [[], ["Enter"]]
    assert [(one["after"][-1], one["player"]) for one in listed["others"]] == [
        ("Tough", "Dell"),
        ("Accommodate", "Dell"),
    ]


def test_too_many_strategies_get_a_count_and_a_way_forward(cli):
    done = cli("analyse", "centipede", "--normal-form")
    assert done.status == 0 and "562,949,953,421,312" in done.out and "--reduced" in done.out
    document = subgame.analyse("centipede", "normal-form").to_dict()["normal_form"]
    assert document["strategy_counts"] == [2**50, 2**49] and document["payoffs"] is None


@pytest.mark.parametrize(
    ("game", "topic", "message"),
    [
        ("commons", "commitment", "two players"),
        ("chicken", "maximum", "Did you mean 'maximin'"),
        ("leduc", "maximin", "too large"),
    ],
)
def test_a_topic_that_does_not_apply_is_refused(game, topic, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.analyse(game, topic)


def test_the_time_limit_is_not_called_complete():
    result = subgame.analyse("chicken", time_limit=1e-9)
    assert not result.complete and result.maximin is None and "Not complete" in str(result)


def test_beliefs_with_too_many_corners_keep_their_conditions(monkeypatch):
    monkeypatch.setattr(belief_regions, "_MAX_CORNERS", 1)
    game = subgame.table_from_arrays([[4, 0, 0], [0, 4, 4], [1, 1, 1]], np.eye(3, dtype=int))
    result = subgame.analyse(game, "beliefs")
    assert [(one.corners, one.rivals) for one in result.beliefs[::2][:2]] == [(None, ("2", "3")), ((), ())]
    assert "p1 ≥ p2 + p3" in str(result)
