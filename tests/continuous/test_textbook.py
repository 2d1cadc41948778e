"""Standard questions, against their known answers."""

from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import subgame

GAMES = Path(__file__).with_name("games")
TWO = {"One": "x in [0, inf)", "Two": "y in [0, inf)"}


def plays(answer):
    return [list(found["play"].values()) for found in answer.to_dict()["equilibria"]]


def cases(answer):
    return {tuple(found["play"].values()): found["when"] for found in answer.to_dict()["equilibria"]}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cournot", [["4", "3"]]),
        ("cournot_convex_cost", [["240/7", "150/7"]]),
        ("cournot_corner", [["11/2", "0"]]),
        ("cournot_letters", [["(a + c2 - 2*c1)/3", "(a + c1 - 2*c2)/3"]]),
        ("cournot_private_cost", [["10", "12 if k == 2 else 8"]]),
        ("bertrand_substitutes", [["122/3", "128/3"]]),
        ("bertrand_unequal", []),
        ("hotelling", [["1/2", "1/2"]]),
        ("chase", []),
        ("contest", [["8/9", "4/9"]]),
        ("commons", [["sqrt(5)/2", "sqrt(5)/2"]]),
        ("public_good", [["2", "0"]]),
        ("stackelberg_letters", [["(a - c)/2", "(a - c)/4"]]),
        ("invest_then_compete", [["12/7", "36/7", "24/7"]]),
    ],
)
def test_known_answers_are_exact_and_complete(name, expected):
    answer = subgame.solve(GAMES / f"{name}.game", "spne")
    assert (plays(answer), answer.exact, answer.complete) == (expected, True, True)


def test_bertrand_is_explained_by_undercutting():
    answer = subgame.solve(GAMES / "bertrand.game", explain=True)
    assert plays(answer) == [["2", "2"]] and answer.complete
    assert "If 2 < p2 <= 6, One has no best reply" in str(answer)
    assert "gains by undercutting Two" in " ".join(str(answer).split())


def test_the_working_has_the_steps_of_a_lecture():
    text = " ".join(str(subgame.solve("cournot-duopoly", explain=True)).split())
    for step in (
        "q1*(11 - q1 - q2)",
        "11 - 2*q1 - q2 = 0",
        "second derivative is -2",
        "q1 = (11 - q2)/2 if q2 <= 11",
        "Putting the second into the first",
    ):
        assert step in text


def test_the_demand_game_has_a_continuum_and_one_more():
    answer = subgame.solve("nash-demand")
    assert cases(answer) == {("t", "1 - t"): "0 <= t <= 1", ("1", "1"): None} and answer.complete


def test_letters_give_cases_conditions_and_trends():
    answer = subgame.solve(subgame.load("cournot-duopoly", c1=2, a=None, c2=None))
    assert answer.complete and len(answer.equilibria) == 4
    assert "Two chooses q2 > 0 only if a > c2 and a + 2 > 2*c2." in answer.notes
    assert answer.equilibria[0].trends["q2"] == {"a": "rises", "c2": "falls"}


def test_vary_gives_regions_and_a_picture():
    answer = subgame.solve("cournot-duopoly", vary="c2=1..9")
    regions = [(x["from"], x["to"], x["equilibria"]) for x in answer.to_dict()["regions"]]
    assert regions == [("1", "13/2", [0]), ("13/2", "9", [1])]
    assert subgame.draw(answer).title.startswith("Choices as c2 varies")


def test_entry_is_accommodated_deterred_or_blockaded():
    answer = subgame.solve("limit-quantity", "spne", vary="F")
    assert answer.complete
    assert cases(answer) == {
        ("6", "3"): "F <= 9*(3 - 2*sqrt(2))/2",
        ("2*(6 - sqrt(F))", "0"): "9*(3 - 2*sqrt(2))/2 <= F <= 9",
        ("6", "0"): "F > 9",
    }


def test_a_reply_is_a_function_of_what_was_seen():
    found = subgame.solve("stackelberg-duopoly", "spne").equilibria[0]
    reply = found.strategy["Follower"]["q2"]
    assert [reply.subs(sympy.Symbol("q1", real=True), q1) for q1 in (2, 20)] == [5, 0]
    assert found.play == {"q1": 6, "q2": 3} and found.payoffs == (Fraction(18), Fraction(9))


