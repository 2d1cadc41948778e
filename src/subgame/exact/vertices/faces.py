"""Many faces of one polytope {x ≥ 0 : M x ≤ 1} at once, each as a simplex dictionary in floating point.

A face is where some variables, strategies or slacks, are held at 0. The dictionaries may drift as they like:
they only suggest a weighted sum of the equations, and a claim about a face is made only if that sum, formed
anew from M, proves it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Bools, Floats, Ints

_SMALL = 1e-9
_ROUNDING = 2.0**-50  # eight times the unit roundoff
_PIVOTS_PER_VARIABLE = 3  # a longer search has met a cycle


class Faces(NamedTuple):
    """In each, basic[i] = table[i, -1] - the sum of table[i, j] * nonbasic[j]. Variables go by label."""

    table: Floats
    basic: Ints
    nonbasic: Ints
    free: Bools  # for each nonbasic variable, whether it may leave 0

    def take(self, which: Ints | Bools | slice) -> Faces:
        return Faces(self.table[which], self.basic[which], self.nonbasic[which], self.free[which])

    def held(self, face: int) -> list[int]:
        return self.nonbasic[face][~self.free[face]].tolist()


def joined(batches: Sequence[Faces]) -> Faces:
    return Faces(*map(np.concatenate, zip(*batches, strict=True)))


class Narrowed(NamedTuple):
    """The faces that were reached, and their sources. The sources in neither list are proved empty."""

    faces: Faces
    sources: Ints
    unsure: Ints


class FloatPolytope:
    """`replies[i, j]`, a Python integer, is what the other player's reply i earns against strategy j."""

    def __init__(self, replies: NDArray[Any], strategy_labels: Ints, reply_labels: Ints) -> None:
        gains = replies - replies.min(axis=0)
        top = gains.max() or 1
        self.strategy_labels, self.reply_labels = strategy_labels, reply_labels
        # M lies in [1, 2], so every variable lies in [0, 1].
        self._floats = ((gains + top) / top).astype(np.float64)
        self._columns = dict(zip(strategy_labels.tolist(), (gains + top).T.tolist(), strict=True))
        self.labels = len(strategy_labels) + len(reply_labels)

    def whole(self) -> Faces:
        table = np.column_stack([self._floats, np.ones(len(self._floats))])
        free = np.ones(len(self.strategy_labels), dtype=bool)
        return Faces(table[None], self.reply_labels[None], self.strategy_labels[None], free[None])

    def narrow(self, faces: Faces, labels: Ints) -> Narrowed:
        """Hold one more variable of each face at 0, by minimising it with the simplex method."""
        sources = np.arange(len(labels))
        faces = faces._replace(free=faces.free.copy())
        reached, kept, unsure = [], [], []
        for _ in range(_PIVOTS_PER_VARIABLE * self.labels):
            left = faces.nonbasic == labels[:, None]
            faces.free[left] = False
            done = left.any(axis=1)
            reached.append(faces.take(done))
            kept.append(sources[done])
            each, rows = np.arange(len(labels)), (faces.basic == labels[:, None]).argmax(axis=1)
            row = faces.table[each, rows]
            at_zero, rates = row[:, -1] < _SMALL, row[:, :-1] * faces.free
            rates = np.where(at_zero[:, None], abs(rates), rates)
            columns = rates.argmax(axis=1)
            going = ~done & (rates[each, columns] > _SMALL)
            stuck = np.flatnonzero(~done & ~going)
            unsure.append(sources[stuck[~self._proves_empty(faces, stuck, row[stuck], labels[stuck])]])
            faces, sources, labels = faces.take(going), sources[going], labels[going]
            if not len(sources):
                break
            rows, columns = rows[going], columns[going]
            _pivot(faces, np.where(at_zero[going], rows, _leaving(faces, rows, columns)), columns)
        return Narrowed(joined(reached), np.concatenate(kept), np.concatenate([*unsure, sources]))

    def _proves_empty(self, faces: Faces, which: Ints, rows: Floats, labels: Ints) -> Bools:
        """Whether each row is an equation that no point of its face meets once `labels` is 0 too."""
        each, nonbasic = np.arange(len(which)), faces.nonbasic[which]
        entries, moving = np.zeros((len(which), self.labels)), np.ones((len(which), self.labels), dtype=bool)
        entries[each[:, None], nonbasic], moving[each[:, None], nonbasic] = rows[:, :-1], faces.free[which]
        entries[each, labels], moving[each, labels] = 1.0, False
        weights = entries[:, self.reply_labels]  # a slack's entry is the weight of its equation
        entries[:, self.strategy_labels] = weights @ self._floats
        most = (np.maximum(entries, 0) * moving).sum(axis=1)
        # Each of the `labels` sums errs by under (labels + 2) roundoffs of twice the weights' size.
        doubt = abs(weights).sum(axis=1) * (self.labels + 2) ** 2 * _ROUNDING
        return weights.sum(axis=1) > most + doubt

    def firmness(self, faces: Faces) -> Floats:
        """By label, a guess at how hard the variable is to bring to 0; or 0, if it seems never to leave."""
        rates, values = faces.table[:, :, :-1], faces.table[:, :, -1]
        free = faces.free.astype(np.float64)[:, :, None]
        falls = np.maximum(rates, 0)
        falls /= np.maximum(values, _SMALL)[:, :, None]
        # The share of a variable that each edge from this vertex uses up, summed over the edges.
        used_up = (falls @ (free / (falls.max(axis=1)[:, :, None] + _SMALL)))[:, :, 0]
        firm = 1 / (used_up + _SMALL)
        face, row = np.nonzero(values < _SMALL)
        firm[face, row] = 0.1 * (abs(rates[face, row]) * faces.free[face] > _SMALL).any(axis=1)
        each, by_label = np.arange(len(firm))[:, None], np.empty((len(firm), self.labels))
        by_label[each, faces.basic], by_label[each, faces.nonbasic] = firm, 0.1 * faces.free
        return by_label

    def vanishes(self, faces: Faces, wanted: Bools) -> Bools:
        """For each face, whether one of its `wanted` labels is proved to be 0 all over it."""
        each = np.arange(len(wanted))[:, None]
        face, row = np.nonzero((faces.table[:, :, -1] < _SMALL) & wanted[each, faces.basic])
        flat = (faces.table[face, row, :-1] * faces.free[face] > -_SMALL).all(axis=1)
        proved = np.zeros(len(wanted), dtype=bool)
        for k, i in zip(face[flat].tolist(), row[flat].tolist(), strict=True):
            if not proved[k]:
                proved[k] = self._cannot_rise(faces.basic[k].tolist(), i, faces.nonbasic[k][faces.free[k]])
        return proved

    def _cannot_rise(self, basic: list[int], row: int, free: Ints) -> bool:
        """No margin can show that something is exactly 0, so this row is made anew in integers."""
        from flint import fmpz_mat

        replies = self.reply_labels.tolist()

        def columns(labels: list[int]) -> list[list[int]]:
            return [self._columns.get(label) or [int(label == own) for own in replies] for label in labels]

        unit = fmpz_mat(len(basic), 1, [int(i == row) for i in range(len(basic))])
        try:
            weights, _ = fmpz_mat(columns(basic)).solve(unit).numer_denom()
        except ZeroDivisionError:
            return False
        rates = fmpz_mat([*columns(free.tolist()), [-1] * len(basic)]) * weights
        return all(rate >= 0 for rate in rates.entries())


def _leaving(faces: Faces, wanted: Ints, columns: Ints) -> Ints:
    """The ratio test, in which the wanted row wins a tie."""
    each = np.arange(len(columns))
    column = faces.table[each, :, columns]
    falls = np.where(column > _SMALL, column, 0) / np.maximum(faces.table[:, :, -1], _SMALL / 100)
    falls[each, wanted] *= 1 + _SMALL
    return falls.argmax(axis=1)


def _pivot(faces: Faces, rows: Ints, columns: Ints) -> None:
    table, basic, nonbasic, _ = faces
    each = np.arange(len(rows))
    column, row = table[each, :, columns], table[each, rows]
    row[each, columns] = 1.0
    row /= column[each, rows, None]
    table[each, :, columns] = 0.0
    table -= np.einsum("fi,fj->fij", column, row)
    table[each, rows] = row
    basic[each, rows], nonbasic[each, columns] = nonbasic[each, columns], basic[each, rows]
