"""The supports that dominance leaves, and the polynomial conditions for an equilibrium on each."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Bools, Floats
from subgame.base.budget import Budget
from subgame.games.profile import Profile
from subgame.games.table import Table

Support = tuple[tuple[int, ...], ...]  # the strategies that each player uses


def undominated(table: Table, budget: Budget) -> Support:
    """What is left by iterated strict dominance among pure strategies. No equilibrium is lost."""
    left = [tuple(range(size)) for size in table.shape]
    while True:
        before = list(left)
        for player, own in enumerate(before):
            ranks = _against(table, player, left)[list(own)]
            alive = (ranks == ranks.max(axis=0)).any(axis=1)  # a best reply is never dominated
            for s in np.flatnonzero(~alive).tolist():
                budget.check()
                alive[s] = not (ranks > ranks[s]).all(axis=1).any()
            left[player] = tuple(itertools.compress(own, alive))
        if left == before:
            return tuple(left)


def count_supports(within: Support) -> int:
    return math.prod(2 ** len(own) - 1 for own in within)


def support_name(table: Table, support: Support) -> str:
    pairs = zip(table.strategies, support, strict=True)
    return " × ".join("{" + " | ".join(names[s] for s in own) + "}" for names, own in pairs)


def plausible_supports(table: Table, within: Support, budget: Budget) -> Iterator[Support]:
    """The supports in which no strategy is weakly dominated, given that the others use all of theirs."""
    beaten: dict[tuple[int, Support], Bools] = {}

    def is_plausible(support: Support, player: int) -> bool:
        key = player, support[:player] + support[player + 1 :]
        if key not in beaten:
            ranks = _against(table, player, support)
            gaps = ranks[:, None] - ranks[list(within[player])]
            beaten[key] = ((gaps <= 0).all(axis=2) & gaps.any(axis=2)).any(axis=1)
        return not any(beaten[key][strategy] for strategy in support[player])

    subsets = ([c for n in range(len(own)) for c in itertools.combinations(own, n + 1)] for own in within)
    for support in itertools.product(*subsets):
        budget.check()
        if all(is_plausible(support, player) for player in range(len(within))):
            yield support


def _against(table: Table, player: int, support: Sequence[Sequence[int]]) -> Any:
    """[own strategy, the others' strategies in the support]: the ranks of the player's payoffs."""
    axes = [range(table.shape[k]) if k == player else own for k, own in enumerate(support)]
    block = table.payoff_ranks[player][np.ix_(*axes)]
    return block.swapaxes(0, player).reshape(table.shape[player], -1)


class Conditions:
    """Multilinear functions of the mixes, each given by its integer values at the cells of the support.

    The unknowns are the chances of all but each player's first strategy. The first `dimension` rows must
    be 0 (indifference), the next must be at least 0 (no better strategy outside), and the last, one for each
    player, are the first strategies' probabilities, which like the unknowns must be positive.
    """

    def __init__(self, table: Table, support: Support, within: Support) -> None:
        self.table, self.support = table, support
        self.sizes = tuple(map(len, support))
        self.dimension = sum(self.sizes) - len(support)
        self.mixers = sum(size > 1 for size in self.sizes)
        equal, better, first = [], [], []
        for player, own in enumerate(support):
            outside = [s for s in within[player] if s not in own]
            axes = [*support[:player], [*own, *outside], *support[player + 1 :]]
            paid = table.integer_payoffs[player][np.ix_(*axes)]
            gaps = [paid.take([0], player) - paid.take([k], player) for k in range(1, len(within[player]))]
            equal += gaps[: len(own) - 1]
            better += [gap if gap.any() else 1 for gap in gaps[len(own) - 1 :]]
            shape = [-1 if k == player else 1 for k in range(len(support))]
            first.append(np.array([1] + [0] * (len(own) - 1), dtype=object).reshape(shape))
        self.rows: NDArray[Any] = np.empty((len(equal + better + first), *self.sizes), dtype=object)
        for k, row in enumerate(equal + better + first):
            self.rows[k] = row
        self.rows = self.rows.reshape(len(self.rows), -1)

    @cached_property
    def scales(self) -> NDArray[Any]:
        return np.maximum(abs(self.rows).max(axis=1), 1)

    @cached_property
    def floats(self) -> Floats:
        """The rows, each scaled into [-1, 1] and rounded once."""
        return (self.rows / self.scales[:, None]).astype(np.float64)

    def mixes(self, unknowns: Sequence[Any]) -> list[list[Any]]:
        rest = iter(unknowns)
        later = (list(itertools.islice(rest, size - 1)) for size in self.sizes)
        return [[1 - sum(own), *own] for own in later]

    def at(self, unknowns: Sequence[Any]) -> list[Any]:
        """Every row's exact value, where the unknowns are fractions or polynomials."""
        weights = [1]
        for mix in self.mixes(unknowns):
            weights = [weight * p for weight in weights for p in mix]
        return [sum(x * weight for x, weight in zip(row, weights, strict=True)) for row in self.rows.tolist()]

    def allow(self, signs: Sequence[Any]) -> bool:
        """Whether a root is an equilibrium on this very support, given its rows and then its unknowns."""
        positive = len(self.rows) - len(self.support)
        return all(x >= 0 for x in signs[self.dimension : positive]) and all(x > 0 for x in signs[positive:])

    def profile(self, unknowns: Sequence[Any], exact: bool) -> Profile:
        """`unknowns` are Fractions: the root itself if `exact`, or else far closer to it than a float is."""
        chances = [0] * self.table.slot_count
        for start, own, mix in zip(
            self.table.offsets.tolist(), self.support, self.mixes(unknowns), strict=False
        ):
            for strategy, p in zip(own, mix, strict=True):
                chances[start + strategy] = p
        return Profile.from_mixes(self.table, [chances if exact else map(float, chances)])
