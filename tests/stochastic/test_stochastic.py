"""Stationary equilibria, against known answers, tables and brute force."""

import itertools
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import subgame
from subgame.base.errors import SolverFault
from subgame.stochastic import enumeration, homotopy

OFFERS = """
players: Ann, Bob
discount: 1/2

Ann:
  greedy:
    Bob:
      yes: 9, 1
      no: then lottery
  fair: 1, 0
    Bob:
      yes: 4, 5
      no: then lottery

part lottery:
  chance:
    heads (1/4): 0, 8 then lottery (1/2), end (1/2)
    tails (3/4): 1, 0
      Bob:
        take: 0, 2
        leave: 0, 0
"""


def random_arrays(states, players, actions, seed, spread=10):
    draw, shape = np.random.default_rng(seed), (actions,) * players
    payoffs = draw.integers(0, spread, (states, players, *shape))
    return payoffs, draw.multinomial(2, [1 / states] * states, (states, *shape)) / 2


def brute_regret(payoffs, transitions, mixes):
    """By value iteration, for two players and a discount of 9/10."""
    mixes, regret = np.array(mixes, dtype=float), 0.0
    for player, subscripts in enumerate(["sab,sb->sa", "sab,sa->sb"]):
        held = best = np.zeros(len(payoffs))
        for _ in range(300):
            held, best = (
                np.einsum(subscripts, payoffs[:, player] + 0.9 * transitions @ own, mixes[:, 1 - player])
                for own in (held, best)
            )
            held, best = (held * mixes[:, player]).sum(axis=1), best.max(axis=1)
        regret = max(regret, (best - held).max())
    return regret


def test_known_answers():
    attrition = subgame.solve("war-of-attrition", "markov")
    assert attrition.complete and {found.payoffs for found in attrition.equilibria} == {
        (2, 0),
        (0, 2),
        (0, 0),
    }
    match = subgame.solve("big-match", "markov")
    assert match.complete and match.equilibria[0].payoffs == (5, -5)
    assert match.equilibria[0].strategy["Row"]["open"]["stop"] == F(1, 11)
    assert subgame.solve("big-match", "markov", method="path").equilibria[0].payoffs == (5, -5)
    pure = subgame.solve("big-match", "markov", pure=True)
    assert pure.complete and not pure.equilibria


def test_only_then_starts_a_new_period():
    game = subgame.parse(OFFERS)
    for each in (game, subgame.parse(subgame.to_text(game))):
        (found,) = subgame.solve(each, "markov").equilibria
        assert found.values["lottery"] == (F(4, 5), F(56, 15)) and found.payoffs == (5, 5)


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_one_state_is_a_table(seed):
    payoffs, transitions = random_arrays(1, 2, 3, seed, spread=6)
    table = subgame.solve(subgame.table_from_arrays(*payoffs[0]))
    answer = subgame.solve(subgame.stochastic_game(payoffs, transitions, "1/2"), "markov")
    assert answer.complete == all(len(span) == 1 for span in table.continua)
    if answer.complete:
        doubled = sorted(tuple(2 * x for x in found.payoffs) for found in table.equilibria)
        assert sorted(found.payoffs for found in answer.equilibria) == doubled


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_a_complete_list_holds_what_other_methods_find(seed):
    payoffs, transitions = random_arrays(2, 2, 2, seed, spread=100)
    game = subgame.stochastic_game(payoffs, transitions, 0.9)
    answer = subgame.solve(game, "markov")
    assert answer.equilibria and all(
        brute_regret(payoffs, transitions, x.mixes) < 1e-8 for x in answer.equilibria
    )
    pure = (np.eye(2)[np.reshape(own, (2, 2))] for own in itertools.product((0, 1), repeat=4))
    others = [own for own in pure if brute_regret(payoffs, transitions, own) < 1e-9]
    others.append(subgame.solve(game, "markov", method="path").equilibria[0].mixes)
    listed = np.array([found.mixes for found in answer.equilibria], dtype=float)
    gaps = [abs(listed - np.array(own, dtype=float)).max(axis=(1, 2, 3)).min() for own in others]
    assert not answer.complete or max(gaps) < 1e-6


@pytest.mark.parametrize("spread", [3, 1000])
def test_a_large_game_gets_one_equilibrium(spread):
    payoffs, transitions = random_arrays(10, 2, 3, 1, spread)
    game = subgame.stochastic_game(payoffs, transitions, 0.9)
    answer = subgame.solve(game, "markov", explain=True)
    assert not answer.complete and brute_regret(payoffs, transitions, answer.equilibria[0].mixes) < 1e-6
    assert "state 10" in subgame.draw(answer).to_svg() and "one-shot" in str(answer)
    assert subgame.check(game, answer.to_dict()).regret < 1e-6


def test_ctrl_c_keeps_the_best_profile_so_far(monkeypatch):
    def interrupted(path, budget):
        yield [[[0.5, 0.5], [0.5, 0.5]]]
        raise KeyboardInterrupt

    monkeypatch.setattr(homotopy.Path, "candidates", interrupted)
    answer = subgame.solve("war-of-attrition", "markov", method="path")
    assert answer.stopped == "interrupted" and not answer.equilibria and answer.nearest.regret > 0


def test_check_names_a_deviation():
    verdict = subgame.check("war-of-attrition", {"Ann": "fight", "Bob": "fight"})
    assert verdict.payoffs == (-10, -10) and verdict.gains == (10, 10)
    assert "Ann gains 10 by playing quit" in str(verdict)


@pytest.mark.parametrize("mix", [[F(1), F(0)], [F(1), F(1)]])
def test_the_judge_rejects_a_false_answer(monkeypatch, mix):
    monkeypatch.setattr(enumeration.Enumeration, "equilibria", lambda self: iter([[[mix, mix]]]))
    with pytest.raises(SolverFault):
        subgame.solve("war-of-attrition", "markov")


@pytest.mark.parametrize(
    ("head", "then", "words"),
    [
        ("discount: 1\nstart: a", "a", "line 2: the discount factor is 1"),
        ("discount: -1/2", "a", "discount factor is -1/2"),
        ("let d = 2\ndiscount: d", "a", "discount factor is 2"),
        ("start: a", "a", "no discount"),
        ("A:\n  go: then a", "a", "discount"),
        ("discount: 1/2", "a (1/2), end (1/3)", "line 5: the probabilities add up to 5/6"),
        ("let p = 1/3\ndiscount: 1/2", "a (p), end (p)", "add up to 1"),
        ("discount: 1/2", "a (1/2)", "add up to 1/2"),
        ("discount: 1/2", "", "'then' names no part"),
        ("discount: 1/2", "b", "no part 'b'"),
    ],
)
def test_bad_input_is_named(head, then, words):
    with pytest.raises(subgame.GameError, match=words):
        subgame.solve(
            subgame.parse(f"players: A, B\n{head}\npart a:\n  A:\n    go: 1, 1 then {then}"), "markov"
        )


def test_arrays_that_do_not_add_up_are_refused():
    payoffs, transitions = random_arrays(2, 2, 2, 0)
    with pytest.raises(subgame.GameError, match="state 1: the probabilities add up to"):
        subgame.stochastic_game(payoffs, transitions * 0.9, 0.9)
