"""Branch and prune over boxes of probabilities, for all supports of one shape at once.

On a box, each condition is its exact Taylor expansion about the centre, which bounds it. The equations are
also multiplied by the inverse of their Jacobian, as in Krawczyk's (1969) operator, so that boxes shrink
quadratically around a regular root. Every bound is widened by more than the rounding errors can add up to.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Bools, Floats, Ints
from subgame.base.budget import Budget
from subgame.solvers.supports.conditions import Conditions

TINY = 1e-7  # the width at which a box is taken to hold a root, to be proved on one of RADIUS
RADIUS = 1e-6

_ROUNDING = 2.0**-52
_PADDING = 1e-14
_CUT = 0.4871  # off centre, so that simple fractions do not fall on a cut
_BATCH_ENTRIES = 200_000
_FEW_BOXES, _BOXES_PER_CORNER, _MOST_BOXES = 48, 24, 30_000
_NEWTON_STARTS = 200


class Expansion(NamedTuple):
    """`terms[box, row, monomial]`, in units of the box's radii, and a bound on each row's rounding error."""

    terms: Floats
    error: Floats
    inverse: Floats  # of the equations' Jacobian, roughly

    def preconditioned(self) -> tuple[Floats, Floats]:
        equations = self.terms[:, : self.inverse.shape[1]]
        return self.inverse @ equations, abs(self.inverse).sum(axis=2) * self.error


class Boxes:
    """The conditions of supports that have the same sizes. `owner` says which support each box belongs to."""

    def __init__(self, systems: Sequence[Conditions]) -> None:
        self.sizes, self.dimension = systems[0].sizes, systems[0].dimension
        self.rows = np.array([system.floats for system in systems])
        self.linear = [
            j * math.prod(self.sizes[k + 1 :]) for k, size in enumerate(self.sizes) for j in range(1, size)
        ]
        # A player with more equations than the others have unknowns settles the support; cut the others.
        self.cut_weights = np.array(
            [0.02 if 2 * (size - 1) > self.dimension else 1 for size in self.sizes for _ in range(1, size)]
        )
        # Any matrix will do as a preconditioner; this keeps a singular Jacobian invertible.
        self.jitter = 1e-13 * np.sin(np.arange(1, self.dimension**2 + 1) ** 2.0).reshape(self.dimension, -1)

    def expand(self, owner: Ints, centre: Floats, radius: Floats) -> Expansion:
        count, start = len(owner), 0
        terms = self.rows[owner].transpose(0, 2, 1)
        monomials, growth = np.ones((count, 1)), np.ones(count)
        for size in self.sizes:
            if size == 1:
                continue
            own, start = slice(start, start + size - 1), start + size - 1
            basis = np.tile(np.eye(size), (count, 1, 1))
            basis[:, 0, 0], basis[:, 1:, 0], basis[:, 0, 1:] = (
                1 - centre[:, own].sum(axis=1),
                centre[:, own],
                -1,
            )
            terms = terms.reshape(count, size, -1).transpose(0, 2, 1) @ basis
            radii = np.column_stack([np.ones(count), radius[:, own]])
            monomials = (monomials[:, :, None] * radii[:, None]).reshape(count, -1)
            growth *= 1 + 2 * (abs(centre[:, own]) + radius[:, own]).sum(axis=1)
        terms = terms.reshape(count, *self.rows.shape[1:])
        jacobian = terms[:, : self.dimension, self.linear] + self.jitter
        try:
            inverse = np.linalg.inv(jacobian)
        except np.linalg.LinAlgError:
            inverse = np.linalg.pinv(jacobian)
        operations = monomials.shape[1] + 4 * sum(self.sizes) + 10
        return Expansion(terms * monomials[:, None], _ROUNDING * operations * growth[:, None], inverse)

    def contract(self, owner: Ints, low: Floats, high: Floats) -> tuple[Floats, Floats]:
        """Smaller boxes that hold every equilibrium of these. An empty one has some low above its high."""
        centre, radius = (low + high) / 2, (high - low) / 2 + _PADDING
        expansion = self.expand(owner, centre, radius)
        solved, solved_error = expansion.preconditioned()
        terms = np.concatenate([solved, expansion.terms], axis=1)
        error = np.column_stack([solved_error, np.broadcast_to(expansion.error, expansion.terms.shape[:2])])
        spread, slopes = abs(terms[:, :, 1:]).sum(axis=2) + error, terms[:, :, self.linear]
        equations = slice(2 * self.dimension)  # each is also at most 0
        tops = np.column_stack([spread + terms[:, :, 0], (spread - terms[:, :, 0])[:, equations]])
        slopes = np.concatenate([slopes, -slopes[:, equations]], axis=1)
        # A row falls from its top at the rate of its slope, and must not fall below 0.
        rates = slopes / np.maximum(tops, 1e-200)[:, :, None]
        rising, falling = np.maximum(rates.max(axis=1), 0.25), np.maximum(-rates.min(axis=1), 0.25)
        # A bound that overflowed into NaN proves nothing, so fmax and fmin pass over it.
        low = np.fmax(low, centre + radius * (1 - 1 / rising) - _PADDING)
        high = np.fmin(high, centre - radius * (1 - 1 / falling) + _PADDING)
        high[(tops < 0).any(axis=1)] = -1
        return low, high

    def search(self, budget: Budget) -> tuple[Ints, Floats, Bools]:
        """The owners and centres of tiny boxes, and which supports have no equilibrium outside those.

        Where boxes multiply, as they do along a continuum, the centres are only Newton's guesses at roots.
        """
        supports = len(self.rows)
        owner = np.arange(supports)
        low, high = np.zeros((supports, self.dimension)), np.ones((supports, self.dimension))
        regular, covered = self._regular(), np.ones(supports, dtype=bool)
        most = np.where(regular, min(_MOST_BOXES, _BOXES_PER_CORNER << self.dimension), _FEW_BOXES)
        batch, rounds_left = 1 + _BATCH_ENTRIES // self.rows[0].size, 40 + 10 * self.dimension
        owners, centres = [], []
        while len(owner):
            before = ((high - low) * self.cut_weights).max(axis=1)
            for start in range(0, len(owner), batch):
                budget.check()
                part = slice(start, start + batch)
                low[part], high[part] = self.contract(owner[part], low[part], high[part])
            live, tiny = (low <= high).all(axis=1), (high - low < TINY).all(axis=1)
            owners.append(owner[live & tiny])
            centres.append((low + high)[live & tiny] / 2)
            live &= ~tiny
            rounds_left -= 1
            for support in np.flatnonzero(
                np.bincount(owner[live], minlength=supports) > most * (rounds_left > 0)
            ):
                own = live & (owner == support)
                covered[support], live = False, live & ~own
                if regular[support]:
                    centres.append(self._newton(int(support), (low + high)[own] / 2))
                    owners.append(np.full(len(centres[-1]), support))
            owner, low, high = self._cut(owner[live], low[live], high[live], before[live])
        return np.concatenate(owners), np.concatenate(centres), covered

    def isolate(self, owner: Ints, centre: Floats) -> tuple[Bools, Bools, Floats]:
        """Within RADIUS of each centre: whether there is just one root, and whether inequalities are strict.

        The root is the fixed point of a contraction, whose preconditioner is returned too.
        """
        expansion = self.expand(owner, centre, np.full_like(centre, RADIUS))
        rest, error = expansion.preconditioned()
        rest[:, :, self.linear] -= RADIUS * np.eye(self.dimension)
        single = (
            len(self.sizes) * (abs(rest[:, :, 1:]).sum(axis=2) + error) + abs(rest[:, :, 0]) < RADIUS / 2
        ).all(axis=1)
        others = expansion.terms[:, self.dimension :]
        strict = (others[:, :, 0] > abs(others[:, :, 1:]).sum(axis=2) + expansion.error).all(axis=1)
        return single, strict & (centre > 2 * RADIUS).all(axis=1), expansion.inverse

    def _cut(self, owner: Ints, low: Floats, high: Floats, before: Floats) -> tuple[Ints, Floats, Floats]:
        """Cut in two, across its widest side, each box that did not shrink much."""
        widths = (high - low) * self.cut_weights
        stuck = np.flatnonzero(widths.max(axis=1, initial=0) > 0.5 * before)
        side = widths[stuck].argmax(axis=1)
        upper_low, upper_high = low[stuck], high[stuck]
        middle = low[stuck, side] + _CUT * (high - low)[stuck, side]
        upper_low[np.arange(len(stuck)), side] = high[stuck, side] = middle
        return np.append(owner, owner[stuck]), np.vstack([low, upper_low]), np.vstack([high, upper_high])

    def _regular(self) -> Bools:
        """Which supports' equations are independent at an arbitrary point. This only guides effort."""
        point = np.tile((1.3 + np.cos(np.arange(self.dimension) * 2.4)) / 7, (len(self.rows), 1))
        terms = self.expand(np.arange(len(self.rows)), point, np.ones_like(point)).terms
        return np.linalg.svd(terms[:, : self.dimension, self.linear], compute_uv=False)[:, -1] > 1e-11

    def _newton(self, support: int, starts: Floats) -> Floats:
        points = starts[:: 1 + len(starts) // _NEWTON_STARTS]
        for _ in range(12):
            expansion = self.expand(np.full(len(points), support), points, np.zeros_like(points))
            change = expansion.preconditioned()[0][:, :, 0]
            points = np.clip(points - change, -1, 2)
        return points[(abs(change) < TINY / 100).all(axis=1) & (points > 0).all(axis=1)]
