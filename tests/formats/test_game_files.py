"""The .game format, as it is documented and as it gets typed."""

from pathlib import Path

import pytest
from game_facts import cells, facts, structure

import subgame

pytestmark = pytest.mark.filterwarnings("error::subgame.GameWarning")

SAMPLES = Path(__file__).parent / "samples"
CLEAN = """players: Zoë, Bob
let c = 2
let d = 3
Zoë:
    "Go, now":
        Bob [café]:
            l: -1, c
            r: 1/2, d
    Stay:
        Bob [café]:
            l: 0, 0
            r: 4, 5
"""
TYPED = {
    "tabs": CLEAN.replace("    ", "\t"),
    "tabs and spaces": CLEAN.replace("            l", "\t\t\tl"),
    "no-break spaces": CLEAN.replace("  ", "\xa0 "),
    "curly quotes": CLEAN.replace('"Go, now"', "“Go, now”"),
    "letter case": CLEAN.replace("players", "Players").replace("let", "LET").replace("Bob [", "bob ["),
    "crlf": CLEAN.replace("\n", " \r\n"),
    "typographic numbers": CLEAN.replace("-", "−").replace("1/2", "½"),
    "full width": CLEAN.replace("r: 4, 5", "r：４，５"),
    "one accent decomposed": CLEAN.replace("é", "e\u0301", 1),
    "brackets": CLEAN.replace("0, 0", "(0; 0)").replace("4, 5", "[4*, 5*]"),
    "comments": "# A game\n" + CLEAN.replace("0, 0", "0, 0  # nothing"),
    "actions reordered": CLEAN.replace("l: 0, 0", "R: 4, 5 ").replace("r: 4, 5", "l: 0, 0"),
    "one let": CLEAN.replace("\nlet d", ", d"),
    "and": CLEAN.replace("Zoë, Bob", "Zoë and Bob"),
    "players listed": CLEAN.replace(" Zoë, Bob", "\n  - Zoë\n  - Bob"),
    "fenced": f"```game\n{CLEAN}```",
}


@pytest.mark.parametrize("way", TYPED)
def test_each_way_of_typing_gives_the_same_game(way):
    assert facts(subgame.parse(TYPED[way], "x.game")) == facts(subgame.parse(CLEAN))


@pytest.mark.parametrize(
    "text",
    [
        "| | l | r |\n| u | 1, 2 | 3, 4 |",
        "players: A, B\n  | | l | r |\n  | u | 1,2 | (3, 4)",
        "+---+---+\n| | l | r |\n+===+===+\n| u | 1, 2 | 3, 4 |\n+---+---+",
        "| A | B | payoffs |\n| u | l | 1, 2 |\n| u | r | 3, 4 |",
        "players: A, B\n    l     r\nu   1, 2  3, 4  # aligned",
        "description: In\n  two lines\n  and more, too\n| | l | r |\n| u | 1, 2 | 3, 4 |",
        "players: A, B\n\tl\tr\nu\t1,2\t3,4",
        "players: A, B\nl r\nu (1, 2) (3, 4)",
        "players: A, B\n  | l | r\n--|---|---\nu | 1, 2 | 3, 4",
        "players: A, B\nA  B  payoffs\nu  l  1, 2\nu  r  3, 4",
    ],
)
def test_each_way_of_typing_a_table(text):
    table = subgame.parse(text, "x.game")
    assert (table.strategies, cells(table)) == ((("u",), ("l", "r")), ["1 2", "3 4"])


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("Anne:\n  L: 1, 2", 2, "Did you mean 'Ann'"),
        ("Ann (high):\n  L: 1, 2", 2, "square brackets"),
        ("Ann:\n  L: 1", 3, "1 payoff given for 2 players"),
        ("Ann:\n  L: 1,000", 3, "part of a number"),
        ("Ann:\n  L 1, 2", 3, "needs a colon"),
        ("Ann:\n  L:", 3, "nothing follows"),
        ("Ann:\n  L: Bob:\n    l: 1, 2", 3, "next line"),
        ("Ann:\n    L: 1, 2\n  R: 1, 2", 4, "indentation"),
        ("Ann:\n  L: 1, 2\nBob:\n  l: 1, 2", 4, "a second move"),
        ("Ann []:\n  L: 1, 2", 2, "tag is empty"),
        ("Ann [x]:\n  L:\n    Ann [x]:\n      M: 1, 2", 4, "actions M here, but L on line 2"),
        ("Ann [x]:\n  L:\n    Ann [X]:\n      L: 1, 2", 4, "letter case"),
        ("Ann:\n  L: 1/0, 2", 3, "divides by zero"),
        ("Ann:\n  L: 1/2K, 2", 3, "unclear how much is divided"),
        ("Ann:\n  L: __import__('os'), 2", 3, "cannot read"),
        ("Ann:\n  L: then next", 3, "no part 'next'"),
        ("Ann:\n  L: then a\npart a:\n  Bob:\n    l: then a", 4, "leads back to itself"),
        ("Ann:\n  L: 1, 2\npart a:\n  Bob:\n    l: 1, 2", 4, "nothing leads to"),
        ("chance:\n  a (1/2): 1, 2\n  b (1/3): 1, 2", 2, "add up to 5/6"),
        ("chance:\n  a (1/2): 1, 2\n  b: 1, 2", 4, "no probability"),
        *(
            (f"chance:\n  a: 1, 2\n  {b}: 1, 2", 4, "seems to hold")
            for b in ("b 1/3", "b [0.9]", "1-p", "9% b")
        ),
        ("titel: A game\nAnn:\n  L: 1, 2", 2, "Did you mean 'title'"),
        ("c = 2\nAnn:\n  L: 1, 2", 2, "let c = 2"),
        ("format: 3\nAnn:\n  L: 1, 2", 2, "Upgrade"),
        ("| | l | r |\n| u | 1, 2 |", 3, "2 cells"),
        ("| Bob \\ Ann | l |\n| u | 1, 2 |", 2, "rows to Bob"),
        ("| u | 1, 2 | 3, 4 |\n| d | 5, 6 | 7, 8 |", 2, "no heading"),
        ("| 1, 2 | R |\n| 5, 6 | 7, 8 |", 2, "no labels"),
    ],
)
def test_a_slip_is_refused_at_its_line(body, line, message):
    with pytest.raises(subgame.GameError, match=f"x.game, line {line}: .*{message}"):
        subgame.parse(f"players: Ann, Bob\n{body}\n", "x.game")


