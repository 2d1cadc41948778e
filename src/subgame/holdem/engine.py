"""Discounted regret minimisation (Brown and Sandholm, 2019) over the public tree of a spot."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from subgame.games.holdem.runouts import LANES, Runouts
from subgame.games.holdem.strategy import Singles, SpotStrategy, locked_numbers
from subgame.games.holdem.strength import opposing
from subgame.holdem import kernels
from subgame.holdem.kernels import BEST, CLOSE, DEAL, FOLLOW, LEARN, OPEN
from subgame.holdem.plan import Plan

# After iteration t, positive regrets keep t^α / (t^α + 1) of their sum and negative ones a fixed share.
# The average weighs iteration t by t^γ. Taking only every third saves much traffic, and costs little.
_ALPHA, _NEGATIVE_KEPT, _GAMMA = 1.5, 0.5, 3.0
AVERAGED_EVERY = 3
_UNCHANGED = -1.0


def _aligned(*shape: int) -> Singles:
    """Zeros that start on a cache line."""
    room = np.zeros(math.prod(shape) + LANES, np.float32)
    return room[-room.ctypes.data // 4 % LANES :][: math.prod(shape)].reshape(shape)


class Engine:
    """The regrets and the average strategy. What they hold does not depend on the number of threads."""

    def __init__(self, runouts: Runouts) -> None:
        plan, self._spot = Plan(runouts), runouts.spot
        shares = [own / own.sum() for own in self._spot.weights]
        self._deals = shares[0] @ opposing(*self._spot.hands, shares[1])
        self._base = plan.winnings(self._spot.betting.root)
        self._weights, self._found = _aligned(2, plan.stride, LANES), _aligned(plan.stride * LANES)
        for player, own in enumerate(shares):
            self._weights[player, runouts.places[player][0], 0] = own
        self._threads = max(1, min(numba.config.NUMBA_NUM_THREADS, plan.result_shape[0]))
        self._pool = ThreadPoolExecutor(self._threads)
        self._counter, self._rates = np.zeros(1, np.int64), np.zeros(3, np.float32)
        scratch = _aligned(self._threads, plan.scratch_size), _aligned(*plan.result_shape)
        self._tables = (self._counter, *scratch, self._found, self._weights, *plan.tables())
        self.regrets, self.averages = _aligned(runouts.size), _aligned(runouts.size)
        self.strategy = SpotStrategy(runouts, self.averages)
        self._locked = locked_numbers(runouts)

    def close(self) -> None:
        """Let go of all but the strategy."""
        self._pool.shutdown()
        del self.regrets, self._tables

    def iterate(self, done: int) -> None:
        """Update each player in turn, after so many iterations."""
        averaged = (
            (1 - AVERAGED_EVERY / (done + 1)) ** _GAMMA if (done + 1) % AVERAGED_EVERY == 0 else _UNCHANGED
        )
        self._rates[:] = done**_ALPHA / (done**_ALPHA + 1), _NEGATIVE_KEPT, averaged
        positions, chances = self._locked
        for hero in (0, 1):
            self.regrets[positions] = chances  # regrets in proportion to a mix are played as that mix
            self._walk(hero, LEARN, self.regrets)

    def estimated_regret(self) -> float:
        """Of the average strategy, in 32 bits, and as if nothing were locked."""
        first = self._payoff(0, FOLLOW)
        second = self._payoff(1, FOLLOW) if self._spot.rake else self._spot.pot - first
        return max(self._payoff(0, BEST) - first, self._payoff(1, BEST) - second)

    def _payoff(self, hero: int, mode: int) -> float:
        self._rates[2] = _UNCHANGED
        self._walk(hero, mode, self.averages)
        total = self._found[::LANES].astype(float) @ self._weights[hero, :, 0]
        return float(self._spot.pot * (total / self._deals + self._base))

    def _walk(self, hero: int, mode: int, numbers: Singles) -> None:
        rest = (hero, mode, self._rates, numbers, self.averages, *self._tables)
        self._counter[0] = 0
        if self._threads == 1:
            kernels.walk(OPEN | DEAL | CLOSE, 0, *rest)
            return
        kernels.walk(OPEN, 0, *rest)
        others = [self._pool.submit(kernels.walk, DEAL, thread, *rest) for thread in range(1, self._threads)]
        kernels.walk(DEAL, 0, *rest)
        for other in others:
            if not other.cancel():  # one that has not started yet would find nothing left to do
                other.result()
        kernels.walk(CLOSE, 0, *rest)
