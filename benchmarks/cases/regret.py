"""Regret minimisation, beside OpenSpiel and LiteEFG.

With SUBGAME_BRIEF=1 in the environment, only Leduc and Liar's dice are run, and only beside the peers.
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import scipy.sparse
from harness import ROOT, SUBGAME, Row, at_most, best_time, faster, process_time, run_peer, seconds
from matplotlib import rc_context
from matplotlib.figure import Figure

import subgame
from subgame.judge.reach import reach
from subgame.solvers.regret.engine import Engine

TITLE = "Large games, by regret minimisation"
METHOD = """
Each solver runs until no player can gain more than 0.001. subgame's time is that of `subgame.solve` on a
freshly loaded game, the best of five: it includes the set-up, every check of regret, and the judge. A peer
is charged for its set-up and its iterations alone, even beside our whole process. LiteEFG 1.0.0 runs DCFR,
CFR+ and PCFR+, each for at most 20 s, and the quickest counts.

![Regret against time, for each solver on each game](images/convergence.svg)
"""
PEERS = ("open_spiel", "LiteEFG==1.0.0")

EPSILON = 0.001
GAMES = {  # our name, and OpenSpiel's
    "Leduc": ("leduc", "leduc_poker"),
    "Liar's dice": ("liars-dice", "liars_dice"),
    "Goofspiel 5": ("goofspiel", "goofspiel(num_cards=5,imp_info=True,points_order=descending)"),
}
TIMES_OPENSPIEL = {"Leduc": 1000, "Liar's dice": 1000, "Goofspiel 5": 300}
LITEEFG_VARIANTS = {"DCFR": "DCFR", "CFR+": "CFRplus", "PCFR+": "PCFR"}
LITEEFG_SECONDS = 20
OPENSPIEL = "OpenSpiel's C++ CFR+"
PLOT = ROOT / "docs" / "images" / "convergence.svg"
SOLVE_DICE = ("solve", "liars-dice", "--epsilon", str(EPSILON), "--time-limit", "inf")

Curve = list[tuple[float, float]]  # seconds and regret


def solving_time(name: str, epsilon: float, repeats: int) -> tuple[float, dict]:
    """The best time from a loaded game to a judged answer, and what that answer says of its run."""
    games, answers = [subgame.load(name) for _ in range(repeats)], []
    taken = best_time(lambda: answers.append(subgame.solve(games.pop(), epsilon=epsilon)), repeats)
    (found,) = answers[0].equilibria
    assert found.regret <= epsilon
    return taken, {"regret": found.regret, **found.remarks[0].fields()}


def our_curve(name: str) -> Curve:
    """Each point is a run of its own, to that regret."""
    runs = [solving_time(name, epsilon, 3) for epsilon in (0.1, 0.03, 0.01, 0.003, EPSILON, 3e-4)]
    return [(taken, run["regret"]) for taken, run in runs]


def iteration_time(tree: subgame.Tree, iterations: int) -> float:
    """The mean over a run of that length, from its start."""
    times = []
    for _ in range(3):
        engine, start = Engine(tree), time.perf_counter()
        while engine.course.iterations < iterations:
            engine.advance(iterations - engine.course.iterations)
        times.append(time.perf_counter() - start)
    return min(times) / iterations


def products_time(tree: subgame.Tree) -> float:
    """Of Ay and Aᵀx, with both matrices ready in compressed rows."""
    chances = reach(tree, subgame.Profile(tree, np.ones(tree.slot_count)))[tree.leaves]
    paid = chances * tree.float_payoff_rows[tree.leaf_payoffs.row_of_leaf, 0]
    rows, columns = (np.unique(slots, return_inverse=True)[1].astype(np.int32) for slots in tree.leaf_slots)
    matrix = scipy.sparse.csr_array((paid, (rows, columns)))
    matrix.eliminate_zeros()
    transposed, (x, y) = matrix.T.tocsr(), map(np.ones, matrix.shape)
    return best_time(lambda: (matrix @ y, transposed @ x), 500)


def liteefg_curves(spec: str) -> dict[str, Curve]:
    curves, most = {}, LITEEFG_SECONDS
    for label, variant in LITEEFG_VARIANTS.items():
        curves[f"LiteEFG's {label}"] = curve = run_peer("regret.py", variant, spec, EPSILON, most)["curve"]
        most = min(most, curve[-1][0])
    return curves


def beside_liteefg(work: str, ours: float, curves: dict[str, Curve]) -> Row:
    if finished := {label: curve[-1][0] for label, curve in curves.items() if curve[-1][1] <= EPSILON}:
        quickest = min(finished, key=finished.__getitem__)
        return faster(work, quickest, ours, finished[quickest], 60)
    row = faster(work, "LiteEFG, every variant unfinished", ours, LITEEFG_SECONDS, 60)
    return replace(row, theirs=f"over {row.theirs}", result=f"over {row.result}")


def peak_memory(*arguments: str) -> tuple[int, str]:
    """The bytes that a run of the command held at most, and what it printed."""
    with subprocess.Popen([SUBGAME, *arguments], stdout=subprocess.PIPE, text=True) as process:
        printed, usage = process.stdout.read(), os.wait4(process.pid, 0)[2]
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), printed


def scaling() -> Iterator[Row]:
    start = time.perf_counter()
    peak, printed = peak_memory(*SOLVE_DICE, "--set", "sides=8")
    taken, reached = time.perf_counter() - start, ", reached in" in printed
    work, result = "Liar's dice with 8 sides to 0.001, whole process", f"{peak / 1e9:.2f} GB"
    yield Row(work, "", seconds(taken), "", result, "under 1.5 GB", reached and peak < 1.5e9)
    building, iterating = [], []
    for sides in (8, 6):
        tree = subgame.load("liars-dice", sides=sides)
        millions = tree.node_count / 1e6
        building.append(best_time(lambda sides=sides: subgame.load("liars-dice", sides=sides)) / millions)
        iterating.append(iteration_time(tree, 200) / millions)
    yield at_most("8 sides: building, per million nodes", "6 sides", *building, 2)
    yield at_most("8 sides: an iteration, per million nodes", "6 sides", *iterating, 2)


def first_run() -> Row:
    """Runs a copy of the package, with a file in the way of every folder in which Numba could cache."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "installed", "subgame")
        shutil.copytree(Path(subgame.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
        for module in list(package.rglob("__init__.py")):
            module.with_name("__pycache__").touch()
        home = {"HOME": folder, "XDG_CACHE_HOME": f"{folder}/cache", "PYTHONPATH": str(package.parent)}
        environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | home
        said = []

        def run() -> None:
            command = [sys.executable, "-m", "subgame", *SOLVE_DICE]
            said.append(subprocess.run(command, env=environment, capture_output=True, check=True).stderr)

        first, second = best_time(run, 1), best_time(run, 1)
    return Row(
        "the first run, which compiles, from a folder that cannot be written to",
        "the second run",
        seconds(first),
        seconds(second),
        f"{seconds(first - second)} more",
        "says so; under 15 s more",
        first - second < 15 and b"compiling" in said[0] and b"compiling" not in said[1],
    )


def plot(curves: dict[str, dict[str, Curve]], path: Path) -> None:
    figure = Figure(figsize=(10, 3.6), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True)
    for panel, (game, solvers) in zip(panels, curves.items(), strict=True):
        for (label, curve), dashes in zip(solvers.items(), ("-", "-", "--", "-.", ":"), strict=True):
            panel.loglog(
                *zip(*curve, strict=True), dashes, label=label, lw=2.5 if label == "subgame" else 1.3
            )
        panel.axhline(EPSILON, color="0.7", lw=0.8, zorder=0)
        panel.set(title=game, xlabel="seconds")
    panels[0].set_ylabel("regret")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=5, frameon=False)
    path.parent.mkdir(exist_ok=True)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "subgame"}):
        figure.savefig(path, metadata={"Date": None})


