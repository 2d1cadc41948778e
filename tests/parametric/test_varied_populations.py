import itertools
import json
import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from lettered_games import FORMULAS, RANGE, fewer, values_in, with_letters
from random_games import random_table, seeds
from symmetric_games import symmetric

import subgame
from subgame.exact.formulas import substituted


def test_the_prisoners_thresholds_of_assortment(cli):
    document = json.loads(cli("evolve", "prisoners-dilemma", "--vary", "r=0..1", "--json").out)
    assert (document["breakpoints"], document["complete"]) == (["1/5", "3/7"], True)
    silent = [region["rest_points"][0] for region in document["regions"]]
    assert [point["stable"] for point in silent] == [False, False, True, True, True]
    assert eval(document["regions"][2]["rest_points"][2]["shares"]["silent"], {"r": F(1, 3)}) == F(1, 2)


def test_cooperators_and_defectors_coexist():
    answer = subgame.evolve(symmetric([[3, 0], [5, 1]]), vary="assortment")
    assert answer.breakpoints == (F(1, 3), F(1, 2))
    assert [point.ess for point in answer.at("2/5").rest_points] == [False, False, True]
    assert "defined only for 0 ≤ assortment ≤ 1" in str(answer)


def test_an_unset_parameter_varies_beside_a_fixed_assortment():
    answer = subgame.evolve(subgame.load("hawk-dove", V=None), assortment="1/2", ess=True)
    assert answer.breakpoints == (6, 12)


def test_three_populations_are_complete_only_for_ess():
    game = with_letters(random_table(3, players=3, most=2), 3)
    assert not subgame.evolve(game, vary=RANGE).complete
    assert subgame.evolve(game, vary=RANGE, ess=True).complete


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--vary", "r=0..2"], "the assortment leaves [0, 1] for 1 < r ≤ 2"),
        (["--vary", "r=0..1", "--assortment", "1/2"], "both fixed and varied"),
        (["--vary", "r=0..1", "--size", "10"], "needs numbers"),
    ],
)
def test_refusals(cli, arguments, message):
    done = cli("evolve", "prisoners-dilemma", *arguments)
    assert done.status == 2
    assert message in done.err


def described(points, continua):
    keys = [(tuple(p.shares), p.nash, p.ess, str(p.stable)) for p in points]
    return sorted(keys), sorted((sorted(keys[k] for k in c.corners), sorted(c.nash_part)) for c in continua)


@pytest.mark.parametrize("kind", ["payoffs", "assortment", "two populations"])
@fewer
@given(seeds)
def test_formulas_equal_direct_surveys(kind, seed):
    rng, size = random.Random(seed), 2 + seed % 2
    matrix = [[rng.randint(0, 2) for _ in range(size)] for _ in range(size)]
    for i, j in rng.sample(list(itertools.product(range(size), repeat=2)), 2 * (kind == "payoffs")):
        matrix[i][j] = rng.choice(FORMULAS)
    game = with_letters(random_table(seed, most=2), seed) if kind == "two populations" else symmetric(matrix)
    answer = subgame.evolve(game, vary="r=0..1" if kind == "assortment" else RANGE)
    assert answer.complete
    for region in answer.regions:
        for value in values_in(region.stretch, rng):
            if kind == "assortment":
                direct = subgame.evolve(game, assortment=value, samples=0)
            else:
                direct = subgame.evolve(game.with_parameters(K=value), samples=0)
            formulas = substituted((region.rest_points, region.continua), value)
            assert described(*formulas) == described(direct.rest_points, direct.continua), value


def test_a_nash_part_that_shrinks_to_a_point_lists_it_once():
    shrinking = subgame.evolve(symmetric([[0, 0, 0], [0, 0, 0], [1, "K", 1]]), vary="K=-1..0")
    assert shrinking.at(0).continua[0].nash_part == ((0, 1, 0),)
