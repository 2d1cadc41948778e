"""A tree as rules, so that what works on positions works on it too."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property

import numpy as np

from subgame.games.finite import CHANCE, LEAF
from subgame.games.rules_duel import Obstacle
from subgame.games.tree import Tree


class TreeRules:
    """A state is a node. `obstacle` says why the game cannot be searched, if it cannot."""

    hides_nothing = True

    def __init__(self, tree: Tree) -> None:
        self.tree, self.players, self.title = tree, tree.players, tree.title
        self._row_at = np.zeros(tree.node_count, dtype=np.int32)
        self._row_at[tree.leaves] = tree.leaf_payoffs.row_of_leaf

    @cached_property
    def obstacle(self) -> tuple[Obstacle, str] | None:
        if not self.tree.is_perfect_information:
            return "hidden", "some moves are hidden"
        if (self.tree.owner == CHANCE).any():
            return "chance", "chance moves in this game"
        return None if self.tree.is_constant_sum else ("sum", "the payoffs do not have a constant sum")

    @property
    def payoff_bounds(self) -> tuple[Fraction, Fraction]:
        rows = self.tree.leaf_payoffs.rows
        return min(map(min, rows)), max(map(max, rows))

    def start(self) -> int:
        return 0

    def turn(self, node: int) -> int | None:
        infoset = self.tree.infoset.item(node)
        return None if infoset == LEAF else self.tree.owner.item(infoset)

    def actions(self, node: int) -> list[str]:
        return list(self.tree.actions(self.tree.infoset.item(node)))

    def play(self, node: int, action: str) -> int:
        return int(list(self.tree.children(node))[self.actions(node).index(action)])

    def knows(self, node: int) -> None:
        return None

    def payoffs(self, node: int) -> tuple[Fraction, ...]:
        return self.tree.leaf_payoffs.rows[self._row_at.item(node)]

    def show(self, node: int) -> str:
        return self.tree.node_label(node) if node else ""
