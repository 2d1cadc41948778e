"""Ordinary files that could pass for another game: each is read as meant, or the doubt is said."""

import io
import warnings
import zipfile
from pathlib import Path

import pytest
from game_facts import cells

import subgame
from subgame import ReadAs
from subgame.formats.sheets.delimited import csv_text
from subgame.formats.sheets.workbook import workbook_bytes

pytestmark = [pytest.mark.filterwarnings("error::subgame.GameWarning"), pytest.mark.usefixtures("flags")]

PAYOFFS = ["3 4", "0 1", "1 0", "2 5"]
PROFILES = [("up", "left", 3, 4), ("up", "right", 0, 1), ("down", "left", 1, 0), ("down", "right", 2, 5)]
TREE = """players: S, R
chance:
  strong (9/10):
    S:
      beer:
        R [saw beer]:
          duel: 1, 0
          leave: 3, 1
      quiche: 2, 1
  weak (1/10):
    S:
      beer:
        R [saw beer]:
          duel: 0, 1
          leave: 2, 0
      quiche: 1, 1
"""


def table(heading, row):
    """In `row`, a and b are strategies, i and j the same as numbers, u and v payoffs, and k counts."""
    rows = [
        row.format(a=a, b=b, u=u, v=v, i=k // 2 + 1, j=k % 2 + 1, k=k + 7)
        for k, (a, b, u, v) in enumerate(PROFILES)
    ]
    return "\n".join([heading, *rows, ""])


@pytest.mark.parametrize(
    "text",
    [
        table("Ann price,Bob price,Bob profit,Ann profit", "{a},{b},{v},{u}"),
        table("Ann price,Bob price,Bob gets,Ann gets", "{i},{j},{v},{u}"),
        table("qA,qB,piB,piA", "{i},{j},{v},{u}"),
        table("Alice,Bob,u_B,u_A", "{a},{b},{v},{u}"),
        table("Ann,Bob,u2,u1", "{a},{b},{v},{u}"),
        table("Ann,Bob,u0,u1", "{a},{b},{u},{v}"),
        table("Ann payoff,Bob payoff,Ann,Bob", "{u},{v},{a},{b}"),
        table("Bob gets,Ann gets,Ann,Bob", "{v},{u},{a},{b}"),
        table("Ann price,Ann profit,Bob price,Bob profit", "{i},{u},{j},{v}"),
        table(",Ann price,Bob price,Bob profit,Ann profit", "{k},{i},{j},{v},{u}"),
        table("Ann,Bob,u1,u2", "go {a},{b},{u},{v}").replace(" ", "\xa0", 1),
    ],
)
def test_payoff_columns_go_to_the_players_that_they_name(text):
    assert cells(subgame.parse(text, "x.csv")) == PAYOFFS


@pytest.mark.parametrize(
    "text",
    [
        table("A,B,sd_A,sd_B,NPV_B,NPV_A", "{a},{b},1,{k},{v},{u}"),
        table("Scenario,Strategy P1,Strategy P2,Payoff P1,Payoff P2,Joint", "base,{a},{b},{u},{v},{k}"),
        table("id,A price,B price,profit_A,profit_B,profit_total", "{k},{i},{j},{u},{v},9"),
        table("Ann,Bob,u1,u2,max", "{a},{b},{u},{v},{v}").replace("1,0,0", "1,0,1"),
        table("Ann,Bob,u1,u2", "{a},{b},{u},{v}") + "Total,,6,10\nMean,,1.5,2.5\n",
    ],
)
def test_further_columns_and_totals_are_left_out_aloud(text):
    with pytest.warns(subgame.GameWarning, match="left out"):
        assert cells(subgame.parse(text, "x.csv")) == PAYOFFS


@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("A,B,cost,x,y", "{a},{b},{k},{u},{v}"),
        ("A,B,x,y,sd payoff A,sd payoff B,payoff A,payoff B", "{i},{j},{u},{v},1,1,{k},{k}"),
    ],
)
def test_unclear_columns_are_settled_by_the_option(heading, row):
    with pytest.raises(subgame.GameError, match=r"row 1: it is unclear .* --payoff-columns"):
        subgame.parse(table(heading, row), "x.csv")
    assert cells(subgame.parse(table(heading, row), "x.csv", ReadAs(payoff_columns="x, y"))) == PAYOFFS
    assert ReadAs(payoff_columns=["x", "y"]) == ReadAs(payoff_columns="x,y")


