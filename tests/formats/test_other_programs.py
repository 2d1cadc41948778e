"""Other programs' files and pasted text: each gives the game that was meant, or names what is wrong."""

from pathlib import Path

import pytest
from game_facts import cells, structure

import subgame
from subgame import ReadAs

pytestmark = [pytest.mark.filterwarnings("error::subgame.GameWarning"), pytest.mark.usefixtures("flags")]

SAMPLES = Path(__file__).parent / "samples"
PAYOFFS = ["1 7", "2 8", "3 9", "4 10", "5 11", "6 1/2"]
NAMED = ["names.txt", "table.tex", "sgame.tex", "table.gte"]


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", [*NAMED, "blocks.gam", "sizes.lrs", "printed.numpy", "bare.txt", "saved.gbt"]
)
def test_each_format_gives_the_same_table_with_or_without_its_ending(name):
    for game in (
        subgame.load(SAMPLES / name),
        subgame.parse(sample(name).replace("\n", "\r\n").encode("utf-16")),
    ):
        assert (game.shape, cells(game)) == ((2, 3), PAYOFFS)
        assert name not in NAMED or (game.players, game.strategies[1]) == (("Ann", "Bob"), ("l", "m", "r"))


@pytest.mark.parametrize(
    "text",
    [
        "[[(1, 7), (2, 8), (3, 9)],  # up\n [(4, 10), (5, 11), (6, Fraction(1, 2))]]",
        "Column player:\n[[ 7.   8.   9. ]\n [10.  11.   5.e-01]]\nRow player:\n[[1 2 3]\n [4 5 6]]",
        r"\[A=\begin{bmatrix}1&2&3\\4&5&6\end{bmatrix},\quad B=\begin{pmatrix}7&8&9\\10&11&.5\end{pmatrix}\]",
        r"$\begin{array}{ccc} 1,7 & 2,8 & 3,9 \\ \hline 4,10 & 5,11 & 6,\frac 1 2 \end{array}$",
        "players: Ann, Bob\n(1, 7)  (2, 8)  (3, 9)\n(4, 10) (5, 11) (6, 1/2)\n",
        "| 1, 7 | 2, 8 | 3, 9 |\n| 4, 10 | 5, 11 | 6, 1/2 |\n",
        "Week two\n\n1,7  2,8  3,9\n4,10 5,11 6,1/2\n",
    ],
)
@pytest.mark.parametrize("name", ["", "x.game"])
def test_pasted_text(text, name):
    assert cells(subgame.parse(text, name)) == PAYOFFS


@pytest.mark.parametrize(
    "text",
    [
        "[[ 2009. -0.]\n [ 1. 3.]]",
        r"\begin{bmatrix} 2009 & 0 \\ 1 & 2\frac{2}{2} \end{bmatrix}",
        "players: A, B\nlet k = 3\n|   | L | R |\n| U | 2009 | 0 |\n| D | 1 | k |",
        "players: A, B\n   L  R\nU  2009  0\nD  1  3",
    ],
)
def test_one_number_a_cell_needs_a_flag_that_then_works(text):
    with pytest.raises(subgame.GameError, match="--zero-sum"):
        subgame.parse(text, "x.game")
    assert cells(subgame.parse(text, "x.game", ReadAs(zero_sum=True))) == [
        "2009 -2009",
        "0 0",
        "1 -1",
        "3 -3",
    ]
    assert cells(subgame.parse(text, "x.game", ReadAs(symmetric=True))) == ["2009 2009", "0 1", "1 0", "3 3"]


def test_latex_has_letters_and_a_table_for_each_strategy_of_a_third_player():
    table = r"\begin{game}{1}{2}[Ann][Bob][Cy: %s] & l & r \\ U & %s & 0,0,0 \end{game}"
    text = table % ("in", r"\frac{V-C}{2}, 2\alpha, c_{1}^{2}") + table % ("out", "4,5,6")
    game = subgame.parse(text, V=9, C=1, α=1, c_1=3)
    assert (game.players[2], game.strategies[2]) == ("Cy", ("in", "out"))
    assert cells(game)[:2] == ["4 2 9", "4 5 6"]


def test_two_bare_matrices_are_not_taken_for_sizes_and_payoffs():
    assert cells(subgame.parse("3 1\n0 2\n\n2 1\n0 3\n")) == ["3 2", "1 1", "0 0", "2 3"]
    with pytest.warns(subgame.GameWarning, match=r"lrsnash|no labels"):
        assert subgame.parse("1 2\n3 4\n5 6\n", "", ReadAs(zero_sum=True)).shape == (3, 2)


@pytest.mark.parametrize("name", ["blocks.gam", "sizes.lrs"])
def test_zero_sum_is_refused_where_it_would_solve_another_game(name):
    with pytest.raises(subgame.GameError, match=r"--zero-sum .* Leave it out"):
        subgame.parse(sample(name), "", ReadAs(zero_sum=True))


