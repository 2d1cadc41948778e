import json
import math
import pickle
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import subgame
from subgame.base.budget import reporting_progress
from subgame.exact.roots import between, real_roots


def table(*rows):
    """A table for two players, from rows like '1, 0 | K, 2'."""
    header = " | ".join(f"c{j}" for j in range(rows[0].count("|") + 1))
    body = "".join(f"| r{i} | {row} |\n" for i, row in enumerate(rows))
    return subgame.parse(f"players: A, B\n| | {header} |\n{body}")


def choice(*payoffs):
    return table(*(f"{payoff}, 0" for payoff in payoffs))


def stretches(answer):
    return [region.stretch.text(answer.parameter) for region in answer.regions]


def test_hawk_dove_mixes_in_proportion_to_the_prize(cli):
    document = json.loads(cli("solve", "hawk-dove", "--vary", "V=1..10", "--json").out)
    assert "equilibria" not in document
    assert [(r["from"], r["to"]) for r in document["regions"]] == [("1", "6"), ("6", "6"), ("6", "10")]
    assert (document["exact"], document["complete"], document["breakpoints"]) == (True, True, ["6"])
    mixed = document["regions"][0]["equilibria"][2]
    assert mixed["strategy"]["Row"] == {"hawk": "V/6", "dove": "(6 - V)/6"}
    assert eval(mixed["payoffs"][0], {"V": F(2)}) == F(2, 3)


def test_assured_destruction(cli):
    answer = subgame.solve("assured-destruction", "spne", vary="K=0..")
    assert answer.breakpoints == (F(1, 2), 1)
    assert answer.to_dict()["regions"][-1]["to"] is None
    assert [found.payoffs for found in answer.at(100).equilibria] == [(0, 0), (1, -1)]
    assert [found.payoffs for found in answer.at("3/4").equilibria] == [(0, 0), (0, 0)]
    assert "the answer changes at K = 1/2 and at K = 1" in str(answer)
    assert "For K > 1 there are exactly 2 subgame-perfect equilibria" in str(answer)
    assert len(subgame.solve("assured-destruction", pure=True, vary="K=0..").at(2).equilibria) == 6


def test_beer_and_quiche_changes_at_a_prior_of_one_half():
    assert subgame.solve("beer-quiche", vary="p=0..1").breakpoints == (F(1, 2),)


@pytest.mark.parametrize("width", [F(1, 10**9), F(1, 10**60)])
def test_a_narrow_region_is_found(width):
    answer = subgame.solve(choice("3 - K", "0", f"K - 3 - {width}"), vary="K=0..10")
    assert answer.breakpoints == (3, 3 + width)
    assert answer.at(3 + width / 2).equilibria[0].strategy.probabilities == (0, 1, 0, 1)


def test_an_irrational_boundary_has_its_own_answer():
    answer = subgame.solve(table("K^2, 1 | 0, 0", "2, 0 | 1, 1"), vary="K=0..2")
    below, at, above = answer.regions
    assert [len(region.equilibria) for region in (below, at, above)] == [1, 3, 3]
    assert at.continua == ((0, 2),)
    assert at.equilibria[0].payoffs == (2, 1)
    document = json.loads(answer.to_json())["regions"][1]
    assert document["from"] == document["to"] == math.sqrt(2)
    assert document["from_root"] == {"polynomial": "K**2 - 2", "index": 1}
    assert "√2 = 1.41421356237… is a root of K^2 - 2 = 0" in str(answer)


def test_a_tie_that_only_touches_is_a_region():
    assert stretches(subgame.solve(choice("(K^2 - 2)^2", "0"), vary="K=0..")) == [
        "0 ≤ K < √2",
        "K = √2",
        "K > √2",
    ]


def test_crossings_that_change_nothing_are_merged_away():
    assert stretches(subgame.solve(choice("K", "K^3 - 2K", "100"), vary="K=-2..2")) == ["-2 ≤ K ≤ 2"]


def test_kinks_and_jumps_keep_their_point_on_the_right_side():
    assert stretches(subgame.solve(choice("max(K, 1)"), vary="K=0..2")) == ["0 ≤ K ≤ 1", "1 < K ≤ 2"]
    assert stretches(subgame.solve(choice("0 if K < 1 else 5"), vary="K=0..2")) == ["0 ≤ K < 1", "1 ≤ K ≤ 2"]


