"""All equilibria of random tables, beside lrsnash."""

from __future__ import annotations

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
from harness import PEERS_FOLDER, SUBGAME, Row, faster, output, process_time

TITLE = "All equilibria of a two-player table"
METHOD = """
Random payoffs from 0 to 999, seed 1. Both times are of the whole process: the best of three for subgame, one
run for `lrsnash` (Debian's lrslib). The two sets of equilibria are compared in exact fractions.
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
    found, seconds = set(), []
    for words in map(str.split, printed.splitlines()):
        if words[:1] == ["2"]:
            seconds.append(tuple(map(Fraction, words[1:-1])))
        elif words[:1] == ["1"]:
            found |= {tuple(map(Fraction, words[1:-1])) + second for second in seconds}
            seconds = []
    return found


def measure() -> Iterator[Row]:
    for size in (16, 18):
        payoffs = np.random.default_rng(1).integers(0, 1000, (2, size, size))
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
        row = faster(work, "`lrsnash`", our_time, their_time, 5)
        yield replace(row, met=row.met and same)
