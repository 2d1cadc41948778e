"""Equilibria with beliefs, over a range."""

import json
import random
from fractions import Fraction

import pytest
from lettered_games import values_in, with_letters
from random_games import random_tree
from signalling_games import random_signalling

import subgame
from subgame.exact.formulas import substituted
from subgame.parametric.beliefs import where_text

GIFT = """
players: Giver, Taker
let p
chance:
  friend (p):
    Giver:
      keep: 0, 0
      give:
        Taker [gift]:
          accept: 1, 1
          reject: -1, 0
  enemy (1 - p):
    Giver:
      keep: 0, 0
      give:
        Taker [gift]:
          accept: 1, -1
          reject: -1, 0
"""
SEEDS = range(3)


def described(equilibria, continua):
    return sorted(equilibria), sorted(sorted(equilibria[k] for k in span) for span in continua)


def assert_matches_direct_solves(game, concept, pure, seed):
    answer = subgame.solve(game, concept, pure=pure, vary="K=0..1")
    for region in answer.regions:
        formulas = tuple((found.strategy.probabilities, found.payoffs) for found in region.equilibria)
        for value in values_in(region.stretch, random.Random(seed)):
            direct = subgame.solve(game.with_parameters(K=value), concept, pure=pure)
            expected = [(found.strategy.probabilities, found.payoffs) for found in direct.equilibria]
            if region.stopped:
                assert not direct.complete, (seed, value)
                continue
            listed = substituted(formulas, value)
            assert described(listed, region.continua) == described(expected, direct.continua), (seed, value)
            for part in (part for part in region.beliefs if value in part.stretch):
                for key, held in zip(listed, substituted(part.equilibria, value), strict=True):
                    assert_same_beliefs(held, direct.equilibria[expected.index(key)])


def assert_same_beliefs(held, found):
    ranges = {own.infoset: own.vertices for own in found._support.ranges}
    for own in held:
        wanted = [found.held_beliefs()[own.infoset]] if own.on_path else ranges[own.infoset]
        assert set(own.vertices) == set(wanted)


@pytest.mark.parametrize("concept", ["pbe", "sequential", "intuitive"])
@pytest.mark.parametrize("letter", ["prior", "payoffs"])
def test_regions_of_signalling_games_agree_with_direct_solves(concept, letter):
    for seed in SEEDS:
        game = random_signalling(seed, responses=2 + seed % 2, letter=letter)
        assert_matches_direct_solves(game, concept, seed % 3 == 2, seed)


@pytest.mark.parametrize("concept", ["pbe", "sequential"])
def test_regions_of_other_trees_agree_with_direct_solves(concept):
    for seed in SEEDS:
        assert_matches_direct_solves(with_letters(random_tree(seed), seed), concept, seed % 3 > 0, seed)


def test_for_which_prior_pooling_exists(cli, tmp_path):
    (path := tmp_path / "gift.game").write_text(GIFT)
    document = json.loads(cli("solve", str(path), "--concept", "pbe", "--vary", "p=0..1", "--json").out)
    assert (document["breakpoints"], document["complete"]) == (["1/2"], True)
    giving = next(one for one in document["signalling"] if set(one["sends"].values()) == {"give"})
    assert [(own["from"], own["from_included"], own["to"]) for own in giving["for"]] == [("1/2", True, "1")]


def test_the_working_is_in_the_letter():
    text = " ".join(str(subgame.solve(subgame.parse(GIFT), "pbe", explain=True)).split())
    assert "Taker expects 2p - 1 from accept and 0 from reject" in text
    assert "that means x = p/(1 - p)" in text
    assert "Pooling on give for 1/2 ≤ p < 1" in text
    assert text.count("Taker expects: accept") == 1


def test_the_intuitive_criterion_over_a_cost():
    answer = subgame.solve("job-market", "intuitive", vary="cost=1..4")
    assert answer.breakpoints == (Fraction(2),)
    assert [
        signal.stretches[0].text("cost")
        for signal in answer.signals
        if signal.kind == "separating" and signal.stretches
    ] == ["2 ≤ cost ≤ 4"]


def test_two_unset_letters_are_refused():
    with pytest.raises(subgame.GameError, match="one parameter can vary at a time"):
        subgame.solve(subgame.parse(GIFT.replace("accept: 1, 1", "accept: 1, gain")), "pbe")


@pytest.mark.parametrize("letter", ["prior", "payoffs"])
def test_the_working_in_the_letter_agrees_with_the_regions(letter):
    for seed in SEEDS:
        answer = subgame.solve(random_signalling(seed, letter=letter), "pbe", vary="K=0<..<1", explain=True)
        derived = dict(answer.steps[-1].body[0].rows)
        for signal in answer.signals[:-1]:
            assert derived[signal.title] == where_text(signal.stretches, "K"), seed


def test_a_mix_that_becomes_pure_at_the_end_of_its_region_counts_as_pure_there():
    answer = subgame.solve(random_signalling(51, letter="prior"), "pbe", vary="K=0<..<1")
    assert "for 3/5 ≤ K < 1" in [where_text(signal.stretches, "K") for signal in answer.signals[:-1]]
