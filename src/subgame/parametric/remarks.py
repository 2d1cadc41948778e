"""What else is true on the whole of a region: moves that are weakly dominated, and pure Nash equilibria.

Each remark cuts the region by its own comparisons, and is made only if it holds on every piece.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.exact.formulas import Value, substituted
from subgame.games.finite import EMPTY, FiniteGame
from subgame.games.forms import normal_form, strategy_counts
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.parametric.cells import Outcome, cells
from subgame.parametric.domain import Domain
from subgame.parametric.ranges import Stretch

_MOST_PROFILES = 1_024
_MOST_SETS = 32  # each is an axis of an array


def can_remark_on(game: FiniteGame) -> bool:
    if isinstance(game, Tree) and not (game.infoset_count <= _MOST_SETS and game.has_perfect_recall):
        return False
    return math.prod(strategy_counts(game)) <= _MOST_PROFILES


def pure_equilibrium_cells(table: Table) -> NDArray[np.bool_]:
    """Ranking all the payoffs, as is best for numbers, would cut the range wherever any two cross."""
    stable = np.ones(table.shape, dtype=bool)
    for player, payoffs in enumerate(table.payoffs):
        stable &= payoffs == payoffs.max(axis=player, keepdims=True)
    return stable


def own_moves_before(game: FiniteGame, infoset: int) -> list[int]:
    """The slots that a player must choose to arrive at this set of theirs."""
    slots = []
    while isinstance(game, Tree) and (slot := int(game.parent_slots[infoset])) != EMPTY:
        slots.append(slot)
        infoset = int(game.slot_infoset[slot])
    return slots


class Remarks:
    def __init__(self, domain: Domain, budget: Budget) -> None:
        self._game, self._budget = domain.game, budget
        table = normal_form(domain.game, budget=budget)
        self._tabled = replace(domain, game=table)
        # The agent form: for each player, an index into the pool with an axis for every information set.
        widths = [len(self._game.slots(infoset)) for infoset in range(self._game.infoset_count)]
        self._agent_form = table.cells.reshape(len(table.players), *widths)

    def pure_nash_count(self, stretch: Stretch) -> int | None:
        """None if it changes within the stretch."""
        counts = self._on_pieces(stretch, lambda x: int(pure_equilibrium_cells(self._tabled.at(x)).sum()))
        return counts.pop() if len(counts) == 1 else None

    def dominated_moves(
        self, stretch: Stretch, profiles: Sequence[Sequence[Value]], by_plans: bool
    ) -> list[tuple[int, ...]]:
        """For each profile, the slots that it uses though they are weakly dominated, throughout the stretch.

        With `by_plans`, a move that its owner's earlier play rules out is arbitrary, and does not count.
        """
        game = self._game
        needed = {
            slot: (slot, *(own_moves_before(game, infoset) if by_plans else ()))
            for infoset in range(game.infoset_count)
            for slot in game.slots(infoset)
        }

        def in_use(value: Any) -> frozenset[tuple[int, int]]:
            is_dominated = self._dominance_at(value)
            return frozenset(
                (position, slot)
                for position, chances in enumerate(substituted(tuple(map(tuple, profiles)), value))
                for slot, path in needed.items()
                if all(chances[step] for step in path) and is_dominated(slot)
            )

        always = frozenset.intersection(*self._on_pieces(stretch, in_use))
        return [tuple(slot for slot in needed if (k, slot) in always) for k in range(len(profiles))]

    def _on_pieces(self, stretch: Stretch, fact: Callable[[Any], Any]) -> set[Any]:
        pieces = cells(self._tabled.name, stretch, lambda value: Outcome(fact(value), None), self._budget)
        return {piece.outcome.found for piece in pieces}

    def _dominance_at(self, value: Any) -> Callable[[int], bool]:
        """A move is dominated if another at its set is never worse and, however its owner goes on, sometimes
        better. No perfect equilibrium (Selten, 1975) or quasi-perfect one (van Damme, 1984) uses it."""
        game, values = self._game, self._tabled.game.pool.evaluate({self._tabled.name: value})
        exceeds = cache(lambda first, second: values[first] > values[second])
        sets = {k: player for player in range(len(game.players)) for k in game.infosets_of(player)}
        places = {slot: (k, action) for k in sets for action, slot in enumerate(game.slots(k))}

        @cache
        def is_dominated(slot: int) -> bool:
            self._budget.check()
            infoset, action = places[slot]
            paid = self._agent_form[sets[infoset]]
            for earlier, choice in map(places.__getitem__, own_moves_before(game, infoset)):
                paid = paid.take([choice], axis=earlier)
            now = paid.take([action], axis=infoset)
            rivals = tuple(k for k, player in sets.items() if player != sets[infoset])
            return any(
                not any(map(exceeds, now.flat, other.flat))
                and np.vectorize(exceeds)(other, now).any(axis=rivals).all()
                for other in np.split(paid, paid.shape[infoset], axis=infoset)
            )

        return is_dominated
