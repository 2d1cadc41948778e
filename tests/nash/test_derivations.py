"""The working that derives an answer: supports of a table, types of a Bayesian game, and dominators."""

import itertools
import random

from hypothesis import given
from random_games import random_table, seeds

import subgame
from subgame.base.budget import Budget
from subgame.nash.other_supports import other_supports
from subgame.nash.type_working import interim_of

PLANT = """
players: Entrant, Incumbent
types Incumbent: t = high (1/3), low (2/3)
actions Incumbent: b = build, wait
actions Entrant: e = enter, out
payoff Incumbent: (2 if e = enter else 3) if b = wait else (3 if e = enter else 5) - (3 if t = high else 3/2)
payoff Entrant: 0 if e = out else -1 if b = build else 1
"""


@given(seeds)
def test_the_supports_that_are_not_ruled_out_are_those_of_the_equilibria(seed):
    table = random_table(seed, most=3)
    answer = subgame.solve(table, explain=True)
    used = [
        [frozenset(s for s, p in enumerate(x.strategy.mix(k)) if p) for k in (0, 1)]
        for x in answer.equilibria
    ]
    found = set(map(tuple, used))
    for span in answer.continua:
        sides = [{used[k][player] for k in span} for player in (0, 1)]
        unions = [
            {frozenset().union(*part) for size in (1, 2, 3) for part in itertools.combinations(own, size)}
            for own in sides
        ]
        found |= set(itertools.product(*unions))
    attempts = other_supports(table, Budget()).attempts
    kept = {tuple(map(frozenset, one.supports)) for one in attempts if one.obstacle is None}
    assert kept == {pair for pair in found if max(map(len, pair)) > 1}
    assert "Why there are no others" in str(answer)


def test_the_equations_of_a_bayesian_game():
    text = " ".join(str(subgame.solve(subgame.parse(PLANT), explain=True)).split())
    assert "enter: 1/3·(1 - 2q) + 2/3·(1 - 2r) = 1 - 2q/3 - 4r/3" in text
    assert "Incumbent (low), build and wait: 7/2 - 2p = 3 - p ⇒ p = 1/2" in text
    assert "So p = 1/2 and r = 3/4." in text


def test_no_equation_of_a_random_bayesian_game_is_false():
    for seed in range(12):
        rng = random.Random(seed)
        types, actions = {"A": "hl", "B": "uv"[: 1 + seed % 2]}, {"A": "xy", "B": "abc"[: 2 + seed % 3 // 2]}
        game = subgame.bayesian_game(
            {name: list(own) for name, own in types.items()},
            {name: list(own) for name, own in actions.items()},
            lambda *_, rng=rng: (rng.randint(0, 4), rng.randint(0, 4)),
        )
        solving = [
            step.render() for step in subgame.solve(game, explain=True).steps if "Solving for" in str(step)
        ]
        assert solving
        assert not any(word in text for text in solving for word in ("false", "impossible"))


def test_a_player_who_sees_the_other_has_no_such_equations():
    assert interim_of(subgame.load("beer-quiche")) is None


def test_the_dominator_is_the_nearest_that_stays():
    first = subgame.dominance(subgame.load("cournot", most=12)).rounds[0]
    assert {tuple(one.by) for one in first} == {("6",)}


def test_a_continuum_keeps_off_the_letters_of_the_game():
    assert "a probability q of at most 1/2" in str(subgame.solve("beer-quiche", "pbe"))


def test_a_long_answer_over_a_range_has_a_row_for_each_outcome():
    game = subgame.load("alternating-offers", pie=2)
    text = str(subgame.solve(game, "spne", pure=True, vary="discount=0<..<1"))
    assert "offer 1, accept" in text
    assert len(text.splitlines()) < 40


def test_the_working_keeps_off_the_letters_of_the_game():
    game = subgame.parse("players: A, B\nlet p = 2\n   L  R\nU  p, 1  0, 0\nD  0, 0  1, 2\n")
    assert "Let A play U with probability q" in str(subgame.solve(game, explain=True))
    assert "Let q be A's belief" in str(subgame.analyse(game, "beliefs"))
