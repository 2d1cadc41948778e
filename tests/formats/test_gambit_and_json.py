"""The formats that programs write: .efg, .nfg and JSON."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from game_facts import cells, facts, structure

import subgame

SAMPLES = Path(__file__).parent / "samples"
EFG = (SAMPLES / "bet.efg").read_text()
NFG = (SAMPLES / "outcomes.nfg").read_text()
TREE = (SAMPLES / "version1-tree.json").read_text()
TABLE = (SAMPLES / "version1-table.json").read_text()


@pytest.mark.parametrize("name", ["bet.efg", "version1-tree.json"])
def test_a_play_pays_every_outcome_on_its_way(name):
    parents, sets, owners, chances, payoffs = structure(subgame.load(SAMPLES / name))
    assert (parents, sets) == ([-1, 0, 1, 1, 0, 4, 4], ["chance", 0, -1, -1, 0, -1, -1])
    assert (owners, chances) == ([1], [1 / 4, 3 / 4])
    assert [f"{a} {b}" for a, b in payoffs] == ["-7 7", "1 -1", "11/10 -11/10", "1 -1"]


@pytest.mark.parametrize("name", ["payoffs.nfg", "version1-table.json"])
def test_cells_land_where_they_belong(name):
    table = subgame.load(SAMPLES / name, **({"k": 6} if "json" in name else {}))
    assert cells(table) == ["1 -1", "2 0", "3 1/3", "4 7", "1/2 8", "6 9"]


def test_outcomes_may_be_reused_and_zero_pays_nothing():
    assert cells(subgame.parse(NFG)) == ["-2 1/2", "3 1", "0 0", "-2 1/2"]


@pytest.mark.parametrize(
    "content",
    [
        EFG.encode("utf-8-sig"),
        EFG.encode("utf-16"),
        EFG.replace("\n", "\r\n"),
        EFG.replace("\n", " ").replace(" ", "\t", 2),
        EFG.replace("-", "−").replace("{ 1,", "{ +1e+0,"),
        EFG.replace("EFG 2 R", "efg 2 d").replace("\nt ", "\nT "),
        EFG.replace("2 1 0", '2 1 { "bet" "pass" } 0'),
    ],
    ids=range(7),
)
def test_dialects_of_efg(content):
    assert facts(subgame.parse(content, "X.EFG")) == facts(subgame.parse(EFG))


def test_curly_quotes_from_a_word_processor():
    assert subgame.parse("NFG 1 R “A” { “Ann” } { 1 } 5").players == ("Ann",)


def test_rounded_probabilities_are_repaired_aloud():
    thirds = " ".join(f'"{name}" 0.3333333333333333' for name in "abc")
    with pytest.warns(subgame.GameWarning, match="1/3, 1/3, 1/3"):
        tree = subgame.parse(f'EFG 2 R "" {{ "A" }} c "" 1 "" {{ {thirds} }} 0' + ' t "" 0' * 3)
    assert tree.chance_probabilities == (Fraction(1, 3),) * 3


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.efg", EFG + 't "" 0', "line 11: expected the end of the file"),
        ("x.efg", EFG.removesuffix('t "" 0\n'), "line 9: .*the file ends"),
        ("x.efg", EFG.replace("3/4", "1/2"), "line 4: the probabilities add up to 3/4"),
        ("x.efg", EFG.replace("2 1 0", "3 1 0"), "line 8: there is no player 3"),
        ("x.efg", EFG.replace("2 1 0", "2 1.5 0"), "line 8: expected the information set"),
        ("x.efg", EFG.replace("2 1 0", "2 7 0"), "line 8: the new information set 7 has no actions"),
        ("x.efg", EFG.replace("2 1 0", '2 1 "" { "pass" "bet" } 0'), "line 8: information set 1 differs"),
        ("x.efg", EFG.replace('"" 3 ""', '"" 2 ""'), "line 9: outcome 2 has other payoffs"),
        ("x.efg", EFG.replace("-8 8", "-8"), "line 6: 1 payoff given"),
        ("x.efg", EFG.replace("-8 8", "1-2"), "line 6: '1-2' is not a number"),
        ("x.nfg", NFG.replace("2 0 1 2", "2 0 1"), "line 4: the file has 3"),
        ("x.nfg", NFG.replace("2 0 1 2", "2 0 1 2 1"), "line 4: expected the end"),
        ("x.nfg", NFG.replace("2 0 1 2", "2 0 1 3"), "line 4: there is no outcome 3"),
        ("x.nfg", NFG.replace("1/2", "1/0"), "line 3: 1/0 divides by zero"),
        ("x.json", TABLE.replace("[7, 8, 9]", "[7, 8, 9"), "line 9: this is not JSON"),
        ("x.json", TABLE.replace("[7, 8, 9]", "[7, 8]"), r"payoffs.Bob\[1\]: expected a list of 3"),
        ("x.json", TABLE.replace("0.5", "NaN"), r"payoffs.Ann\[1\]: NaN is not a finite"),
        ("x.json", TABLE.replace('"Bob": [[', '"Ann": [['), '"Ann" is given twice'),
        ("x.json", TABLE.replace('"version": 1', '"version": 3'), "this is version 3"),
        ("x.json", TREE.replace('"deal", "payoffs"', '"deal", "payoff"'), r"nodes\[0\]: .*Did you mean"),
        ("x.xlsx", "PK\x03\x04 and no more", "this is not an .xlsx workbook"),
        ("x.csv", "%PDF-1.7", "this file is a PDF"),
        ("x.game", "", "it is empty"),
    ],
    ids=range(23),
)
def test_a_malformed_file_gets_its_name_place_and_cause(name, text, message, cli, tmp_path):
    (tmp_path / name).write_text(text)
    done = cli("solve", tmp_path / name)
    assert (done.status, done.out) == (2, "")
    assert re.search(f"{name}[,:] {message}", done.err), done.err
