"""Play without a tree."""

import io
import json
import shutil
from pathlib import Path

import pytest
from duels import Graph

import subgame
from subgame.play.boards.players import Choice


def test_the_computer_takes_three_in_a_row():
    for seed in range(5):
        session = subgame.play("tic-tac-toe", seed=seed)
        session.deal()
        for move in ("a1", "b1", "a2"):
            session.move(move)
        assert [move.action for move in session.outcome.moves] == ["a1", "b2", "b1", "c1", "a2", "a3"]


def test_the_game_of_a_session_is_the_one_that_load_gives():
    assert subgame.play("stone-removal").game.node_count == subgame.load("stone-removal").node_count
    assert type(subgame.play("connect-four").game) is type(subgame.load("connect-four"))


def test_it_hurries_in_a_tree_too():
    builder = subgame.TreeBuilder(["A", "B"])
    slow, quick = builder.move(builder.root, "A", ["slow", "quick"])
    for leaf in (*builder.move(slow, "B", ["left", "right"]), quick):
        builder.payoffs(leaf, 1, -1)
    session = subgame.play(builder.build(), seat="B")
    session.deal()
    assert session.outcome.moves[0].action == "quick"


def test_the_terminal_shows_the_stones_the_verdict_and_the_slip(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("?\n1\n1\n1\n"))
    out = cli("play", "stone-removal", "--hands", 1, "--log", tmp_path / "log.jsonl").out
    assert "you win in 5 moves. Best: 2." in out and "You lose." in out
    review = out.partition("Won 0, drawn 0, lost 1")[2]
    assert "ooooo ooooo (10)" in review and "After 2 instead: you win." in review
    assert review in cli("review", tmp_path / "log.jsonl").out


def test_a_stored_log_is_reviewed(tmp_path):
    log = Path(shutil.copy(Path(__file__).parent / "samples" / "board-version-1.jsonl", tmp_path))
    document = subgame.review(log).to_dict()
    assert (document["lost"], document["mistakes"], document["slips"][0]["better"]) == (1, "1", ["a3"])
    log.write_text(log.read_text().replace('"-1", "1"', '"1", "-1"'))
    with pytest.raises(subgame.GameError, match="do not end a game with these payoffs"):
        subgame.review(log)


def test_an_unproved_move_is_called_so(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("4\n?\n"))
    out = cli("play", "connect-four", "--move-time", 0.02).out
    assert "the computer used Monte Carlo tree search" in out and "The value is not proved" in out


def test_tree_search_finds_a_win_in_one():
    for game, moves, winning in (("connect-four", "1,2,1,2,1,3", "1"), ("nim", "A-3, B-4", "C-5")):
        session = subgame.play(subgame.subgame_after(game, moves), "mcts:0.1", seat=1, seed=0)
        session.deal()
        assert (session.view or session.outcome).moves[0].action == winning


def test_a_third_repetition_is_a_draw():
    rules = Graph(0)
    rules.movers[:2], rules.targets[:2] = [0, 1], [[1], [0]]
    session = subgame.play(rules)
    session.deal()
    session.move("to 1")
    session.move("to 1")
    assert session.repeated and session.outcome.payoffs == (0, 0)


def test_a_script_replays_the_computers_moves():
    session = subgame.play("nim", seat=1)
    session.script.append(Choice(2, 7))
    session.deal()
    assert (session.view.moves[0].action, session.playouts) == ("A-3", 7)


def test_agents_meet_without_a_tree(cli):
    class Greedy(subgame.Agent):
        def act(self, view):
            assert sum(view.state[0]) and view.position
            return view.actions[-1]

    result = subgame.match("nim", "equilibrium", Greedy, hands=2, fixed_seats=True)
    assert result.standings == {"equilibrium": 1, "Greedy": -1} and not result.exact
    document = json.loads(cli("match", "tic-tac-toe", "search", "--hands", 2, "--move-time", 9, "--json").out)
    assert [own["drawn"] for own in document["records"].values()] == [4, 4]
    assert "cannot play without the game's tree" in cli("match", "nim", "learner").err
