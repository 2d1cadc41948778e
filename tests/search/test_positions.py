"""Rules with perfect information, solved by position."""

import json
import random
from dataclasses import dataclass
from fractions import Fraction

import pytest
from hypothesis import given
from random_games import seeds

import subgame
from subgame.catalog.classics import StoneRemoval
from subgame.games.decomposition import Decomposition
from subgame.judge.subgames import SubgameJudge
from subgame.search import positions


@dataclass(frozen=True)
class Lattice:
    """A random walk up a triangle, steered by three players and by chance."""

    seed: int
    height: int = 7
    players = ("A", "B", "C")

    def draw(self, state):
        return random.Random(f"{self.seed} {state}")

    def start(self):
        return 0, 0

    def turn(self, state):
        return None if state[0] == self.height else self.draw(state).choice([0, 1, 2, 0, 1, 2, "chance"])

    def actions(self, state):
        return {0: "1/3", 1: "2/3"} if self.turn(state) == "chance" else [0, 1]

    def play(self, state, action):
        return state[0] + 1, state[1] + action

    def knows(self, state):
        return None

    def payoffs(self, state):
        return self.draw(state).choices(range(4 if self.seed % 2 else 1000), k=3)


def test_tic_tac_toe_is_a_draw(cli):
    document = json.loads(cli("solve", "tic-tac-toe", "--concept", "spne", "--json").out)
    assert (document["positions"], document["nodes"], document["complete"]) == (5_478, 549_946, False)
    (found,) = document["equilibria"]
    assert found["payoffs"] == ["0", "0"] and found["strategy"]["O"]["X........"]["b2"] == "1"


@pytest.mark.parametrize("most", [2, 3, 5])
def test_the_mover_loses_exactly_at_the_multiples(most):
    for stones in [*range(1, 8), 12, 30, 31, 600, 601]:
        (found, *_) = subgame.solve(StoneRemoval(stones, most), "spne", pure=True).equilibria
        assert found.payoffs == ((1, -1) if stones % (most + 1) else (-1, 1))


def test_the_count_of_ties_is_that_of_the_tree():
    count = "2,541,865,828,329"
    assert count in subgame.solve("stone-removal", "spne", pure=True).stopped
    assert count in subgame.solve(subgame.load("stone-removal"), "spne", pure=True).stopped


@given(seeds)
def test_the_strategy_is_subgame_perfect_in_the_tree(seed):
    answer = subgame.solve(Lattice(seed))
    assert answer.method == positions.METHOD and not answer.complete
    assert SubgameJudge(Decomposition(answer.game)).threat(answer.equilibria[0].strategy) is None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(positions, "_EXPANDED_NODES", 0)
        large = subgame.solve(Lattice(seed), "spne", explain=True)
    assert large.equilibria[0].payoffs == answer.equilibria[0].payoffs
    assert "Positions" in str(large)
    if large.complete:
        assert len(subgame.solve(answer.game, "spne", pure=True).equilibria) == 1


def test_hidden_moves_are_left_to_the_tree():
    class Blind(Lattice):
        def knows(self, state):
            return state[0]

    with pytest.raises(subgame.GameError, match="recall"):
        subgame.solve(Blind(0))


def test_players_may_know_the_position_instead_of_the_history():
    class ByPosition(StoneRemoval):
        def knows(self, state):
            return state

    answer = subgame.solve(ByPosition(41, 3), "spne")
    assert answer.equilibria[0].strategy["First"]["(41, 0)"] == {"1": Fraction(1), "2": 0, "3": 0}
    assert not answer.complete


def test_faults_in_the_rules_are_reported_with_their_history():
    class Circular(StoneRemoval):
        players = ("A", "B", "C")  # two would be searched

        def play(self, state, action):
            return (state[0] - action) % 5 + 1, 1 - state[1]

    class Broken(StoneRemoval):
        def payoffs(self, state):
            return 1 / 0

    for rules, message in ((Circular(30, 3), "never ends"), (Broken(30, 3), "ZeroDivisionError")):
        with pytest.raises(subgame.GameError, match=message):
            subgame.solve(rules)


def test_the_time_limit_gives_no_equilibrium():
    answer = subgame.solve("tic-tac-toe", time_limit=1e-9)
    assert not answer.equilibria and not answer.complete and "time limit" in str(answer)