def measure() -> Iterator[Row]:
    subgame.solve("kuhn", epsilon=EPSILON)  # compiles the kernels, or loads them
    curves = {}
    brief = os.environ.get("SUBGAME_BRIEF")
    for game, (name, spec) in list(GAMES.items())[: 2 if brief else None]:
        work, (ours, run) = f"{game} to 0.001", solving_time(name, EPSILON, 5)
        openspiel, liteefg = run_peer("regret.py", "openspiel", spec, EPSILON)["curve"], liteefg_curves(spec)
        yield faster(work, OPENSPIEL, ours, openspiel[-1][0], TIMES_OPENSPIEL[game])
        yield beside_liteefg(work, ours, liteefg)
        if brief:
            continue
        tree = subgame.load(name)
        one = iteration_time(tree, run["iterations"])
        yield at_most(f"{game}, one iteration", "two SciPy products", one, products_time(tree), 2)
        curves[game] = {"subgame": our_curve(name), OPENSPIEL: openspiel, **liteefg}
    if brief:
        return
    work, theirs = "`subgame solve liars-dice --epsilon 0.001`", curves["Liar's dice"][OPENSPIEL][-1][0]
    yield faster(f"{work}, whole process", OPENSPIEL, process_time([SUBGAME, *SOLVE_DICE]), theirs, 25)
    yield from scaling()
    yield first_run()
    if "--dry-run" not in sys.argv:
        plot(curves, PLOT)
