"""Exported strategies hold every digit, and can be checked again."""

import csv
import json
from fractions import Fraction

import pytest

import subgame
from subgame.api.exporting import check_export_path


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_a_row_for_each_action(ending, cli, tmp_path):
    path = tmp_path / f"leduc.{ending}"
    answer = json.loads(cli("solve", "leduc", "--epsilon", 0.01, "--json", "--export", path).out)
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, delimiter="," if ending == "csv" else "\t")
    assert header == ["player", "information set", "action", "probability"]
    assert [(*labels, float(chance)) for *labels, chance in rows] == [
        (player, label, action, chance)
        for player, own in answer["equilibria"][0]["strategy"].items()
        for label, mix in own.items()
        for action, chance in mix.items()
    ]


def test_check_reads_the_json(cli, tmp_path):
    answer, path = subgame.solve("leduc", epsilon=0.01), tmp_path / "leduc.json"
    subgame.export_strategy(answer, path)
    assert json.loads(path.read_text())["schema"] == 1
    checked = json.loads(cli("check", "leduc", path, "--json").out)
    assert float(Fraction(checked["regret"])) == pytest.approx(answer.equilibria[0].regret, abs=1e-9)


def test_exact_strategies_stay_exact(tmp_path):
    subgame.export_strategy(subgame.solve("kuhn"), tmp_path / "kuhn.csv")
    assert "Second,Q bet,call,1/3" in (tmp_path / "kuhn.csv").read_text(encoding="utf-8")


def test_a_correlated_equilibrium_is_not_passed_off_as_its_marginals(tmp_path):
    with pytest.raises(subgame.GameError, match="no single strategy"):
        subgame.export_strategy(subgame.solve("chicken", "correlated"), tmp_path / "chicken.csv")


def test_another_ending_is_refused(tmp_path):
    with pytest.raises(subgame.GameError, match="CSV, TSV or JSON"):
        subgame.export_strategy(subgame.solve("kuhn"), tmp_path / "kuhn.txt")
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_is_noticed_before_the_run(tmp_path):
    with pytest.raises(subgame.GameError, match="folder does not exist"):
        check_export_path(tmp_path / "missing" / "strategy.csv")
