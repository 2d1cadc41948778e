"""Browsing, locking, saving, resuming, sweeping and playing."""

import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import subgame
from subgame.holdem.engine import Engine

pytestmark = pytest.mark.usefixtures("compiled")

POLAR = "holdem-bluff-catcher"
SAMPLES = Path(__file__).with_name("samples")


def polar(**more):
    return subgame.holdem_spot("Ks 7d 4h 3c 2s", "AA, JTs", "QQ", pot=100, stack=100, bets="100%", **more)


def turn(**more):
    return subgame.holdem_spot(
        "Ks 7s 4h 3h", "AA, QJs, 65s:0.5", "KQ, 99", pot=20, stack=50, bets="75%", **more
    )


def test_a_point_shows_the_textbook_solution():
    answer = subgame.solve(POLAR, epsilon="0.01%", explain=True)
    assert answer.epsilon == pytest.approx(0.01) and answer.reached and not answer.complete
    facing = answer.at("all-in")
    assert facing.frequencies["call"] == pytest.approx(1 / 2, abs=1e-3)
    assert facing.holdings[1].equity == pytest.approx([1 / 3] * 6, abs=1e-3)
    assert facing.action_values == pytest.approx(np.zeros((2, 6)), abs=0.05)
    assert facing.chance == pytest.approx(0.9, abs=1e-3)
    assert "100/300 = 33.3% equity" in " ".join(answer.render().split())
    assert "JTs" in subgame.draw(answer).to_svg() and "Regret" in subgame.draw(answer, "regret").title


def test_values_at_a_point_are_those_of_what_follows():
    answer = subgame.solve(turn(rake="5%"))
    dealing = answer.at("bet, call")
    rivers = [
        answer.at(f"bet, call, {rank}{suit}")
        for rank in "23456789TJQKA"
        for suit in "cdhs"
        if rank + suit not in "Ks7s4h3h"
    ]
    assert len(rivers) == 48 and dealing.pot == 50
    facing = answer.at("bet")
    own, called = facing.holdings[1], dealing.holdings[1]
    assert own.value == pytest.approx(facing.strategy[1] * (called.value - 15), abs=1e-6)
    assert sum(rivers[0].summary()["equity"]) == pytest.approx(1)
    assert all(np.isfinite(list(view.frequencies.values())).all() for view in rivers)


@pytest.mark.parametrize(
    ("locks", "player", "cost"),
    [
        ({"start": "air = check"}, 0, 30),  # only aces bet, so queens fold: OOP wins 60 for 90
        ({"all-in": "QQ = call"}, 1, 30),  # aces win 200, and nothing bluffs: OOP wins 120
        ({"start": ["AA, JTs = bet", "JTs = bet (3/4), check (1/4)"]}, 0, 0),
    ],
)
def test_what_a_leak_costs(locks, player, cost):
    leak = subgame.solve(polar(locks=locks), epsilon=0.02).leaks[player]
    assert leak.least - 1e-9 <= cost <= leak.most + 1e-9 and leak.most - leak.least <= 0.08


def test_a_lock_on_any_card_holds_on_each():
    answer = subgame.solve(turn(locks={"check, check, any": "air = check"}))
    assert answer.reached and "What the locks cost" in answer.render()
    for river, bluffs in (("2c", False), ("Qd", True)):
        view = answer.at(f"check, check, {river}")
        assert (view.strategy[1, view.holdings[0].hands.index("QcJc")] > 0) == bluffs


def test_an_answer_in_json_passes_check():
    answer = subgame.solve(POLAR)
    document = json.loads(answer.to_json())
    assert subgame.check(POLAR, document).gains == pytest.approx(answer.equilibria[0].gains, abs=1e-4)
    assert subgame.check(POLAR, answer).gains == answer.equilibria[0].gains
    del document["equilibria"][0]["strategy"]["IP"]["all-in 100"]["QsQh"]
    with pytest.raises(subgame.GameError, match="no strategy for QsQh"):
        subgame.check(POLAR, document)
    with pytest.raises(subgame.GameError, match="another spot"):
        subgame.check(turn(), answer)
    with pytest.raises(subgame.GameError, match="not a whole strategy"):
        subgame.check(turn(), json.loads(subgame.solve(turn()).to_json()))


def test_a_saved_solution_is_browsed_without_solving(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    answer = subgame.solve(turn())
    subgame.export_strategy(answer, "a.solution")
    monkeypatch.delattr(Engine, "iterate")
    for ending in ("csv", "npz"):
        done = cli("solve", "a.solution", "--after", "bet 75%, call, 2c", "--json", "--export", f"a.{ending}")
        assert json.loads(done.out)["point"] == json.loads(answer.at("bet 15, call, 2c").to_json())
    arrays, rows = np.load("a.npz"), list(csv.DictReader(io.StringIO(Path("a.csv").read_text())))
    assert rows[0]["hand"] == arrays["oop_hands"][0] == "AsAh"
    assert float(rows[0]["check"]) == pytest.approx(arrays["strategy"][0, 0])
    assert rows[-1]["player"] == "IP" and rows[-1]["check"] == ""


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[:-8], "cut short"),
        (lambda data: data[:-3] + b"\x55" + data[-2:], "is damaged"),
        (lambda data: data.replace(b"pot: 100", b"pot: 200"), "is damaged"),
        (lambda data: data.replace(b"solution 1", b"solution 9"), "has format 9"),
        (lambda data: b"", "not the solution"),
    ],
)
def test_a_damaged_solution_is_refused(tmp_path, damage, words):
    (path := tmp_path / "a.solution").write_bytes(damage((SAMPLES / "version1.solution").read_bytes()))
    with pytest.raises(subgame.GameError, match=rf"a\.solution: .*{words}"):
        subgame.solve(path)


