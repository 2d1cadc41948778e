"""A run that is stopped or killed goes on to the result that it would have had."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import subgame
from subgame.base.budget import OutOfTime, reporting_progress

SAMPLES = Path(__file__).with_name("samples")

# Saves at every chance, and dies without any cleaning up while the ninth save is being put in place.
KILLED_RUN = """
import os, signal, sys, types
from subgame.cli.main import main
from subgame.solvers.regret import schedule

schedule._SAVE_SECONDS, schedule.time = 0, types.SimpleNamespace(monotonic=lambda: 0)
saves, replace = [], os.replace

def replace_or_die(source, target):
    saves.extend([target] * str(target).endswith(".ckpt"))
    if len(saves) == 9:
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    replace(source, target)

os.replace = replace_or_die
main(sys.argv[1:])
"""


def saved_iterations(path):
    return json.loads(path.read_bytes().split(b"\n")[2])["course"]["iterations"]


def stopped_early(game, reports, **options):
    seen = []

    def listen(text, done):
        seen.extend([text] * ("regret" in text))
        if len(seen) == reports:
            raise OutOfTime("stopped by the test")

    with reporting_progress(listen):
        answer = subgame.solve(game, **options)
    assert "stopped by the test" in answer.stopped
    return answer


def test_a_killed_run_resumes_to_the_identical_answer(cli, tmp_path):
    path, command = tmp_path / "run.ckpt", ["solve", "leduc", "--epsilon", "0.001", "--json"]
    killed = subprocess.run([sys.executable, "-c", KILLED_RUN, *command, "--checkpoint", path], text=True)
    assert killed.returncode != 0
    whole = cli(*command).out
    assert 0 < saved_iterations(path) < json.loads(whole)["equilibria"][0]["iterations"]
    assert cli(*command, "--checkpoint", path).out == whole


@pytest.mark.parametrize(("method", "epsilon"), [(None, 1e-9), ("cfr+", 1e-4), ("sampled", 0.03)])
def test_stopping_again_and_again_changes_nothing(method, epsilon, tmp_path):
    path, options = tmp_path / "run", {"epsilon": epsilon, "method": method, "explain": True}
    reached = [0]
    for reports in (4, 5, 4):
        stopped_early("kuhn", reports, checkpoint=path, **options)
        assert saved_iterations(path) > reached[-1]
        reached.append(saved_iterations(path))
    resumed = subgame.solve("kuhn", checkpoint=path, **options)
    assert resumed.to_json() == subgame.solve("kuhn", **options).to_json()


def test_a_run_on_rules_without_a_tree_resumes_too(tmp_path, monkeypatch):
    pytest.importorskip("pyspiel")
    monkeypatch.setattr("subgame.formats.openspiel._EXPANDED_NODES", 1)
    monkeypatch.setattr("subgame.nash.sampled._EXPANDED_NODES", 1)
    game, options = "openspiel:kuhn_poker", {"epsilon": 0.1, "method": "sampled", "explain": True}
    early = stopped_early(game, 6, checkpoint=tmp_path / "run", **options)
    assert early.to_dict()["estimated"] and early.equilibria[0].regret > 0.1
    resumed = subgame.solve(game, checkpoint=tmp_path / "run", **options)
    assert resumed.to_json() == subgame.solve(game, **options).to_json()


def test_a_finished_run_can_go_on_to_a_smaller_epsilon(tmp_path):
    path = tmp_path / "run"
    subgame.solve("leduc", epsilon=0.01, checkpoint=path)
    before = saved_iterations(path)
    assert subgame.solve("leduc", epsilon=0.001, checkpoint=path).equilibria[0].regret <= 0.001
    assert saved_iterations(path) > before


@pytest.mark.parametrize(("name", "method"), [("version1", None), ("version1-sampled", "sampled")])
def test_version_1_is_still_read(name, method, tmp_path):
    path = Path(shutil.copy(SAMPLES / f"{name}.checkpoint", tmp_path))
    kept = saved_iterations(path)
    found = subgame.solve("kuhn", epsilon=0.1, method=method, checkpoint=path).equilibria[0]
    assert found.to_dict()["iterations"] == kept  # a fresh run would have stopped sooner
    assert found.regret <= 0.03
    further = subgame.solve("kuhn", epsilon=0.01, method=method, checkpoint=path).equilibria[0]
    assert further.payoffs[0] == pytest.approx(-1 / 18, abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "change", "cause"),
    [
        (["leduc"], bytes, "belongs to another game, 'Kuhn poker'"),
        (["kuhn", "--set", "bet=2"], bytes, "other payoffs or rules"),
        (["kuhn", "--method", "cfr+"], bytes, "was made by predictive DCFR"),
        (["kuhn", "--method", "sampled"], bytes, "this run uses sampling"),
        (["kuhn"], lambda content: content[:-8], "damaged"),
        (["kuhn"], lambda content: content[:30], "damaged"),
        (["kuhn"], lambda content: content.replace(b"checkpoint 1", b"checkpoint 2"), "has format 2"),
        (["kuhn"], lambda content: b"my thesis", "not a checkpoint"),
    ],
)
def test_the_wrong_file_is_refused_and_left_alone(arguments, change, cause, cli, tmp_path):
    path, content = tmp_path / "run", change((SAMPLES / "version1.checkpoint").read_bytes())
    path.write_bytes(content)
    done = cli("solve", *arguments, "--epsilon", 0.001, "--checkpoint", path)
    assert done.status == 2 and cause in done.err and str(path) in done.err
    assert path.read_bytes() == content
