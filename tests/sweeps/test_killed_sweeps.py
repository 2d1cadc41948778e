"""Real processes, killed midway. Every one is started here, and the cluster listens on loopback only."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

import subgame

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

# Points from V = 20 on wait for a file, so a kill always comes midway. V = 7 can be made to end its process.
ANALYSIS = """
import os, pathlib, time
import subgame

HERE = pathlib.Path({folder!r})

def gated(game):
    prize = game.parameters["V"]
    if prize == 7 and (HERE / "crash").exists():
        os._exit(1)
    while prize >= 20 and not (HERE / "go").exists():
        (HERE / f"waiting-{{os.getpid()}}").touch()
        time.sleep(0.02)
    return subgame.solve(game)
"""
GRID = {"V": "1..60"}


@pytest.fixture
def analysis(tmp_path):
    (tmp_path / "gate.py").write_text(ANALYSIS.format(folder=str(tmp_path)))
    return f"{tmp_path / 'gate.py'}:gated"


@contextmanager
def started(*arguments, **options):
    process = subprocess.Popen([sys.executable, "-m", *map(str, arguments)], **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows(report):
    return sorted(report.rows(), key=lambda row: (row["point"], row["result"]))


def local_rows():
    return rows(subgame.sweep("hawk-dove", GRID, workers=1))


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
def test_a_killed_sweep_loses_and_repeats_nothing(tmp_path, analysis, how):
    output = tmp_path / "out.jsonl"
    command = ["subgame", "sweep", "hawk-dove", "--grid", "V=1..60", "--analysis", analysis, "--workers", 2]
    with started(*command, "-o", output, stdout=subprocess.PIPE, text=True) as process:
        wait_until(lambda: list(tmp_path.glob("waiting-*")) and output.stat().st_size)
        with pytest.raises(subgame.GameError, match="another sweep"):
            subgame.sweep("hawk-dove", GRID, analysis=analysis, output=output)
        process.send_signal(getattr(signal, how))
        printed = process.communicate(timeout=120)[0]  # the pipe closes only once the workers have gone too
        assert how == "SIGKILL" or (process.returncode == 130 and "again to resume" in printed)
    before = output.read_bytes()
    (tmp_path / "go").touch()
    report = subgame.sweep("hawk-dove", GRID, analysis=analysis, output=output, workers=1)
    assert 0 < report.resumed < 20
    assert output.read_bytes().startswith(before)
    assert rows(report) == local_rows()


def test_a_point_that_kills_its_worker_becomes_a_row(tmp_path, analysis):
    (tmp_path / "go").touch()
    (tmp_path / "crash").touch()
    found = rows(subgame.sweep("hawk-dove", GRID, analysis=analysis, workers=2))
    assert [(row["V"], row["message"][:15]) for row in found if row["status"] != "ok"] == [
        ("7", "the worker died")
    ]
    assert [row for row in found if row["V"] != "7"] == [row for row in local_rows() if row["V"] != "7"]


def test_a_dask_cluster_survives_the_loss_of_a_worker(tmp_path, analysis):
    pytest.importorskip("distributed")
    card = tmp_path / "scheduler.json"
    # Dask's status pages listen on every interface unless they are given an address, even with no dashboard.
    private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    quiet = {"stderr": subprocess.DEVNULL, "env": os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}}
    with ThreadPoolExecutor(1) as background, ExitStack() as stack:
        stack.enter_context(
            started("dask", "scheduler", *private, "--port", 0, "--scheduler-file", card, **quiet)
        )
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        worker = ["dask", "worker", address, *private, "--no-nanny", "--nthreads", 1]
        workers = [stack.enter_context(started(*worker, **quiet)) for _ in range(2)]
        sweeping = background.submit(
            subgame.sweep,
            "hawk-dove",
            GRID,
            analysis=analysis,
            scheduler=address,
            output=tmp_path / "out.jsonl",
        )
        wait_until(lambda: sweeping.done() or all((tmp_path / f"waiting-{w.pid}").exists() for w in workers))
        workers[0].kill()
        (tmp_path / "go").touch()
        assert rows(sweeping.result(timeout=120)) == local_rows()
