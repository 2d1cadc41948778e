"""What each action is worth to the player who takes it, as a smooth function of log-probabilities.

Payoffs are shifted and scaled into [0, 1] exactly, so their size never reaches the floating-point work.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.arrays import Bools, Floats, Ints
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.table import Table
from subgame.games.tree import Tree

_MAX_SLOTS = 3_000  # each step solves a dense system of this size
NEVER = -1e15  # stands for the logarithm of 0
_MAX_PATH_ENTRIES = 5_000_000
_DENSE_ENTRIES = 100_000
_UNLIKE_STAKES = 10_000


class ActionValues:
    """Called with a log-probability for each slot, gives each slot's value and the Jacobian of the values.

    `unit` is the payoff that counts as 1. With `level`, a player whose stakes are tiny beside the others' is
    scaled up, which keeps the Nash equilibria but not the quantal responses.
    """

    def __init__(self, game: FiniteGame, level: bool) -> None:
        if size := too_large(game):
            raise GameError(
                f"the game is too large for logit quantal response: it has {size}",
                f"Use a smaller game, or ask for a Nash equilibrium with {option('epsilon')}.",
            )
        self.game = game
        self.starts = np.asarray(game.offsets[: game.infoset_count], dtype=np.intp)
        self.infoset = np.repeat(np.arange(game.infoset_count), np.diff(game.offsets)[: game.infoset_count])
        columns = _payoff_columns(game)
        lows, highs = [min(own) for own, _ in columns], [max(own) for own, _ in columns]
        self.ranges = [high - low for low, high in zip(lows, highs, strict=True)]
        self.unit = max(self.ranges) or Fraction(1)
        self.largest = max(map(abs, lows + highs))
        self.payoffs = []
        self.levelled = False
        for (own, index), low, spread in zip(columns, lows, self.ranges, strict=True):
            unit = spread if level and 0 < spread * _UNLIKE_STAKES < self.unit else self.unit
            self.levelled |= unit != self.unit
            self.payoffs.append(np.array([_scaled(x, low, unit) for x in own])[index])

    def __call__(self, logs: Floats) -> tuple[Floats, Floats]:
        raise NotImplementedError

    def reached(self, played: Bools) -> Bools:
        """The slots of the information sets that play can reach when only these slots are used."""
        return np.ones_like(played)

    def log_totals(self, logs: Floats) -> Floats:
        """For each slot, the logarithm of the total probability at its information set."""
        top = np.maximum.reduceat(logs, self.starts)
        return (top + np.log(np.add.reduceat(np.exp(logs - top[self.infoset]), self.starts)))[self.infoset]

    def probabilities(self, logs: Floats) -> Floats:
        return np.exp(logs - self.log_totals(logs))

    def likeliest(self, logs: Floats) -> Ints:
        """For each slot, the most probable slot of its information set."""
        return np.lexsort((-logs, self.infoset))[self.starts][self.infoset]


def action_values(game: FiniteGame, level: bool = False) -> ActionValues:
    if isinstance(game, Table):
        return _TableValues(game, level)
    assert isinstance(game, Tree)
    return _TreeValues(game, level)


def too_large(game: FiniteGame) -> str | None:
    """What the game has too many of, if anything."""
    if game.slot_count > _MAX_SLOTS:
        return f"{game.slot_count:,} actions, and the limit is {_MAX_SLOTS:,}"
    if isinstance(game, Tree) and (moves := int(game.depth[game.leaves].sum())) > _MAX_PATH_ENTRIES:
        return f"{moves:,} moves in all its plays together, and the limit is {_MAX_PATH_ENTRIES:,}"
    return None


def _payoff_columns(game: FiniteGame) -> list[tuple[list[Fraction], Ints]]:
    """For each player, their payoffs and the index into them of every cell or leaf."""
    if isinstance(game, Table):
        used = (np.unique(cells, return_inverse=True) for cells in game.cells)
        return [([game.values[k] for k in own.tolist()], index.reshape(game.shape)) for own, index in used]
    assert isinstance(game, Tree)
    paid, index = np.unique(game.leaf_payoffs.row_of_leaf, return_inverse=True)
    rows = [game.leaf_payoffs.rows[k] for k in paid.tolist()]
    return [(list(column), index) for column in zip(*rows, strict=True)]


def _scaled(value: Fraction, low: Fraction, unit: Fraction) -> float:
    """(value - low) / unit, rounded once, without the cost of reducing fractions."""
    above = value.numerator * low.denominator - low.numerator * value.denominator
    return above * unit.denominator / (value.denominator * low.denominator * unit.numerator)


class _TableValues(ActionValues):
    def __init__(self, table: Table, level: bool) -> None:
        super().__init__(table, level)
        self.spans = [slice(table.offsets[k], table.offsets[k + 1]) for k in range(len(table.players))]
        self.own_axis_first = [np.moveaxis(own, k, 0).copy() for k, own in enumerate(self.payoffs)]

    def __call__(self, logs: Floats) -> tuple[Floats, Floats]:
        chances = self.probabilities(logs)
        values, jacobian = np.empty(len(logs)), np.zeros((len(logs), len(logs)))
        for own, block in zip(self.spans, self.own_axis_first, strict=True):
            others = [span for span in self.spans if span is not own]
            later = [np.ones(1)]  # the joint mixes of the last 0, 1, 2... other players
            for span in others[:0:-1]:
                later.append((chances[span, None] * later[-1]).ravel())
            for span, rest in zip(others, reversed(later), strict=False):
                block = block.reshape(len(block), -1, len(rest))
                jacobian[own, span] = block @ rest
                block = chances[span] @ block
            values[own] = block.ravel()
            jacobian[own, own] = values[own, None]
        return values, (jacobian - values[:, None]) * chances


class _TreeValues(ActionValues):
    """The agent form: an action is worth its owner's mean payoff over the leaves that follow it."""

    def __init__(self, tree: Tree, level: bool) -> None:
        super().__init__(tree, level)
        leaf, slot = _moves_to_leaves(tree)
        odds = [
            math.log(p.numerator) - math.log(p.denominator) if p else NEVER for p in tree.chance_probabilities
        ]
        by_chance = slot >= tree.slot_count
        self.leaf_count = len(tree.leaves)
        chance_logs = np.array(odds)[slot[by_chance] - tree.slot_count]
        self.chance_parts = self._path_sums(leaf[by_chance], chance_logs)
        # One entry for each player's move on the way to each leaf, in order of slots.
        order = np.argsort(slot, kind="stable")[: np.count_nonzero(~by_chance)]
        self.leaf, self.slot = leaf[order], slot[order]
        self.first = np.searchsorted(self.slot, np.arange(tree.slot_count))
        self.paid = np.array(self.payoffs)[tree.owner[self.infoset[self.slot]], self.leaf]
        self.dense = tree.slot_count * self.leaf_count <= _DENSE_ENTRIES
        self.on_path = self._matrix(np.ones(len(self.slot))).T

    def _path_sums(self, leaf: Ints, logs: Floats) -> Floats:
        """Whole and fractional parts are added apart, so that a huge logarithm does not swamp a small one."""
        whole = np.rint(logs)
        return np.array([np.bincount(leaf, part, self.leaf_count) for part in (whole, logs - whole)])

    def _matrix(self, entries: Floats) -> Any:
        shape = len(self.first), self.leaf_count
        if self.dense:
            matrix = np.zeros(shape)
            matrix[self.slot, self.leaf] = entries
            return matrix
        from scipy.sparse import csr_array

        return csr_array((entries, self.leaf, np.append(self.first, len(entries))), shape)

    def __call__(self, logs: Floats) -> tuple[Floats, Floats]:
        whole, part = (self._path_sums(self.leaf, logs[self.slot]) + self.chance_parts)[:, self.leaf]
        weights = np.exp(whole - np.maximum.reduceat(whole, self.first)[self.slot] + part)
        weights /= np.add.reduceat(weights, self.first)[self.slot]
        values = np.add.reduceat(weights * self.paid, self.first)
        jacobian = self._matrix(weights * (self.paid - values[self.slot])) @ self.on_path
        return values, jacobian if self.dense else jacobian.toarray()

    def reached(self, played: Bools) -> Bools:
        blocked = np.bincount(self.leaf, ~played[self.slot], self.leaf_count) > 0
        live = ~blocked & (self.chance_parts[0] > NEVER / 2)
        return np.logical_or.reduceat(live[self.leaf], self.first[self.starts])[self.infoset]


def _moves_to_leaves(tree: Tree) -> tuple[Ints, Ints]:
    """A leaf's position and a slot, for every move on the way to every leaf."""
    leaf, node = np.arange(len(tree.leaves)), tree.leaves
    leaves, slots = [], []
    while len(node):
        leaf, node = leaf[node > 0], node[node > 0]
        leaves.append(leaf)
        slots.append(tree.edge[node])
        node = tree.parent[node]
    return np.concatenate(leaves), np.concatenate(slots)
