"""Run subgame, or its tests, on a machine that has only Python.

python3 run.py solve entry     any subgame command
python3 run.py test            the tests; further arguments go to pytest
python3 run.py lint            ruff, mypy and the import rules
python3 run.py docs            the manual as a site, in build/manual

The first use makes a private environment in .venv and installs the project into it.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])


def install(extra: str) -> None:
    """Installs again only when the project has moved or its requirements have changed."""
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    if any((ENVIRONMENT / f"installed-{done}-{state}").exists() for done in (extra, "dev")):
        return
    print("Setting up .venv; this happens once.", file=sys.stderr, flush=True)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit(f"Could not make {ENVIRONMENT}. On Debian or Ubuntu, first run: apt install python3-venv")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}[{extra}]"], stdout=sys.stderr):
        sys.exit("pip could not install subgame; its message is above. Run this again once that is solved.")
    (ENVIRONMENT / f"installed-{extra}-{state}").touch()


def hand_over(command: list[str]) -> None:
    """Become the command, so that Ctrl-C and the exit status are its own."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is the one thing that an older Python will run
        sys.exit("subgame needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    install("dev" if task in ("test", "lint", "docs") else "web")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if task == "lint":
        sys.exit(max(subprocess.call([str(PROGRAMS / name), *rest], cwd=ROOT) for name, *rest in LINTERS))
    if task == "docs":
        os.chdir(ROOT)
        hand_over([PYTHON, "-m", "mkdocs", "build", *arguments[1:]])
    if task == "test":
        os.chdir(ROOT)
        hand_over([PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    hand_over([PYTHON, "-m", "subgame", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
