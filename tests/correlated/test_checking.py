import json
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import subgame

CHICKEN = subgame.table_from_arrays(
    [[6, 2], [7, 0]], [[6, 7], [2, 0]], players=["A", "B"], strategies=["CD"] * 2
)


def test_aumanns_lottery_is_obeyed():
    verdict = subgame.check(CHICKEN, {"distribution": {"C, C": "1/3", "C, D": "1/3", ("D", "C"): "1/3"}})
    assert (verdict.payoffs, verdict.regret, verdict.disobeying) == ((5, 5), 0, ())


def test_it_says_who_would_disobey():
    verdict = subgame.check(CHICKEN, {"distribution": {"C, C": 0.8, "(C, D)": 0.2}})
    assert [(one.player, one.told, one.alternative) for one in verdict.disobeying] == [
        ("A", "C", "D"),
        ("B", "C", "D"),
    ]
    assert verdict.gains == (Fraction(2, 5), Fraction(4, 5))
    assert "A and B would disobey" in verdict.render()


@given(
    st.lists(st.integers(0, 4), min_size=18, max_size=18),
    st.sampled_from(["correlated", "coarse-correlated"]),
)
def test_what_solve_finds_passes(payoffs, concept):
    rows = [payoffs[k : k + 3] for k in range(0, 18, 3)]
    answer = subgame.solve(subgame.table_from_arrays(rows[:3], rows[3:]), concept)
    verdict = subgame.check(answer.game, json.loads(answer.to_json()))
    assert verdict.to_dict()[concept.replace("-", "_")] and verdict.payoffs == answer.equilibria[0].payoffs


def test_a_tree_takes_whole_plans():
    assert subgame.check("entry", subgame.solve("entry", "correlated")).regret == 0


@pytest.mark.parametrize(
    ("lottery", "words"),
    [
        ({"C": 1}, "one strategy for each"),
        ({"C, X": 1}, "no strategy 'X'"),
        ({"C, C": "1/2"}, "add up"),
        (3, "no outcomes"),
    ],
)
def test_a_slip_is_named(lottery, words):
    with pytest.raises(subgame.GameError, match=words):
        subgame.check(CHICKEN, {"distribution": lottery})
