"""Which part of a tree is shown: all of a small one, and a long or large one folded."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from subgame.base.labels import counted
from subgame.games.finite import LEAF
from subgame.render.pictures.style import MAX_SHOWN

if TYPE_CHECKING:
    from subgame.games.tree import Tree


_LONG = 12  # moves in a row, beyond which the middle ones are skipped
_KEPT_FIRST, _KEPT_LAST = 4, 2
_WIDE, _KEPT_OF_WIDE = 12, 5


@dataclass(eq=False)
class Item:
    """A node of the tree or, if it has a `note`, a stand-in for what is folded away there."""

    node: int
    slot: int | None  # the action that leads here; None at the root and after a fold
    depth: int
    note: str = ""
    children: list[Item] = field(default_factory=list)

    def walk(self) -> Iterator[Item]:
        """Depth first, parents before children."""
        stack = [self]
        while stack:
            yield (item := stack.pop())
            stack.extend(reversed(item.children))


def fold(tree: Tree, most: int = MAX_SHOWN, is_played: Callable[[int], bool] = lambda slot: False) -> Item:
    """About `most` nodes: the path of play first, and one line of play in depth before its neighbours."""
    small = tree.node_count <= most and (tree.depth.max() <= _LONG or most > MAX_SHOWN)
    skips = {} if small else _skip(tree)
    root = Item(0, None, 0)
    most = most if tree.node_count <= 2 * most else most * 2 // 3  # folds take more room than leaves
    queue, shown = [(False, 0, 0, root)], 1
    while queue:
        off_path, turns, node, item = heapq.heappop(queue)
        if tree.infoset[node] == LEAF:
            continue
        if node in skips:
            item.note = f"… {counted(int(tree.depth[skips[node]] - tree.depth[node]), 'more move')} …"
            item.children = [Item(skips[node], None, item.depth + 1)]
        elif item is root or shown + min(tree.widths[tree.infoset[node]], _WIDE) <= most or small:
            item.children = _branches(tree, item, is_played, whole=small)
        else:
            item.note = counted(int(tree.end[node] - node), "node")
        shown += len(item.children)
        by_chance = tree.infoset[node] >= tree.infoset_count  # other deals repeat the same play
        for position, child in enumerate(item.children):
            if not child.note:
                strays = off_path or not (child.slot is None or by_chance or is_played(child.slot))
                heapq.heappush(
                    queue, (strays, turns + (position > 0) * (9 if by_chance else 1), child.node, child)
                )
    return root


def _branches(tree: Tree, item: Item, is_played: Callable[[int], bool], whole: bool) -> list[Item]:
    branches = [Item(child, int(tree.edge[child]), item.depth + 1) for child in tree.children(item.node)]
    if whole or len(branches) <= _WIDE:
        return branches
    ranked = sorted(branches, key=lambda branch: not is_played(int(tree.edge[branch.node])))
    kept, hidden = ranked[:_KEPT_OF_WIDE], ranked[_KEPT_OF_WIDE:]
    rest = Item(hidden[0].node, None, item.depth + 1, counted(len(hidden), "more action"))
    return [*sorted(kept, key=lambda branch: branch.node), rest]


def _skip(tree: Tree) -> dict[int, int]:
    """On the longest play, the node at which to leave off and the one at which to resume."""
    deepest = int(np.argmax(tree.depth))
    if tree.depth[deepest] <= _LONG:
        return {}

    def ancestor(depth: int) -> int:
        return int(np.flatnonzero(tree.depth[: deepest + 1] == depth)[-1])

    return {ancestor(_KEPT_FIRST): ancestor(int(tree.depth[deepest]) - _KEPT_LAST)}