def test_an_unset_parameter_varies_where_the_game_is_defined():
    answer = subgame.solve(subgame.load("beer-quiche", p=None))
    assert (stretches(answer)[0], stretches(answer)[-1]) == ("p = 0", "p = 1")
    assert "defined only for 0 ≤ p ≤ 1" in str(answer)
    assert stretches(subgame.solve(choice("1/(K - 1)"))) == ["K < 1", "K > 1"]


@pytest.mark.parametrize(
    ("game", "vary", "message"),
    [
        (choice("1/(K - 3)"), "K=0..10", r"1/\(K - 3\) divides by zero at K = 3"),
        (choice("(K - 3)/(K - 3)"), "K=3..", "divides by zero at K = 3"),
        (choice("1/(K^2 - 2)"), "K=0..2", "divides by zero at K = √2"),
        (choice("1/max(K, 0)"), "K=-1..1", "divides by zero for -1 ≤ K ≤ 0"),
        ("beer-quiche", "p=0..2", r"leaves \[0, 1\] for 1 < p ≤ 2"),
        (choice("2^K"), "K=0..2", "not rational functions of K.*sweep"),
        (choice("K^1000"), "K=0..2", "sweep"),
        ("centipede", "rounds=2..9", "sweep GAME --grid rounds"),
        ("hawk-dove", "v=0..1", "Did you mean 'V'"),
        ("hawk-dove", "V=2..1", "empty"),
        ("hawk-dove", "V=1<..1", "empty"),
        ("hawk-dove", "V=1", "cannot read"),
        ("hawk-dove", "V=a..b", "not a number"),
        (choice("K", "L"), "K=0..1", "--set L=VALUE"),
    ],
)
@pytest.mark.usefixtures("flags")
def test_refusals(game, vary, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.solve(game, vary=vary)


def test_ends_can_be_left_out_or_coincide():
    assert stretches(subgame.solve(choice("1/(K(1 - K))"), vary="K=0<..<1")) == ["0 < K < 1"]
    assert stretches(subgame.solve(choice("K"), vary="K=..-.5")) == ["K ≤ -1/2"]
    assert stretches(subgame.solve(choice("K"), vary="K=2..2")) == ["K = 2"]


def test_other_concepts_point_to_sweep():
    with pytest.raises(subgame.GameError, match="sweep"):
        subgame.solve("beer-quiche", "perfect", vary="p=0..1")


def test_three_players_are_complete_only_as_pure():
    game = subgame.table_from_arrays(*[[[["K", 0], [0, 0]], [[0, 0], [0, 1]]]] * 3)
    assert not subgame.solve(game).complete
    answer = subgame.solve(game, pure=True)
    assert answer.complete
    assert answer.breakpoints == (0,)


def test_long_strategies_are_shown_set_by_set():
    text = " ".join(str(subgame.solve("kuhn", vary="bet=1/10<..<1/5")).split())
    assert "First J 2/(bet + 2) check + bet/(bet + 2) bet" in text


def test_an_interruption_keeps_the_regions_so_far():
    def interrupt(text, done):
        if text == "solving for V > 6":
            raise KeyboardInterrupt

    with reporting_progress(interrupt):
        answer = subgame.solve("hawk-dove", vary="V=1..")
    assert (answer.stopped, answer.complete) == ("interrupted", False)
    assert stretches(answer) == ["1 ≤ V < 6", "V = 6"]


def test_answers_explain_render_and_pickle():
    answer = subgame.solve("assured-destruction", "spne", vary="K=1<..", explain=True)
    assert "Working at K = 2" in answer.render("markdown")
    answer = subgame.solve(choice("K^2", "2"))
    assert pickle.loads(pickle.dumps(answer)).to_json() == answer.to_json()
    assert all(answer.render(format) for format in ("latex", "html"))


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=6), st.integers(1, 9))
def test_every_change_of_sign_holds_a_root(lower, leading):
    coefficients = (*lower, leading)
    divisor = math.gcd(*coefficients)
    roots = sorted(real_roots(tuple(c // divisor for c in coefficients)))

    def value(x):
        return sum(c * x**k for k, c in enumerate(coefficients))

    assert all(abs(value(float(root))) < 1e-6 for root in roots)
    for x in (F(k, 4) for k in range(-44, 44)):
        if value(x) * value(x + F(1, 4)) < 0:
            assert any(x < root < x + F(1, 4) for root in roots)
    for low, high in zip([None, *roots], [*roots, None], strict=True):
        assert (low is None or low < between(low, high)) and (high is None or between(low, high) < high)
