"""Dominated strategies of a table, round by round. The payoffs may come from any ordered field.

A strategy is strictly dominated by a mixture exactly when it is a best reply to no belief, and weakly exactly
when it is a best reply to no belief with full support (Pearce, 1984). So one belief clears a strategy, and
only those that no easy belief clears cost a linear program.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.base.numbers import ONE
from subgame.games.table import Table

Alive = tuple[tuple[int, ...], ...]  # each player's remaining strategies
Mixture = tuple[tuple[int, Fraction], ...]  # strategies with their positive weights

_GUESSED_FROM = 150  # cells; below this, a linear program is as quick as a guess
_GUESSES = 200
_FIRST_LEAN = 8
_SHARPNESS = 50  # how much more the best rivals count than the next
_BELIEF_GRAIN = 2**30


class Removal(NamedTuple):
    player: int
    strategy: int
    by: Mixture
    strict: bool


def everyone(table: Table) -> Alive:
    return tuple(tuple(range(size)) for size in table.shape)


def without(alive: Alive, removals: Iterable[Removal]) -> Alive:
    gone = {(removal.player, removal.strategy) for removal in removals}
    return tuple(tuple(s for s in own if (player, s) not in gone) for player, own in enumerate(alive))


def own_matrix(tensor: NDArray[Any], player: int, alive: Alive | None = None) -> NDArray[Any]:
    """A player's payoffs: a row for each own strategy, and a column for each profile of the others."""
    own = tensor[player] if alive is None else tensor[player][np.ix_(*alive)]
    return np.moveaxis(own, player, 0).reshape(own.shape[player], -1)


class Eliminator:
    """With `weak`, weak dominance counts too. With `pure`, only a pure strategy may dominate."""

    def __init__(self, table: Table, budget: Budget, weak: bool = False, pure: bool = False) -> None:
        self.table, self.budget, self.weak, self.pure = table, budget, weak, pure
        self.rational = all(isinstance(value, Fraction) for value in table.values)
        # Ranks compare fast, but ranking formulas would compare payoffs that never compete.
        self.order = table.payoff_ranks if self.rational else table.payoffs
        self.programs = 0

    def rounds(self) -> Iterator[tuple[Removal, ...]]:
        """Each round removes every strategy that is dominated at its start."""
        alive = everyone(self.table)
        while removals := self.dominated(alive):
            yield removals
            alive = without(alive, removals)

    def dominated(self, alive: Alive) -> tuple[Removal, ...]:
        return tuple(
            Removal(player, own[s], tuple((own[t], p) for t, p in by), strict)
            for player, own in enumerate(alive)
            for s, by, strict in sorted(self._dominated_rows(player, alive))
        )

    def _dominated_rows(self, player: int, alive: Alive) -> Iterator[tuple[int, Mixture, bool]]:
        order = own_matrix(self.order, player, alive)
        best = order == order.max(axis=0)
        cleared = (best & (best.sum(axis=0) == 1) if self.weak else best).any(axis=1) | best.all(axis=1)
        beaten: dict[int, list[tuple[int, bool]]] = {}
        for s in np.flatnonzero(~cleared).tolist():
            self.budget.check("comparing strategies", s / len(order))
            if betters := self._pure_betters(order, s):
                beaten[s] = betters
        for s, betters in beaten.items():
            # A reader prefers a strict reason, then one that stays in the game, then the nearest.
            t, strict = max(betters, key=lambda pair: (pair[1], pair[0] not in beaten, -abs(pair[0] - s)))
            yield s, ((t, ONE),), strict
        rest = [s for s in range(len(order)) if s not in beaten]
        doubtful = [k for k, s in enumerate(rest) if not cleared[s]]
        if self.pure or len(rest) < 3 or not doubtful:
            return
        payoffs = own_matrix(self.table.integer_payoffs, player, alive)[rest]
        search = _BeliefSearch(payoffs) if self.rational and payoffs.size >= _GUESSED_FROM else None
        for done, k in enumerate(doubtful):
            self.budget.check("trying mixed strategies", done / len(doubtful))
            if search and search.supports(k):
                continue
            if found := self._mixed_better(payoffs, k):
                found = self._between_neighbours(payoffs, k) or found
                yield rest[k], tuple((rest[t], p) for t, p in found[0]), found[1]

    def _pure_betters(self, order: NDArray[Any], s: int) -> list[tuple[int, bool]]:
        rivals = np.flatnonzero((order[:, :8] >= order[s, :8]).all(axis=1))  # most fail at once
        above = order[rivals] > order[s]
        strict = above.all(axis=1)
        wins = above.any(axis=1) & (order[rivals] >= order[s]).all(axis=1) if self.weak else strict
        return list(zip(rivals[wins].tolist(), strict[wins].tolist(), strict=True))

    def _between_neighbours(self, payoffs: NDArray[Any], s: int) -> tuple[Mixture, bool] | None:
        """Half of the strategy on each side, which a class tries first, if that is strictly better."""
        if not self.rational or not 0 < s < len(payoffs) - 1:
            return None
        before, own, after = payoffs[s - 1 : s + 2].astype(object)
        return (((s - 1, ONE / 2), (s + 1, ONE / 2)), True) if (before + after > 2 * own).all() else None

    def _mixed_better(self, payoffs: NDArray[Any], s: int) -> tuple[Mixture, bool] | None:
        from subgame.solvers.guarantees import best_total, security  # many tables never need FLINT

        self.programs += 1
        rivals = [t for t in range(len(payoffs)) if t != s]
        margins = payoffs[rivals] - payoffs[s]
        least, weights, _ = security(margins, self.budget)
        if self.weak and least == 0:
            total, weights = best_total(margins, self.budget)
            if total == 0:
                return None
        elif least <= 0:
            return None
        return tuple((t, p) for t, p in zip(rivals, weights, strict=True) if p), bool(least > 0)


class _BeliefSearch:
    """Seeks a belief with full support by multiplicative weights in floats, and proves it in integers."""

    def __init__(self, payoffs: NDArray[Any]) -> None:
        shifted = payoffs - payoffs.min(axis=0)  # which changes no best reply
        top = shifted.max() or 1
        self.floats = (shifted / top).astype(np.float64)
        self.tops = self.floats.max(axis=0)
        fits = top * (_BELIEF_GRAIN + payoffs.shape[1]) < 2**62
        self.integers = shifted.astype(np.int64) if fits else shifted

    def supports(self, s: int) -> bool:
        scores = _FIRST_LEAN * (self.floats[s] - self.tops)  # towards the columns where it is nearly best
        for _ in range(_GUESSES):
            belief = np.exp(scores - scores.max())
            belief /= belief.sum()
            earned = self.floats @ belief
            own, earned[s] = earned[s], -1.0
            if own > earned.max():
                weights = 1 + (belief * _BELIEF_GRAIN).astype(np.int64)
                exactly = self.integers @ weights.astype(self.integers.dtype)
                return bool(exactly[s] == exactly.max())
            pressing = np.exp(_SHARPNESS * (earned - earned.max()))
            scores += self.floats[s] - pressing @ self.floats / pressing.sum()
        return False
