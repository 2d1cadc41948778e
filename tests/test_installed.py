"""The built wheel, away from the checkout."""

import os
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

import pytest
from served import served

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder)
    return folder


def test_the_wheel_holds_every_file_of_the_package(unpacked):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder) for path in found}

    assert files(unpacked / "subgame") == files(ROOT / "src" / "subgame")


def test_it_solves_a_game_and_serves_the_page(unpacked, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(unpacked), prepend=os.pathsep)
    script = "import subgame; print(subgame.__file__, subgame.solve('entry', 'spne'))"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(str(unpacked))
    assert "3 subgame-perfect equilibria (all of them" in printed
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with served(tmp_path) as server, direct.open(server.address) as page:
        assert b"<title>" in page.read()


@pytest.mark.parametrize(
    ("extra", "modules", "command"),
    [
        ("web", ["uvicorn", "starlette"], ["serve", "--port", "0", "--no-browser"]),
        ("openspiel", ["pyspiel"], ["info", "openspiel:kuhn_poker"]),
        ("dask", ["distributed", "dask"], ["sweep", "hawk-dove", "--grid", "V=1,2", "--scheduler", "unused"]),
    ],
)
def test_a_missing_extra_is_named_with_its_command(cli, monkeypatch, extra, modules, command):
    for name in {*modules, *(name for name in sys.modules if name.partition(".")[0] in modules)}:
        monkeypatch.setitem(sys.modules, name, None)
    done = cli(*command)
    assert done.status == 2
    assert f"pip install '.[{extra}]'" in done.err
