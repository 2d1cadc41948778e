import json
import shutil
from fractions import Fraction as F
from pathlib import Path

import pytest

import subgame

SAMPLES = Path(__file__).with_name("samples")


def sit(log, game="kuhn", opponent="always-bluffs", hands=6):
    session = subgame.play(game, opponent, hands=hands, seed=4, log=log)
    while not session.over:
        session.deal()
        while session.view:
            session.move(session.view.actions[-1])
        assert len(log.read_text().splitlines()) == 1 + session.hand  # written as it is played
    return session


@pytest.fixture
def log(tmp_path):
    return Path(shutil.copy(SAMPLES / "play-version-1.jsonl", tmp_path))


def test_a_persons_log_of_version_1_is_still_read(log):
    review = subgame.review(log)
    assert (review.hands, review.result, review.par, review.skill) == (6, -6, 0, F(-1, 3))


def test_a_match_log_of_version_1_is_still_read():
    reviews = [subgame.review(SAMPLES / "match-version-1.jsonl", agent=a) for a in ("random", "equilibrium")]
    assert [review.hands for review in reviews] == [8, 8]
    assert reviews[0].result == -reviews[1].result == -4
    assert reviews[0].mistakes > 0 == reviews[1].mistakes


@pytest.mark.parametrize(
    ("game", "opponent"),
    [("kuhn", "always-bluffs"), ("kuhn", "learner"), ("chicken", "grim"), ("entry", "random")],
)
def test_a_later_review_is_the_one_given_at_the_table(game, opponent, tmp_path):
    session = sit(path := tmp_path / "hands.jsonl", game, opponent)
    assert subgame.review(path).to_dict() == session.review().to_dict()


def test_a_folded_card_is_not_in_a_persons_log(tmp_path):
    sit(path := tmp_path / "hands.jsonl", hands=20)
    folded = [hand for hand in map(json.loads, path.read_text().splitlines()[1:]) if "fold" in hand["moves"]]
    assert folded
    assert all(hand["moves"][0] is None and hand["cards"].count(None) == 1 for hand in folded)


def test_the_log_keeps_the_games_parameters(cli, tmp_path):
    path = tmp_path / "hands.jsonl"
    cli("match", "kuhn", "random", "equilibrium", "--set", "cards=4", "--hands", 5, "--log", path)
    assert json.loads(cli("review", path, "--json").out)["hands"] == 10
    assert "another game" in cli("review", path, "--game", "kuhn", "--set", "cards=5").err


def test_the_log_keeps_how_a_spreadsheet_was_read(cli, tmp_path):
    (sheet := tmp_path / "pennies.csv").write_text(",H,T\nH,1,-1\nT,-1,1\n")
    cli("match", sheet, "random", "--zero-sum", "--hands", 5, "--log", path := tmp_path / "hands.jsonl")
    assert subgame.review(path).hands == 10
    moved = sheet.rename(tmp_path / "moved.csv")
    assert "10 hands" in cli("review", path, "--game", moved).out


def test_a_game_loaded_in_python_is_found_again_only_by_name(tmp_path):
    game = subgame.load("kuhn", bet=2)
    session = sit(path := tmp_path / "hands.jsonl", game)
    with pytest.raises(subgame.GameError, match="does not name its game"):
        subgame.review(path)
    assert subgame.review(path, game=game).result == session.total


def test_a_log_is_never_overwritten(log, cli):
    before = log.read_bytes()
    assert "exists" in cli("match", "kuhn", "random", "--log", log).err
    assert log.read_bytes() == before


def test_a_line_cut_short_loses_only_itself(log, cli):
    log.write_bytes(log.read_bytes()[:-30])
    done = cli("review", log, "--json")
    assert json.loads(done.out)["hands"] == 5 and "cut short" in done.err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"game": "kuhn"', '"game": "rules.py:Game"', "never causes code to run"),
        ('"game": "kuhn"', '"game": "leduc"', "another game"),
        ('"payoffs"', '"paid"', "line 2"),
        ('"at": "', '"at": "X', "no information set"),
        ('{"hand": 3', "{hand: 3", "line 4"),
        ("subgame hands", "something", "not a log"),
    ],
)
def test_a_damaged_log_is_a_message(old, new, message, log, cli):
    log.write_text(log.read_text().replace(old, new))
    done = cli("review", log)
    assert done.status == 2 and message in done.err


@pytest.mark.parametrize("command", [["play", "entry"], ["match", "entry", "random"]])
def test_a_subgame_that_the_log_could_not_name_is_refused(command, cli):
    done = cli(*command, "--after", "Enter")
    assert done.status == 2 and "--after" in done.err
