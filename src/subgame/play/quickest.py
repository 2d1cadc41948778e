"""In a tree that one side can win by force, the equilibrium that wins soonest and loses latest."""

from __future__ import annotations

import numpy as np

from subgame.base.numbers import ZERO
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.search.scores import Score, earlier


def quickest(tree: Tree) -> Profile | None:
    """None unless two players move in the open, with no chance and a constant sum."""
    if len(tree.players) != 2 or (tree.owner == CHANCE).any():
        return None
    if not (tree.is_perfect_information and tree.is_constant_sum):
        return None
    row_of_leaf, rows = tree.leaf_payoffs
    leads = [first - second for first, second in rows]
    ranks = {lead: rank for rank, lead in enumerate(sorted({ZERO, *leads}))}  # which compare faster
    ends = [(ranks[lead] - ranks[ZERO], 0) for lead in leads]
    scores: dict[int, Score] = {
        leaf: ends[row] for leaf, row in zip(tree.leaves.tolist(), row_of_leaf, strict=True)
    }
    infosets, owners, parents = tree.infoset.tolist(), tree.owner.tolist(), tree.parent.tolist()
    slots, choices = tree.edge.tolist(), np.zeros(tree.infoset_count, dtype=np.int64)
    for node in range(tree.node_count - 1, 0, -1):  # a node comes after its parent
        score, parent = earlier(scores.pop(node)), parents[node]
        infoset, best = infosets[parent], scores.get(parent, score)
        if score <= best if owners[infoset] else score >= best:
            scores[parent], choices[infoset] = score, slots[node]
    return Profile.from_choices(tree, (choices - tree.offsets[: len(choices)]).tolist())
