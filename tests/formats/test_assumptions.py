from pathlib import Path

import pytest

import subgame

GAME = "let T, R\nassume T > R > 0, 2*R > T\n| | C | D |\n| C | R, R | 0, T |\n| D | T, 0 | 1, 1 |\n"


@pytest.mark.parametrize("format", ["game", "json"])
def test_assumptions_survive_a_round_trip_in_version_2(format):
    text = subgame.to_text(subgame.parse(GAME), format)
    assert "2" in text[:20]
    assert list(map(str, subgame.parse(text).pool.assumptions)) == ["T > R > 0", "2*R > T"]


def test_a_game_without_them_is_still_written_in_version_1():
    assert subgame.to_text("chicken").startswith("format: 1\n")
    assert '"version": 1' in subgame.to_text("chicken", "json")


def test_values_must_meet_the_assumptions():
    assert subgame.parse(GAME, T=5, R=3).parameters == {"T": 5, "R": 3}
    with pytest.raises(subgame.GameError, match=r"2\*R > T is false at R = 2, T = 5"):
        subgame.parse(GAME, T=5, R=2)


def test_an_assumption_names_only_parameters():
    with pytest.raises(subgame.GameError, match="names Q, which is no parameter"):
        subgame.parse(GAME.replace("2*R", "Q"))


def test_uniform_play_is_a_profile_of_any_game():
    assert subgame.check("rock-paper-scissors", {"strategy": "uniform"}).regret == 0


@pytest.mark.parametrize("name", ["version2-assume.game", "version2-alike.json"])
def test_samples_of_version_2_open(name):
    path = Path(__file__).with_name("samples") / name
    assert subgame.to_text(subgame.load(path), path.suffix) == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("table", ["    C     D\nC   R, R  0, T\nD   T, 0  1, 1", "R, R  0, T\nT, 0  1, 1"])
def test_an_assumption_above_a_table_without_bars_is_no_title(table):
    game = subgame.parse(f"let T, R\nassume T > R\n{table}\n", "typed.game")
    assert (game.title, list(map(str, game.pool.assumptions))) == ("", ["T > R"])
