"""`subgame play` as a person meets it: in a real pseudo-terminal, and with its input piped."""

import io
import json
import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

import subgame

PROMPT = r"(check or bet|fold or call)\? $"
# The child takes the terminal as its own, so that Ctrl-C reaches it as a signal.
START = (
    "import fcntl, signal, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); "
    "signal.signal(signal.SIGINT, signal.default_int_handler); from subgame.cli.main import run; run()"
)
PATIENCE = 120


class Terminal:
    def __init__(self, *arguments):
        self.screen = ""
        self.fd, child = pytest.importorskip("pty").openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-c", START, "play", *map(str, arguments)],
            stdin=child,
            stdout=child,
            stderr=child,
            start_new_session=True,
            env=os.environ | {"TERM": "dumb", "NO_COLOR": "1", "PYTHONUTF8": "1"},
        )
        os.close(child)

    def let_it_wait(self):
        """Python's readline misses a signal in the instant between its prompt and its wait for a key."""
        state = Path(f"/proc/{self.process.pid}/stat")
        time.sleep(0.2)
        while state.exists() and state.read_text().rpartition(")")[2].split()[0] == "R":
            time.sleep(0.01)

    def type(self, keys=""):
        """What appears up to the next prompt, or to the end."""
        if keys == "\x03":
            self.let_it_wait()
        os.write(self.fd, keys.encode())
        shown = b""
        while not re.search(PROMPT.encode(), shown):
            assert select.select([self.fd], [], [], PATIENCE)[0], self.screen + shown.decode()
            try:
                more = os.read(self.fd, 4096)
            except OSError:  # how Linux says that the other end has closed
                more = b""
            if not more:
                break
            shown += more
        self.screen += shown.decode()
        return shown.decode()


@pytest.fixture
def table(tmp_path):
    log = tmp_path / "hands.jsonl"
    terminal = Terminal("kuhn", "--hands", 6, "--seed", 1, "--log", log)
    yield terminal, log
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.fd)


def test_a_whole_match_with_a_mistyped_move_and_a_word_from_the_coach(table):
    terminal, log = table
    assert re.search(r"Hand 1 of 6. You are First.*Your card \[Q\]   pot 2", terminal.type(), re.DOTALL)
    again = terminal.type("bat\n")
    assert "'bat' is not a move" in again and again.endswith("check or bet? ")
    assert "Bayes' rule" in terminal.type("?\n")
    assert len(log.read_text().splitlines()) == 1
    while re.search(PROMPT, terminal.type("2\n")):
        pass
    assert terminal.process.wait(PATIENCE) == 0
    assert "Hand 6 of 6. You are Second" in terminal.screen and "Costliest habit" in terminal.screen
    hands = [json.loads(line) for line in log.read_text().splitlines()[1:]]
    showdowns = [hand for hand in hands if "fold" not in hand["moves"]]
    assert 0 < terminal.screen.count("Cards: you") == len(showdowns) < len(hands) == 6
    won = sum(
        int(n) * (1 if how == "win" else -1) for how, n in re.findall(r"You (win|lose) (\d)", terminal.screen)
    )
    assert subgame.review(log).result == won == int(re.search(r"Result +(\S+)", terminal.screen)[1])


@pytest.mark.parametrize(("keys", "status"), [("\x03", 130), ("\x04", 0), ("quit\n", 0)])
def test_leaving_in_mid_hand_ends_with_the_summary_and_a_whole_log(keys, status, table):
    terminal, log = table
    terminal.type()
    terminal.type("bet\n")
    assert "Hand 3" in terminal.type("2\n")
    ending = terminal.type(keys)
    assert terminal.process.wait(PATIENCE) == status
    assert "Kuhn poker: 2 hands" in ending and "Luck" in ending and "Traceback" not in ending
    assert log.read_text().endswith("\n") and subgame.review(log).hands == 2


@pytest.fixture
def piped(cli, monkeypatch):
    def run(typed, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return cli("play", *arguments)

    return run


def test_with_json_the_conversation_stays_off_standard_output(piped):
    done = piped(b"\xff\xfe\n\nP\n3\n", "rock-paper-scissors", "--opponent", "always-rock", "--json")
    assert json.loads(done.out)["chips"] == ["1", "0"]
    assert "is not a move" in done.err


def test_a_seed_gives_the_same_deals_whatever_is_played(piped):
    def cards(key, opponent):
        out = piped(key * 30, "kuhn", "--seed", 9, "--hands", 10, "--opponent", opponent, "--show-cards").out
        return re.findall(r"Cards: .*", out)

    assert cards(b"1\n", "random") == cards(b"2\n", "equilibrium")
    assert len(cards(b"1\n", "random")) == 10


def test_a_number_is_an_action_before_it_is_a_position(piped):
    assert "You get 18 " in piped(b"3\n", "cournot", "--opponent", "always-3").out


def test_an_agent_that_fails_does_not_take_the_summary_with_it(piped, tmp_path):
    (path := tmp_path / "tired.py").write_text(
        "import subgame\nclass Tired(subgame.Agent):\n  moves = ['rock']\n"
        "  def act(self, view):\n    return self.moves.pop()\n"
    )
    done = piped(b"paper\npaper\n", "rock-paper-scissors", "--opponent", f"{path}:Tired")
    assert done.status == 2 and "IndexError" in done.err
    assert "scissors: 1 hand" in done.out


def test_the_chip_count_heads_a_hand_even_if_it_ends_without_a_turn(piped):
    out = piped(b"", "entry", "--seat", "Dell", "--opponent", "always-out", "--hands", 2).out
    assert re.findall(r"Chips: (\S+)", out) == ["0", "+5"]
