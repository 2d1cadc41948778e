"""Assessments: a profile with a belief at every information set (Kreps and Wilson, 1982).

Beliefs are consistent exactly when some trembles, each a weight times a power of ε, give them in the limit
(Kreps and Wilson's lemma A1; Streufert, 2012). Solvers look for trembles; the judge verifies them.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from subgame.base.numbers import ONE, ZERO
from subgame.games.finite import LEAF
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import reach

Belief = tuple[Fraction, ...]  # over `tree.members`
_FLOAT_SLACK = Fraction(1, 10**7)  # of the payoff range


class Tremble(NamedTuple):
    """An unused action is played with probability weight^(1/root) × ε^order."""

    order: int = 1
    weight: Fraction = ONE
    root: int = 1


Trembles = Mapping[int, Tremble]  # by slot; an unused action that is left out has probability ε


class Route(NamedTuple):
    """How a node is reached: the unused actions on the way, and the product of the other probabilities."""

    mistakes: frozenset[int]
    weight: Fraction


class Deviation(NamedTuple):
    """A change of plan from one information set on, and what it pays from each node of that set."""

    slots: tuple[int, ...]
    payoffs: tuple[Fraction, ...]


def expected(belief: Iterable[Fraction], amounts: Iterable[Fraction]) -> Fraction:
    terms = (x if p == 1 else p * x for p, x in zip(belief, amounts, strict=True) if p)
    return sum(terms, next(terms, ZERO))  # most beliefs are certain, and need no arithmetic


def normalised(weights: Sequence[Fraction]) -> Belief:
    total = sum(weights)
    return tuple(weight / total for weight in weights)


class Play:
    """A profile of a tree with perfect recall, and what follows from it before any belief is chosen.

    An approximate profile is read as the fractions that its floats are, and gains up to `slack` are ignored.
    """

    def __init__(self, profile: Profile) -> None:
        assert isinstance(profile.game, Tree)
        self.tree, self.profile = profile.game, profile
        self.slack = ZERO if profile.exact else _FLOAT_SLACK * self.tree.payoff_range
        self.sets = range(self.tree.infoset_count)
        self.exact = profile
        if not profile.exact:
            mixes = (normalised([Fraction(p) for p in profile.mix(k)]) for k in self.sets)
            self.exact = Profile.from_mixes(self.tree, mixes)
        self.chances: list[Fraction] = [*self.exact.listed, *self.tree.chance_probabilities]
        self._parent, self._edge = self.tree.parent.tolist(), self.tree.edge.tolist()
        self._routes: dict[int, list[Route | None]] = {}

    @cached_property
    def reach(self) -> list[Fraction]:
        return reach(self.tree, self.exact)

    @cached_property
    def values(self) -> list[tuple[Fraction, ...]]:
        """What each player expects once each node is reached."""
        tree = self.tree
        values: list[tuple[Fraction, ...]] = [(ZERO,) * len(tree.players)] * tree.node_count
        index, rows = tree.leaf_payoffs
        for leaf, row in zip(tree.leaves.tolist(), index.tolist(), strict=True):
            values[leaf] = rows[row]
        for node in range(tree.node_count - 1, 0, -1):
            if (chance := self.chances[self._edge[node]]) == 1:
                values[self._parent[node]] = values[node]
            elif chance:
                pairs = zip(values[self._parent[node]], values[node], strict=True)
                values[self._parent[node]] = tuple(total + chance * x for total, x in pairs)
        return values

    def bayes(self, infoset: int) -> Belief | None:
        weights = [self.reach[node] for node in self.tree.members(infoset)]
        return normalised(weights) if any(weights) else None

    def staying(self, infoset: int) -> tuple[Fraction, ...]:
        """What the mover gets from each node of the set by keeping to the profile."""
        player = self.tree.owner[infoset]
        return tuple(self.values[node][player] for node in self.tree.members(infoset))

    def single_deviations(self, infoset: int) -> list[Deviation]:
        """Each action at the set, with the profile followed afterwards."""
        tree, player = self.tree, self.tree.owner[infoset]
        by_node = [[self.values[c][player] for c in tree.children(node)] for node in tree.members(infoset)]
        by_action = zip(tree.slots(infoset), zip(*by_node, strict=True), strict=True)
        return [Deviation((slot,), payoffs) for slot, payoffs in by_action]

    def gains(self, infoset: int, deviation: Deviation) -> tuple[Fraction, ...]:
        """From each node, beyond the slack."""
        pairs = zip(deviation.payoffs, self.staying(infoset), strict=True)
        return tuple(new - old - self.slack for new, old in pairs)

    def better(self, infoset: int, belief: Belief, whole_plans: bool) -> Deviation | None:
        """A profitable deviation under this belief. Single ones suffice where beliefs are consistent."""
        best = max(self.single_deviations(infoset), key=lambda option: expected(belief, option.payoffs))
        if expected(belief, self.gains(infoset, best)) > 0:
            return best
        if whole_plans and self.moves_again[infoset] and not self.tree.is_perfect_information:
            best = self._best_plan(infoset, belief)
            if expected(belief, self.gains(infoset, best)) > 0:
                return best
        return None

    @cached_property
    def moves_again(self) -> list[bool]:
        before = self.tree.parent_slots
        followed = set(self.tree.slot_infoset[before[before >= 0]].tolist())
        return [k in followed for k in self.sets]

    def _best_plan(self, infoset: int, belief: Belief) -> Deviation:
        tree, player = self.tree, int(self.tree.owner[infoset])
        earned = [self._earned_below(node, player) for node in tree.members(infoset)]
        worth: dict[int, Fraction] = defaultdict(Fraction)
        for p, amounts in zip(belief, earned, strict=True):
            for slot, amount in amounts.items():
                worth[slot] += p * amount
        best: dict[int, int] = {}
        for k in sorted({int(tree.slot_infoset[slot]) for slot in worth}, reverse=True):
            best[k] = max(tree.slots(k), key=lambda slot: (worth[slot], self.chances[slot]))
            worth[int(tree.parent_slots[k])] += worth[best[k]]
        plan = {best.pop(infoset): None}
        for k in reversed(best):
            if int(tree.parent_slots[k]) in plan:
                plan[best[k]] = None
        paid = (sum((x for slot, x in amounts.items() if slot in plan), ZERO) for amounts in earned)
        return Deviation(tuple(plan), tuple(paid))

    def _earned_below(self, start: int, player: int) -> dict[int, Fraction]:
        """For each of the player's slots below a node, the expected payoff of the plays that end on it."""
        tree, own = self.tree, self.tree.slots_of(player)
        earned: dict[int, Fraction] = defaultdict(Fraction)
        stack = [(start, ONE, -1)]
        while stack:
            node, chance, last = stack.pop()
            if tree.infoset[node] == LEAF:
                earned[last] += chance * self.values[node][player]
            for child in tree.children(node):
                if (slot := self._edge[child]) in own:
                    earned.setdefault(slot, ZERO)
                    stack.append((child, chance, slot))
                elif self.chances[slot]:
                    stack.append((child, chance * self.chances[slot], last))
        return earned

    def routes(self, infoset: int) -> list[Route | None]:
        """To each node of the set, without the mistakes that all share.

        Chance makes no mistakes, so a node behind more branches of probability 0 than another has no route.
        """
        if infoset not in self._routes:
            members = self.tree.members(infoset)
            top = members[0]
            while self.tree.end[top] <= members[-1]:
                top = self._parent[top]
            paths = [self._path(node, top) for node in members]
            first_of_chance = self.tree.slot_count
            unused = [frozenset(s for s in path if not self.chances[s]) for path in paths]
            miracles = [sum(s >= first_of_chance and not self.chances[s] for s in path) for path in paths]
            fewest = min(miracles)
            possible = [k for k, count in enumerate(miracles) if count == fewest]
            shared = frozenset.intersection(*(unused[k] for k in possible))
            routes: list[Route | None] = [None] * len(members)
            for k in possible:
                weight = math.prod((self.chances[s] for s in paths[k] if self.chances[s]), start=ONE)
                routes[k] = Route(frozenset(s for s in unused[k] - shared if s < first_of_chance), weight)
            self._routes[infoset] = routes
        return self._routes[infoset]

    def _path(self, node: int, top: int) -> list[int]:
        slots = []
        while node != top:
            slots.append(self._edge[node])
            node = self._parent[node]
        return slots

    def leading_terms(self, infoset: int, trembles: Trembles) -> list[Tremble | None]:
        """How likely the trembles make each node, up to a factor that all share."""
        terms: list[Tremble | None] = []
        for route in self.routes(infoset):
            if route is None:
                terms.append(None)
                continue
            made = [trembles.get(slot, Tremble()) for slot in route.mistakes]
            root = math.lcm(*(t.root for t in made))
            weight = route.weight**root * math.prod(t.weight ** (root // t.root) for t in made)
            terms.append(Tremble(sum(t.order for t in made), weight, root))
        return terms

    def limit(self, infoset: int, trembles: Trembles) -> Belief:
        """The belief that trembles with rational weights give as ε vanishes."""
        terms = self.leading_terms(infoset, trembles)
        least = min(term.order for term in terms if term)
        return normalised([term.weight if term and term.order == least else ZERO for term in terms])


@dataclass(frozen=True, eq=False)
class Assessment:
    """`trembles` prove the beliefs consistent. A weak perfect Bayesian equilibrium needs none."""

    play: Play
    beliefs: tuple[Belief, ...]
    trembles: Trembles | None = None

    @classmethod
    def from_trembles(cls, play: Play, trembles: Trembles) -> Assessment:
        return cls(play, tuple(play.limit(k, trembles) for k in play.sets), trembles)

    def holds(self) -> bool:
        """Whether this is a sequential equilibrium, or without trembles a weak perfect Bayesian one."""
        play, weak = self.play, self.trembles is None
        return all(
            self._is_derived(k, belief) and not play.better(k, belief, whole_plans=weak)
            for k, belief in enumerate(self.beliefs)
        )

    def _is_derived(self, infoset: int, belief: Belief) -> bool:
        if min(belief) < 0 or sum(belief) != 1:
            return False
        if self.trembles is None:
            return self.play.bayes(infoset) in (None, belief)
        if any(t.order < 1 or t.weight <= 0 for t in self.trembles.values()):
            return False
        terms = self.play.leading_terms(infoset, self.trembles)
        least = min(term.order for term in terms if term)
        leading = {k: term for k, term in enumerate(terms) if term and term.order == least}
        if leading.keys() != {k for k, p in enumerate(belief) if p}:
            return False
        root = math.lcm(*(term.root for term in leading.values()))
        return (
            len({term.weight ** (root // term.root) / belief[k] ** root for k, term in leading.items()}) == 1
        )