def test_the_option_is_obeyed_and_checked():
    text = table("Ann,Bob,Ann gets,Bob gets", "{a},{b},{v},{u}")
    with pytest.warns(subgame.GameWarning, match="another order"):
        assert cells(subgame.parse(text, "x.csv", ReadAs(payoff_columns="Bob gets,Ann gets"))) == PAYOFFS
    with pytest.raises(subgame.GameError, match="Did you mean 'Bob gets'"):
        subgame.parse(text, "x.csv", ReadAs(payoff_columns="Ann gets,Bob get"))
    with pytest.raises(subgame.GameError, match="unclear"):
        subgame.parse(text.replace("Ann gets,Bob gets", "Bob gets,other"), "x.csv")


@pytest.mark.parametrize(
    "text",
    [
        ",L,R,p\nU,3,0,0.25\nD,0,1,0.75\n",
        ",p,L,R\nU,25%,3,0\nD,75%,0,1\n",
        ",L,R,p\nU,3,0,1/4\nD,0,1,3/4\nq,1/4,3/4\n",
        ",L,R\nU,3; 1,0; 0\nD,0; 0,1; 3\nq*,0.5,0.5\n",
    ],
)
def test_a_margin_of_probabilities_is_no_strategy(text):
    with pytest.raises(subgame.GameError, match="look like probabilities"):
        subgame.parse(text, "x.csv", ReadAs(zero_sum=True))


def test_a_strategy_may_still_be_called_p():
    for text in ",R,P,S\nR,0,0,1\nP,1,0,0\nS,0,1,0\n", ',L,R,"""p"""\nU,3,0,0.25\nD,0,1,0.75\n':
        assert subgame.parse(text, "x.csv", ReadAs(zero_sum=True)).shape[1] == 3


def test_units_beside_a_currency_sign():
    with pytest.warns(subgame.GameWarning, match="the unit"):
        game = subgame.parse(',L,R\nU,"$5M, -$800K","$1.5bn, $2 million"\n', "x.csv")
        assert cells(subgame.parse(";L\nU;2,5k€\n", "x.csv", ReadAs(zero_sum=True))) == ["2500 -2500"]
    assert cells(game) == ["5000000 -800000", "1500000000 2000000"]