@pytest.mark.parametrize("name", ["tree.gte", "older.gte"])
def test_explorer_s_trees(name):
    move = "    Bob [x]:\n      bet: {}\n      fold: {}\n"
    meant = f"players: Ann, Bob\nchance:\n  a (1/3):\n{move}  b (2/3):\n{move}"
    game = subgame.parse(sample(name), "x.xml")
    assert structure(game) == structure(subgame.parse(meant.format("1, 2", "3, 4", "5, 6", "7, 1/2")))


def test_action_graphs():
    assert cells(subgame.load(SAMPLES / "stalls.agg")) == ["10 1/2", "20 7", "-1 -1", "5/2 7"]
    move = "Player 2 [one]:\n        1: {}\n        2: {}\n"
    meant = (
        "players: Player 1, Player 2\nchance:\n  a (1/4):\n    Player 1:\n     1:\n      {0}"
        "  b (3/4):\n    Player 1:\n     1:\n      {0}     2:\n      {1}"
    ).format(move.format("5, 5", "9, 6"), move.format("6, 9", "4, 4"))
    assert structure(subgame.load(SAMPLES / "roads.bagg")) == structure(subgame.parse(meant))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("blocks.gam", " 1/2", "", "has 11 payoffs, but the table needs 12"),
        ("blocks.gam", "2 3", "9000 9000", "the limit"),
        ("sizes.lrs", "1/2", "1/2 4", "line 7: expected the end"),
        ("saved.gbt", " 4 ", " x ", "line 7: expected a payoff"),
        ("saved.gbt", "</nfgfile>", "", "never closed"),
        ("table.gte", "<gte ", '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><gte ', "never expanded"),
        ("table.gte", "&amp;", "&b;", "line 2: .*undefined entity"),
        ("table.gte", "1 4\n2 5\n3 6", "1 2 3\n4 5 6", "line 10: .*not 3 lines of 2"),
        ("tree.gte", '<payoff player="Ann">5</payoff>', "", "line 10: .*unfinished"),
        ("tree.gte", ' player="Bob" prob', " prob", "line 6: .*belongs to chance"),
        ("older.gte", 'id="1" parent="0"', 'id="1" parent="1"', "do not form one tree"),
        ("stalls.agg", "[1 5]", "[1 7]", r"no payoff at \[1, 5\]"),
        ("stalls.agg", "2 1 2\n", "2 1 3\n", "depends on itself"),
        ("stalls.agg", "2 3 2\n2 2", "2 3 2\n9000 9000", "the limit"),
        ("stalls.agg", "0 7", "0 7 8", "expected the end"),
        ("table.tex", r"\end{tabular}", "", "line 3: .*never ended"),
        ("sgame.tex", "1,7", r"\sqrt{2},7", "row 2, column 2: cannot read"),
        ("printed.numpy", "0.5]])", "0.5]]).T", "no code is run"),
        ("printed.numpy", "= np", "= -np", "no code is run"),
        ("printed.numpy", "2. 3.", "... 3.", "left out entries"),
        ("printed.numpy", " 6.", "", "row 2: this row has 2 cells"),
    ],
)
def test_a_fault_is_named(name, old, new, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(sample(name).replace(old, new), name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player 1 name Una\nlevel 0 node 1 player 1\n", "gtdraw"),
        ("# Opt {\nnode / player 1 actions a b\n", "LiteEFG"),
        ("| 3 | 0 |\n| 0 | 1 |", "no labels"),
        (r"\left(\begin{array}{cc}1&2\\3&4\end{array}\right)^T", "scaled or transposed"),
        ("*game\nH-representation\nbegin\n", "polytope"),
        ('<?xml version="1.0"?><Workbook/>', "not a game from Game Theory Explorer"),
        ("[[[3, 3], [0, 5]], [[5, 0], [1, 1]]]", "pairs or a matrix for each player"),
        (r"A = \frac12\begin{pmatrix}1&2\\3&4\end{pmatrix}", "scaled or transposed"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}^T", "scaled or transposed"),
    ],
)
def test_what_is_not_read_is_named(text, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(text, "x.game")


def test_nfg_is_written_in_gambit_s_two_variants():
    bare, named = subgame.load(SAMPLES / "blocks.gam"), subgame.load(SAMPLES / "names.txt")
    payoffs = "{ 2 3 }\n\n1 7\n4 10\n2 8\n5 11\n3 9\n6 1/2\n"
    assert subgame.to_text(bare, "nfg").endswith(payoffs)
    assert subgame.to_text(named, "nfg").endswith('{ "" 6, 1/2 }\n}\n1 2 3 4 5 6\n')
    with pytest.warns(subgame.GameWarning, match="neither the strategies' names"):
        assert subgame.to_text(named, "nfg-payoffs").endswith(payoffs)
    with pytest.warns(subgame.GameWarning, match="not ASCII, such as 'Zoë'"):
        subgame.to_text(subgame.parse(sample("names.txt").replace("Bob", "Zoë")), "nfg")
    with pytest.raises(subgame.GameError, match="read, but not written"):
        subgame.to_text(bare, "gam")


def test_openspiel_reads_the_payoff_variant():
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_nfg_game(subgame.to_text(SAMPLES / "blocks.gam", "nfg-payoffs"))
    assert game.col_utilities().tolist() == [[7, 8, 9], [10, 11, 0.5]]