def test_nash_over_stages_is_not_called_complete():
    assert "empty threats" in subgame.solve("stackelberg-duopoly").stopped


def test_two_rounds_of_offers():
    game = subgame.continuous_game(
        [("A", "x in [0, 1]"), ("B", ["r = yes, no", "y in [0, 1]"]), ("A", "s = yes, no")],
        {
            "A": "x if r = yes else y/3 if s = yes else 0",
            "B": "1 - x if r = yes else (1 - y)/3 if s = yes else 0",
        },
        sees={"r": "x", "s": ["r", "y"]},
    )
    answer = subgame.solve(game, "spne")
    assert answer.complete and [found.payoffs for found in answer.equilibria] == [
        (Fraction(2, 3), Fraction(1, 3))
    ]


def test_a_follower_who_never_cares_leaves_the_list_incomplete():
    game = subgame.continuous_game(
        {"A": "x in [0, 1]", "B": "y = 0, 1"}, {"A": "y - x", "B": "0"}, sees={"y": "x"}
    )
    answer = subgame.solve(game, "spne")
    assert answer.equilibria and "several best replies" in answer.stopped


def test_a_supremum_that_is_not_reached():
    answer = subgame.solve(subgame.continuous_game({"A": "x in [0, 1)"}, {"A": "x^2"}))
    assert answer.complete and not answer.equilibria
    assert "nears 1 but never reaches it" in answer.notes[0]


def test_the_joint_optimum_stands_beside_the_equilibrium():
    (optimum,) = subgame.solve("common-pasture").to_dict()["joint_optimum"]
    assert (optimum["play"]["y"], optimum["total"]) == ("(sqrt(30) - 3*x)/3", "20*sqrt(30)/9")


def test_a_seller_prices_for_a_buyer_of_unknown_value():
    game = subgame.continuous_game(
        {"S": "p in [0, inf)", "B": "d = buy, leave"},
        {"S": "p if d = buy else 0", "B": "v - p if d = buy else 0"},
        sees={"d": "p"},
        types={"B": "v uniform [0, 1]"},
    )
    (found,) = subgame.solve(game, "spne").equilibria
    assert (found.play["p"], found.payoffs) == (Fraction(1, 2), (Fraction(1, 4), Fraction(1, 8)))


def test_costs_that_are_private_and_uniform():
    types = {"One": "c uniform [0, 2]", "Two": "d uniform [0, 2]"}
    game = subgame.continuous_game(
        TWO, {"One": "(10 - x - y - c)*x", "Two": "(10 - x - y - d)*y"}, types=types
    )
    answer = subgame.solve(game)
    assert plays(answer) == [["(7 - c)/2", "(7 - d)/2"]] and not answer.complete


@pytest.mark.parametrize(
    ("rule", "bid"), [("first-price", "3*v1/4"), ("second-price", "v1"), ("all-pay", "3*v1**4/4")]
)
def test_auctions_have_their_bids_and_equal_revenue(rule, bid):
    answer = subgame.solve(subgame.load(f"uniform-{rule}", bidders=4))
    (found,) = answer.to_dict()["equilibria"]
    assert (found["play"]["b1"], found["revenue"], found["payoffs"][3]) == (bid, "3/5", "1/20")
    assert answer.exact and not answer.complete


def test_with_no_closed_form_the_answer_is_in_floats():
    game = subgame.continuous_game(TWO, {"One": "x*(10 - x - y) - x^4", "Two": "y*(10 - x - y) - y^3"})
    answer = subgame.solve(game)
    ((x, y),) = plays(answer)
    assert (10 - 2 * x - y - 4 * x**3, 10 - x - 2 * y - 3 * y**2) == pytest.approx((0, 0), abs=1e-6)
    assert not answer.exact and not answer.complete and answer.equilibria[0].regret < 1e-9


@pytest.mark.parametrize(
    ("name", "title", "label"),
    [
        ("cournot-duopoly", "Reaction curves", "(4, 3)"),
        ("stackelberg-duopoly", "Leader and follower", "(6, 3)"),
        ("uniform-first-price", "Bid functions", "b1 = v1/2"),
    ],
)
def test_pictures(name, title, label):
    picture = subgame.draw(subgame.solve(name, "spne"))
    assert picture.title.startswith(title) and label in picture.to_svg()
