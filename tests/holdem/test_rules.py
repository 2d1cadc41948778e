"""Cards, ranges, sizes and the files that name them."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

import subgame
from subgame.games.holdem.cards import card_text, cards_text, distinct_flops, flops_like, parse_board
from subgame.games.holdem.range_text import range_text
from subgame.games.holdem.ranges import parse_range
from subgame.games.holdem.strength import strengths

LINES = {"board": "Ks 7d 4h 3c 2s", "pot": 100, "stack": 100, "range OOP": "AA, JTs", "range IP": "QQ"}


def spot(changes):
    lines = LINES | {"bets": "100%"} | changes
    return subgame.parse("game: holdem\n" + "".join(f"{k}: {x}\n" for k, x in lines.items() if x is not None))


def test_strengths_order_as_phevaluators_do():
    draw = random.Random(1)
    # Short decks make the rare hands common.
    decks = [range(52), range(32, 52), [*range(16), *range(48, 52)], [c for c in range(52) if c % 4 < 2]]
    deals = [draw.sample(deck, 7) for deck in decks for _ in range(1500)]
    ours = [int(strengths(np.array([cards[:2]]), [cards[2:]])[0, 0]) for cards in deals]
    pairs = sorted(
        {(x, -evaluate_cards(*map(card_text, cards))) for x, cards in zip(ours, deals, strict=True)}
    )
    assert all(a < c and b < d for (a, b), (c, d) in itertools.pairwise(pairs))
    assert {strength >> 26 for strength in ours} == set(range(9))


@pytest.mark.parametrize(
    ("text", "same", "count"),
    [
        ("AK", "AKs, AKo", 16),
        ("QQ+", "QQ KK AA", 18),
        ("KTs+", "KTs, KJs, KQs", 12),
        ("44-22", "22 – 44", 18),
        ("A4s-A2s", "a2s, A3S, 4As", 12),
        ("T9s-87s", "109s; 98s; 87s,", 12),
        ("AhTd", "10♦A♥", 1),
        ("22+, 99:0", "TT+, 88-22", 72),
        ("99:0.5, 88+", "88+, 99: 50%", 42),
        ("any", "22+, " + ", ".join(f"{rank}2+" for rank in "3456789TJQKA"), 1326),
    ],
)
def test_ranges(text, same, count):
    assert parse_range(text) == parse_range(same)
    assert len(parse_range(text)) == count


@given(
    st.lists(st.sampled_from(["22+", "99:0.5", "A2s+", "AhKh:0.25", "K9o+", "T9s-54s", "Qd2c"]), min_size=1)
)
def test_a_range_is_written_as_it_is_read(items):
    weights = parse_range(", ".join(items))
    assert parse_range(range_text(weights)) == weights


def test_sizes_round_up_and_keep_within_the_minimum_and_the_stack():
    game = spot({"pot": 25, "stack": 200, "bets": "1%, 50%, 52%, 900%, all-in", "raises": "1.2x, 2.5x, 60%"})
    assert game.point.node.actions == ("check", "bet 1", "bet 13", "all-in 200")
    assert game.after("bet 13").point.node.actions == ("fold", "call", "raise 26", "raise 33", "raise 44")
    assert game.after("bet 13, raise to 44").point.node.actions[2] == "raise 75"
    assert game.after("all-in").point.node.actions == ("fold", "call")


def test_sizes_by_street_and_by_player():
    game = spot(
        {"board": "Ks7d4h3c", "OOP turn bets": "none", "river bets": "20 chips", "IP river bets": "50%"}
    )
    assert game.point.node.actions == ("check",)
    assert game.after("check").point.node.actions == ("check", "all-in 100")
    assert game.after("check check 2s").point.node.actions == ("check", "bet 20")
    assert game.after("x, x, 2s, x").point.node.actions == ("check", "bet 50")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"board": "Ks 7d 4h ks"}, "line 2: Ks is on the board twice"),
        ({"board": "Ks 7d"}, "this one has 2"),
        ({"board": "Ks 7d 1x"}, "'1x' is not a card"),
        ({"range IP": "QQ, AKx, JJ"}, "line 6: cannot read 'AKx'"),
        ({"range IP": "AJs-K2s"}, "cannot read 'AJs-K2s'"),
        ({"range IP": "QQ:50"}, "'QQ:50' is not from 0 to 1"),
        ({"range IP": "QQ-99, TT-77:0.5"}, "different weights"),
        ({"range IP": "KsQs"}, "no hand in IP's range"),
        ({"range OOP": "QhQs", "range IP": "QhQd"}, "no deal is possible"),
        ({"pot": "5.5"}, "whole number of chips"),
        ({"stack": None}, "has no 'stack'"),
        ({"bets": "3x"}, "for raises"),
        ({"bets": "50"}, "'50' is not a size"),
        ({"river bets": "50%", "IP bets": "75%"}, "'IP river bets'"),
        ({"stak": 5}, "Did you mean 'stack'"),
        ({"rake": "5"}, "5% up to 15"),
        ({"lock start": "QQ = check"}, "has none of QQ"),
        ({"lock start": "AA = check (0.5)"}, "add up to 0.5"),
        ({"lock call": "AA = check"}, "has no action 'call'"),
    ],
)
def test_mistakes_are_named(changes, words):
    with pytest.raises(subgame.GameError, match=words):
        spot(changes)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("bet 7", "Choose check or all-in 100"),
        ("check, check, check", "the river is dealt"),
        ("check, check, Ks", "on the board already"),
        ("bet, fold, 2c", "the hand is over"),
    ],
)
def test_wrong_moves_are_named(moves, words):
    with pytest.raises(subgame.GameError, match=words):
        spot({"board": "Ks 7d 4h 3c"}).after(moves)


def test_endless_raising_is_refused(monkeypatch):
    monkeypatch.setattr("subgame.games.holdem.betting.MOST_NODES", 1000)
    with pytest.raises(subgame.GameError, match="over 1,000 nodes"):
        spot({"stack": 10**9, "raises": "1x, 2x, 3x"})


def test_a_street_without_bets_is_pointed_out():
    with pytest.warns(subgame.GameWarning, match="no bets are given for the turn"):
        spot({"board": "Ks 7d 4h 3c", "bets": None, "river bets": "50%"})


@pytest.mark.parametrize("format", ["game", "json"])
def test_a_spot_is_read_as_it_was_written(format):
    game = spot({"title": "Leak #1", "rake": "4.5% up to 3", "lock bet": "QsQh = call (1/4), fold (75%)"})
    again = subgame.parse(subgame.to_text(game, format))
    assert subgame.to_text(again) == subgame.to_text(game)
    assert (again.title, again.rake.net(100), again.locks[0].mix) == ("Leak #1", 97, (0.75, 0.25))


def test_the_builder_and_a_file_as_typed_give_one_spot():
    built = subgame.holdem_spot(
        ["Ks", "7d", "4h"], {"AA": 1, "JTs": 0.5}, "QQ", pot=1000, stack=50, bets="50%", oop_river_bets=[]
    )
    typed = subgame.parse(
        "Game: Hold'em\nBoard: K♠, 7♦, 4♥\nPot: 1,000  # chips\nStack: 50\nOOP range:\n  AA,\n  JTs:0.5\n"
        "IP range: qq\nBets: 50 %\nRiver bets OOP: None\n"
    )
    assert subgame.info(typed).to_dict() == subgame.info(built).to_dict()


def test_the_distinct_flops_stand_for_all():
    assert len(set(distinct_flops())) == 1755
    assert sum(map(flops_like, distinct_flops())) == 22100
    assert cards_text(parse_board("10h9h2c")) == "Th 9h 2c"
