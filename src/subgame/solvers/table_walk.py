"""Walks both players' polytopes at once, and pairs the vertices that are best replies to each other."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache

import numpy as np
from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.exact.vertices.double_description import TooManyRays
from subgame.exact.vertices.pivoting import Polytope
from subgame.games.table import Table
from subgame.solvers.sequence_form import Plan

_POLL_SECONDS = 0.1
_FEW_PAIRS = 20_000  # to compare directly

Masks = NDArray[np.int64]


class TableWalk:
    """After `run`, even one that was cut short, `equilibria` gives those among the vertices visited."""

    def __init__(self, table: Table, most_bases: float = math.inf) -> None:
        self.most_bases = most_bases  # in each polytope
        first, second = table.integer_payoffs
        self.polytopes = Polytope(second.T), Polytope(first)
        self._stop = threading.Event()

    def run(self, budget: Budget) -> None:
        with ThreadPoolExecutor(2) as pool:
            walks = [pool.submit(self._walk, polytope) for polytope in self.polytopes]
            try:
                while wait(walks, _POLL_SECONDS).not_done:
                    visited = [polytope.count for polytope in self.polytopes]
                    budget.check(f"enumerating vertices: {sum(visited):,} so far")
                    if max(visited) > self.most_bases:
                        raise TooManyRays
            finally:
                self._stop.set()
        for walk in walks:
            walk.result()

    def _walk(self, polytope: Polytope) -> None:
        while not polytope.finished and not self._stop.is_set():
            polytope.advance()

    def equilibria(self, budget: Budget) -> Iterator[tuple[Plan, Plan]]:
        one, two = self.polytopes
        (x_bases, x_zeros), (y_bases, y_zeros) = one.vertices(), two.vertices()
        # A label per strategy, rows first: each must be unplayed, or a best reply to the other vertex.
        y_labels = y_zeros >> two.size | (y_zeros & (1 << two.size) - 1) << one.size
        missing = ~x_zeros & (1 << one.size + two.size) - 1
        x_plan, y_plan = cache(one.plan), cache(two.plan)
        for i, j in _covered(missing, x_bases != x_zeros, y_labels, y_bases != y_zeros, budget):
            budget.check()
            yield x_plan(int(x_bases[i])), y_plan(int(y_bases[j]))


def _covered(
    missing: Masks, x_tied: NDArray[np.bool_], labels: Masks, y_tied: NDArray[np.bool_], budget: Budget
) -> Iterator[tuple[int, int]]:
    """The pairs (i, j) in which `labels[j]` has every bit of `missing[i]`. Without ties they are equal."""
    xs, ys = np.flatnonzero(~x_tied), np.flatnonzero(~y_tied)
    _, i, j = np.intersect1d(missing[xs], labels[ys], assume_unique=True, return_indices=True)
    yield from zip(xs[i].tolist(), ys[j].tolist(), strict=True)
    yield from _subsets(missing, np.flatnonzero(x_tied), labels, np.arange(len(labels)), budget)
    yield from _subsets(missing, xs, labels, np.flatnonzero(y_tied), budget)


def _subsets(
    missing: Masks, xs: Masks, labels: Masks, ys: Masks, budget: Budget
) -> Iterator[tuple[int, int]]:
    """Splits on one label after another: a vertex that misses it needs a partner that has it."""
    stack = [(xs, ys, 0)]
    while stack:
        xs, ys, bit = stack.pop()
        budget.check("pairing vertices")
        if len(xs) * len(ys) <= _FEW_PAIRS or min(len(xs), len(ys)) <= 1:
            rows, columns = np.nonzero(missing[xs, None] & ~labels[ys] == 0)
            yield from zip(xs[rows].tolist(), ys[columns].tolist(), strict=True)
        else:
            needs = missing[xs] >> bit & 1 == 1
            stack += [(xs[needs], ys[labels[ys] >> bit & 1 == 1], bit + 1), (xs[~needs], ys, bit + 1)]
