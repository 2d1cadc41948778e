"""A question mark in a label is not a suggestion."""

import json

import pytest

import subgame


def test_a_misspelt_field_of_a_profile_is_refused_whatever_the_players_are_called(cli, tmp_path):
    (tmp_path / "g.game").write_text("players: Who?\nWho?:\n  x: 1\n  y: 0\n")
    (tmp_path / "p.json").write_text(json.dumps({"strategy": {"Who?": "x"}, "belefs": {}}))
    done = cli("check", tmp_path / "g.game", tmp_path / "p.json")
    assert done.status == 2
    assert "Did you mean 'beliefs'?" in done.err


def test_a_stray_label_that_resembles_none_is_not_called_a_typo():
    rows = ["Ann,Bob,Payoff to Ann,Payoff to Bob", "up?,l,1,1", "up?,r,1,1", "down,l,1,1", "down,r,1,1"]
    with pytest.raises(subgame.GameError, match="Add its other rows"):
        subgame.parse("\n".join([*rows, "middle,l,1,1"]), "rows.csv")
