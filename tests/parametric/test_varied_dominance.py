import json
import random
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from lettered_games import RANGE, fewer, values_in, with_letters
from random_games import random_table, random_tree, seeds

import subgame
from subgame.exact.formulas import substituted

MIDDLE = subgame.table_from_arrays([[3, 0], ["K", "K"], [0, 3]], [[0, 0]] * 3)


def test_hawk_dominates_once_the_prize_exceeds_the_cost(cli):
    document = json.loads(cli("dominance", "hawk-dove", "--vary", "V=1..", "--json").out)
    assert [(r["to"], r["to_included"], r["survivors"]["Row"]) for r in document["regions"]] == [
        ("6", True, ["hawk", "dove"]),
        (None, False, ["hawk"]),
    ]
    weakly = cli("dominance", "hawk-dove", "--vary", "V=1..", "--weak").out
    assert "For V ≥ 6 dominance leaves hawk for Row; hawk for Column" in weakly
    assert "hawk (weakly) if V = 6; hawk (strictly) if V > 6" in weakly


def test_a_mixture_dominates_further_than_any_pure_strategy():
    assert subgame.dominance(MIDDLE).breakpoints == (F(3, 2), 3)
    assert subgame.dominance(MIDDLE, pure=True).breakpoints == (0, 3)


def test_a_change_of_dominator_is_no_breakpoint():
    game = subgame.table_from_arrays([["K", "K", 9], [1, 1, 1], ["3 - K", 9, "3 - K"]], [[0, 0, 0]] * 3)
    [region] = subgame.dominance(game, pure=True, vary="K=0..3").regions
    assert len(region.rounds[0][0].dominators) == 2


def test_the_working_is_shown_at_one_value():
    answer = subgame.dominance(MIDDLE, vary="K=0..1", explain=True)
    assert "Working at K = 1/2" in str(answer)
    assert all(answer.render(format) for format in ("latex", "html", "markdown"))


@pytest.mark.parametrize("kind", ["table", "three players", "tree"])
@fewer
@given(seeds)
def test_regions_equal_direct_eliminations(kind, seed):
    rng = random.Random(seed)
    options = {"weak": rng.random() < 0.5, "pure": rng.random() < 0.2}
    plain = {"table": random_table(seed), "three players": random_table(seed, 3, most=2)}.get(kind)
    game = with_letters(plain or random_tree(seed, moves=3), seed)
    answer = subgame.dominance(game, vary=RANGE, **options)
    assert answer.complete
    for region in answer.regions:
        for value in values_in(region.stretch, rng):
            direct = subgame.dominance(game.with_parameters(K=value), **options)
            assert region.survivors == direct.survivors
            assert [[one[:2] for one in own] for own in region.rounds] == [
                [one[:2] for one in own] for own in direct.rounds
            ]
            for one in region.rounds[0] if region.rounds else ():
                assert_dominated(direct.table, one, value)


def assert_dominated(table, elimination, value):
    [dominator] = [own for own in elimination.dominators if value in own.stretch]
    player = table.players.index(elimination.player)
    rows = dict(zip(table.strategies[player], np.moveaxis(table.payoffs[player], player, 0), strict=True))
    weights = dict(substituted(tuple(dominator.by.items()), value))
    margins = sum(p * rows[name] for name, p in weights.items()) - rows[elimination.strategy]
    assert sum(weights.values()) == 1 and min(weights.values()) > 0
    assert margins.min() >= 0 and margins.max() > 0 and (margins.min() > 0) == dominator.strict
