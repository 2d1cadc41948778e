"""What the safe learner earns at Kuhn poker, and how fast fixed strategies play Leduc."""

from __future__ import annotations

import random
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from harness import Row, faster, run_peer

import subgame
from subgame.judge.responses import payoffs
from subgame.play.agents import BestResponder, Fixed
from subgame.play.arena import TruncatedSubgame
from subgame.play.hands import Hand
from subgame.play.learners import SafeLearner
from subgame.play.observation import Observer

TITLE = "Playing"
METHOD = """
The safe learner sits first in 1,000-hand matches of Kuhn poker, with the cards shown after each hand. A hand
is played out and learned from, and scored by the expected payoff of the two strategies in it. A random
opponent draws its probability at each information set evenly from 0 to 1, once. ± is a 95% interval over
matches. Leduc is timed in CPU seconds a hand, move by move with no variance reduction, both seats choosing
evenly from a table; subgame's time is that of a whole call of `match`, once its kernel is loaded.
"""
PEERS = ("open_spiel",)
HANDS, VALUE, ROUNDING = 1_000, -1 / 18, 1e-9


def earned(sight: Observer, seed: int, random_hands: int) -> float:
    """Per hand, against an opponent who plays a random fixed strategy at first, and then best-responds."""
    stage, mixing = sight.stage, random.Random(seed)
    bets = np.random.default_rng(seed).random(stage.tree.infoset_count)
    fixed = Fixed(subgame.Profile(stage.tree, np.column_stack([1 - bets, bets]).ravel()))
    learner, total = SafeLearner(stage), 0.0
    for number in range(HANDS):
        opponent = fixed if number < random_hands else BestResponder(stage)
        hand = Hand(sight, [learner, opponent], f"{seed} {number}", mixing)
        total += payoffs(stage.joined(hand.plans))[0]
        hand.advance()
    return total / HANDS


def learning(sight: Observer, opponent: str, random_hands: int, matches: int, least: float) -> Row:
    results = [earned(sight, seed, random_hands) for seed in range(matches)]
    mean, margin = statistics.mean(results), 1.96 * statistics.stdev(results) / matches**0.5
    figure, target = f"{mean:+.4f} ± {margin:.4f}", "-1/18" if least == VALUE else f"{least:.2f}"
    work = f"Safe learner, {matches} matches"
    return Row(
        work, opponent, figure, "", f"{mean:+.4f} a hand", f"at least {target}", mean >= least - ROUNDING
    )


def leduc_speed() -> Row:
    game, ours_hands, their_hands = subgame.load("leduc"), 5_000_000, 50_000
    options = {"simulate": True, "reduce": "none", "fixed_seats": True, "time_limit": None}
    subgame.match(game, "random", hands=10, **options)
    start = time.process_time()
    score = subgame.match(game, "random", hands=ours_hands, **options).meetings[0].overall
    ours = time.process_time() - start
    peer = run_peer("hands.py", their_hands)
    agree = abs(score.payoffs[0] - peer["mean"]) < 2 * score.margins[0] * (ours_hands / their_hands) ** 0.5
    work = f"One hand of Leduc{'' if agree else ': DIFFERENT results'}"
    row = faster(work, "a Python loop over OpenSpiel", ours / ours_hands, peer["seconds"] / their_hands, 50)
    return replace(row, met=row.met and agree)


def measure() -> Iterator[Row]:
    sight = Observer(TruncatedSubgame(subgame.load("kuhn")), show_cards=True)
    yield learning(sight, "random fixed strategies", HANDS, 100, 0.30)
    yield learning(sight, "a best response in every hand", 0, 10, VALUE)
    yield learning(sight, "100 random hands, then best responses", 100, 30, VALUE)
    yield leduc_speed()