def workbook(stored, recalculate):
    """B2 is a formula. `recalculate` is what a program that cannot calculate writes."""
    cell = '<c r="{}" t="inlineStr"><is><t>x</t></is></c>'.format
    rows = (
        f'<row r="1">{cell("B1")}</row><row r="2">{cell("A2")}<c r="B2"><f>2*3</f><v>{stored}</v></c></row>'
    )
    old = zipfile.ZipFile(io.BytesIO(workbook_bytes([], [["a"]], 1)))
    with zipfile.ZipFile(content := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            if name.endswith("sheet1.xml"):
                part = f"{part.partition('<sheetData>')[0]}<sheetData>{rows}</sheetData></worksheet>"
            new.writestr(name, part if recalculate else part.replace('fullCalcOnLoad="1"', ""))
    return content.getvalue()


def test_formulas_that_were_never_calculated():
    how = ReadAs(zero_sum=True)
    with pytest.raises(subgame.GameError, match=r"cell B2: the formula =2\*3 has not been calculated"):
        subgame.parse(workbook(0, True), "", how)
    with pytest.warns(subgame.GameWarning, match="recalculated"):
        assert cells(subgame.parse(workbook(6, True), "", how)) == ["6 -6"]
    assert cells(subgame.parse(workbook(0, False), "", how)) == ["0 0"]


@pytest.mark.parametrize(
    "text",
    [
        "| | L |\n| U | (5), 1 |",
        "players: A, B\nA:\n  x: ((5), 1)",
        '{"players": ["A", "B"], "nodes": [{"payoffs": ["(5)", 1]}]}',
    ],
)
def test_an_accountant_s_brackets_keep_the_value_aloud(text):
    with pytest.warns(subgame.GameWarning, match=r"\(5\) was read as 5"):
        assert 5 in subgame.parse(text, "x.json" if "{" in text else "x.game").values


@pytest.mark.parametrize("tag", ["saw bear", "saw ber", "swa beer", "sawbeer", "saw béer", "saw_beer"])
def test_a_mistyped_tag_is_said(tag):
    with pytest.warns(subgame.GameWarning, match=rf"line 13: .* nearly matches \[{tag}\] on line 6"):
        subgame.parse(TREE.replace("saw beer", tag, 1))


@pytest.mark.parametrize(
    "tags", [("J, bet", "Q, bet"), ("saw 1", "saw 2"), ('"beer"', '"bear"'), ("-1", "1")]
)
def test_tags_that_differ_on_purpose_are_not(tags):
    assert subgame.parse(TREE.replace("saw beer", "{}").format(*tags)).infoset_count == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("beer]:", "beer]", "line 6: a colon is missing"),
        ("beer]:", "beer:", "line 6: a ] is missing"),
        ("[saw", "saw", r"line 6: a \[ is missing"),
        ("(9/10):", "(9/10:", r"line 3: a \) is missing"),
        ("strong (9/10):", "strong: 0.9", r"line 3: .*'strong \(0.9\):'"),
        ("chance:", "chanse:", "line 2: .*Did you mean 'chance'"),
    ],
)
def test_a_slip_is_marked_on_its_line(old, new, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(TREE.replace(old, new, 1), "x.game")


@pytest.mark.parametrize("whole_branch", [False, True])
@pytest.mark.parametrize("shift", [-2, 2])
@pytest.mark.parametrize("number", range(3, 17))
def test_a_line_one_level_wrong_is_the_one_marked(number, shift, whole_branch):
    lines = [[len(line) - len(line.lstrip()), line.strip()] for line in TREE.splitlines()]
    depth, end = lines[number - 1][0], number
    while whole_branch and end < len(lines) and lines[end][0] > depth:
        end += 1
    for line in lines[number - 1 : end]:
        line[0] += shift
    text = "\n".join(" " * indent + words for indent, words in lines)
    if whole_branch and shift > 0 and depth % 4 == 0:  # a whole move, which has no neighbour
        assert subgame.to_text(subgame.parse(text, "x.game")) == subgame.to_text(subgame.parse(TREE))
        return
    with pytest.raises(subgame.GameError, match=f"line {number}: .*([Ii]ndent|Line it up)"):
        subgame.parse(text, "x.game")


@pytest.mark.parametrize("label", ["€3", "−1", "ÄÖÜß", "“a” – b", "合作", "\x8d"])
def test_text_is_unicode_where_it_can_be_and_the_rest_is_said(label):
    text = f"{label}\n,L\nU,1; 2\n"
    for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-32":
        assert subgame.parse(text.encode(encoding), "x.csv").title == label
    if label not in ("−1", "合作"):
        with pytest.warns(subgame.GameWarning, match="not Unicode.*--encoding"):
            assert (
                subgame.parse(text.encode("latin-1" if label == "\x8d" else "cp1252"), "x.csv").title == label
            )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_mark(encoding):
    assert cells(subgame.parse(",L\nU,1; 2\n".encode(encoding), "x.csv")) == ["1 2"]


def test_every_delimiter_is_quoted_in_csv():
    assert csv_text([["a;b", 'c"', "d|e", "=f", None, "g h"], []]) == '"a;b","c""","d|e",\'=f,,g h\n\n'


def counts(tmp_path, text, **named):
    game = subgame.table_from_arrays([[2, 0], [0, 1]], [[0, 1], [1, 0]], players=["Buyer", "Seller"])
    (path := tmp_path / "data.xls").write_text(text)
    with warnings.catch_warnings(action="ignore"):
        found = subgame.fit(game, path, **named).to_dict()["counts"]
    return [int(count) for own in found.values() for count in own.values()]


def test_exports_of_experiments(tmp_path):
    z_tree, o_tree = ((Path(__file__).parent / f"samples/{x}-tree.export").read_text() for x in "zo")
    assert counts(tmp_path, z_tree) == [0, 1, 1, 0]
    assert counts(tmp_path, o_tree) == [0, 2, 1, 0]
    assert counts(tmp_path, o_tree, role_column="player.id_in_group") == [1, 0, 0, 2]
    wide = (
        "app.1.player.id_in_group,app.1.player.x,app.2.player.id_in_group,app.2.player.x\n1,2,2,1\n2,2,1,2\n"
    )
    assert counts(tmp_path, wide, choice_column="x") == [0, 2, 1, 1]
    assert counts(tmp_path, "who,pick\nBuyer,1\nSeller,2\n", choice_column="pick", role_column="who") == [
        1,
        0,
        0,
        1,
    ]
    both = z_tree + z_tree.replace("s\t1", "s\t2").replace("30\t2", "30\t1")
    assert counts(tmp_path, both, treatment=2) == [1, 0, 1, 0]
    for text, message in (both, "treatments 1, 2.*--treatment"), (wide, "--choice-column"):
        with pytest.raises(subgame.GameError, match=message):
            counts(tmp_path, text)


@pytest.mark.parametrize("table", ["   L    R\nU  V,1  0,0\nD  0,0  1,V", "V,1 0,0\n0,0 1,V"])
def test_an_assumption_holds_for_a_table_without_bars(table):
    game = subgame.parse(f"let V\nassume V > 0\n{table}", "x.game")
    assert (game.title, list(map(str, game.pool.assumptions))) == ("", ["V > 0"])
