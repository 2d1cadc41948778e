import json
import subprocess
import sys
from fractions import Fraction as F

import pytest

import subgame


def strategies(answer):
    return {found.strategy.probabilities for found in answer.equilibria}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("prisoners-dilemma", {(0, 1, 0, 1)}),
        ("simultaneous-move", {(1, 0, 1, 0)}),
        ("rock-paper-scissors", {(F(1, 3),) * 6}),
        ("two-parties", {(1, 0, 1, 0), (0, 1, 0, 1), (F(2, 5), F(3, 5)) * 2}),
        ("chicken", {(1, 0, 0, 1), (0, 1, 1, 0), (F(9, 10), F(1, 10)) * 2}),
        ("stag-hunt", {(1, 0, 1, 0), (0, 1, 0, 1), (F(1, 5), F(4, 5)) * 2}),
        ("pennies-hidden", {(F(1, 2),) * 4}),
        (
            "saddle-point",
            {
                (*x, *y)
                for x in [(0, 0, 1), (0, F(1, 3), F(2, 3))]
                for y in [(0, 1, 0), (F(1, 3), F(2, 3), 0)]
            },
        ),
    ],
)
def test_textbook_games(name, expected):
    answer = subgame.solve(name)
    assert answer.complete and answer.exact and strategies(answer) == expected


def test_kuhn_poker_is_one_family_with_two_ends():
    answer = subgame.solve("kuhn")
    assert answer.complete and answer.continua == ((0, 1),)
    assert {found.payoffs for found in answer.equilibria} == {(F(-1, 18), F(1, 18))}
    assert {found.strategy["First"]["J"]["bet"] for found in answer.equilibria} == {0, F(1, 3)}


def test_leduc_has_an_exact_value():
    answer = subgame.solve("leduc")
    (found,) = answer.equilibria
    assert answer.exact and not answer.complete and found.regret == 0
    assert float(found.payoffs[0]) == pytest.approx(-0.085606424078, abs=1e-12)


def test_out_with_dell_tough_at_least_a_quarter_is_a_continuum():
    answer = subgame.solve("entry")
    (span,) = answer.continua
    assert {answer.equilibria[k].strategy["Dell"]["after Enter"]["Tough"] for k in span} == {1, F(1, 4)}


@pytest.mark.parametrize(("name", "count"), [("entry", 3), ("assured-destruction", 6), ("pennies-hidden", 0)])
def test_pure_equilibria_are_complete_plans(name, count):
    answer = subgame.solve(name, pure=True)
    assert answer.complete and len(answer.equilibria) == count


def test_too_many_pure_equilibria_are_never_called_complete():
    answer = subgame.solve("centipede", pure=True)
    assert not answer.complete and "too many" in answer.stopped
    assert {found.payoffs for found in answer.equilibria} == {(2, 0)}


def test_the_json_of_an_answer(cli):
    document = json.loads(cli("solve", "chicken", "--json").out)
    assert {
        key: document[key] for key in ("schema", "players", "concept", "exact", "complete", "stopped")
    } == {
        "schema": 1,
        "players": ["Row", "Column"],
        "concept": "nash",
        "exact": True,
        "complete": True,
        "stopped": None,
    }
    mixed = document["equilibria"][-1]
    assert (mixed["payoffs"], mixed["regret"]) == (["-1/10", "-1/10"], "0")
    assert mixed["strategy"]["Row"] == {"swerve": "9/10", "straight": "1/10"}


def test_a_tree_without_perfect_recall_is_refused_except_for_pure_equilibria(cli, tmp_path):
    path = tmp_path / "driver.game"
    path.write_text("players: D\nD [junction]:\n exit: 0\n on:\n  D [junction]:\n   exit: 4\n   on: 1\n")
    refusal = cli("solve", path)
    assert refusal.status == 2 and "recall" in refusal.err and "junction" in refusal.err
    assert [found.payoffs for found in subgame.solve(path, pure=True).equilibria] == [(1,)]


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["solve", "entyr"], "Did you mean 'entry'"),
        (["slove", "entry"], "Did you mean 'solve'"),
        (["solve", "entry", "--concept", "spen"], "Did you mean 'spne'"),
        (["solve", "entry", "--method", "lp"], "constant sum"),
        (["solve", "entry", "--set", "monopoli=2"], "Did you mean 'monopoly'"),
        (["solve", "entry", "--time-limit", "0"], "positive"),
        (["solve", "centipede", "--set", "rounds=1/2"], "whole number"),
    ],
)
def test_a_bad_request_gets_a_remedy(cli, arguments, hint):
    done = cli(*arguments)
    assert (done.status, done.out) == (2, "") and hint in done.err


def test_a_small_game_loads_no_heavy_library():
    code = "import sys; from subgame.cli.main import main; main(['solve', 'entry']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "numpy" in loaded and not {"numba", "scipy", "matplotlib", "highspy"} & set(loaded)


@pytest.mark.parametrize("entry", subgame.list_games().games, ids=lambda entry: entry.name)
def test_every_catalog_game_is_described(entry, cli):
    assert entry.description.endswith(".") and entry.name in cli("list").out