def test_a_solution_that_misstates_its_regret_is_refused(tmp_path):
    answer = subgame.solve(POLAR)
    false = replace(answer, equilibria=(replace(answer.equilibria[0], regret=0.0),))
    subgame.export_strategy(false, tmp_path / "a.solution")
    with pytest.raises(subgame.GameError, match="does not have the regret"):
        subgame.solve(tmp_path / "a.solution")


def test_files_of_version_1_open(tmp_path):
    saved = subgame.solve(SAMPLES / "version1.solution")
    assert "read from" in saved.method and saved.equilibria[0].payoffs[0] == pytest.approx(90, abs=0.05)
    assert "afresh" in subgame.solve(SAMPLES / "version1.solution", epsilon=0.01).notes[0]
    path = shutil.copy(SAMPLES / "version1.checkpoint", tmp_path)
    assert subgame.solve(POLAR, checkpoint=path).equilibria[0].payoffs[0] == pytest.approx(90, abs=0.05)
    with pytest.raises(subgame.GameError, match="belongs to another spot"):
        subgame.solve(turn(), checkpoint=path)


class Killed(BaseException):
    """Nothing is saved on the way out."""


@pytest.mark.parametrize(("ending", "at"), [(Killed, 1), (Killed, 12), (Killed, 31), (KeyboardInterrupt, 20)])
def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, ending, at):
    whole, iterate, started = subgame.solve(turn(), epsilon=0.1), Engine.iterate, []

    def broken(engine, done):
        started.append(done)
        if started == [*range(at + 1)]:
            raise ending
        iterate(engine, done)

    monkeypatch.setattr(Engine, "iterate", broken)
    monkeypatch.setattr("subgame.solvers.regret.schedule._SAVE_SECONDS", 0)
    try:
        cut = subgame.solve(turn(), epsilon=0.1, checkpoint=tmp_path / "run")
        assert (cut.stopped, cut.reached) == ("interrupted", False) and "Not solved" in cut.render()
    except Killed:
        pass
    for _ in range(2):  # the second finds the run finished
        resumed = subgame.solve(turn(), epsilon=0.1, checkpoint=tmp_path / "run")
        assert resumed.to_json() == whole.to_json()
    assert ending is Killed or started[at + 1] == at


def test_the_time_limit_leaves_a_judged_strategy():
    answer = subgame.solve(turn(), time_limit=1e-9, explain=True)
    assert "Pot odds" not in answer.render()
    assert not answer.reached and "time limit" in answer.stopped
    assert answer.equilibria[0].gains == subgame.check(turn(), {"strategy": "uniform"}).gains


def test_a_spot_that_does_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr("subgame.games.holdem.runouts.usable_memory", lambda: 260_000_000)
    with pytest.raises(subgame.GameError, match=r"needs about 3\d\d MB.* fewer sizes"):
        subgame.solve("holdem-turn")


def test_a_sweep_reports_on_each_board():
    spot = subgame.holdem_spot("Ks7d4h3c", "AA, JTs", "QQ", pot=100, stack=100, bets="100%")
    rows = list(subgame.sweep(spot, {"board": "2s7d4h3cKs,Qs7d4h3c2s"}, workers=1, epsilon="0.1%").rows())
    assert [row["payoff_1"] for row in rows] == pytest.approx([90, 0], abs=0.1)
    assert rows[0]["all-in 100"] == pytest.approx(0.9, abs=0.01)
    assert len(spot.with_parameters(flop=7).board) == 3


def test_the_coach_prices_a_mistake():
    table = subgame.play(POLAR, seat="OOP", seed=0, hands=12)
    aces = 0
    while not table.over:
        table.deal()
        aces += table.view.hand.startswith("A")
        table.move("check")
    review = table.review()
    assert 0 < aces == len(review.mistakes) < 12
    assert review.cost == pytest.approx(50 * aces, rel=0.03) and table.total == 100 * aces


def test_hands_average_the_value_and_hide_the_other_cards():
    answer = subgame.solve(turn(), epsilon=0.1)
    table, draw = subgame.play(turn(), answer, seat="IP", seed=1), np.random.default_rng(0)
    for _ in range(400):
        table.deal()
        while view := table.view:
            assert "shows" not in " ".join(table.story)
            table.move(draw.choice(view.actions, p=table.advice().chances))
    results = np.array(table.review().results)
    assert abs(results.mean() - answer.equilibria[0].payoffs[1]) < 3 * results.std() / 20


def test_playing_in_the_terminal(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("?\ncall\n"))
    out = cli("play", POLAR, "--after", "all-in", "--seat", "IP", "--hands", 1, "--seed", 1).out
    assert "33.4% equity" in out.replace("33.3", "33.4") and "OOP shows" in out and "0 mistakes" in out
