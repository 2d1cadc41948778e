import random

import numpy as np
import pytest
from hypothesis import given, settings
from random_games import seeds, trees

import subgame
from subgame.judge.reach import reach
from subgame.judge.responses import best_response, payoffs
from subgame.play import guarded_replies
from subgame.play.agents import BestResponder, Fixed
from subgame.play.arena import Arena
from subgame.play.hands import Hand
from subgame.play.learners import RestrictedLearner, SafeLearner
from subgame.play.observation import Observer
from subgame.play.opponent_model import OpponentModel

KUHN = Arena(subgame.load("kuhn"))


def random_strategy(arena, seed):
    weights = np.random.default_rng(seed).random(arena.tree.slot_count)
    sets = arena.tree.slot_infoset[: arena.tree.slot_count]
    return subgame.Profile(arena.tree, weights / np.bincount(sets, weights)[sets])


def expected_payoffs(arena, seating, hands, show_cards=True):
    """Plays the hands, and yields the first seat's expectation in each."""
    observer, mixing = Observer(arena, show_cards), random.Random(0)
    for number in range(hands):
        hand = Hand(observer, seating, str(number), mixing)
        yield payoffs(arena.joined(hand.plans))[0]
        hand.advance()


def ending(*moves):
    return next(leaf for leaf in KUHN.tree.leaves.tolist() if KUHN.tree.history(leaf) == list(moves))


def test_with_every_card_shown_the_model_is_the_dirichlet_posterior_mean():
    model = OpponentModel(KUHN, 0)
    prior = model.estimate["Second"]["Q bet"]["call"]
    for _ in range(7):
        model.observe(Observer(KUHN, True).outcome(0, ending("KQ", "bet", "call")).endings)
    assert prior == pytest.approx((1 / 3 + 1 / 2) / 2)
    assert model.estimate["Second"]["Q bet"]["call"] == pytest.approx((3 * prior + 7) / (3 + 7))


def test_a_folded_card_is_shared_among_those_that_it_could_have_been():
    model = OpponentModel(KUHN, 0)
    before = model.estimate["Second"]
    model.observe(Observer(KUHN, False).outcome(0, ending("KJ", "bet", "fold")).endings)
    after = model.estimate["Second"]
    moved = {at for at in before if after[at] != pytest.approx(before[at])}
    assert moved == {"J bet", "Q bet"}


@pytest.mark.parametrize("learner", ["learner", "learner:best"])
def test_a_learner_punishes_a_habit(learner):
    for game, habit, least in (("rock-paper-scissors", "always-rock", 0.4), ("kuhn", "always-fold", 0.3)):
        result = subgame.match(game, learner, habit, hands=100, runs=1, fixed_seats=True)
        assert result.standings[learner] > least


def test_the_restricted_response_runs_from_the_equilibrium_to_the_best_response():
    flawed = random_strategy(KUHN, 1)
    gains, risks = [], []
    for trust in (0, 0.5, 1):
        learner = RestrictedLearner(KUHN, trust)
        learner.models[0].estimate = flawed
        gains.append(payoffs(KUHN.joined([learner.plan(0), flawed]))[0])
        risks.append(best_response(learner.plan(0), 1).best)
    assert risks[0] == pytest.approx(1 / 18)
    assert gains[-1] == pytest.approx(best_response(flawed, 0).best)
    assert (np.diff(gains) > -1e-9).all() and (np.diff(risks) > -1e-9).all()


@pytest.mark.parametrize("show_cards", [True, False])
def test_a_best_response_in_every_hand_holds_the_safe_learner_to_the_value_and_no_less(show_cards):
    earned = list(expected_payoffs(KUHN, [SafeLearner(KUHN), BestResponder(KUHN)], 60, show_cards))
    assert earned == pytest.approx([-1 / 18] * 60, abs=1e-8)


@pytest.mark.parametrize("blended", [False, True])
def test_the_safe_learner_beats_the_equilibrium_once_it_is_given_something(blended, monkeypatch):
    if blended:
        monkeypatch.setattr(guarded_replies, "_PROGRAM_SLOTS", 0)
    earned = list(expected_payoffs(KUHN, [SafeLearner(KUHN), Fixed(KUHN.uniform)], 400))
    assert np.mean(earned) > 0.2  # the equilibrium earns 1/6 at most, and the best response 1/2


@settings(max_examples=20)
@given(trees(zero_sum=True, moves=7), seeds)
def test_the_safe_learner_never_credits_itself_with_more_than_it_expected(tree, seed):
    """So its total expectation stays above the value: the credit is a lower bound, and is never negative."""
    arena = Arena(tree)
    observer, mixing, opponent = (
        Observer(arena, bool(seed % 2)),
        random.Random(seed),
        random_strategy(arena, seed),
    )
    learner, value = SafeLearner(arena), float(payoffs(arena.equilibrium)[0])
    for number in range(8):
        hand = Hand(observer, [learner, Fixed(opponent)], str(number), mixing)
        worst = -best_response(hand.plans[0], 1).best
        assert worst >= value - learner.winnings - 1e-7
        guard = learner.guard(0)
        exposure, profile = guard.exposure(hand.plans[0]), arena.joined(hand.plans)
        credit = 0
        for leaf, chance in zip(tree.leaves.tolist(), reach(tree, profile)[tree.leaves], strict=True):
            sequences = guard.case.other.at_leaf[list(observer.outcome(0, leaf).endings)]
            credit += chance * min(exposure.gifts[k] for k in sequences) * guard.case.unit
        assert worst + credit <= payoffs(profile)[0] + 1e-7
        hand.advance()
        assert learner.winnings >= -1e-7
