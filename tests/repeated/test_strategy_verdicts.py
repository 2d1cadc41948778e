"""Verdicts on strategies, against known answers and against a brute-force best reply."""

import itertools
import json
import random
from fractions import Fraction as F
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from random_games import random_table, seeds

import subgame
from subgame.base.errors import SolverFault
from subgame.repeated import limited, patience, verdicts
from subgame.repeated.strategies import BUILT_IN


def dilemma(reward=3):
    paid = np.array([[reward, 0], [5, 1]])
    return subgame.table_from_arrays(paid, paid.T, strategies=["CD"] * 2, players=["Ann", "Bob"])


@pytest.mark.parametrize(
    ("reward", "strategy", "nash", "perfect"),
    [
        (3, "tit-for-tat", [["2/3", "1"]], []),
        (4, "tit-for-tat", [["1/4", "1"]], [["1/4", "1/4"]]),
        (4, "Pavlov", [["1/3", "1"]], [["1/3", "1"]]),
        (3, "win-stay-lose-shift", [], []),
        (3, "grim", [["1/2", "1"]], [["1/2", "1"]]),
        (3, "always-defect", [["0", "1"]], [["0", "1"]]),
        (3, "tit-for-two-tats", [], []),
        (4, "generous-tit-for-tat:1/2", [["1/2", "1"]], [["1/2", "1/2"]]),
        (3, "grim, tit-for-tat", [["2/3", "1"]], []),
    ],
)
def test_known_verdicts(reward, strategy, nash, perfect):
    found = subgame.repeat(dilemma(reward), test=strategy).to_dict()
    assert (found["nash_for"], found["perfect_for"]) == (nash, perfect)


def test_a_verdict_names_its_strategy(cli):
    out = cli("repeat", "repeated-dilemma", "tit-for-tat", "--discount", "0.55").out
    assert "At δ = 11/20 the trigger strategy holds" in out
    assert "tit-for-tat δ ≥ 2/3 no δ not a Nash equilibrium" in " ".join(out.split())


def test_a_grid_is_not_passed_off_as_the_continuous_game():
    assert "may lack the best deviation" in subgame.repeat("cournot").to_dict()["notes"][0]
    assert not subgame.repeat("chicken").notes


def test_a_failure_comes_with_its_history_and_deviation():
    text = " ".join(str(subgame.repeat(dilemma(), test="tit-for-tat", explain=True)).split())
    assert "After (D, D), Ann plays C instead of D. That pays for δ > 1/4" in text
    assert "Ann brings about (D, C), (C, D), again and again. That pays for δ < 2/3" in text
    assert "5/(δ + 1)" in text


def random_machine(rng, shape):
    """Its text, what each seat plays in each state, and the state after each outcome."""
    states = range(rng.randint(1, 3))
    plays = [[rng.randrange(size) for size in shape] for _ in states]
    moves = [{cell: rng.choice(states) for cell in np.ndindex(*shape)} for _ in states]
    lines = []
    for state in states:
        lines.append(f"state s{state}: play {plays[state][0] + 1}, {plays[state][1] + 1}")
        lines += [
            f"  if A plays {a + 1} and B plays {b + 1}: go to s{s}" for (a, b), s in moves[state].items()
        ]
    return "\n".join(lines), plays, moves


def brute_force(table, plays, moves, delta):
    """Tries every plan that picks an action in each state, by adding up the cycle that it ends in."""

    def value(player, plan, state):
        seen, paid = [], []
        while state not in seen:
            seen.append(state)
            cell = tuple(plan[state] if k == player else plays[state][k] for k in range(2))
            paid.append(delta ** len(paid) * table.payoffs[player, *cell])
            state = moves[state][cell]
        loop = seen.index(state)
        return sum(paid[:loop]) + sum(paid[loop:]) / (1 - delta ** (len(seen) - loop))

    def is_best(state):
        return all(
            value(k, plan, state) <= value(k, [play[k] for play in plays], state)
            for k in range(2)
            for plan in itertools.product(range(table.shape[k]), repeat=len(plays))
        )

    reached = {0}
    for _ in plays:
        reached |= {then for state in reached for then in moves[state].values()}
    return is_best(0), all(map(is_best, reached))


@given(seeds)
def test_verdicts_agree_with_a_brute_force_best_reply(seed):
    rng = random.Random(seed)
    for _ in range(4):
        shape = rng.choice([(2, 2), (2, 2), (2, 3)])
        text, plays, moves = random_machine(rng, shape)
        paid = np.random.default_rng(rng.randrange(10**6)).integers(0, 6, (2, *shape))
        paid[:, *plays[0]] += 2  # or few would ever be equilibria
        table = subgame.table_from_arrays(*paid, players="AB")
        found = subgame.repeat(table, test=text + "\n")
        ends = patience.samples(found.nash_for) + patience.samples(found.perfect_for)
        for delta in {*ends, F(1, 50), F(1, 3), F(3, 4), F(49, 50)}:
            claimed = tuple(patience.contains(x, delta) for x in (found.nash_for, found.perfect_for))
            assert claimed == brute_force(table, plays, moves, delta)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_strategy_is_explained_and_drawn(name):
    found = subgame.repeat("chicken", test=name, discount="0.9", explain=True)
    assert f"At δ = 9/10, everyone playing {name} is" in str(found)
    assert name in subgame.draw(found).to_svg()
    assert "Working" in found.render("latex")


