"""Kernels compile once, say so, and need no right to write where subgame is installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import subgame

SMALLEST_KERNEL = """
import numpy as np
from subgame.solvers.regret import layout

reach = np.ones(3)
layout._chance_reach(np.array([-1, 0, 0]), np.array([-1, 0, 1]), 0, np.array([0.25, 0.75]), reach)
print(layout.__file__, reach.tolist())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is set in the way of Linux")
def test_a_read_only_install_caches_in_the_users_folder(tmp_path):
    package = tmp_path / "installed" / "subgame"
    shutil.copytree(Path(subgame.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    # A file in the way of the folder stops even the superuser, whom permissions would not.
    (package / "solvers" / "regret" / "__pycache__").touch()
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment |= {"PYTHONPATH": str(package.parent), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    command = [sys.executable, "-c", SMALLEST_KERNEL]
    first, second = (subprocess.run(command, env=environment, capture_output=True, text=True) for _ in "12")
    assert first.stdout == second.stdout == f"{package}/solvers/regret/layout.py [1.0, 0.25, 0.75]\n"
    assert "compiling" in first.stderr and second.stderr == ""
    assert list((tmp_path / "cache").rglob("*.nbc"))
