"""What can be sustained: payoff sets, given payoffs, and first rounds before a known last one."""

import itertools
import json
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from random_games import tables

import subgame
from subgame.base.errors import SolverFault
from subgame.judge.repeated import Enforced, is_perfect_plan, shortfall
from subgame.render.pictures.style import Style
from subgame.repeated import last_round, payoff_sets

DILEMMA = subgame.load("repeated-dilemma")
FIGURES = json.loads(Path(__file__).with_name("quantecon_payoff_sets.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("discount", "corners"),
    [
        ("0", {(1, 1)}),
        ("1/5", {(1, 1)}),
        ("1/4", {(1, 1), (4, 1), (1, 4)}),
        ("0.49999999999999999999", {(1, 1), (4, 1), (1, 4)}),
        ("1/2", {(1, 1), (F(13, 3), 1), (3, 3), (1, F(13, 3))}),
    ],
)
def test_the_payoff_set_of_the_dilemma(discount, corners):
    found = subgame.repeat(DILEMMA, payoff_set=True, discount=discount, explain=True)
    assert set(found.payoff_set) == corners and found.equilibrium_payoffs.exact
    assert "Equilibrium payoffs at" in subgame.draw(found).to_svg() and "Working: the corners" in str(found)


@pytest.mark.parametrize("case", FIGURES["games"], ids=lambda case: str(case["discount"]))
def test_payoff_sets_agree_with_quantecon(case):
    table = subgame.table_from_arrays(case["row"], case["column"])
    corners = np.array(subgame.repeat(table, payoff_set=True, discount=case["discount"]).payoff_set, float)
    assert len(corners) == len(case["corners"])
    assert all(np.abs(corners - corner).max(axis=1).min() < 1e-8 for corner in case["corners"])


def test_pennies_have_no_pure_equilibrium_and_a_lower_mixed_minimax():
    found = subgame.repeat("matching-pennies", payoff_set=True, discount="0.9").to_dict()
    assert (found["payoff_set"], found["minimax"], found["pure_minimax"]) == ([], ["0", "0"], ["1", "1"])


@pytest.mark.parametrize(
    ("game", "payoffs", "discount", "ground", "verdicts"),
    [
        (DILEMMA, "4,4", None, "infeasible", (False, None)),
        (DILEMMA, "(0, 5)", "0.9", "below minimax", (False, False)),
        (DILEMMA, (1, 1), "0.1", "stage equilibria", (True, True)),
        (DILEMMA, "3,3", "0.4", "reversion", (True, False)),
        (DILEMMA, "2,3", "0.4", "reversion", (True, True)),
        (DILEMMA, "13/3,1", None, "payoff set", (True, None)),
        ("cournot", "10,10", None, "folk theorem", (True, None)),
        ("matching-pennies", "0,0", None, "undecided", (None, None)),
        ("commons", "12,12,12", "0.9", "reversion", (True, True)),
    ],
)
def test_whether_payoffs_can_be_sustained(game, payoffs, discount, ground, verdicts):
    found = subgame.repeat(game, sustain=payoffs, discount=discount)
    verdict = found.to_dict()["sustain"]
    assert (verdict["ground"], verdict["when_patient"], verdict["at_discount"]) == (ground, *verdicts)
    assert "be sustained?" in str(found) and found.complete == (ground != "undecided")


def test_a_good_and_a_bad_equilibrium_sustain_cooperation_for_a_round():
    found = subgame.repeat("carrot-and-stick", rounds=2, explain=True)
    assert set(found.last_round.openings) == {(0, 0), (1, 1), (2, 2)}
    assert "(share, share) 2 (grab, grab) (quit, quit)" in " ".join(str(found).split())
    assert "Sustained by threats" in subgame.draw(found).to_svg()
    assert (0, 0) not in subgame.repeat("carrot-and-stick", rounds=2, discount="0.4").last_round.openings


@given(tables(most=3, top=5))
def test_first_rounds_agree_with_trying_every_continuation(table):
    stable = {found.payoffs for found in subgame.solve(table).equilibria}
    cells, later = list(np.ndindex(*table.shape)), stable

    def deters(cell, reward, player, threats):
        best = max(table.payoffs[player, *cell[:player], :, *cell[player + 1 :]])
        return any(table.payoffs[player, *cell] + reward[player] >= best + x[player] for x in threats)

    for rounds in (2, 3):
        pairs = itertools.product(cells, later)
        good = [(cell, x) for cell, x in pairs if all(deters(cell, x, k, later) for k in range(2))]
        found = subgame.repeat(table, rounds=rounds)
        assert found.complete and set(found.last_round.openings) == {cell for cell, _ in good}
        starts = [(table.payoffs[:, *cell], x) for cell, x in good] + list(itertools.product(stable, later))
        later = {(now[0] + then[0], now[1] + then[1]) for now, then in starts}


def test_a_search_that_is_cut_short_rules_nothing_out(monkeypatch):
    monkeypatch.setattr(last_round, "_WORK", 0)
    found = subgame.repeat("carrot-and-stick", rounds=3)
    assert not found.complete and len(found.last_round.undecided) == 7 and "No other" not in str(found)


def test_the_judge_rejects_what_is_not_enforced(monkeypatch):
    corners = [Enforced((F(1), F(1)), (1, 1), (F(1), F(1))), Enforced((F(3), F(3)), (0, 0), (F(3), F(3)))]
    assert shortfall(DILEMMA, corners, F(1, 2)) == 0 < shortfall(DILEMMA, corners, F(2, 5))
    cooperate, defect = [{0: F(1)}] * 2, [{1: F(1)}] * 2
    threats = [[[], []], [[defect], [defect]]]
    assert is_perfect_plan(DILEMMA, [defect, defect], threats, F(1))
    assert not is_perfect_plan(DILEMMA, [cooperate, defect], threats, F(1))
    monkeypatch.setattr(payoff_sets, "pure_minimax", lambda _: (F(-9), F(-9)))
    monkeypatch.setattr(payoff_sets, "_lowest", lambda _: (-9, -9))
    with pytest.raises(SolverFault):
        subgame.repeat(DILEMMA, payoff_set=True, discount="1/5")
    monkeypatch.setattr(last_round, "_worst", lambda plans: [plans[0]._replace(totals=(-9, -9))] * 2)
    with pytest.raises(SolverFault):
        subgame.repeat("carrot-and-stick", rounds=2)


@given(tables(most=3, top=4))
def test_every_question_about_any_table_is_answered_and_drawn(table):
    asked = [{"sustain": "2,2", "discount": "3/5"}, {"rounds": 3, "discount": "9/10"}]
    for found in (subgame.repeat(table, explain=True, **options) for options in asked):
        assert found.stopped is None and "Working" in str(found) and json.loads(found.to_json())
        assert all(draw().to_svg().startswith("<svg") for draw in found.pictures(Style()).values())
