"""Install the peers apart from the project, run them beside it, and write docs/performance.md.

python benchmarks/run.py              every benchmark
python benchmarks/run.py tables       only these; the page keeps its other sections
python benchmarks/run.py --dry-run    print the figures and leave the page alone
"""

from __future__ import annotations

import argparse
import importlib
import os
import platform
import re
import subprocess
import venv
from pathlib import Path
from types import ModuleType

from harness import PEER_PYTHON, PEERS_FOLDER, ROOT, Row

PAGE = ROOT / "docs" / "performance.md"
NAMES = sorted(path.stem for path in (ROOT / "benchmarks" / "cases").glob("*.py"))


def install_peers(cases: list[ModuleType]) -> None:
    if wanted := sorted({peer for case in cases for peer in case.PEERS}):
        if not PEER_PYTHON.exists():
            venv.create(PEERS_FOLDER, with_pip=True)
        subprocess.run([PEER_PYTHON, "-m", "pip", "install", "--quiet", *wanted], check=True)


def machine() -> str:
    described = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    model = re.search(r"model name\s*: (.*)", described)
    processor = model[1] if model else platform.machine()
    return f"{os.cpu_count()} cores ({processor}), {platform.system()}, Python {platform.python_version()}"


def table_line(row: Row) -> str:
    return f"| {' | '.join([row.work, row.beside, row.ours, row.theirs, row.result])} |"


def section(case: ModuleType) -> str:
    lines = ["| Work | Beside | subgame | Other | Result |", "|---|---|---|---|---|"]
    for row in case.measure():
        lines.append(table_line(row))
        print(lines[-1], f"target {row.target}: {'met' if row.met else 'MISSED'}", flush=True)
    return "\n".join(
        [f"## {case.TITLE}", "", case.METHOD.strip(), "", *lines, "", f"Measured on {machine()}."]
    )


def record(name: str, text: str) -> None:
    opening, closing = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(opening)
    after = rest.partition(closing)[2] or "\n"
    PAGE.write_text(f"{before.rstrip()}\n\n{opening}\n{text}\n{closing}{after}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)}")
    parser.add_argument("--dry-run", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}; choose from {', '.join(NAMES)}")
    cases = {name: importlib.import_module(f"cases.{name}") for name in arguments.names or NAMES}
    install_peers(list(cases.values()))
    for name, case in cases.items():
        text = section(case)
        if not arguments.dry_run:
            record(name, text)


if __name__ == "__main__":
    main()