def test_a_strategy_among_three_players():
    found = subgame.repeat("commons", test="grim")
    assert patience.threshold_of(found.perfect_for) == found.threshold


TAKING_TURNS = """\ufefftitle: Taking turns  # a comment
State mine: play D, C
\tIf anyone deviates: go to over
\totherwise: go to yours
state yours: play C, D
\tif anyone deviates: goto over
\telse: go to mine
state over: play D
"""


def test_a_strategy_from_a_file_as_people_save_it(tmp_path, cli):
    (tmp_path / "turns.txt").write_bytes(TAKING_TURNS.replace("\n", "\r\n").encode())
    found = json.loads(cli("repeat", "repeated-dilemma", "--test", tmp_path / "turns.txt", "--json").out)
    assert found["perfect_for"] == [["1/4", "1"]] and found["tested"]["strategy"] == "Taking turns"


def test_a_strategy_of_version_1_still_opens():
    found = subgame.repeat("repeated-dilemma", test=str(Path(__file__).parent / "samples" / "version-1.txt"))
    assert found.perfect_for == ((F(1, 4), 1),)


def test_a_written_strategy_may_mix():
    found = subgame.repeat("matching-pennies", test="state all: play heads (1/2) or tails (1/2)\n")
    assert found.perfect_for == ((0, 1),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no state"),
        ("format: 2\nstate all: play C", "this is format 2"),
        ("state a: play E", "line 1: Ann has no action 'E'"),
        ("state a: play C\nif other plays D: go to b", "line 2: the strategy has no state 'b'"),
        ("state a: play C\nstate a: play D", "defined twice"),
        ("otherwise: go to a", "before the first state"),
        ("state a: play C\notherwise: go to a\nif I play C: go to a", "never applies"),
        ("state a: play C (1/2) or D (1/3)", "add up to 5/6"),
        ("state a: play C, D, C", "3 actions"),
        ("state a: play C\nif Cy deviates: go to a", "who 'Cy' is"),
        ("state a: play C\nif other is nice: go to a", "cannot read the condition"),
        ("play C", "cannot read"),
        ("".join(f"state {k}: play C\n" for k in range(501)), "over 500 states"),
    ],
    ids=lambda text: text[:20],
)
def test_mistakes_in_a_strategy(text, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.repeat(dilemma(), test=text + "\n")


@pytest.mark.parametrize(
    ("reward", "rounds", "threshold"), [(4, 1, "1/3"), (4, 2, "(sqrt(21) - 3)/6"), (3, 1, None)]
)
def test_punishments_of_limited_length(reward, rounds, threshold):
    assert subgame.repeat(dilemma(reward), punish_for=rounds).to_dict()["threshold"] == threshold


def test_a_punishment_that_is_too_short_says_what_would_do():
    assert "lasts 2 rounds" in " ".join(str(subgame.repeat(dilemma(), punish_for=1)).split())
    found = subgame.repeat(dilemma(), punish_for=3, discount="0.55")
    assert found.holds and found.to_dict()["threshold"] == pytest.approx(0.5436890127)


def test_a_stick_that_is_no_equilibrium_holds_with_its_carrot():
    found = subgame.repeat("cournot", cooperate="3", punish="6", punish_for=1)
    assert found.threshold == F(1, 2) and "shirks" in subgame.draw(found).to_svg()


@given(seeds)
def test_any_limited_punishment_passes_its_judge(seed):
    table, rng = random_table(seed, top=6), random.Random(seed)
    cooperate, punish = ([rng.choice(own) for own in table.strategies] for _ in range(2))
    found = subgame.repeat(table, cooperate=cooperate, punish=punish, punish_for=rng.randint(1, 4))
    assert found.complete and "subgame-perfect equilibrium for" in " ".join(str(found).split())


def test_the_judge_rejects_false_verdicts(monkeypatch):
    monkeypatch.setattr(verdicts, "_not_negative", lambda *_: patience.ALWAYS)
    with pytest.raises(SolverFault):
        subgame.repeat(dilemma(), test="grim")
    monkeypatch.setattr(limited.Stake, "deterred", lambda _: ())
    with pytest.raises(SolverFault):
        subgame.repeat(dilemma(), punish_for=3)
