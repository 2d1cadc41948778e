"""Symmetric equilibria in floating point, for crowds too large for exact algebra."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np
from scipy.optimize import brentq, root
from scipy.special import expit, gammaln, softmax

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.base.numbers import to_float
from subgame.exact.linear_algebra import subsets
from subgame.games.alike import Counts

_FURTHEST_ODDS, _SCANNED_ODDS = 700.0, 400  # logarithms
_STARTS = 12
_TIE = 1e-11  # of the payoff range


class Crowd:
    """What each action pays when the others mix, from what it pays against each gathering of them."""

    def __init__(self, paid: dict[Counts, tuple[Fraction, ...]]) -> None:
        self.paid = paid
        self._counts = np.array(list(paid), dtype=np.float64)
        self._orders = gammaln(self._counts[0].sum() + 1) - gammaln(self._counts + 1).sum(axis=1)
        self._leads = np.array([[to_float(x - own[-1]) for x in own] for own in paid.values()])
        self._scale = float(np.ptp(self._leads)) or 1.0

    def leads(self, mix: Floats) -> Floats:
        """Each action's expected payoff, less that of the last."""
        with np.errstate(divide="ignore", invalid="ignore"):
            logs = np.where(self._counts, self._counts * np.log(mix), 0).sum(axis=1)
        return np.exp(self._orders + logs) @ self._leads

    def two_actions(self, budget: Budget) -> tuple[list[list[float]], bool]:
        """The mixes inside at which two actions tie, and whether they are proved to be all.

        The lead is a polynomial in the odds whose coefficients have the signs of the leads against each
        gathering. By Descartes' rule it has at most as many positive roots as those signs change.
        """
        signs = [first > second for first, second in self.paid.values() if first != second]
        most = sum(a != b for a, b in itertools.pairwise(signs))
        differing = self._leads[:, 0] != 0
        sizes = self._orders[differing] + np.log(abs(self._leads[differing, 0]))

        def lead(odds: float) -> float:
            """On a scale from -1 to 1, so that its sign survives however small it is."""
            budget.check("seeking mixes at which the actions tie")
            return float(
                softmax(sizes + odds * self._counts[differing, 0]) @ np.sign(self._leads[differing, 0])
            )

        if not most:
            return [], bool(signs)
        scanned = np.sinh(np.linspace(-1, 1, 2 if most == 1 else _SCANNED_ODDS) * np.arcsinh(_FURTHEST_ODDS))
        clear = [(x, y > 0) for x in scanned.tolist() if abs(y := lead(x)) > 1e-6]
        roots = [brentq(lead, a, b, xtol=1e-15) for (a, up), (b, on) in itertools.pairwise(clear) if up != on]
        return [[float(expit(x)), float(expit(-x))] for x in roots], len(roots) == most

    def some_mixes(self, seed: int, budget: Budget) -> Iterator[list[float]]:
        """Mixed equilibria that a search from random starts happens on, support by support."""
        random, count = np.random.default_rng(seed), self._leads.shape[1]
        for face in (face for face in subsets(count) if len(face) > 1):
            for _ in range(_STARTS):
                if mix := self._tie(face, random.normal(size=len(face) - 1), budget):
                    yield mix

    def _tie(self, face: Sequence[int], start: Floats, budget: Budget) -> list[float] | None:
        mix, used = np.zeros(self._leads.shape[1]), list(face)

        def gaps(logs: Floats) -> Floats:
            budget.check("seeking mixes at which the actions tie")
            mix[used] = softmax([*logs, 0])
            return np.diff(self.leads(mix)[used]) / self._scale

        found = root(gaps, start, tol=1e-14)
        tied = abs(gaps(found.x)).max() < _TIE and mix[used].min() > 1e-7
        # Where every lead has merely underflowed, the equations are flat and say nothing.
        steep = all(abs(gaps(found.x + step)).max() > 1e4 * _TIE for step in np.eye(len(start)) / 100)
        gaps(found.x)
        leads = self.leads(mix)
        return (
            mix.tolist() if tied and steep and leads.max() - leads[used].min() < _TIE * self._scale else None
        )
