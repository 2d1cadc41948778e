"""One equilibrium of a two-player table, by the pivots of Lemke and Howson (1964) in floating point.

Paths differ hugely in length with the label that is dropped, so a long one is given up for another
(Codenotti, De Rossi and Pagan, 2008). Only the supports at the end of a path are kept, and solved exactly.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.games.table import Table
from subgame.solvers.table_supports import Supported, equilibrium_on, guiding_payoffs

_FIRST_CAP = 10  # pivots on one path
_TIE_BREAK = 1e-8  # the most by which a bound is moved, so that no ratio test ties
_LEAST_PIVOT = 1e-10
_MISLEADING_PATHS = 8  # after so many, floats cannot see this table
_PIVOTS_PER_CHECK = 64


class _Lost(Exception):
    """Rounding has led the path astray."""


def pivoted_equilibrium(table: Table, budget: Budget) -> Supported | None:
    """None if floating point misleads, so that only exact pivots will do."""
    rows, columns = table.shape
    sides = _Side(guiding_payoffs(table, 1), 0, rows), _Side(guiding_payoffs(table, 0), rows, 0)
    misled = 0
    for label, cap in _attempts(rows + columns):
        try:
            supports = _follow(sides, label, cap, budget)
        except _Lost:
            misled += 1
        else:
            if supports and (found := equilibrium_on(table, *supports, budget)):
                return found
            misled += bool(supports)
        if misled == _MISLEADING_PATHS:
            break
    return None


def _attempts(labels: int) -> Iterator[tuple[int, int]]:
    """Each round allows four times the pivots to half as many labels."""
    order = itertools.cycle(range(labels))
    for round_ in itertools.count():
        for label in itertools.islice(order, max(1, labels >> round_)):
            yield label, _FIRST_CAP * 4**round_


def _follow(sides: tuple[_Side, _Side], dropped: int, cap: int, budget: Budget) -> tuple[Ints, Ints] | None:
    """The supports at the end of the path, or None if it has more than `cap` pivots."""
    for side in sides:
        side.restart()
    label, turn = dropped, int(dropped >= len(sides[0].columns))
    landmark = None  # Brent's test: a true path never returns to a basis
    for pivots in range(cap):
        if pivots % _PIVOTS_PER_CHECK == 0:
            budget.check(f"pivoting from label {dropped + 1:,}: {pivots:,} pivots")
        label, turn = sides[turn].pivot(label), 1 - turn
        if label == dropped:
            return sides[0].support(), sides[1].support()
        if (here := (label, turn, sides[0].basis, sides[1].basis)) == landmark:
            raise _Lost
        if pivots.bit_count() == 1:
            landmark = here
    return None


class _Side:
    """A vertex of {x ≥ 0 : M x ≤ 1}, where M[reply, strategy] is the other player's payoff.

    The inverse of the basis differs from the identity only in the columns whose rows have held a pivot.
    Only those are stored, so a short path costs little however large the table is.
    """

    def __init__(self, replies: Floats, first_strategy: int, first_reply: int) -> None:
        gains = replies - replies.min(axis=0)
        self.columns = np.ascontiguousarray(gains.T / (gains.max() or 1) + 1)
        self.first_strategy, self.first_reply = first_strategy, first_reply  # their labels
        self.bounds = 1 + _TIE_BREAK * np.random.default_rng(0).random(len(replies))
        self.changes = np.empty((min(len(replies), _FIRST_CAP), len(replies)))
        self.touched = np.empty(len(replies), dtype=np.intp)

    def restart(self) -> None:
        self.values = self.bounds.copy()
        self.places: dict[int, int] = {}  # of each touched row, in `touched` and `changes`
        self.labels: dict[int, int] = {}  # of each touched row's basic variable
        self.basis = 0  # as bits, the labels that have changed between basic and nonbasic

    def pivot(self, entering: int) -> int:
        """Returns the label that leaves the basis."""
        count = len(self.places)
        if 0 <= entering - self.first_strategy < len(self.columns):
            column = self.columns[entering - self.first_strategy]
            column = column + column[self.touched[:count]] @ self.changes[:count]
        else:
            column = self.changes[self.places[entering - self.first_reply]].copy()
            column[entering - self.first_reply] += 1
        row = int((column / np.maximum(self.values, 1e-14)).argmax())
        if not (pivot := column.item(row)) > _LEAST_PIVOT:
            raise _Lost
        if row not in self.places:
            if count == len(self.changes):
                self.changes = np.concatenate([self.changes, self.changes])
            self.places[row], self.touched[count], self.changes[count] = count, row, 0
            count += 1
        column[row] -= 1
        column /= pivot
        weights = self.changes[:count, row, None].copy()
        weights[self.places[row]] += 1
        self.changes[:count] -= weights * column
        self.values -= self.values.item(row) * column
        leaving, self.labels[row] = self.labels.get(row, self.first_reply + row), entering
        self.basis ^= 1 << entering | 1 << leaving
        return leaving

    def support(self) -> Ints:
        strategies = np.array(sorted(self.labels.values()), dtype=np.intp) - self.first_strategy
        return strategies[(strategies >= 0) & (strategies < len(self.columns))]
