"""Cooperative concepts, against known answers and their definitions."""

import itertools
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import subgame
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.coalitions import complaints, core, power
from subgame.exact.linear_algebra import solutions


@st.composite
def games(draw):
    """Small worths make many ties. What everyone is worth ranges from barely enough to plenty."""
    names = "ABCD"[: draw(st.integers(2, 4))]
    groups = [own for size in range(1, len(names)) for own in itertools.combinations(names, size)]
    worth = {own: F(draw(st.integers(-1, 3 * len(own) - 2)), draw(st.integers(1, 2))) for own in groups}
    worth[tuple(names)] = sum(worth[name,] for name in names) + draw(st.integers(0, 10))
    return subgame.coalition_game(names, worth)


def solved(game, concept):
    answer = subgame.solve(game, concept)
    assert answer.complete and answer.exact
    return answer.allocations


def excesses(game, allocation):
    own = (game.worth(s) - sum(allocation[k] for k in game.members(s)) for s in range(1, game.everyone))
    return sorted(own, reverse=True)


@given(games())
def test_the_nucleolus_lies_in_the_core_whenever_there_is_one(game):
    (nucleolus,), corners = solved(game, "nucleolus"), solved(game, "core")
    assert bool(corners) == (excesses(game, nucleolus)[0] <= 0)
    for corner in corners:
        assert excesses(game, nucleolus) <= excesses(game, corner)
    for giver, taker in itertools.permutations(range(len(nucleolus)), 2):
        moved = [x + F((k == taker) - (k == giver), 1000) for k, x in enumerate(nucleolus)]
        assert moved[giver] < game.worth(1 << giver) or excesses(game, nucleolus) < excesses(game, moved)


@settings(max_examples=20)
@given(games())
def test_the_corners_are_where_enough_claims_are_tight(game):
    count = len(game.players)
    rows = [[*(F(s >> k & 1) for k in range(count)), game.worth(s)] for s in range(1, game.everyone + 1)]
    flats = (solutions([rows[-1], *tight]) for tight in itertools.combinations(rows[:-1], count - 1))
    points = {tuple(flat.point) for flat in flats if flat and not flat.directions}
    assert sorted(solved(game, "core")) == sorted(x for x in points if excesses(game, x)[0] <= 0)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=7).filter(any), st.integers(0, 100))
def test_both_ways_of_counting_swings_agree_with_a_list(votes, pick):
    quota, players = 1 + pick % sum(votes), range(len(votes))
    expected = [
        [
            sum(
                quota - own <= sum(rest) < quota
                for rest in itertools.combinations(votes[:k] + votes[k + 1 :], n)
            )
            for n in players
        ]
        for k, own in enumerate(votes)
    ]
    assert power.swings(votes, quota, Budget()) == power._by_halves(votes, quota, Budget()) == expected


@pytest.mark.parametrize(
    ("estate", "shares"),
    [(100, [F(100, 3)] * 3), (200, [50, 75, 75]), (300, [50, 100, 150]), (400, [50, 125, 225])],
)
def test_the_nucleolus_is_the_talmud_rule(estate, shares):
    assert solved(subgame.load("bankruptcy", E=estate), "nucleolus") == (tuple(shares),)


def test_known_power_indices():
    assert solved("gloves", "shapley") == ((F(2, 3), F(1, 6), F(1, 6)),)
    assert set(solved("security-council", "shapley")[0]) == {F(421, 2145), F(4, 2145)}
    assert set(solved("security-council", "banzhaf")[0]) == {F(848, 5080), F(84, 5080)}
    assert len(solved("security-council", "core")) == 5
    apex = subgame.coalition_game([""] * 71, votes=[69] + [1] * 70, quota=70)
    assert solved(apex, "shapley")[0][0] == F(69, 71)
    huge = subgame.coalition_game("ABC", votes=[10**30, 10**30 + 1, 3], quota=10**30 + 2)
    assert solved(huge, "shapley") == solved(huge, "nucleolus") == ((F(1, 3),) * 3,)


def test_an_empty_core_comes_with_its_proof():
    game = subgame.parse(
        "game: coalitions\nplayers: A, B, C\nworth {A, B}: 8\nworth a + c: 8\n"
        "worth B and C: 8\nworth A,B,C: 11"
    )
    answer = subgame.solve(game, "core")
    assert answer.complete and not answer.allocations
    assert [own["weight"] for own in answer.to_dict()["balanced"]] == ["1/2"] * 3
    assert "12 in all, but there is only 11" in " ".join(str(answer).split())


@pytest.mark.parametrize("concept", ["shapley", "banzhaf", "core", "nucleolus"])
@pytest.mark.parametrize("name", ["bankruptcy", "security-council"])
def test_each_concept_is_explained_and_drawn(name, concept):
    game = subgame.load(name)
    answer = subgame.solve(subgame.parse(subgame.to_text(game)), concept, explain=True)
    assert answer.steps and answer.steps[0].render() in answer.render()
    assert game.players[0] in subgame.draw(answer).to_svg()


@pytest.mark.parametrize(
    ("concept", "module", "name", "false"),
    [
        ("shapley", power, "shapley_value", [F(1, 3)] * 3),
        ("banzhaf", power, "contributions", [[1, 1, 1]] * 3),
        ("core", core, "corners", [(F(0), F(1), F(0))]),
        ("core", core, "existence", (None, {3: F(1), 4: F(1)})),
        ("nucleolus", complaints, "nucleolus", ((F(1, 2), F(1, 4), F(1, 4)), [])),
    ],
)
def test_the_judge_rejects_a_false_answer(monkeypatch, concept, module, name, false):
    monkeypatch.setattr(module, name, lambda *_: false)
    with pytest.raises(SolverFault):
        subgame.solve("gloves", concept)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("worth A, D: 1", "no player 'D'"),
        ("worth A, B: 1\nworth B, A: 2", "twice"),
        ("votes: 1, 1\nquota: 2", "votes for 2"),
        ("votes: 1, 1, 1\nquota: 4", "quota is 4"),
        ("votes: 1, 1, 1\nquota: 50%", "percentage"),
        ("votes: 1, 1, 1", "quota"),
        ("worth A: 2\nworth A, B, C: 1", "no nucleolus"),
    ],
)
def test_bad_input_is_named(lines, words):
    with pytest.raises(subgame.GameError, match=words):
        subgame.solve(subgame.parse(f"game: coalitions\nplayers: A, B, C\n{lines}"), "nucleolus")
