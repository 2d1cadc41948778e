"""Payoff tables as people save them: each gives the game of a clean file, or says which cell is unclear."""

import datetime
import io

import openpyxl
import pytest
from game_facts import cells

import subgame
from subgame import ReadAs

pytestmark = pytest.mark.filterwarnings("error::subgame.GameWarning")

LABELS = (("Café", "Bar"), ("L", "R"))
PAYOFFS = ["3 3/2", "-2 0", "1/4 7", "6 -1"]
CLEAN = ',L,R\nCafé,"3, 1.5","-2, 0"\nBar,"0.25, 7","6, -1"\n'
MARKDOWN = "| | L | R |\n|---|---|---|\n| Café | 3, 1.5 | -2, 0 |\n| Bar | 0.25, 7 | 6, -1 |\n"
ANN, BOB = ",L,R\nCafé,3,-2\nBar,0.25,6\n", ",L,R\nCafé,1.5,0\nBar,7,-1\n"
PROFILES = "Café,L,3,1.5\nCafé,R,-2,0\nBar,R,6,-1\nBar,L,0.25,7\n"

SAME_GAME = {
    "clean.csv": CLEAN,
    "CAPITALS.CSV": CLEAN,
    "brackets.csv": ",L,R\nCafé,(3,1.5),(-2,0)\nBar,(0.25,7),(6,-1)\n",
    "semicolon-pairs.csv": ",L,R\nCafé,3; 1.5,-2; 0\nBar,0.25; 7,6; -1\n",
    "decimal-commas.csv": ';L;R\nCafé;"3; 1,5";"-2; 0"\nBar;"0,25; 7";"6; -1"\n',
    "tabs.tsv": "\tL\tR\nCafé\t3, 1.5\t-2, 0\nBar\t0.25, 7\t6, -1\n",
    "pasted": "\tL\tR\nCafé\t3, 1.5\t-2, 0\nBar\t0.25, 7\t6, -1",
    "excel-hint.csv": "sep=;\n;L;R\nCafé;3, 1.5;-2, 0\nBar;0.25, 7;6, -1\n",
    "title.csv": "A game,,\n,,\n" + CLEAN,
    "title-with-commas.csv": "Prices, costs, profits\nPlan" + CLEAN,
    "no-outer-bars.md": "L | R\n--|--\nCafé | 3, 1.5 | -2, 0\nBar | 0.25, 7 | 6, -1\n",
    "autocorrected.md": MARKDOWN.replace("---", "—"),
    "empty-rows.csv": "\n" + CLEAN.replace("\n", "\n,,\n"),
    "margin.csv": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "minus.csv": CLEAN.replace("-", "−"),
    "percent.csv": CLEAN.replace("0.25", "25%").replace("1.5", "150 %"),
    "fractions.csv": CLEAN.replace("0.25", "¼").replace("1.5", "1 1/2"),
    "money-and-stars.csv": CLEAN.replace("6, -1", "$6*, -$1"),
    "full-width.csv": CLEAN.replace("3, 1.5", "３，１．５"),
    "decomposed.csv": CLEAN.replace("é", "e\u0301"),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    **{f"{name}.csv": CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "no-corner.csv": CLEAN[1:],
    "corner-word.csv": "Strategy" + CLEAN,
    "names-outside.csv": ',,Bob,\n,,L,R\nAnn,Café,"3, 1.5","-2, 0"\n,Bar,"0.25, 7","6, -1"\n',
    "two-matrices.csv": f"{ANN}\n{BOB}",
    "two-matrices-commas.csv": f"{ANN}\n{BOB}".replace(",", ";").replace(".", ","),
    "column-player-first.csv": f"Player 2\n{BOB}\nPlayer 1\n{ANN}",
    "second-transposed.csv": f"{ANN}\n,Café,Bar\nL,1.5,7\nR,0,-1\n",
    "second-reordered.csv": f"Ann{ANN}\nBob,r,l\nbar,-1,7\ncafé,0,1.5\n",
    "side-by-side.csv": ",L,R,,,L,R\nCafé,3,-2,,Café,1.5,0\nBar,0.25,6,,Bar,7,-1\n",
    "two-columns-a-cell.csv": ",L,,R,\nCafé,3,1.5,-2,0\nBar,0.25,7,6,-1\n",
    "profiles.csv": "Ann,Bob,u1,u2\n" + PROFILES,
    "profiles-interleaved.csv": "Ann,Ann payoff,Bob,Bob payoff\n"
    "Café,3,L,1.5\nCafé,-2,R,0\nBar,0.25,L,7\nBar,6,R,-1\n",
    "profiles-swapped.csv": "Ann,Bob,Bob gets,Ann gets\n"
    "Café,L,1.5,3\nCafé,R,0,-2\nBar,L,7,0.25\nBar,R,-1,6\n",
    "spaces.txt": "Game 3\n\n      L        R\nCafé  3, 1.5   -2, 0\nBar   0.25, 7  6, -1\n",
    "one-space.txt": "L R\nCafé 3,1.5 -2,0\nBar (0.25, 7) 6, -1\n",
    "spaced-matrices.txt": f"Ann\n{ANN}\nBob\n{BOB}".replace(",", " "),
    "title-over-spaced-names.csv": "My game\nPlayer 1,Player 2,u1,u2\n" + PROFILES,
    "numbers-in-the-title.csv": f"Econ 101\nWeek 3 2024\n\n{ANN}\n{BOB}",
    "padded.csv": f"{ANN}\n{BOB}".replace(",", "  ,  "),
    "one-column.csv": "".join('"{}"\n'.format(line.replace('"', '""')) for line in CLEAN.splitlines()),
    "label-over-both-columns.csv": ",L,L,R,R\n,Ann,Bob,Ann,Bob\nCafé,3,1.5,-2,0\nBar,0.25,7,6,-1\n",
    "page.md": f"# Notes\n\nSome words.\n\n{MARKDOWN}\nMore words.\n",
    "maths.md": MARKDOWN.replace("3, 1.5", r"$3, 1\frac{1}{2}$").replace("6,", "**6**,"),
}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def one_cell(value):
    return workbook(Game=[[None, "L"], ["U", value]])


@pytest.mark.parametrize("name", SAME_GAME)
def test_each_way_of_saving_gives_the_same_game(name):
    content = SAME_GAME[name]
    game = subgame.parse(content.encode() if isinstance(content, str) else content, name)
    assert (game.strategies, cells(game)) == (LABELS, PAYOFFS)


def test_a_workbook_may_give_each_player_a_sheet():
    ann = [[None, "L", "R"], ["Café", 3, -2], ["Bar", 0.25, 6]]
    game = subgame.parse(workbook(Ann=ann, Bob=[ann[0], ["Café", 1.5, 0], ["Bar", 7, -1]]))
    assert (game.players, game.strategies, cells(game)) == (("Ann", "Bob"), LABELS, PAYOFFS)
    chosen = subgame.parse(workbook(Other=ann[:2], Ann=ann), "", ReadAs(sheet="ann", zero_sum=True))
    assert cells(chosen) == ["3 -3", "-2 2", "1/4 -1/4", "6 -6"]


@pytest.mark.parametrize(
    ("value", "payoff"),
    [
        (0.1, "1/10"),
        (1 / 3, "1/3"),
        (0.333, "333/1000"),
        ("=1/7", "1/7"),
        (0.1 + 0.2, "3/10"),
        (1e20, 10**20),
    ],
)
def test_a_workbook_s_number_is_what_was_typed(value, payoff):
    assert cells(subgame.parse(one_cell(value), "", ReadAs(zero_sum=True))) == [f"{payoff} -{payoff}"]


def test_symmetric_tables_mirror_by_label():
    for text in (",C,D\nC,3,0\nD,5,1\n", ",D,C\nC,0,3\nD,1,5\n"):
        assert sorted(cells(subgame.parse(text, "x.csv", ReadAs(symmetric=True)))) == [
            "0 5",
            "1 1",
            "3 3",
            "5 0",
        ]


def test_three_players_by_rows_or_by_matrices():
    rows = "A,B,C,payoffs\nu,l,x,1; 2; 3\nu,l,y,4; 5; 6\nd,l,x,7; 8; 9\nd,l,y,0; 0; 1\n"
    matrices = "C: x\nA \\ B,l\nu,1; 2; 3\nd,7; 8; 9\n\nC: y\nA \\ B,l\nu,4; 5; 6\nd,0; 0; 1\n"
    for text in (rows, matrices):
        game = subgame.parse(text, "x.csv")
        assert (game.players, cells(game)) == (("A", "B", "C"), ["1 2 3", "4 5 6", "7 8 9", "0 0 1"])


@pytest.mark.parametrize("row", ["In/Fight", "In vs Out", "# 1"])
def test_a_first_label_is_not_taken_for_a_heading_or_a_comment(row):
    pairs = subgame.parse(f'Plan,L,R\n{row},"(1, 2)","(3, 4)"\nOut,"(5, 6)","(7, 8)"\n', "x.csv")
    numbers = subgame.parse(f"Plan,L,R\n{row},1,2\nOut,3,4\n", "x.csv", ReadAs(zero_sum=True))
    assert pairs.strategies == numbers.strategies == ((row, "Out"), ("L", "R"))


def test_a_letter_is_a_parameter_and_its_cell_is_named():
    text = ",L,R\nU,1,K/2\n"
    assert cells(subgame.parse(text, "x.csv", ReadAs(zero_sum=True), K=3)) == ["1 -1", "3/2 -3/2"]
    with pytest.raises(subgame.GameError, match="cell C2: the parameter K has no value"):
        subgame.to_text(subgame.parse(text, "x.csv", ReadAs(zero_sum=True)), "nfg")


@pytest.mark.parametrize(
    ("content", "given", "flag", "settled", "payoffs"),
    [
        (";L\nU;3,4\n", {}, "--decimal point", {"decimal": "point"}, "3 4"),
        (";L\nU;3,4\n", {}, "--zero-sum", {"zero_sum": True}, "17/5 -17/5"),
        (",L\nU,3\n", {}, "--symmetric", {"symmetric": True}, "3 3"),
        (',L\nU,"1,250"\n', {"zero_sum": True}, "--decimal point", {"decimal": "point"}, "1250 -1250"),
        (";L\nU;1.250\n", {"zero_sum": True}, "--decimal comma", {"decimal": "comma"}, "1250 -1250"),
        (",L\nU,2-Jan\n", {"zero_sum": True}, "--dates month/day", {"dates": "month/day"}, "1/2 -1/2"),
        (";L\nU;01. Feb\n", {"zero_sum": True}, "--dates day/month", {"dates": "day/month"}, "1/2 -1/2"),
        (
            one_cell(datetime.date(2025, 3, 4)),
            {"zero_sum": True},
            "--dates",
            {"dates": "month/day"},
            "3/4 -3/4",
        ),
    ],
    ids=range(8),
)
@pytest.mark.usefixtures("flags")
def test_a_doubt_names_the_cell_and_the_flag_that_settles_it(content, given, flag, settled, payoffs):
    with pytest.raises(subgame.GameError, match=f"cell B2: .*{flag}"):
        subgame.parse(content, "x.csv", ReadAs(**given))
    assert cells(subgame.parse(content, "x.csv", ReadAs(**given, **settled))) == [payoffs]


@pytest.mark.parametrize(
    "cell", ["", "n/a", "#DIV/0!", "NaN", "inf", "(2)", "2-", "3-1", "=A1", "1 2", "3 -1", "-", "TRUE"]
)
def test_what_is_no_payoff_is_refused_at_its_cell(cell):
    with pytest.raises(subgame.GameError, match="cell B3"):
        subgame.parse(f",L,R\nU,1,2\nD,{cell},4\n", "x.csv", ReadAs(zero_sum=True))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",L,R\nU,3,4,1,2\nD,0,0,5,5\n", "put quotes round a cell"),
        (f"{CLEAN}\n{CLEAN}", "a second table starts here"),
        ("A,B,u1,u2\n" + PROFILES.replace("Bar,L", "Bar,l"), "cell B[25]: .* Did you mean"),
        ("A,B,u1,u2\n" + PROFILES + "Bar,R,1,1\n", "row 6: Bar, R is also in row 4"),
        (',L\nU,"$1, €2"\n', "mix"),
        (CLEAN[:-2], "cell C3: this cell's quote is never closed"),
        (PROFILES, "row 1: .* but no heading"),
        (f"Bob\n{BOB}\nAnn\nAnn \\ Bob{ANN}", "does not say whose"),
        ('","\n', "no table here"),
        ("      Go up X\nStay 1;2 3;4\nWait 5;6 7;8\n", "line 1: .* two spaces between"),
        ("L R\nU 1\nM 3 4\nD 5 6\n", "line 2: this line has 2 cells"),
    ],
)
def test_a_broken_layout_is_refused(text, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.parse(text, "x.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",L,Why\nU,1,good\nD,2,bad\n", "cell C2: the words in this column"),
        ("1,2\n3,4\n", "no labels were found"),
        (f"{ANN}Total,3,4\n", "'Total' was read as a strategy"),
        (f"{ANN}Expected payoff,2,2\n", "'Expected payoff' was read as a strategy"),
        (f"{ANN}\nx,0.5,0.5\n", "the last row stands apart"),
        (f"{ANN}\nSource: a lecture\n", "was ignored"),
        (f"Payoffs to the column player\n{ANN}", "read as the row player's"),
    ],
)
def test_a_guess_is_said(text, message):
    with pytest.warns(subgame.GameWarning, match=message):
        subgame.parse(text, "x.csv", ReadAs(zero_sum=True))


