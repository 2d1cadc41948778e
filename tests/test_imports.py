"""`lint-imports` holds the order of the packages. These tests hold the order within them."""

import ast
import graphlib
import subprocess
import sys
from pathlib import Path

import subgame

ROOT = Path(subgame.__file__).parent
MODULES = {".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in ROOT.rglob("*.py")}


def imports(node):
    """Those that run, inside functions too."""
    if isinstance(node, ast.ImportFrom):
        yield from {node.module, *(f"{node.module}.{own.name}" for own in node.names)} & MODULES.keys()
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child)


def test_no_modules_import_each_other():
    graph = {name: set(imports(ast.parse(path.read_bytes()))) for name, path in MODULES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_a_classroom_solve_loads_no_heavy_library():
    code = "import sys; from subgame.cli.main import main; main(['solve', 'entry']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numba", "scipy", "matplotlib", "flint", "sympy", "z3"}.isdisjoint(loaded)
