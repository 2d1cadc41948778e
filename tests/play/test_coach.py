from fractions import Fraction as F

import pytest
from hypothesis import given
from random_games import trees

import subgame
from subgame.judge.reach import reach
from subgame.play.arena import Arena
from subgame.play.coach import Coach
from subgame.play.observation import Observer


def turn_at(infoset, opponent, game="kuhn", seat="second"):
    """Plays on, always taking the first action, until the person is at this information set."""
    session = subgame.play(game, opponent, seat=seat, seed=1)
    for _ in range(200):
        session.deal()
        while session.view:
            if session.view.infoset == infoset:
                return session
            session.move(session.view.actions[0])
    raise AssertionError(f"play never reached {infoset}")


def played(game, opponent, choose, hands, **options):
    session = subgame.play(game, opponent, hands=hands, seed=2, **options)
    while not session.over:
        session.deal()
        while session.view:
            session.move(choose(session))
    return session.review()


def test_facing_an_equilibrium_bet_a_queen_believes_in_a_jack_one_time_in_four():
    advice = turn_at("Q bet", "equilibrium").advice()
    assert [(b.case, b.prior, b.likelihood, b.posterior) for b in advice.beliefs] == [
        ("J", F(1, 2), F(1, 3), F(1, 4)),
        ("K", F(1, 2), 1, F(3, 4)),
    ]
    assert advice.worth == {"fold": -1, "call": -1}
    assert "(1/2 × 1/3) ÷ 2/3" in advice.render()


def test_if_every_jack_bluffs_the_belief_is_a_half_and_calling_is_best():
    advice = turn_at("Q bet", "always-bluffs").advice()
    assert {b.case: b.posterior for b in advice.beliefs} == {"J": F(1, 2), "K": F(1, 2)}
    assert (advice.worth, advice.best) == ({"fold": -1, "call": 0}, ["call"])


@pytest.mark.parametrize(("reply", "earned"), [("equilibrium", F(1, 18)), ("best-response", F(5, 18))])
def test_what_the_second_player_earns_from_one_who_bluffs_every_jack(reply, earned):
    score = subgame.match("kuhn", "always-bluffs", reply, fixed_seats=True).meetings[0].overall
    assert score.payoffs == (-earned, earned)


def test_never_calling_with_a_queen_also_concedes_five_eighteenths():
    first = Arena(subgame.load("kuhn")).equilibrium["First"] | {"Q check bet": "fold"}
    assert first["J"]["bet"] == F(1, 3)
    assert subgame.match("kuhn", {"First": first}, "best-response").standings["best-response"] == F(5, 18)


def test_following_the_coach_collects_the_whole_opportunity():
    review = played("kuhn", "always-bluffs", lambda s: s.advice().best[0], 18, seat="second")
    assert (review.par, review.skill, review.mistakes) == (1, 4, 0)
    assert review.par + review.skill + review.luck == review.result
    assert review.costliest is None


def test_the_review_names_the_costliest_habit_beside_the_equilibrium_range():
    review = played("kuhn", "equilibrium", lambda s: s.view.actions[-1], 60, seat="first")
    bets = {habit.infoset: habit for habit in review.habits if habit.action == "bet"}
    assert {card: (h.low, h.high) for card, h in bets.items()} == {
        "J": (0, F(1, 3)),
        "Q": (0, 0),
        "K": (0, 1),
    }
    assert review.costliest == bets["Q"]
    assert bets["Q"].cost == F(1, 6) * bets["Q"].taken / 60
    assert [bets[card].drift for card in "JQK"] == ["often", "often", None]
    assert bets["J"].cost == 0 < bets["J"].exposure  # free against an equilibrium, but open to attack


@given(trees(moves=7))
def test_luck_averages_exactly_nothing_in_any_game(tree):
    arena = Arena(tree)
    chances = reach(tree, arena.uniform)
    for seat in arena.seats:
        coach, luck = Coach(Observer(arena, False), seat, [arena.uniform] * 2), 0
        for leaf in tree.leaves.tolist():
            if chances[leaf]:
                hand = coach.assess(leaf)
                expected = hand.best - sum(decision.cost for decision in hand.decisions)
                luck += chances[leaf] * (arena.payoffs(leaf)[seat] - expected)
        assert luck == (0 if arena.equilibrium.exact else pytest.approx(0, abs=1e-5))


def test_rounding_does_not_pick_a_best_action():
    advice = turn_at("start", "learner", "rock-paper-scissors", "first").advice()
    assert advice.worth == {"rock": 0, "paper": 0, "scissors": 0}
    assert advice.best == ["rock", "paper", "scissors"]


@pytest.mark.parametrize("seat", [0, 1])
def test_in_a_table_the_belief_is_the_other_mix(seat):
    advice = turn_at("start", "equilibrium", "stag-hunt", seat).advice()
    assert {b.case: b.posterior for b in advice.beliefs} == {"stag": F(1, 5), "rabbit": F(4, 5)}
    assert advice.worth == {"stag": 1, "rabbit": 1}


def test_the_coach_says_what_it_cannot_know():
    class Caller(subgame.Agent):
        def act(self, view):
            return view.actions[-1]

    assert turn_at("Q bet", Caller).advice().assumed
    assert turn_at("start", "grim", "prisoners-dilemma").advice().reactive
    assert not turn_at("Q bet", "equilibrium").advice().reactive


def test_leduc_beliefs_count_the_cards_that_are_left():
    advice = turn_at("Ks", "equilibrium", "leduc", "first").advice()
    assert {b.case: b.posterior for b in advice.beliefs} == pytest.approx({"J": 0.4, "Q": 0.4, "K": 0.2})