@pytest.mark.parametrize(
    "text",
    [
        f"{CLEAN}Total,3.25; 8.5,4; -1\n",
        f"{ANN}Summe,3.25,4\n\n{BOB}",
        f"{ANN}Col max,3,6\n\n{BOB}",
        ",L,R,Row min\nCafé,3,-2,-2\nBar,0.25,6,0.25\n\n" + BOB,
        ",L,R,prob\nCafé,3; 1.5,-2; 0,1/3\nBar,0.25; 7,6; -1,2/3\n",
        ",L,R,Notes\nCafé,3; 1.5,-2; 0,safe\nBar,0.25; 7,6; -1,very risky\n",
        ",L,R\nCafé,3; 1.5,-2; 0,<- best\nBar,0.25; 7,6; -1\n",
        "A,B,u1,u2,Total\nCafé,L,3,1.5,4.5\nCafé,R,-2,0,-2\nBar,R,6,-1,5\nBar,L,0.25,7,7.25\n",
    ],
)
def test_totals_and_remarks_are_left_out_aloud(text):
    with pytest.warns(subgame.GameWarning, match="cell .* left out"):
        game = subgame.parse(text, "x.csv")
    assert (game.strategies, cells(game)) == (LABELS, PAYOFFS)


def test_a_strategy_that_may_be_a_summary_needs_quotes_and_is_written_with_them():
    text, how = ",L\nLow,1\nHigh,3\n{},2\n", ReadAs(zero_sum=True)
    with pytest.raises(subgame.GameError, match="cell A4: 'Average' may be a strategy"):
        subgame.parse(text.format("Average"), "x.csv", how)
    game = subgame.parse(text.format('"""Average"""'), "x.csv", how)
    assert subgame.parse(subgame.to_text(game, "csv")).strategies[0] == ("Low", "High", "Average")


