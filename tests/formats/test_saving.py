"""Writing files: whole or not at all, never over the input, and with labels that stay text."""

import csv
import io
import json
import os

import openpyxl
import pytest
from game_facts import facts

import subgame

LABELS = ["=1+1", "+A1", "-A1", "@SUM(A1)"]


@pytest.fixture
def formulas():
    return subgame.table_from_arrays(
        [["-K"] * 4], [[0] * 4], players=["=A", "B"], strategies=[["=B2"], LABELS], title="=C3"
    )


def test_no_cell_of_a_csv_starts_a_formula(formulas):
    cells = [cell for row in csv.reader(io.StringIO(subgame.to_text(formulas, "csv"))) for cell in row]
    assert "'=1+1" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


def test_every_cell_of_a_workbook_is_text(formulas, tmp_path):
    subgame.save(formulas, tmp_path / "x.xlsx")
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "x.xlsx").active for cell in row if cell.value]
    assert "=1+1" in [cell.value for cell in cells]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.mark.parametrize("ending", ["game", "json", "csv", "tsv", "md", "XLSX"])
def test_convert_writes_what_the_ending_names(ending, cli, tmp_path):
    done = cli("convert", "hawk-dove", tmp_path / f"x.{ending}", "--set", "V=3", "--json")
    assert json.loads(done.out)["format"] == ending.lower()
    assert facts(subgame.load(tmp_path / f"x.{ending}")) == facts(subgame.load("hawk-dove", V=3))


def test_the_input_is_never_written_over(cli, tmp_path):
    source = tmp_path / "x.game"
    source.write_text(text := "| | l |\n| u | 1, 2 |  # a comment\n")
    (tmp_path / "link.csv").symlink_to(source)
    for target in (source, tmp_path / "link.csv"):
        assert "the file being read" in cli("convert", source, target).err
        with pytest.raises(subgame.GameError, match="the file being read"):
            subgame.save(source, target)
    assert source.read_text() == text


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    (tmp_path / "x.game").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        subgame.save("entry", tmp_path / "x.game")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"x.game": "old"}


@pytest.mark.parametrize(
    ("target", "message"), [("no/x.game", "folder does not exist"), ("x.doc", "Use one of")]
)
def test_a_bad_target_is_refused(target, message, cli, tmp_path):
    done = cli("convert", "entry", tmp_path / target)
    assert (done.status, message in done.err) == (2, True)


@pytest.mark.parametrize(
    "command", [["solve"], ["info"], ["convert", "-", "--to", "nfg"], ["solve", "--json"]]
)
@pytest.mark.parametrize("payoff", ["1", "\x1b[2J"])
def test_control_characters_never_reach_the_terminal(command, payoff, cli, tmp_path):
    label = "\x1b]0;x\x07\x9b\u202e"
    (tmp_path / "x.nfg").write_text(
        f'NFG 1 R "{label}" {{ "{label}" }} {{ {{ "{label}" }} }} {payoff}', "utf-8"
    )
    done = cli(command[0], tmp_path / "x.nfg", *command[1:])
    assert done.status == (0 if payoff == "1" else 2)
    assert (done.out + done.err).replace("\n", "").isprintable()


def test_standard_input_is_recognised_by_its_content(cli, monkeypatch):
    for ending in ("game", "nfg", "json", "csv", "tsv", "md"):
        monkeypatch.setattr("sys.stdin", io.StringIO(subgame.to_text("chicken", ending)))
        assert cli("convert", "-", "-").out == subgame.to_text("chicken")


def test_convert_changes_the_form_or_takes_a_subgame(cli):
    def converted(*arguments):
        return subgame.parse(cli("convert", *arguments).out)

    assert converted("entry", "-", "--form", "normal").shape == (4, 2)
    assert converted("entry", "-", "--form", "reduced").shape == (3, 2)
    assert converted("chicken", "-", "--form", "tree").node_count == 7
    assert converted("entry", "-", "--after", "Enter").node_count == 7


def test_a_title_takes_no_control_characters_into_gambit_s_files():
    game = subgame.table_from_arrays([[1]], [[2]], title="a\x1b[2J\nb")
    with pytest.warns(subgame.GameWarning, match="had to be changed"):
        assert subgame.parse(subgame.to_text(game, "nfg")).title == "a [2J\nb"
