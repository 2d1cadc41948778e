"""The compiled lane, with Connect Four and Hex."""

import random

import numpy as np
import pytest
from duels import assert_agrees
from hypothesis import given, settings
from random_games import seeds

import subgame
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.catalog.connect_four import ConnectFour
from subgame.judge.integer_proofs import replay
from subgame.judge.proofs import Promise
from subgame.search import compiled
from subgame.search.analyst import Analyst


def late_position(game, seed, left):
    """Random moves that do not end the game, until this many squares are free."""
    chooser, rules, state, moves = random.Random(seed), game.rules, game.start, []
    while "".join(rules.board(state)).count(".") > left:
        going_on = [move for move in rules.actions(state) if rules.turn(rules.play(state, move)) is not None]
        if not going_on:
            break
        moves.append(chooser.choice(going_on))
        state = rules.play(state, moves[-1])
    return subgame.subgame_after(game, moves)


@settings(max_examples=20)
@given(seeds)
def test_the_aids_to_search_change_no_score(seed):
    if seed % 2:
        columns, rows = random.Random(seed).choice([(4, 4), (5, 4), (4, 5), (6, 3), (5, 5), (7, 6), (9, 6)])
        game = late_position(subgame.load("connect-four", columns=columns, rows=rows), seed, 9)
    else:
        game = late_position(subgame.load("hex", size=3 + seed % 3), seed, 7)
    assert_agrees(subgame.solve(game, explain=True), game.rules, game.start)


def test_connect_four_as_another_solver_scores_it():
    answer = subgame.solve(subgame.subgame_after("connect-four", "3,4,7,5,4,3,5,2,6,1,2,2,4,5"))
    assert [paid[0] for paid in answer.moves.values()] == [-1, -1, -1, 1, 1, 1, 1]
    assert answer.length == 23 and answer.checked
    assert "23. X plays" in subgame.draw(answer).to_svg()


def test_hex_is_won_on_the_short_diagonal():
    answer = subgame.solve("hex")
    assert [move for move, paid in answer.moves.items() if paid[0] > 0] == ["d1", "c2", "b3", "a4"]


def test_a_full_table_does_not_grow(monkeypatch):
    monkeypatch.setattr(compiled, "TABLE_ENTRIES", 64)
    game = subgame.load("connect-four", columns=5, rows=4)
    analyst = Analyst(game.duel, Budget())
    analyst.prove_value(study := analyst.study(game.start), Budget())
    assert study.bounds.lead == 0 and analyst.prover._table.nbytes == 64 * 32


def test_the_judge_catches_an_aid_that_lies():
    class Hopeful(ConnectFour):
        @staticmethod
        def bounds(mine, theirs, constants):
            return -999_990, -999_990

    with pytest.raises(subgame.GameError, match="the proof does not hold"):
        subgame.solve(Hopeful(4, 4))
    game = subgame.load("hex", size=2)
    with pytest.raises(SolverFault, match="no legal move"):
        replay(
            game.rules,
            game.start,
            Promise(0, 2, 3),
            lambda at, _: np.zeros(len(at), dtype=np.int64),
            Budget(),
        )


def test_faults_in_integer_rules_are_named():
    class Wordy(ConnectFour):
        @staticmethod
        def result(mine, theirs, constants):
            return "lost"

    with pytest.raises(subgame.GameError, match=r"Numba cannot compile result\(\)"):
        subgame.solve(Wordy(4, 4), method="search")
    with pytest.raises(subgame.GameError, match="no move '8'"):
        subgame.subgame_after("connect-four", "4,8")
    with pytest.raises(subgame.GameError, match="the game is over"):
        subgame.subgame_after("connect-four", "1,2,1,2,1,2,1,2")


def test_what_needs_a_tree_says_what_does_not(cli):
    assert "--method search" in cli("dominance", "connect-four").err
    assert subgame.info("connect-four").to_dict()["legal_moves"] == 7
