"""All Nash equilibria in pure strategies, for any number of players."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import as_integers
from subgame.games.finite import EMPTY
from subgame.games.plans import count_reduced_plans, reduced_plans
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.reach import chance_reach

Choices = tuple[int | None, ...]
_CACHED_REPLIES = 500_000


def table_equilibria(table: Table) -> Iterator[tuple[int, ...]]:
    stable = np.ones(table.shape, dtype=bool)
    for player, ranks in enumerate(table.payoff_ranks):
        stable &= ranks == ranks.max(axis=player, keepdims=True)
    return (tuple(cell.tolist()) for cell in np.argwhere(stable))


def tree_equilibria(tree: Tree, budget: Budget) -> Iterator[tuple[Choices, ...]]:
    """Equilibria in reduced strategies. Every way of completing one is an equilibrium too.

    The player with the most strategies only ever plays best replies to the others, whose strategies are
    tried in turn. A strategy is the set of leaves that it allows, held as the bits of an integer.
    """
    search = _Search(tree, budget)
    counts = [count_reduced_plans(tree, player) for player in search.players]
    *others, last = sorted(search.players, key=counts.__getitem__)
    total = math.prod(counts[player] for player in others)
    for tried, plans in enumerate(search.combinations(others)):
        chosen = dict(zip(others, plans, strict=True))
        for reply in search.best_replies(last, search.allowed(chosen, last)):
            budget.check("trying pure strategies", tried / total)
            chosen[last] = reply
            if all(search.is_content(player, chosen) for player in others):
                yield tuple(chosen[player][0] for player in search.players)


_Plan = tuple[Choices, int]


class _Search:
    def __init__(self, tree: Tree, budget: Budget) -> None:
        self.tree, self.budget = tree, budget
        self.players = range(len(tree.players))
        self.offsets, self.parents = tree.offsets.tolist(), tree.parent_slots.tolist()
        self.slots = tree.leaf_slots.tolist()
        chances, (index, rows) = chance_reach(tree), tree.leaf_payoffs
        leaves = list(zip(tree.leaves.tolist(), index.tolist(), strict=True))
        self.worth = [as_integers(chances[n] * rows[row][k] for n, row in leaves) for k in self.players]
        self.known_best: dict[tuple[int, int], int] = {}
        self.known_plans: dict[int, list[_Plan]] = {}

    def mask(self, flags: Sequence[bool] | np.ndarray) -> int:
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def leaves(self, mask: int) -> list[int]:
        packed = np.frombuffer(mask.to_bytes((len(self.tree.leaves) + 7) // 8, "little"), dtype=np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little")).tolist()

    def plans(self, player: int) -> Iterator[_Plan]:
        """Made as they are needed, since there may be too many to finish, and kept once all are made."""
        if player in self.known_plans:
            yield from self.known_plans[player]
            return
        made = []
        for plan in reduced_plans(self.tree, player):
            self.budget.check()
            flags = np.zeros(self.tree.node_count, dtype=bool)
            flags[list(plan.leaves)] = True
            made.append((plan.choices, self.mask(flags[self.tree.leaves])))
            yield made[-1]
        self.known_plans[player] = made

    def combinations(self, players: list[int]) -> Iterator[tuple[_Plan, ...]]:
        """Like itertools.product, which would first make every plan."""
        untried: list[Iterator[_Plan]] = []
        chosen: list[_Plan] = []
        while True:
            for player in players[len(chosen) :]:
                untried.append(self.plans(player))
                chosen.append(next(untried[-1]))
            yield tuple(chosen)
            while untried and (plan := next(untried[-1], None)) is None:
                del untried[-1], chosen[-1]
            if not untried:
                return
            assert plan is not None
            chosen[-1] = plan

    def allowed(self, chosen: dict[int, _Plan], without: int) -> int:
        mask = (1 << len(self.tree.leaves)) - 1
        for player, (_, own) in chosen.items():
            if player != without:
                mask &= own
        return mask

    def earned(self, player: int, mask: int) -> int:
        return sum(map(self.worth[player].__getitem__, self.leaves(mask)))

    def is_content(self, player: int, chosen: dict[int, _Plan]) -> bool:
        allowed = self.allowed(chosen, player)
        return self.earned(player, allowed & chosen[player][1]) == self.best(player, allowed)

    def best(self, player: int, allowed: int) -> int:
        if (player, allowed) not in self.known_best:
            if len(self.known_best) * (1 + len(self.tree.leaves) // 1000) > _CACHED_REPLIES:
                self.known_best.clear()
            self.known_best[player, allowed] = (
                self.sequence_values(player, allowed)[EMPTY]
                if self.tree.has_perfect_recall
                else max(self.earned(player, allowed & own) for _, own in self.plans(player))
            )
        return self.known_best[player, allowed]

    def sequence_values(self, player: int, allowed: int) -> list[int]:
        values = [0] * (self.tree.slot_count + 1)
        for leaf in self.leaves(allowed):
            values[self.slots[player][leaf]] += self.worth[player][leaf]
        for infoset in reversed(self.tree.infosets_of(player)):
            values[self.parents[infoset]] += max(values[self.offsets[infoset] : self.offsets[infoset + 1]])
        return values

    def best_replies(self, player: int, allowed: int) -> Iterator[_Plan]:
        if not self.tree.has_perfect_recall:
            best = self.best(player, allowed)
            yield from (plan for plan in self.plans(player) if self.earned(player, allowed & plan[1]) == best)
            return
        values, owned = self.sequence_values(player, allowed), self.tree.infosets_of(player)
        taken = np.zeros(self.tree.slot_count + 1, dtype=bool)
        taken[EMPTY] = True
        untried: list[list[int]] = []  # for each set so far, its best slots; the last is the one in use
        while True:
            for infoset in owned[len(untried) :]:
                slots = range(self.offsets[infoset], self.offsets[infoset + 1])
                best = max(values[slots.start : slots.stop])
                untried.append(
                    [s for s in reversed(slots) if values[s] == best and taken[self.parents[infoset]]]
                )
                taken[untried[-1][-1:]] = True
            pairs = zip(owned, untried, strict=True)
            choices = tuple(slots[-1] - self.offsets[k] if slots else None for k, slots in pairs)
            yield choices, self.mask(taken[self.tree.leaf_slots[player]])
            while untried and len(untried[-1]) <= 1:
                taken[untried.pop()] = False
            if not untried:
                return
            taken[untried[-1].pop()] = False
            taken[untried[-1][-1]] = True
