"""All equilibria of random tables, beside lrsnash."""

from __future__ import annotations

import itertools
import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np
from cases.regret import peak_memory
from harness import PEERS_FOLDER, SUBGAME, Row, faster, output, process_time, seconds

import subgame

TITLE = "All equilibria of a two-player table"
METHOD = """
Random payoffs from 0 to 999, seed 1. Both times are of the whole process: the best of three for subgame, one
run for `lrsnash` (Debian's lrslib). The two sets of equilibria are compared in exact fractions.
The tournament table holds the scores of 18 strategies in a repeated prisoner's dilemma, and is full of ties.
"""
PEERS = ()


def lrsnash() -> str:
    """The one on PATH, or else Debian's package, unpacked beside the other peers."""
    if found := shutil.which("lrsnash"):
        return found
    folder = PEERS_FOLDER.with_name(f"{PEERS_FOLDER.name}-lrslib")
    if not (launcher := folder / "lrsnash").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "lrslib", "liblrs1"], cwd=folder, check=True)
        for package in folder.glob("*.deb"):
            subprocess.run(["dpkg", "-x", package, folder], check=True)
        libraries = next(folder.glob("usr/lib/**/liblrs.so*")).parent
        launcher.write_text(
            f'#!/bin/sh\nLD_LIBRARY_PATH="{libraries}" exec "{folder}/usr/bin/lrsnash" "$@"\n'
        )
        launcher.chmod(0o755)
    return str(launcher)


def lrsnash_equilibria(printed: str) -> set[tuple[Fraction, ...]]:
    """Each line of player 1 closes a group: it goes with the lines of player 2 just above it."""
    found, partners = set(), []
    for words in map(str.split, printed.splitlines()):
        if words[:1] == ["2"]:
            partners.append(tuple(map(Fraction, words[1:-1])))
        elif words[:1] == ["1"]:
            found |= {tuple(map(Fraction, words[1:-1])) + second for second in partners}
            partners = []
    return found


def random_payoffs(size: int) -> np.ndarray:
    return np.random.default_rng(1).integers(0, 1000, (2, size, size))


def tournament_payoffs(size: int, rounds: int = 200) -> np.ndarray:
    """What some strategies that remember one round score against each other in the prisoner's dilemma."""
    machines = np.random.default_rng(0).permutation(list(itertools.product((0, 1), repeat=5)))[:size]
    scores, rows, columns = np.zeros((size, size), dtype=int), *np.indices((size, size))
    own, other = machines[rows, 4], machines[columns, 4]
    for _ in range(rounds):
        scores += np.array([[1, 5], [0, 3]])[own, other]
        own, other = machines[rows, 2 * own + other], machines[columns, 2 * other + own]
    return np.array([scores, scores.T])


def solved(payoffs: np.ndarray) -> tuple[float, int, dict]:
    """The seconds and the peak bytes of a whole process with the default options, and its answer."""
    with tempfile.TemporaryDirectory() as folder:
        subgame.save(subgame.table_from_arrays(*payoffs), path := Path(folder, "game.nfg"))
        start = time.perf_counter()
        peak, printed = peak_memory("solve", str(path), "--json")
        return time.perf_counter() - start, peak, json.loads(printed)


def measure() -> Iterator[Row]:
    yield beside_lrsnash(16)
    for name, payoffs in (("22×22", random_payoffs(22)), ("18×18 tournament", tournament_payoffs(18))):
        taken, _, answer = solved(payoffs)
        result = f"{len(answer['equilibria'])} equilibria"
        yield Row(name, "", seconds(taken), "", result, "complete within 30 s", answer["complete"])
    taken, peak, answer = solved(random_payoffs(30))
    work = f"30×30: {len(answer['equilibria'])} equilibria, {'' if answer['complete'] else 'not '}complete"
    yield Row(work, "", seconds(taken), "", f"{peak / 1e6:.0f} MB", "under 500 MB", peak < 5e8)


def beside_lrsnash(size: int) -> Row:
    payoffs = random_payoffs(size)
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "game.nfg"), Path(folder, "game.lrs")
        cells = " ".join(map(str, payoffs.ravel(order="F")))
        ours.write_text(f'NFG 1 R "" {{ "1" "2" }} {{ {size} {size} }}\n{cells}\n')
        rows = "\n".join(" ".join(map(str, row)) for row in payoffs.reshape(-1, size))
        theirs.write_text(f"{size} {size}\n{rows}\n")
        command = [SUBGAME, "solve", ours, "--json"]
        answer = json.loads(output(command))
        our_time = process_time(command, 3)
        peer = lrsnash()
        start = time.perf_counter()
        printed = output([peer, theirs])
        their_time = time.perf_counter() - start
    found = {
        tuple(Fraction(p) for mix in equilibrium["strategy"].values() for p in mix.values())
        for equilibrium in answer["equilibria"]
    }
    same = answer["complete"] and found == lrsnash_equilibria(printed)
    work = f"{size}×{size}: {'the same' if same else 'DIFFERENT'} {len(found)} equilibria"
    row = faster(work, "`lrsnash`", our_time, their_time, 12)
    return replace(row, met=row.met and same)
