"""A player's pure strategies in a tree."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from subgame.games.finite import EMPTY, LEAF
from subgame.games.tree import Tree


class Plan(NamedTuple):
    """A reduced strategy: no choice (None) at the sets that the player's own choices rule out."""

    choices: tuple[int | None, ...]
    leaves: tuple[int, ...]  # the nodes at which play can end under it


def count_plans(tree: Tree, player: int) -> int:
    """The number of full strategies: a choice at every information set."""
    owned = tree.infosets_of(player)
    widths = sorted(tree.widths[owned.start : owned.stop].tolist())
    return math.prod(width ** len(list(run)) for width, run in itertools.groupby(widths))


def count_reduced_plans(tree: Tree, player: int) -> int:
    """Exact under perfect recall; otherwise the number of full strategies, which bounds it."""
    if not tree.has_perfect_recall:
        return count_plans(tree, player)
    counts = [1] * (tree.slot_count + 1)
    offsets, parents = tree.offsets.tolist(), tree.parent_slots.tolist()
    for infoset in reversed(tree.infosets_of(player)):
        counts[parents[infoset]] *= sum(counts[offsets[infoset] : offsets[infoset + 1]])
    return counts[EMPTY]


def reduced_plans(tree: Tree, player: int) -> Iterator[Plan]:
    """Every reduced strategy, with or without perfect recall; early choices change slowest."""
    owned = tree.infosets_of(player)
    infoset, parent, edge = tree.infoset.tolist(), tree.parent.tolist(), tree.edge.tolist()
    end, offsets = tree.end.tolist(), tree.offsets.tolist()
    chosen: dict[int, int] = {}
    decided: list[tuple[int, int]] = []  # where each choice was made, and how many leaves came before
    leaves: list[int] = []
    node = 0
    while True:
        while node < len(parent):
            above = infoset[parent[node]] if node else LEAF
            if above in owned and edge[node] != offsets[above] + chosen[above]:
                node = end[node]
                continue
            if infoset[node] == LEAF:
                leaves.append(node)
            elif infoset[node] in owned and infoset[node] not in chosen:
                chosen[infoset[node]] = 0
                decided.append((node, len(leaves)))
            node += 1
        yield Plan(tuple(chosen.get(k) for k in owned), tuple(leaves))
        while decided and chosen[last := infoset[decided[-1][0]]] == tree.widths[last] - 1:
            del chosen[last]
            decided.pop()
        if not decided:
            return
        node, kept = decided[-1]
        chosen[infoset[node]] += 1
        del leaves[kept:]
        node += 1


def completions(tree: Tree, player: int, choices: tuple[int | None, ...]) -> Iterator[tuple[int, ...]]:
    """The full strategies that a reduced one stands for."""
    sets = zip(tree.infosets_of(player), choices, strict=True)
    return itertools.product(*(range(tree.widths[k]) if c is None else (c,) for k, c in sets))


def count_completions(tree: Tree, player: int, choices: tuple[int | None, ...]) -> int:
    sets = zip(tree.infosets_of(player), choices, strict=True)
    return math.prod(int(tree.widths[k]) for k, choice in sets if choice is None)
