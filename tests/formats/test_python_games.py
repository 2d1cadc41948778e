"""Games made in Python: rules, the tree builder, arrays and payoff functions; and the formulas in them."""

from fractions import Fraction

import numpy as np
import pytest
from game_facts import cells, structure

import subgame
from subgame.base.expressions import parse_formula

NIM = """
class Nim:
    players = ("A", "B")
    def __init__(self, stones: int = 3): self.stones = stones
    def start(self): return (self.stones, 0)
    def turn(self, state): return state[1] if state[0] else None
    def actions(self, state): return [k for k in (1, 2) if k <= state[0]]
    def play(self, state, take): return (state[0] - take, 1 - state[1])
    def knows(self, state): return None
    def payoffs(self, state): return (1, -1) if state[1] else (-1, 1)
"""


@pytest.fixture
def rules(tmp_path):
    def write(change=""):
        (tmp_path / "nim.py").write_text(f"{NIM}    {change}\n")
        return f"{tmp_path / 'nim.py'}:Nim"

    return write


@pytest.mark.parametrize(("stones", "nodes", "value"), [("3", 7, -1), ("4", 12, 1)])
def test_rules_take_parameters_and_become_a_tree(rules, stones, nodes, value):
    tree = subgame.load(rules(), stones=stones)
    assert tree.node_count == nodes
    assert subgame.solve(tree).equilibria[0].payoffs == (value, -value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            "players = 'ABC'; play = lambda self, s, take: (3, 1 - s[1])",
            "after 1, 1, .* the moves 1, 1 lead back",
        ),
        (
            "def knows(self, s): return 'x'",
            r"after 1, 1: A has the actions \[1\] here, but \[1, 2\] at the start",
        ),
        ("def payoffs(self, s): return 1 / 0", r"after 1, 1, 1: .*ZeroDivisionError.*nim.py, line 11"),
        ("def payoffs(self, s): return (1,)", "after 1, 1, 1: 1 payoff given"),
        ("def turn(self, s): return 'C'", "no player 'C'"),
        ("def turn(self, s): return 'chance'", "chance has no probabilities"),
        ("def actions(self, s): return []", "no actions"),
        ("def actions(self, s): return iter(int, 1)", "over 1,000,000 actions"),
        ("del knows", "lacks knows"),
        ("def", "line 11: this is not Python"),
    ],
)
def test_faulty_rules_are_reported_with_the_history_that_shows_it(rules, change, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.load(rules(change))


def test_play_that_never_repeats_and_never_ends(rules, monkeypatch):
    monkeypatch.setattr("subgame.games.rules_limits.MAX_HISTORY", 1000)
    monkeypatch.setattr("subgame.games.rules._PROBE_AFTER_SECONDS", 0)
    with pytest.raises(subgame.GameError, match=r"after 1, 1, .*play has not ended"):
        subgame.load(rules("def play(self, s, take): return (s[0] + 1, 0)"))


def test_a_vast_tree_is_refused_before_it_is_built(rules):
    with pytest.raises(subgame.GameError, match="over 5,000,000 nodes"):
        subgame.load(rules("def payoffs(self, s): return s[1], 0"), stones=80)


def test_the_builder_takes_moves_in_any_order():
    builder = subgame.TreeBuilder(["A", "B"], parameters={"p": "1/4"})
    high, low = builder.chance(builder.root, {"high": "p", "low": "1 - p"})
    for node, prize in ((low, 0.1), (high, 2)):
        bet, fold = builder.move(node, "B", ["bet", "fold"], infoset="blind")
        builder.payoffs(fold, 0, 0)
        builder.payoffs(bet, -prize, prize)
    text = "players: A, B\nchance:\n" + "".join(
        f" {branch}:\n  B [blind]:\n   bet: -{prize}, {prize}\n   fold: 0, 0\n"
        for branch, prize in (("high (1/4)", 2), ("low (3/4)", 0.1))
    )
    assert structure(builder.build()) == structure(subgame.parse(text))


def test_tables_from_arrays_and_functions_are_exact():
    payoffs = np.array([[0.1, 0.2], [0.2, 0.4]], dtype=np.float32)
    by_function = subgame.table_from_function({"A": [1, 2], "B": [1, 2]}, lambda a, b: (f"{a * b}/10", b))
    expected = ["1/10 1", "1/5 2", "1/5 1", "2/5 2"]
    assert cells(subgame.table_from_arrays(payoffs, [[1, 2], [1, 2]])) == cells(by_function) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 - 2 - k", -4),
        ("12 / 2 / k", 2),
        ("-k^2", -9),
        ("2^k^2", 512),
        ("2k² + k(1 - k)", 12),
        ("0.1k + 5%", "7/20"),
        ("max(1, min(k, 2)) + abs(-k)", 5),
        ("1 if 0 < k <= 2 else 2 if k = 3 or 1/(k - 3) > 0 else 3", 2),
    ],
)
def test_arithmetic(text, value):
    assert parse_formula(text).evaluate({"k": Fraction(3)}) == Fraction(value)
