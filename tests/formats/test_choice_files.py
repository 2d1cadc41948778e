import json
import warnings
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import subgame
from subgame.formats.choices.naming import Naming
from subgame.formats.choices.reader import records_of_sheet
from subgame.formats.choices.tally import tally
from subgame.formats.read_as import PLAIN
from subgame.formats.sheets.opening import sheets_of

CLEAN = "player,action,count\nRow,up,5\nRow,down,3\nColumn,left,2\nColumn,right,6\n"
PLAYS = ["up,left"] * 2 + ["up,right"] * 3 + ["down,right"] * 3
COUNTS = [5, 3, 2, 6]
OCHS = subgame.load("ochs")


def counts(content, game=OCHS, total=None, kind="csv"):
    loaded = subgame.load(game)
    return tally(loaded, records_of_sheet(Naming(loaded), sheets_of(content, kind)[0], PLAIN, total))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        ("Données de mai\n\n" + CLEAN.replace(",", ";")).encode(),
        CLEAN.upper().replace(",", " , "),
        CLEAN.partition("\n")[2],
        CLEAN + "Total,,16\n",
        CLEAN.replace(",5\n", ",1\n") + "player,action,count\nRow,up,4.0\n",
        "# a comment\nN,Strategy,Role\n5,up,Row\n3,down,Row\n2,left,Column\n6,right,Column\n",
        ",player,action,count\n0,Row,up,5\n1,Row,down,3\n2,Column,left,2\n3,Column,right,6\n",
        "player,action,count\nRow,up,5\n,down,3\n,total,8\nColumn,left,2\n,right,6\n",
        "choice,times\nup,5\ndown,3\nleft,2\nright,6\n",
        "action\n" + "\n".join(PLAYS).replace(",", "\n"),
        "Row,Column\n" + "\n".join(PLAYS),
        "row_choice,Column's choice,count\nup,left,2\nup,right,3\ndown,right,3\n",
        "Row,Column,share,n\nup,left,0.25,8\nup,right,0.375,8\ndown,right,0.375,8\n",
        ",left,right\nup,2,3\ndown,0,3\n",
        "Column,up,down,All\nleft,2,0,2\nright,3,3,6\nAll,5,3,8\n",
        "player,up,down,left,right\nRow,5,3,,\nColumn,,-,2,6\n",
        "player;action;frequency;n\nRow;up;0,625;8\nColumn;left;0,25;8\n",
        "player,action,share,total\nRow,up,62.5%,8\nRow,down,37.5%,8\nColumn,left,1/4,8\n",
        "player,action,Share (%),total\nRow,up,62.5,8\nColumn,left,25,8\n",
        "player,action,count,out of\nRow,up,5,8\nColumn,left,2,8\n",
    ],
)
def test_each_way_of_saving_gives_the_same_counts(content):
    assert counts(content) == COUNTS


def test_markdown():
    text = "Results\n\n| Player | Action | Count |\n|---|---|---|\n" + "".join(
        f"| {line.replace(',', ' | ')} |\n" for line in CLEAN.splitlines()[1:]
    )
    assert counts(text, kind="md") == COUNTS


