import itertools
import json
import math
from fractions import Fraction as F

import pytest
from hypothesis import given
from random_games import tables

import subgame

AXELROD = subgame.table_from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]])
PAID = {(False, False): 3, (False, True): 0, (True, False): 5, (True, True): 1}
# Whether each means to defect, from what it and the other really did so far.
RULES = {
    "tit-for-tat": lambda own, other: other[-1:] == (True,),
    "grim": lambda own, other: any(own + other),
    "win-stay-lose-shift": lambda own, other: bool(own) and own[-1] == (PAID[own[-1], other[-1]] >= 3),
    "tit-for-two-tats": lambda own, other: other[-2:] == (True, True),
    "suspicious-tit-for-tat": lambda own, other: not other or other[-1],
    "always-cooperate": lambda own, other: False,
    "always-defect": lambda own, other: True,
}


def totals(repetition):
    return {pairing.strategies: pairing.totals for pairing in repetition.pairings}


@pytest.mark.parametrize(
    ("game", "threshold"),
    [
        (AXELROD, F(1, 2)),
        ("prisoners-dilemma", F(1, 5)),
        ("cournot", F(1, 2)),
        ("stag-hunt", 0),
        ("chicken", F(10, 11)),
        ("matching-pennies", None),
    ],
)
def test_the_discount_factor_from_which_a_trigger_holds(game, threshold):
    assert subgame.repeat(game).threshold == threshold


def test_it_holds_at_the_threshold_and_not_below():
    assert [subgame.repeat(AXELROD, discount=d).holds for d in ("0.499", "1/2", "0.9")] == [False, True, True]


@given(tables(top=6))
def test_at_the_threshold_someone_is_indifferent(table):
    repetition = subgame.repeat(table)
    if (discount := repetition.threshold) is None:
        return
    trigger, slack = repetition.trigger, []
    assert trigger.credible
    for player, name in enumerate(table.players):
        paid = table.payoffs[player] if player == 0 else table.payoffs[player].T
        own, other = trigger.cooperate[player], trigger.cooperate[1 - player]
        punished = max(paid @ list(trigger.punish[table.players[1 - player]].values()))
        for deviation in set(range(len(table.strategies[player]))) - {own}:
            slack.append(paid[own, other] - (1 - discount) * paid[deviation, other] - discount * punished)
        assert name in repetition.to_dict()["trigger"]["incentives"]
    assert min(slack) == 0 or (discount == 0 and min(slack) > 0)


def test_noisy_totals_agree_with_adding_up_every_history():
    noise, discount, rounds = F(1, 10), F(2, 3), 3
    found = totals(subgame.repeat(AXELROD, *RULES, rounds=rounds, discount=discount, noise=noise))
    histories = list(itertools.product((False, True), repeat=rounds))
    for first, second in itertools.product(RULES, repeat=2):
        total = 0
        for own, other in itertools.product(histories, repeat=2):
            chance = math.prod(
                1 - noise if RULES[name](a[:t], b[:t]) == a[t] else noise
                for name, a, b in ((first, own, other), (second, other, own))
                for t in range(rounds)
            )
            total += chance * sum(discount**t * PAID[own[t], other[t]] for t in range(rounds))
        assert found[first, second][0] == found[second, first][1] == total


def test_textbook_totals_with_and_without_an_end():
    assert totals(subgame.repeat(AXELROD, rounds=200))["tit-for-tat", "always-defect"] == (199, 204)
    endless = totals(subgame.repeat(AXELROD, discount="9/10"))
    assert endless["grim", "grim"] == (30, 30)
    assert endless["always-defect", "grim"] == (14, 9)


def test_a_known_end_unravels_only_a_table_with_one_equilibrium():
    assert subgame.repeat(AXELROD, rounds=5).unravels
    assert not subgame.repeat("stag-hunt", rounds=5).unravels


def test_the_same_strategies_in_a_match_earn_what_is_computed():
    names = ("tit-for-tat", "win-stay-lose-shift")
    true = totals(subgame.repeat(AXELROD, *names, rounds=10, noise="1/10"))[names][0] / 10
    score = (
        subgame.match(AXELROD, *(f"{name}:1/10" for name in names), hands=10, runs=100).meetings[0].overall
    )
    assert abs(score.payoffs[0] - true) < 2 * score.margins[0] < 0.3


def test_a_punishment_that_is_no_equilibrium_is_called_not_credible(cli):
    done = cli("repeat", "cournot", "--cooperate", "3", "--punish", "6")
    assert "not credible" in done.out and "δ ≥ 2/11" in done.out


def test_the_longest_game_is_written_out_exactly(cli):
    done = cli("repeat", "prisoners-dilemma", "grim", "--rounds", 10_000, "--noise", "0.01", "--json")
    assert len(json.loads(done.out)["pairings"][0]["totals"][0]) > 10_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kuhn"], "only a table"),
        (["chicken", "--discount", "1"], "below 1"),
        (["chicken", "--discount", "2"], "from 0 to 1"),
        (["chicken", "--rounds", "0"], "rounds"),
        (["chicken", "grim"], "--rounds"),
        (["chicken", "grimm", "--rounds", "2"], "grim"),
        (["chicken", "--cooperate", "a,b,c"], "one for each player"),
    ],
)
def test_refusals(arguments, message, cli):
    done = cli("repeat", *arguments)
    assert done.status == 2 and message in done.err


def test_a_simultaneous_game_of_formulas_is_repeated_as_its_table():
    firms = subgame.parse(
        "players: A, B\nactions A: x = 0..6\nactions B: y = 0..6\n"
        "payoff A: (12 - x - y)*x\npayoff B: (12 - x - y)*y"
    )
    assert subgame.repeat(firms, cooperate="3,3", punish="4,4").to_dict()["threshold"] == "1/2"