def test_nature_among_the_players_does_not_lose_its_probabilities():
    with pytest.raises(subgame.GameError, match="listed as a player"):
        subgame.parse("players: Ann, Nature\nNature:\n  a (1/3): 1, 0\n  b (2/3): 2, 0")


def test_a_misspelt_parameter_is_traced_to_its_line():
    with pytest.warns(subgame.GameWarning, match=r"line 4: 'cots' .* Did you mean 'cost'"):
        subgame.parse("players: Ann\nlet cost = 1\nAnn:\n  L: cots")


def test_a_table_with_its_movers_reversed_says_whose_payoff_is_first():
    with pytest.warns(subgame.GameWarning, match="in the order Ann, Bob"):
        subgame.parse("players: Ann, Bob\nBob x Ann:\n  | | l |\n  | u | 1, 2 |")


@pytest.mark.parametrize("name", ["x.game", "x.md"])
def test_strategies_called_plus_and_minus_are_not_a_rule(name):
    table = subgame.parse("| | + | - |\n|-|:-:|---|\n| + | 1, 1 | 0, 0 |\n| - | 0, 0 | 2, 2 |", name)
    assert table.strategies == (("+", "-"), ("+", "-"))


def test_a_numbered_label_is_not_a_comment():
    assert subgame.parse("players: A\nA:\n  #1: 1\n  door #2: 2").actions(0) == ("#1", "door #2")


def test_version_1_of_a_tree_keeps_its_meaning():
    tree = subgame.load(SAMPLES / "version1-tree.game")
    assert (tree.title, tree.players) == ("Café entry", ("Ann", "Bob, Jr."))
    parents, sets, _, chances, payoffs = structure(tree)
    assert parents == [-1, 0, 1, 1, 3, 4, 4, 3, 7, 7, 0, 10, 10, 12, 12]
    assert sets == ["chance", 0, -1, 1, 2, -1, -1, 2, -1, -1, 0, -1, 3, -1, -1]
    assert chances == [1 / 4, 3 / 4]
    assert [f"{a} {b}" for a, b in payoffs] == [
        *("-1 9/2", "-2 -1", "0 -3", "-3 1", "1 2"),
        *("-1 1", "1 1/10", "-5/2 1/2"),
    ]


def test_version_1_of_a_table_keeps_its_meaning():
    table = subgame.load(SAMPLES / "version1-table.game", k=6)
    assert table.strategies == (("a", "b"), ("l", "r"), ("x",))
    assert cells(table) == ["1 2 3", "4 5 6", "7 8 12", "0 0 0"]


def test_moves_made_at_once_may_be_aligned_by_spaces():
    start = "players: A, B\nA x B:\n"
    spaced = subgame.parse(start + "      go left  r\n  u   1, 2     3, 4\n")
    assert facts(spaced) == facts(subgame.parse(start + "  | | go left | r |\n  | u | 1, 2 | 3, 4 |\n"))


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("chance:\n  x (1/2): 1, 2\n  y (0,5): 2, 1", "line 4: '0,5' has a comma in it"),
        ("A:\n  x -> 1,2\n  y -> 2,1", "line 3: an action needs a colon"),
    ],
)
def test_a_slip_in_a_branch_is_reported_on_its_line(moves, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(f"players: A, B\n{moves}", "x.game")


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("(1 > 2)", False),
        ("(1 < 2 or 1 = 2) and 3 = 4", False),
        ("1 < 2 or (1 = 2 and 3 = 4)", True),
        ("((1 + 1) * 2 = 4)", True),
        ("((1 = 2) or (2 = 2)) and (3 - 1) > 1", True),
    ],
)
def test_a_condition_may_have_brackets(condition, holds):
    assert subgame.parse(f"players: A\nA:\n  x: 1 if {condition} else 0").values == (int(holds),)


def test_a_comparison_is_no_payoff():
    with pytest.raises(subgame.GameError, match="line 3: cannot read"):
        subgame.parse("players: A\nA:\n  x: 2 * (k = 1)")


def test_a_bayesian_game_may_start_with_any_of_its_lines():
    lines = ["type A: t = u, v", "actions A: a = l, r", "payoff A: 1 if (t = u and a = l) or (a = r) else 0"]
    for k in range(3):
        game = subgame.parse("\n".join(["players: A", *lines[k:], *lines[:k]]))
        assert (game.node_count, set(game.values) >= {0, 1}) == (7, True)
