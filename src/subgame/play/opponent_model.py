"""A Bayesian model of how the others play, from what one seat saw."""

from __future__ import annotations

import numpy as np

from subgame.base.arrays import Floats
from subgame.games.profile import Profile
from subgame.play.arena import Arena

_PRIOR_HANDS = 3.0  # the prior at each information set weighs as much as this many observations
_PRIOR_TRUST = 0.5  # its share on the equilibrium; the rest is spread evenly
_SWEEPS = 2  # per hand; each starts where the last hand's ended


class OpponentModel:
    """An independent Dirichlet prior on the mix at each of the others' information sets.

    When every move is seen, `estimate` is the posterior mean. Otherwise each hand is shared among the endings
    that it could have been, by Bayes' rule under the estimate, and all past hands are shared out afresh as
    the estimate moves: expectation maximisation (Dempster, Laird and Rubin, 1977).
    """

    def __init__(self, arena: Arena, seat: int) -> None:
        self.arena, self.seat = arena, seat
        centre = _PRIOR_TRUST * arena.equilibrium.floats + (1 - _PRIOR_TRUST) * arena.uniform.floats
        self._prior = _PRIOR_HANDS * centre
        self.estimate = Profile(arena.tree, centre)
        self._sightings: dict[tuple[int, ...], int] = {}
        self._times_seen: Floats = np.zeros(0)  # per sighting
        # Per possible ending of a sighting: the sighting, and the logarithm of chance's part in it.
        self._sighting = np.zeros(0, dtype=np.int64)
        self._log_chance: Floats = np.zeros(0)
        # Per move of another player on the way to such an ending: the ending, and the move's slot.
        self._ending = np.zeros(0, dtype=np.int64)
        self._slot = np.zeros(0, dtype=np.int64)

    def observe(self, endings: tuple[int, ...]) -> None:
        if endings not in self._sightings:
            self._add_sighting(endings)
        self._times_seen[self._sightings[endings]] += 1
        tree = self.arena.tree
        sets = tree.slot_infoset[: tree.slot_count]
        certain = len(self._sighting) == len(self._sightings)
        for _ in range(1 if certain else _SWEEPS):
            counts = self._prior + np.bincount(self._slot, self._shares()[self._ending], tree.slot_count)
            self.estimate = Profile(tree, counts / np.bincount(sets, counts)[sets])

    def _shares(self) -> Floats:
        """How many of the hands so far each possible ending accounts for."""
        log_moves = np.bincount(self._ending, np.log(self.estimate.floats[self._slot]), len(self._sighting))
        logs = self._log_chance + log_moves
        highest = np.full(len(self._sightings), -np.inf)
        np.maximum.at(highest, self._sighting, logs)
        weights = np.exp(logs - highest[self._sighting])
        return weights * (self._times_seen / np.bincount(self._sighting, weights))[self._sighting]

    def _add_sighting(self, endings: tuple[int, ...]) -> None:
        arena, tree = self.arena, self.arena.tree
        own = tree.slots_of(self.seat)
        nodes = [node for node in tree.leaves[list(endings)].tolist() if arena.chance_reach[node] > 0]
        moves = [
            (ending, slot)
            for ending, node in enumerate(nodes, len(self._sighting))
            for slot in tree.edge[arena.path(node)].tolist()
            if slot < tree.slot_count and slot not in own
        ]
        ending_of_move, slot_of_move = np.array(moves, dtype=np.int64).reshape(-1, 2).T
        self._ending = np.append(self._ending, ending_of_move)
        self._slot = np.append(self._slot, slot_of_move)
        self._sighting = np.append(self._sighting, [len(self._sightings)] * len(nodes))
        self._log_chance = np.append(self._log_chance, np.log(arena.chance_reach[nodes]))
        self._times_seen = np.append(self._times_seen, 0.0)
        self._sightings[endings] = len(self._sightings)
