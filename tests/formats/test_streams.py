"""Output that cannot be written is said to be so, and never passes for complete."""

import os
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")
COMMAND = [sys.executable, "-B", "-m", "subgame", "convert", "kuhn", "-"]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_fails(tmp_path, unbuffered):
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            COMMAND,
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"the output is cut short" in done.stderr


def test_closed_streams():
    done = subprocess.run(COMMAND, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, b"standard output is closed" in done.stderr) == (2, True)
    done = subprocess.run(COMMAND, stdout=subprocess.PIPE, preexec_fn=lambda: os.close(2))
    assert (done.returncode, b"players:" in done.stdout) == (0, True)