@pytest.mark.parametrize("text", ["Zero sum\n1 2 3\n4 5 6\n", " 1 -1  2\n-1  1  3\n"])
def test_bare_numbers_between_spaces_are_all_payoffs(text):
    with pytest.warns(subgame.GameWarning, match="no labels were found"):
        assert subgame.parse(text, "x.txt", ReadAs(zero_sum=True)).shape == (2, 3)


def test_matrices_captioned_in_reverse_are_suspected():
    with pytest.warns(subgame.GameWarning, match="'Firm 2' comes first"):
        subgame.parse(f"Firm 2{BOB}\nFirm 1{ANN}", "x.csv")


@pytest.mark.usefixtures("flags")
def test_one_matrix_given_twice_is_suspected_of_meaning_a_symmetric_game():
    with pytest.warns(subgame.GameWarning, match="give --symmetric"):
        subgame.parse(",C,D\nC,3,0\nD,5,1\n\n" * 2, "x.csv")


@pytest.mark.usefixtures("flags")
def test_another_encoding_is_suspected_and_can_be_named():
    data = ',L\nВерх,"1, 2"\n'.encode("cp1251")
    with pytest.warns(subgame.GameWarning, match="--encoding"):
        subgame.parse(data, "x.csv")
    assert subgame.parse(data, "x.csv", ReadAs(encoding="cp1251")).strategies[0] == ("Верх",)
