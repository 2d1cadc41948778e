"""One seat of a two-player game in sequence form, against an opponent who wants only to hurt it.

A plan gives each of the seat's sequences its probability: the seat's slots in order, then the empty sequence.
Payoffs are measured in `unit`, so that tolerances mean the same in every game.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import realization
from subgame.play.arena import Arena


class Sequences:
    """One player's information sets and leaves, in terms of that player's sequences."""

    def __init__(self, tree: Tree, player: int) -> None:
        self.slots, sets = tree.slots_of(player), tree.infosets_of(player)
        self.empty = len(self.slots)
        self.count = self.empty + 1
        self.at_leaf = self._local(tree.leaf_slots[player])
        self.parent = self._local(tree.parent_slots[sets.start : sets.stop])  # per set
        self.set_of = tree.slot_infoset[self.slots.start : self.slots.stop] - sets.start  # per slot
        bounds = (tree.offsets[sets.start : sets.stop + 1] - self.slots.start).tolist()
        self.sets = list(zip(self.parent.tolist(), bounds, bounds[1:], strict=False))

    def _local(self, slots: Ints) -> Ints:
        return np.where(slots < 0, self.empty, slots - self.slots.start)


class Exposure(NamedTuple):
    """A plan's worst case, and how much more it is sure of if the opponent's play includes each sequence."""

    worst: float
    gifts: list[float]


class WorstCase:
    def __init__(self, arena: Arena, seat: int) -> None:
        self.arena, self.seat = arena, seat
        self.own, self.other = Sequences(arena.tree, seat), Sequences(arena.tree, 1 - seat)
        paid = arena.float_payoffs[:, seat]
        self.unit = float(np.ptp(paid)) or 1.0
        self.lowest = float(paid.min())
        self.weights: Floats = arena.chance_reach[arena.tree.leaves] * (paid - self.lowest) / self.unit

    def exposure(self, plan: Floats) -> Exposure:
        other = self.other
        values = np.bincount(other.at_leaf, self.weights * plan[self.own.at_leaf], other.count).tolist()
        for parent, start, stop in reversed(other.sets):
            values[parent] += min(values[start:stop])
        gifts = [0.0] * other.count
        for parent, start, stop in other.sets:
            before = gifts[parent] - min(values[start:stop])
            gifts[start:stop] = [before + value for value in values[start:stop]]
        return Exposure(values[other.empty], gifts)

    def gains(self, opponent: Profile) -> Floats:
        """What each of the seat's sequences earns against this strategy of the opponent."""
        theirs = self._plan(opponent, self.other)[self.other.at_leaf]
        return np.bincount(self.own.at_leaf, self.weights * theirs, self.own.count).astype(np.float64)

    def plan(self, profile: Profile) -> Floats:
        return self._plan(profile, self.own)

    def _plan(self, profile: Profile, side: Sequences) -> Floats:
        tree = self.arena.tree
        everyone = realization(tree, Profile(tree, profile.floats))
        return np.array([*everyone[side.slots.start : side.slots.stop], 1.0])

    def profile(self, plan: Floats) -> Profile:
        """The plan as probabilities by action, with even ones wherever it never goes."""
        own = self.own
        weights = np.where(plan[: own.empty] > 1e-12, plan[: own.empty], 0.0)
        totals = np.bincount(own.set_of, weights)[own.set_of]
        chances = self.arena.uniform.floats.copy()
        np.divide(weights, totals, out=chances[own.slots.start : own.slots.stop], where=totals > 0)
        return Profile(self.arena.tree, chances)
