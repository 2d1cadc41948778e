"""How likely a profile makes each node and each sequence of a tree."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.arrays import along_paths
from subgame.base.numbers import ONE, ZERO, Number
from subgame.games.profile import Profile
from subgame.games.tree import Tree


def reach(tree: Tree, profile: Profile, without: int | None = None) -> Any:
    """Each node's probability: a list of Fractions, or a float array.

    The actions of the player `without` count as certain, which gives counterfactual reach.
    """
    own = range(0) if without is None else tree.slots_of(without)
    if not profile.exact:
        weights = np.concatenate([profile.floats, tree.float_values[tree.odds], [1.0]])
        weights[own.start : own.stop] = 1.0
        return along_paths(tree.parent, weights[tree.edge], np.multiply)
    chances = [*profile.listed, *tree.chance_probabilities]
    chances[own.start : own.stop] = [ONE] * len(own)
    return _exact_reach(tree, chances)


def _exact_reach(tree: Tree, chances: Sequence[Fraction]) -> list[Fraction]:
    parent, edge, end = tree.parent.tolist(), tree.edge.tolist(), tree.end.tolist()
    result = [ONE] + [ZERO] * (len(parent) - 1)
    node = 1
    while node < len(parent):
        if chance := chances[edge[node]]:
            result[node] = result[parent[node]] if chance == 1 else result[parent[node]] * chance
            node += 1
        else:
            node = end[node]
    return result


def realization(tree: Tree, profile: Profile) -> list[Any]:
    """For each slot, the product of its owner's probabilities up to and including it; EMPTY last."""
    plan: list[Any] = [*profile.listed, ONE if profile.exact else 1.0]
    offsets = tree.offsets.tolist()
    for infoset, before in enumerate(tree.parent_slots.tolist()):
        if plan[before] != 1:
            for slot in range(offsets[infoset], offsets[infoset + 1]):
                plan[slot] *= plan[before]
    return plan


def beliefs(tree: Tree, profile: Profile) -> list[tuple[Number, ...] | None]:
    """Bayes' rule at each information set, over `tree.members`; None where play never arrives."""
    chances = reach(tree, profile)
    chances = chances if profile.exact else chances.tolist()
    result: list[tuple[Number, ...] | None] = []
    for infoset in range(tree.infoset_count):
        weights = [chances[node] for node in tree.members(infoset)]
        total = sum(weights)
        result.append(tuple(weight / total for weight in weights) if total else None)
    return result


def chance_reach(tree: Tree) -> list[Fraction]:
    """Each node's probability if the players steer towards it."""
    return _exact_reach(tree, [*[ONE] * tree.slot_count, *tree.chance_probabilities])