def test_a_workbook_and_the_flags_for_it(cli, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("May")
    for row in (["player", "action", "share"], ["Row", "up", 0.625], ["Column", "left", 0.25]):
        sheet.append(row)
    book.save(path := tmp_path / "DATA.XLSX")
    for flag in ("--sheet", "--data-sheet"):
        done = cli("fit", "ochs", path, flag, "may", "--observations", 8, "--json")
        assert json.loads(done.out)["counts"] == {
            "Row": {"up": 5, "down": 3},
            "Column": {"left": 2, "right": 6},
        }


def test_thousands_are_settled_by_a_flag(cli, tmp_path):
    (path := tmp_path / "data.csv").write_text('player,action,count\nRow,up,"1,200"\nRow,down,800\n')
    refused = cli("fit", "ochs", path)
    assert refused.status == 2 and "cell C2" in refused.err and "--decimal point" in refused.err
    assert json.loads(cli("fit", "ochs", path, "--decimal", "point", "--json").out)["observations"] == 2000


@pytest.mark.parametrize(
    "content, message",
    [
        ("round,Row,Column\n" + "\n".join(f"{k},{play}" for k, play in enumerate(PLAYS)), "headed round"),
        ("Row,Column\nNA,\n" + "\n".join(PLAYS), "2 missing choices left out, the first in row 2"),
        (CLEAN.replace("Row", "1").replace("Column", "2"), "counting from 1"),
    ],
)
def test_what_is_guessed_or_left_out_is_said(content, message):
    with pytest.warns(subgame.GameWarning, match=message):
        assert counts(content) == COUNTS


@pytest.mark.parametrize(
    "content, message",
    [
        (CLEAN.replace("down", "dwon"), "row 3: Row has no action 'dwon'. Did you mean 'down'"),
        (CLEAN.replace("Column,left", "Colunm,left"), "Did you mean 'Column'"),
        (CLEAN.replace("count", "Anzahl"), "'Anzahl' may hold counts"),
        (CLEAN.replace(",count", ""), "more cells than there are headings"),
        (CLEAN.replace(",5", ",0,5"), "row 2: this row has more cells"),
        (CLEAN.partition("\n")[2].replace(",3", ",1,300"), "row 2: this row has more cells"),
        (CLEAN.replace(",5", ","), "cell C2: the number is missing"),
        (CLEAN.replace(",5", ",2-Jan"), "cell C2: '2-Jan' is not a count"),
        (CLEAN.replace(",5", ",-5"), "cell C2: a count is below 0"),
        (CLEAN.partition("\n")[2].replace("up", "pu"), "row 1: Row has no action 'pu'"),
        ("player,action,frequency\nRow,up,0.6\nRow,down,0.4\n", "--observations"),
        ("player,action,frequency\nRow,up,100%\n", "--observations"),
        ("player,action,percent\nRow,up,60\nRow,down,40\n", "--observations"),
        ("player,action,share,n\nRow,up,0.6,8\nRow,down,0.6,8\n", "add up to 1.2"),
        ("player,action,count,total\nRow,up,60,200\nRow,down,40,200\n", "add up to 100"),
        ("player,action,count,count\nRow,up,1,2\n", "two columns"),
        ("player,action,count\n", "no choice"),
        ("a,b\n1,2\n", "Head the columns"),
    ],
)
@pytest.mark.usefixtures("flags")
def test_doubt_is_refused_with_the_place(content, message):
    with pytest.raises(subgame.GameError, match=message):
        counts(content)


def test_trees():
    tree = subgame.load("entry")
    later = tree.infoset_label(1)
    long = f"player,infoset,action\nHP,start,Out\nHP,start,Enter\nHP,{later},Tough\nDell,,Accommodate"
    wide = f"HP,HP: {later},Dell\nOut,,\nEnter,Tough,Accommodate\n"
    assert counts(long, "entry") == counts(wide, "entry") == [1, 1, 1, 0, 0, 1]
    player, action = subgame.load("kuhn").players[0], subgame.load("kuhn").actions(0)[0]
    with pytest.raises(subgame.GameError, match="several information sets"):
        counts(f"player,action\n{player},{action}\n", "kuhn")


def test_players_may_go_unnamed_only_in_a_symmetric_game():
    assert counts("action,count\nstag,7\nrabbit,3\n", "stag-hunt") == [7, 3, 0, 0]
    with pytest.raises(subgame.GameError, match="several players"):
        counts("action,count\nheads,7\n", "matching-pennies")


WORDS = ["player", "action", "count", "share", "n", "total", "Row", "Column", "up", "down", "left", "right"]
WORDS += ["1", "0", "0.5", "50%", "-1", "1/0", "NA", "x", ""]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=4), max_size=4), st.sampled_from([None, 8]))
def test_any_sheet_gives_counts_or_a_message(rows, total):
    for start in ("", "player,action,share,n\nRow,up,0.5,8\n", "Row,Column,count\n", ",left,right\nup,1,0\n"):
        with warnings.catch_warnings(action="ignore"), suppress(subgame.GameError):
            assert min(counts(start + "\n".join(map(",".join, rows)), OCHS, total)) >= 0
