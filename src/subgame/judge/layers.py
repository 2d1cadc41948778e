"""Best responses to an approximate profile of a large tree, a whole layer of information sets at a time.

A layer holds the sets that their owner reaches after equally many moves of their own.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Floats, Ints, along_paths
from subgame.games.finite import EMPTY
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.games.unfolding import ranges

_SETS_IN_A_LAYER = 20  # on average; with fewer, a plain loop over the sets is quicker
_FEWEST_SETS = 200


class _Layer(NamedTuple):
    sets: Ints
    slots: Ints  # of those sets, one after another
    starts: Ints  # where in `slots` each set begins


def layered_responses(profile: Profile) -> list[tuple[float, float, tuple[int, ...]]] | None:
    """The fields of each player's Response, or None for a profile or a game that this does not suit."""
    tree = profile.game
    if profile.exact or not isinstance(tree, Tree) or tree.infoset_count < _FEWEST_SETS:
        return None
    if not tree.has_perfect_recall:
        return None
    depths = _own_depths(tree)
    if depths.max() * _SETS_IN_A_LAYER > tree.infoset_count:
        return None
    layers = [_layers(tree, player, depths) for player in range(len(tree.players))]
    plans = np.append(profile.floats, 1.0)
    for layer in (layer for own in layers for layer in own):
        plans[layer.slots] *= np.repeat(plans[tree.parent_slots[layer.sets]], tree.widths[layer.sets])
    chances = _leaf_chances(tree)
    responses = []
    for player, own in enumerate(layers):
        earned = _sequence_payoffs(tree, plans, chances, player)
        current = float((plans * earned).sum())
        owned = tree.infosets_of(player)
        choices = _choose_best(tree, own, earned)[owned.start : owned.stop]
        responses.append((current, earned.item(EMPTY), tuple(choices.tolist())))
    return responses


def _own_depths(tree: Tree) -> Ints:
    """Sets count from 1 here, so that 0 can stand for the empty sequence."""
    above = np.where(tree.parent_slots == EMPTY, 0, tree.slot_infoset[tree.parent_slots] + 1)
    steps = np.minimum(np.arange(tree.infoset_count + 1, dtype=np.int32), 1)
    return along_paths(np.append(0, above), steps, np.add)[1:]


def _layers(tree: Tree, player: int, depths: Ints) -> list[_Layer]:
    owned = tree.infosets_of(player)
    own = depths[owned.start : owned.stop]
    order = np.argsort(own, kind="stable") + owned.start
    layers = []
    for sets in filter(len, np.split(order, np.cumsum(np.bincount(own)))):
        widths = tree.widths[sets]
        layers.append(_Layer(sets, ranges(tree.offsets[sets], widths), np.cumsum(widths) - widths))
    return layers


def _leaf_chances(tree: Tree) -> Floats:
    """Each leaf's probability if the players steer towards it.

    In depth-first order that changes only at a draw, or at a node with a draw between it and its parent.
    The runs between such nodes form a far smaller tree.
    """
    drawn = tree.edge >= tree.slot_count
    last_draw = np.maximum.accumulate(np.arange(tree.node_count, dtype=np.int32) * drawn)
    changes = tree.parent < last_draw
    heads, run = np.flatnonzero(changes), np.cumsum(changes, dtype=np.int32) - 1
    weights = np.ones(len(heads))
    weights[drawn[heads]] = tree.float_values[tree.odds[tree.edge[drawn] - tree.slot_count]]
    return along_paths(run[tree.parent[heads]], weights, np.multiply).take(run.take(tree.leaves))


def _sequence_payoffs(tree: Tree, plans: Floats, chances: Floats, player: int) -> Floats:
    weights = chances * tree.float_payoff_rows[:, player].take(tree.leaf_payoffs.row_of_leaf)
    for other, slots in enumerate(tree.leaf_slots):
        if other != player:
            weights *= plans.take(slots)
    return np.roll(np.bincount(tree.leaf_slots[player] + 1, weights, len(plans)), -1)


def _choose_best(tree: Tree, layers: list[_Layer], earned: Floats) -> Ints:
    """The first best action at each of the layers' sets. `earned` gains what best play collects later on."""
    choices = np.zeros(tree.infoset_count, dtype=np.int32)
    for sets, slots, starts in reversed(layers):
        options = earned[slots]
        best = np.maximum.reduceat(options, starts)
        np.add.at(earned, tree.parent_slots[sets], best)
        tops = np.flatnonzero(~(options < np.repeat(best, tree.widths[sets])))
        choices[sets] = tops[np.searchsorted(tops, starts)] - starts
    return choices
