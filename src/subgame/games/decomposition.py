"""A tree cut at the root of every subgame, so that it can be worked from the last subgame to the first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import frozen, nearest_marked
from subgame.base.numbers import ZERO
from subgame.games.assembler import TreeAssembler
from subgame.games.finite import LEAF
from subgame.games.forms import copy_infoset
from subgame.games.pool import Pool
from subgame.games.tree import Tree

Payoffs = tuple[Fraction, ...]


class TruncatedSubgame(NamedTuple):
    """A subgame without the smaller subgames inside it. Its `exits` are their roots, and leaves."""

    root: int
    exits: list[int]
    moves: list[int]  # its inner nodes
    infosets: list[int]  # the players' sets, in the tree's order
    mover: int | None  # a player or CHANCE if the stage is a single move, whose exits are then its actions


class Decomposition:
    """`backwards` has every stage after those that follow it. `paid` has each leaf's total payoffs."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.offsets: list[int] = tree.offsets.tolist()
        self._infoset: list[int] = tree.infoset.tolist()
        self._games: dict[int, Tree] = {}
        starts = np.zeros(tree.node_count, dtype=bool)
        starts[list(tree.subgame_roots)] = True
        above = nearest_marked(tree.parent, starts)[tree.parent].tolist()
        exits: dict[int, list[int]] = {root: [] for root in tree.subgame_roots}
        moves = {root: [root] for root in tree.subgame_roots}
        for node in range(1, tree.node_count):
            (exits if self._infoset[node] == LEAF or node in exits else moves)[above[node]].append(node)
        owners, count = tree.owner.tolist(), tree.infoset_count
        self.backwards = [
            TruncatedSubgame(
                root,
                exits[root],
                own,
                sorted({k for node in own if (k := self._infoset[node]) < count}),
                owners[self._infoset[root]] if len(own) == 1 else None,
            )
            for root, own in reversed(moves.items())
        ]
        self.at = {stage.root: stage for stage in self.backwards}

    @cached_property
    def paid(self) -> dict[int, Payoffs]:
        index, rows = self.tree.leaf_payoffs
        return dict(zip(self.tree.leaves.tolist(), map(rows.__getitem__, index.tolist()), strict=True))

    def slots(self, stage: TruncatedSubgame) -> list[int]:
        """The tree's slot for each slot of the stage's own game."""
        return [slot for k in stage.infosets for slot in range(self.offsets[k], self.offsets[k + 1])]

    def odds(self, stage: TruncatedSubgame) -> Sequence[Fraction]:
        """The probability of each exit from a single move of chance."""
        start = self.offsets[self._infoset[stage.root]] - self.tree.slot_count
        return self.tree.chance_probabilities[start : start + len(stage.exits)]

    def lottery(self, stage: TruncatedSubgame, payoffs: Sequence[Payoffs]) -> Payoffs:
        return expectation(self.odds(stage), payoffs)

    def game(self, stage: TruncatedSubgame, payoffs: Sequence[Payoffs]) -> Tree:
        """The stage as a game whose k-th leaf is its k-th exit, and pays `payoffs[k]`."""
        shape = self.shape(stage)
        values = [*(shape.pool.values[index] for index in shape.odds), *(x for row in payoffs for x in row)]
        outcome = np.full(shape.node_count, -1)
        outcome[shape.leaves] = np.arange(len(payoffs))
        return replace(
            shape,
            pool=Pool(tuple(values)),
            odds=frozen(np.arange(len(shape.odds))),
            outcome=frozen(outcome),
            outcomes=frozen(np.arange(len(shape.odds), len(values)).reshape(len(payoffs), -1)),
        )

    def shape(self, stage: TruncatedSubgame) -> Tree:
        """The stage as a game without payoffs."""
        if stage.root not in self._games:
            self._games[stage.root] = self._assemble(stage)
        return self._games[stage.root]

    def _assemble(self, stage: TruncatedSubgame) -> Tree:
        shape = TreeAssembler(self.tree.players, self.tree.pool.parameters)
        sets = dict.fromkeys(self._infoset[node] for node in stage.moves)
        copies = {infoset: copy_infoset(self.tree, infoset, shape) for infoset in sets}
        inner = set(stage.moves)
        for node in sorted(stage.moves + stage.exits):
            shape.node(copies[self._infoset[node]] if node in inner else LEAF)
        return shape.finish(self.tree.title)


def expectation(chances: Sequence[Fraction], payoffs: Sequence[Payoffs]) -> Payoffs:
    used = [(p, row) for p, row in zip(chances, payoffs, strict=True) if p]
    if len(used) == 1:
        return used[0][1]
    return tuple(sum((p * row[k] for p, row in used), ZERO) for k in range(len(payoffs[0])))
