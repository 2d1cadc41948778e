"""Where the subgames of a tree start, and why the other moves start none."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subgame.games.finite import CHANCE, LEAF
from subgame.games.forms import cut_infoset
from subgame.games.tree import Tree
from subgame.render.display import Step
from subgame.render.document import Block

LISTED_NODES = 24
_SEARCHED_NODES = 5_000_000  # in all: each reason takes a pass over the tree


class Root(NamedTuple):
    """`after` holds the moves that lead to the subgame."""

    label: str
    after: tuple[str, ...]
    mover: str
    nodes: int


class NonRoot(NamedTuple):
    """A subgame at this move would cut `information_set`, which belongs to `player`."""

    label: str
    after: tuple[str, ...]
    player: str
    information_set: str


@dataclass(frozen=True, eq=False)
class SubgameList(Step):
    """`roots` and `others` hold the first few of `count` and `other_count`."""

    count: int
    roots: tuple[Root, ...]
    other_count: int
    others: tuple[NonRoot, ...]
    _tree: Tree
    _cuts: tuple[tuple[int, int], ...]  # for each of `others`, its node and the set that it would cut

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.trees import subgame_blocks

        return subgame_blocks(self)


def subgame_list(tree: Tree, most: int = LISTED_NODES) -> SubgameList:
    def root(node: int) -> Root:
        owner = tree.owner[tree.infoset[node]]
        mover = "chance" if owner == CHANCE else tree.players[owner]
        return Root(tree.node_label(node), tuple(tree.history(node)), mover, int(tree.end[node]) - node)

    def other(node: int, cut: int) -> NonRoot:
        owner = tree.players[tree.owner[cut]]
        return NonRoot(tree.node_label(node), tuple(tree.history(node)), owner, tree.infoset_label(cut))

    inner = tree.infoset != LEAF
    inner[list(tree.subgame_roots)] = False
    nodes = np.flatnonzero(inner)
    explained = nodes[: min(most, 1 + _SEARCHED_NODES // tree.node_count)].tolist()
    cuts = tuple((n, cut) for n in explained if (cut := cut_infoset(tree, n)) is not None)
    roots = tuple(map(root, tree.subgame_roots[:most]))
    return SubgameList(len(tree.subgame_roots), roots, len(nodes), tuple(other(*c) for c in cuts), tree, cuts)
