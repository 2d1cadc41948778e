"""Alternating offers and bargaining solutions, against known answers."""

import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

import subgame
from subgame.bargaining import divisions, offers
from subgame.base.errors import SolverFault
from subgame.base.real_values import real_value

tenths = st.integers(0, 9).map(lambda k: F(k, 10))


def share(concept, at=None, **settings):
    answer = subgame.solve(subgame.bargaining_game(**settings), concept, explain=True)
    assert answer.complete and answer.steps[0].render() in answer.render()
    return real_value(answer.allocations[0][0], at or {})


@given(tenths, tenths, tenths, tenths)
def test_offers_for_ever_are_the_limit_of_many_rounds(d1, d2, o1, o2):
    settings = {"discount": (d1, d2), "outside": (o1 / 2, o2 / 2)}
    assert abs(share("spne", **settings) - share("spne", rounds=120, **settings)) < 1e-5


def test_known_offers():
    assert share("spne", rounds=1) == 1
    assert share("spne", pie=100, discount="1/2", rounds=3) == 75
    assert share("spne", discount=0.9, outside=(0, 0.2)) == F(10, 19)  # an option that does not bind
    assert share("spne", discount=0.9, outside=(0, 0.6)) == F(2, 5)
    assert share("spne", discount=0.9, outside=(0.6, 0)) == F(16, 25)
    assert share("spne", discount=0.9, utilities=["sqrt(x)", "x"]) == F(100, 271)


@pytest.mark.parametrize("rounds", [3, math.inf])
def test_formulas_agree_with_numbers(rounds):
    game = subgame.bargaining_game(discount=("d1", "d2"), outside=("a", "b"), rounds=rounds)
    answer = subgame.solve(game, "spne")
    assert "This assumes" in str(answer)
    for a, b in [(0, 0), (7, 1), (1, 7), (4, 5)]:
        at = {"d1": F(9, 10), "d2": F(4, 5), "a": F(a, 10), "b": F(b, 10)}
        expected = subgame.solve(game.with_parameters(**at), "spne").equilibria[0].payoffs
        assert tuple(real_value(x, at) for x in answer.equilibria[0].payoffs) == expected


def test_rubinstein_reads_as_in_a_book():
    answer = subgame.solve(subgame.load("rubinstein", d1=None, d2=None), "spne")
    assert answer.to_dict()["equilibria"][0]["payoffs"][0] == "(1 - d2)/(1 - d1*d2)"


def test_patient_offers_approach_the_nash_solution():
    utilities = ["log(1 + x)", "1 - exp(-3*x)"]
    nash = share("nash-bargaining", utilities=utilities)
    assert share("spne", discount="9999/10000", utilities=utilities) == pytest.approx(nash, abs=1e-3)


def test_known_solutions():
    assert share("nash-bargaining", pie=100, outside=(20, 10)) == 55
    assert share("kalai-smorodinsky", pie=100, outside=(20, 10)) == 55
    assert share("nash-bargaining", utilities=["sqrt(x)", "x"]) == F(1, 3)
    assert share("nash-bargaining", {"a": F(1, 3)}, utilities=["x^a", "x"]) == F(1, 4)
    assert share("nash-bargaining", {"w": F(1, 2)}, outside=("w", 0), utilities=["2*x + 1", "x"]) == F(3, 4)
    golden = subgame.solve(subgame.bargaining_game(utilities=["sqrt(x)", "x"]), "kalai-smorodinsky")
    assert golden.exact and real_value(golden.allocations[0][0], {}) == pytest.approx((3 - 5**0.5) / 2)


def test_what_is_not_proved_unique_is_not_complete():
    kinked = subgame.solve(subgame.bargaining_game(utilities=["min(x, 1/4)", "x"]), "nash-bargaining")
    assert not kinked.complete and kinked.allocations[0][0] == pytest.approx(0.25)
    assert not subgame.solve(subgame.bargaining_game(rounds=2), "spne").complete


@pytest.mark.parametrize("concept", ["spne", "nash-bargaining", "kalai-smorodinsky"])
def test_each_concept_is_drawn(concept):
    game = subgame.parse(subgame.to_text("wage-bargain"))
    assert "Worker" in subgame.draw(subgame.solve(game, concept)).to_svg()


def test_the_judge_rejects_a_false_answer(monkeypatch):
    monkeypatch.setattr(offers.Offers, "_stationary", lambda self, responder: self.terms.pie / 2)
    monkeypatch.setattr(divisions, "divide", lambda terms, nash: (terms.pie / 2, None, True))
    for concept in ("spne", "nash-bargaining", "kalai-smorodinsky"):
        with pytest.raises(SolverFault):
            subgame.solve(subgame.bargaining_game(discount="d", utilities=["sqrt(x)", "x"]), concept)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("discount: 1", "discount factor is 1"),
        ("discount: 3/2\nrounds: 2", "discount factor is 3/2"),
        ("pie: 1", "need a discount"),
        ("rounds: 0", "rounds is 0"),
        ("rounds: 2\noutside: 1, 1", "more than the pie"),
        ("rounds: 2\nutilities: x, 1 - x", "does not rise"),
        ("rounds: 2\nutilities: sqrt(y), x", "formula in x"),
        ("discont: 1/2", "Did you mean 'discount'"),
    ],
)
def test_bad_input_is_named(lines, words):
    with pytest.raises(subgame.GameError, match=words):
        subgame.solve(subgame.parse(f"game: bargaining\nplayers: A, B\n{lines}"), "spne")
