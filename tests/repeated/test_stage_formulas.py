"""Repeated games in letters, and with continuous choices."""

import math
from fractions import Fraction as F

import pytest

import subgame
from subgame.base.errors import SolverFault
from subgame.repeated.formulas import verdicts
from subgame.repeated.patience import contains

TABLE = "| | C | D |\n| C | R, R | S, T |\n| D | T, S | P, P |\n"
DILEMMA = subgame.parse("let T, R, P, S\nassume T > R > P > S\n" + TABLE)
POINTS = [
    {"T": 5, "R": 3, "P": 1, "S": 0},
    {"T": 9, "R": 8, "P": 2, "S": -1},
    {"T": 5, "R": 4, "P": 1, "S": 0},
]
FIRMS = "players: A, B\nactions A: x in [0, inf)\nactions B: y in [0, inf)\n"
CARTEL = subgame.parse(FIRMS + "let p = max(13 - x - y, 0)\npayoff A: (p - 1)*x\npayoff B: (p - 1)*y")


def value(formula, point):
    return eval(str(formula), {"sqrt": math.sqrt}, point)


def test_the_threshold_in_letters():
    found = subgame.repeat(DILEMMA, discount="1/2", explain=True)
    assert found.to_dict()["threshold"] == "(T - R)/(T - P)" and found.complete and found.holds is None
    assert "holds exactly when" in " ".join(str(found).split()) and r"\frac" in found.render("latex")


@pytest.mark.parametrize("rounds", [None, 1, 2])
def test_a_formula_agrees_with_the_numbers(rounds):
    formula = subgame.repeat(DILEMMA, punish_for=rounds).to_dict()["threshold"]
    for point in POINTS[1:]:
        numbers = subgame.repeat(DILEMMA.with_parameters(**point), punish_for=rounds)
        assert value(formula, point) == pytest.approx(float(numbers.threshold))


def test_a_long_punishment_in_letters_is_given_as_a_condition():
    found = subgame.repeat(DILEMMA, punish_for=5)
    condition = found.to_dict()["trigger"]["holds_when"]
    assert "no short formula" in " ".join(str(found).split())
    assert [value(condition, POINTS[0] | {"δ": delta}) for delta in (0.5, 0.51)] == [False, True]


@pytest.mark.parametrize("name", ["tit-for-tat", "grim", "win-stay-lose-shift"])
def test_a_verdict_in_letters_agrees_with_the_numbers(name):
    found = subgame.repeat(DILEMMA, test=name, explain=True)
    assert name in str(found)
    for point in POINTS:
        numbers = subgame.repeat(DILEMMA.with_parameters(**point), test=name)
        for key in ("nash_for", "perfect_for"):
            spans = [[value(end, point) for end in span] for span in found.to_dict()[key]]
            for k in range(1, 16):
                assert contains(spans, k / 16) == contains(getattr(numbers, key), F(k, 16))


def test_letters_in_no_order_must_be_ordered_or_the_outcomes_named():
    with pytest.raises(subgame.GameError, match="depends on the letters"):
        subgame.repeat(subgame.parse(TABLE))
    found = subgame.repeat(subgame.parse(TABLE), cooperate="C", punish="D")
    assert not found.complete and "provided that" in str(found)
    assert value(found.to_dict()["threshold"], POINTS[0]) == 0.5


def test_a_cartel_needs_nine_seventeenths():
    found = subgame.repeat(CARTEL, discount="0.52")
    assert found.threshold == F(9, 17) and found.holds is False and not found.notes
    assert "9/17" in subgame.draw(found).to_svg()
    assert subgame.repeat(CARTEL, test="grim").perfect_for == ((F(9, 17), 1),)
    assert subgame.repeat(CARTEL, cooperate="7/2").threshold == F(3, 11)
    assert subgame.repeat(CARTEL, cooperate="3", punish="5", punish_for=1).threshold == F(9, 32)


def test_the_best_outcome_that_needs_least_patience_may_be_uneven():
    game = subgame.parse(FIRMS + "payoff A: (12 - x - y)*x + y\npayoff B: (12 - x - y)*y - y")
    found = subgame.repeat(game)
    assert found.trigger.cooperate == ("x = 7/2", "y = 5/2") and not found.notes


def test_an_undercut_that_is_never_reached():
    sold = "payoff {0}: ({1} - 2)*(10 - {1})*(1 if {1} < {2} else 1/2 if {1} = {2} else 0)\n"
    game = subgame.parse(FIRMS.replace("inf)", "10]") + sold.format(*"Axy") + sold.format(*"Byx"))
    found = subgame.repeat(game, time_limit=None)
    assert found.threshold == F(1, 2) and "x just below 6" in str(found)


def test_any_number_of_firms():
    game = subgame.parse(
        "players: n alike\nlet n\nassume n >= 2\nactions: q in [0, inf)\npayoff: (1 - q - others(q))*q"
    )
    formula = subgame.repeat(game).to_dict()["threshold"]
    assert [value(formula, {"n": F(n)}) for n in (2, 3)] == [F(9, 17), F(4, 7)]


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (DILEMMA, {"payoff_set": True}, "T has no value"),
        (DILEMMA, {"rounds": 3}, "needs numbers"),
        (CARTEL, {"sustain": "1,1"}, "on a grid"),
        (CARTEL, {"cooperate": "-1"}, "x cannot be -1"),
        (CARTEL, {"punish": "k"}, "k is no parameter"),
        (subgame.parse(FIRMS.replace("B:", "B sees x:") + "payoff A: x\npayoff B: y"), {}, "simultaneous"),
    ],
)
def test_what_formulas_cannot_answer(game, options, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.repeat(game, **options)


def test_the_judge_rejects_a_false_verdict_in_letters(monkeypatch):
    monkeypatch.setattr(verdicts, "_requirement", lambda *_: verdicts.Requirement((), True, None))
    with pytest.raises(SolverFault):
        subgame.repeat(DILEMMA, test="always-cooperate")
