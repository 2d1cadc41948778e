"""Games from types, a prior and payoffs, in Python and in .game files."""

from fractions import Fraction

import pytest

import subgame

F = Fraction
AUCTION = """
players: Ann, Bob
types Ann: v = 1..3
types Bob: w = 1..3
actions Ann: a = 0..2
actions Bob: b = 0..2
payoff Ann: v - a if a > b else (v - a)/2 if a = b else 0
payoff Bob: w - b if b > a else (w - b)/2 if a = b else 0
"""


def contents(tree):
    index, rows = tree.leaf_payoffs
    return tree.parent.tolist(), tree.infoset.tolist(), tree.chance_probabilities, [rows[k] for k in index]


def first_price(v, w, a, b):
    share = F(1, 2) if a == b else int(a > b)
    return share * (v - a), (1 - share) * (w - b)


def test_three_ways_to_write_one_auction():
    values, bids = (dict.fromkeys(["Ann", "Bob"], own) for own in ([1, 2, 3], range(3)))
    expected = contents(subgame.bayesian_game(values, bids, first_price))
    assert contents(subgame.parse(AUCTION)) == contents(subgame.load("first-price-auction")) == expected


def test_bidding_ones_value_is_the_perfect_way_to_play_second_price():
    answer = subgame.solve(subgame.load("second-price-auction", values=2), "perfect")
    (found,) = answer.equilibria
    assert answer.complete and all(
        found.strategy[k][f"value {v}"][f"bid {v}"] for k in (0, 1) for v in (1, 2)
    )
    assert found.to_dict()["payoffs_by_type"]["Bidder 1"] == {"value 1": "0", "value 2": "1/2"}


def test_cournot_with_a_private_cost():
    # Demand is 18 - Q and the known cost 6, so the first-order conditions give 4, and 6 or 2.
    def profits(cost, known, private):
        price = 18 - known - private
        return known * (price - 6), private * (price - cost)

    game = subgame.bayesian_game({"B": [2, 10]}, {"A": [2, 4, 6], "B": [2, 4, 6]}, profits)
    (found,) = subgame.solve(game, "sequential").equilibria
    assert (
        found.strategy["A"]["start"]["4"]
        == found.strategy["B"]["2"]["6"]
        == found.strategy["B"]["10"]["2"]
        == 1
    )
    assert found.to_dict()["payoffs_by_type"] == {"B": {"2": "36", "10": "4"}}


def test_a_joint_prior():
    weights = {(v, w): 2 if v == w else 1 for v in (1, 2, 3) for w in (1, 2, 3)}
    values, bids = (dict.fromkeys(["Ann", "Bob"], own) for own in ([1, 2, 3], range(3)))
    game = subgame.parse(AUCTION + "prior: 2 if v = w else 1")
    assert game.chance_probabilities[:2] == (F(1, 6), F(1, 12))
    assert contents(game) == contents(subgame.bayesian_game(values, bids, first_price, prior=weights))


def test_parameters_stay_open_in_a_file():
    cheap = subgame.solve(subgame.load("job-market", cost=1), "sequential")
    assert "separating" not in {found.to_dict()["signalling"] for found in cheap.equilibria}
    assert subgame.solve("job-market", "sequential").equilibria[0].to_dict()["signalling"] == "separating"


def test_payoffs_may_come_by_name():
    game = subgame.bayesian_game({"A": "xy"}, {"A": "lr", "B": "lr"}, lambda *_: {"B": 2, "A": 1})
    assert set(contents(game)[-1]) == {(1, 2)}


def test_a_move_is_seen_by_its_own_name_or_by_its_movers():
    by_move, by_mover = (AUCTION.replace("actions Bob", f"actions Bob sees {name}") for name in ("a", "Ann"))
    assert contents(subgame.parse(by_move)) == contents(subgame.parse(by_mover))


def test_an_unseen_move_is_no_signal():
    game = subgame.bayesian_game({"A": "xy"}, {"A": "lr", "B": "lr"}, lambda *_: (0, 0))
    with pytest.raises(subgame.GameError, match="B does not see what A does"):
        subgame.solve(game, "intuitive")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("types Bob", "types Bobb", "line 4.*Did you mean 'Bob'"),
        ("payoff Ann: v", "payoff Ann: vv", "line 7.*'vv' means nothing"),
        ("(v - a)/2", "v/a", "line 7.*divides by zero at v = 1, a = 0"),
        ("v = 1..3", "v = 3..1", "line 3.*must hold"),
        ("v = 1..3", "v = low, high", "line 7.*used as a number"),
        ("v = 1..3", "v = 1 (1/2), 2 (1/3)", "line 3.*add up"),
        ("1..3", "1..9000", "outcomes"),
        ("actions Bob:", "actions Bob sees c:", "line 6.*no type or earlier action"),
        ("a = 0..2", "a = 0...2", "line 5.*three dots"),
        ("a = 0..2", "a = 0-2", "line 5.*like 1..10"),
        ("a = 0..2", "a = {0, 1}", "line 5.*like 1..10"),
        ("a = 0..2", "a = 0..v", "line 5.*plain numbers"),
        ("a = 0..2", "a = 0, 1, 1.0", "line 5.*twice"),
        ("payoff Bob", "pay Bob", "line 8.*cannot read"),
    ],
)
def test_faults_in_a_file(old, new, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(AUCTION.replace(old, new))


@pytest.mark.parametrize(
    ("types", "options", "payoffs", "message"),
    [
        ({"C": "xy"}, {}, (0, 0), "'C' has no actions"),
        ({"A": "xy"}, {}, 0, "a payoff per player"),
        ({"A": {"x": 0.5, "y": 0.6}}, {}, (0, 0), "add up"),
        ({"A": "xy"}, {"prior": {"x": 1}}, (0, 0), "tuple of types"),
        ({"A": "xy"}, {"sees": {"A": ["B"]}}, (0, 0), "earlier mover"),
        (["x", "y"], {}, (0, 0), "dictionary by player"),
        ({"A": 2}, {}, (0, 0), "a list, or a range"),
        ({"A": "xy"}, {"sees": ["A"]}, (0, 0), "dictionary by player"),
        ({"A": "xy"}, {"prior": [0.5, 0.5]}, (0, 0), "prior is not a function"),
        ({"A": "xy"}, {"prior": lambda s, t: 1}, (0, 0), "does not take 1 argument"),
        ({"A": "xy"}, {}, "12", "a payoff per player"),
        ({"A": "xy"}, {}, ([1], [2]), "a payoff per player"),
        ({"A": "xy"}, {}, {"A": 1, "C": 2}, "a payoff per player"),
        ({"A": []}, {}, (0, 0), "at least one"),
    ],
)
def test_faults_in_python(types, options, payoffs, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.bayesian_game(types, {"A": "lr", "B": "lr"}, lambda *_: payoffs, **options)
