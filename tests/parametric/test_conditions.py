import itertools
import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from random_games import random_table, random_tree, seeds

import subgame
from subgame.games.pool import PoolBuilder

FORMULAS = [
    "a",
    "b",
    "a - b",
    "2b - 1",
    "a*b",
    "1/(a^2 + 1)",
    "max(a, b)/2",
    "-a^2",
    "1 if a < b else 1/2",
    "-b",
]


def test_hawk_and_dove():
    report = subgame.solve(subgame.load("hawk-dove", V=None, C=None))
    assert "hawk, hawk if V ≥ C" in str(report)
    assert [set(c["conditions"]) for c in report.to_dict()["candidates"]] == [
        {"V >= C"},
        {"V >= 0", "V <= C"},
        {"V >= 0", "V <= C"},
        {"V <= 0"},
    ]
    assert not report.complete
    assert subgame.solve(subgame.load("hawk-dove", V=None, C=None), pure=True).complete


def test_implied_and_impossible_conditions_are_dropped():
    report = subgame.solve(
        subgame.table_from_arrays([["a"], ["b"], ["(a + b)/2 - 1"], ["(a + b)/2"]], [[0]] * 4)
    )
    assert [c.conditions for c in report.candidates] == [("a >= b",), ("a <= b",), ("a == b",)]


def test_chance_bounds_its_parameter():
    game = subgame.parse(
        "players: A\nA:\n  safe: s\n  bet:\n    chance:\n      win (p): 1\n      lose (1 - p): 0"
    )
    report = subgame.solve(game)
    assert set(report.assuming) == {"p >= 0", "p <= 1"}
    assert [c.conditions for c in report.candidates] == [("s >= p",), ("s <= p",)]


@pytest.mark.parametrize("kind", ["table", "nash", "spne"])
@given(seeds)
def test_conditions_hold_exactly_where_a_direct_solve_finds_the_profile(kind, seed):
    rng, pool = random.Random(seed), PoolBuilder({"a": None, "b": None})
    game = random_table(seed, 3, most=2) if kind == "table" else random_tree(seed, moves=3)
    field, concept = ("cells", "nash") if kind == "table" else ("outcomes", kind)
    indexes = getattr(game, field)
    entries = [rng.choice(FORMULAS) if rng.random() < 0.3 else game.values[k] for k in indexes.ravel()]
    changes = {field: np.reshape(pool.add_all(entries), indexes.shape)}
    if kind != "table":
        changes["odds"] = np.array(pool.add_all(game.chance_probabilities), dtype=int)
    game = replace(game, **changes, pool=pool.finish())
    report = subgame.solve(game, concept, pure=True)
    for a, b in rng.sample(list(itertools.product(range(-1, 3), repeat=2)), 4):
        values = {"a": Fraction(a), "b": Fraction(b)}
        holding = [c for c in report.candidates if all(eval(text, values) for text in c.conditions)]
        direct = subgame.solve(game.with_parameters(a=a, b=b), concept, pure=True)
        paid = {found.strategy.probabilities: found.payoffs for found in direct.equilibria}
        assert {c.strategy.probabilities for c in holding} == set(paid)
        for c in holding:
            assert [eval(text, values) for text in c.payoffs] == pytest.approx(paid[c.strategy.probabilities])
