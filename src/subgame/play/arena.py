"""A game made ready for many hands: its tree, and what is worked out once and shared."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from subgame.answers.finite import FiniteAnswer
from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.games.cards import CardGame, card_game
from subgame.games.finite import FiniteGame
from subgame.games.forms import as_tree
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import reach
from subgame.nash.known import known_equilibria


class Arena:
    """A table is played as a tree with the same slots, in which nobody sees the others' moves.

    `budget` bounds the preparations: finding an equilibrium, and asking a user's fixed agent.
    """

    def __init__(self, game: FiniteGame, budget: Budget | None = None) -> None:
        game.values  # noqa: B018  (refuses a game with an unset parameter before anything starts)
        self.game, self.budget = game, budget or Budget()
        self.tree: Tree = as_tree(game)
        self.seats = range(len(game.players))

    @cached_property
    def cards(self) -> CardGame | None:
        return card_game(self.tree)

    # Walking the tree

    @cached_property
    def first_child(self) -> Ints:
        """Action a at node n leads to `child[first_child[n] + a]`."""
        counts = np.bincount(self.tree.parent[1:], minlength=self.tree.node_count)
        return np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)

    @cached_property
    def child(self) -> Ints:
        return (np.argsort(self.tree.parent[1:], kind="stable") + 1).astype(np.int32)

    def children(self, node: int) -> Ints:
        return self.child[self.first_child[node] : self.first_child[node + 1]]

    @cached_property
    def odds(self) -> Floats:
        """The probability of each slot of chance."""
        return np.array(self.tree.chance_probabilities, dtype=np.float64)

    @cached_property
    def chance_reach(self) -> Floats:
        """Each node's probability if the players steer towards it."""
        return reach(self.tree, Profile(self.tree, np.ones(self.tree.slot_count)))

    @cached_property
    def leaf_number(self) -> Ints:
        """For a leaf's node, its position among the leaves."""
        numbers = np.zeros(self.tree.node_count, dtype=np.int32)
        numbers[self.tree.leaves] = np.arange(len(self.tree.leaves))
        return numbers

    @cached_property
    def float_payoffs(self) -> Floats:
        """[leaf, player]"""
        return self.tree.float_payoff_rows[self.tree.leaf_payoffs.row_of_leaf]

    def payoffs(self, node: int) -> tuple[Fraction, ...]:
        row_of_leaf, rows = self.tree.leaf_payoffs
        return rows[row_of_leaf[self.leaf_number[node]]]

    def path(self, node: int) -> list[int]:
        """The nodes after the root on the way to a node, which comes last."""
        nodes = []
        while node > 0:
            nodes.append(node)
            node = int(self.tree.parent[node])
        return nodes[::-1]

    # Strategies

    def profile(self, strategy: Profile) -> Profile:
        """A profile of the game, as a profile of its tree."""
        return Profile(self.tree, strategy.probabilities)

    @cached_property
    def uniform(self) -> Profile:
        return Profile.uniform(self.tree)

    @cached_property
    def answer(self) -> FiniteAnswer:
        return known_equilibria(self.game, self.budget)

    @cached_property
    def equilibrium(self) -> Profile:
        """Of those known, the one that uses the most actions: in Kuhn poker, the one that bluffs."""
        known = [self.profile(found.strategy) for found in self.answer.equilibria]
        return max(known, key=lambda profile: np.count_nonzero(profile.floats))

    @cached_property
    def has_equilibrium(self) -> bool:
        """Whether the game has perfect recall, and an equilibrium was found in time."""
        try:
            return self.tree.has_perfect_recall and bool(self.equilibrium)
        except GameError:
            return False

    def joined(self, plans: Sequence[Profile]) -> Profile:
        """The profile in which each seat follows its own plan."""
        owned = [self.tree.slots_of(seat) for seat in self.seats]
        parts = list(zip(plans, owned, strict=True))
        if all(plan.exact for plan in plans):
            flat = tuple(p for plan, own in parts for p in plan.listed[own.start : own.stop])
            return Profile(self.tree, flat)
        return Profile(self.tree, np.concatenate([plan.floats[own.start : own.stop] for plan, own in parts]))

    def with_choices(self, seat: int, choices: Sequence[int], exact: bool) -> Profile:
        """A plan for the seat that takes one action at each of its sets."""
        owned = self.tree.infosets_of(seat)
        everyone = np.zeros(self.tree.infoset_count, dtype=np.int64)
        everyone[owned.start : owned.stop] = choices
        if exact:
            return Profile.from_choices(self.tree, everyone.tolist())
        chances = np.zeros(self.tree.slot_count)
        chances[self.tree.offsets[: len(everyone)] + everyone] = 1.0
        return Profile(self.tree, chances)
