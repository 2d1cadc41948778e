"""The exact sequence form of a game with one or two players (von Stengel, 1996).

A table is the case of one information set each. A lone player gets an opponent with nothing to choose.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.reach import chance_reach

Plan = Sequence[Fraction]  # a realization plan: the probability of each sequence, the empty one first


class Choice(NamedTuple):
    """An information set: the sequence before it, and those that its actions make."""

    parent: int
    sequences: range


@dataclass(frozen=True)
class Side:
    """One player's choices, parents first, and `payoffs[own sequence][other's sequence]`."""

    choices: list[Choice]
    payoffs: list[dict[int, Fraction]]

    @property
    def size(self) -> int:
        return len(self.payoffs)

    def flows(self) -> list[dict[int, int]]:
        """The rows that vanish on a realization plan: each set passes on what reaches it."""
        return [{parent: -1} | dict.fromkeys(sequences, 1) for parent, sequences in self.choices]

    def children(self) -> list[list[int]]:
        """For each sequence, the positions of the choices that directly follow it."""
        following: list[list[int]] = [[] for _ in range(self.size)]
        for k, choice in enumerate(self.choices):
            following[choice.parent].append(k)
        return following

    def best_values(self, other: Plan) -> list[Fraction]:
        """What each sequence is worth against the other's plan, if the best play follows it."""
        values = [sum((x * other[j] for j, x in row.items() if other[j]), ZERO) for row in self.payoffs]
        for parent, sequences in reversed(self.choices):
            values[parent] += max(values[sequences.start : sequences.stop])
        return values

    def behaviour(self, plan: Plan, other: Plan) -> list[Fraction]:
        """Probabilities by action. Where the plan itself never goes any would do, and a best one is taken."""
        result: list[Fraction] = []
        values = self.best_values(other) if not all(plan[parent] for parent, _ in self.choices) else []
        for parent, sequences in self.choices:
            if plan[parent] == 1:
                result += plan[sequences.start : sequences.stop]
            elif plan[parent]:
                result += [plan[s] / plan[parent] for s in sequences]
            else:
                best = max(sequences, key=values.__getitem__)
                result += [ONE if s == best else ZERO for s in sequences]
        return result


@dataclass(frozen=True)
class SequenceForm:
    game: FiniteGame
    sides: tuple[Side, Side]

    def profile(self, first: Plan, second: Plan) -> Profile:
        one, two = self.sides
        return Profile(self.game, (*one.behaviour(first, second), *two.behaviour(second, first)))


def sequence_form(game: FiniteGame, budget: Budget | None = None) -> SequenceForm:
    """Sequence s > 0 of a player is their s-th slot. A tree must have perfect recall."""
    budget = budget or Budget()
    paid = _table_payoffs(game, budget) if isinstance(game, Table) else _tree_payoffs(game, budget)
    sides = []
    for player in (0, 1):
        if player == len(game.players):
            sides.append(Side([], [{}]))
            continue
        own = game.slots_of(player)
        shift = 1 - own.start
        choices = []
        for infoset in game.infosets_of(player):
            before = int(game.parent_slots[infoset]) if isinstance(game, Tree) else -1
            slots = game.slots(infoset)
            choices.append(
                Choice(before + shift if before >= 0 else 0, range(slots.start + shift, slots.stop + shift))
            )
        payoffs: list[dict[int, Fraction]] = [{} for _ in range(len(own) + 1)]
        for pair, amounts in paid.items():
            if amounts[player]:
                payoffs[pair[player]][pair[1 - player]] = amounts[player]
        sides.append(Side(choices, payoffs))
    return SequenceForm(game, (sides[0], sides[1]))


def _table_payoffs(table: Table, budget: Budget) -> dict[tuple[int, int], list[Fraction]]:
    if len(table.players) == 1:
        return {(i + 1, 0): [x] for i, x in enumerate(table.payoffs[0])}
    paid: dict[tuple[int, int], list[Fraction]] = {}
    for i in range(table.shape[0]):
        budget.check()
        paid.update(((i + 1, j), cell) for j, cell in enumerate(table.payoffs[:, i].T.tolist(), 1))
    return paid


def _tree_payoffs(tree: FiniteGame, budget: Budget) -> dict[tuple[int, int], list[Fraction]]:
    assert isinstance(tree, Tree)
    sequences = [[0] * len(tree.leaves)] * 2
    for player, slots in enumerate(tree.leaf_slots):
        sequences[player] = np.where(slots < 0, 0, slots - tree.slots_of(player).start + 1).tolist()
    chances = chance_reach(tree)
    index, rows = tree.leaf_payoffs
    paid: dict[tuple[int, int], list[Fraction]] = defaultdict(lambda: [ZERO] * len(tree.players))
    for leaf, row, first, second in zip(tree.leaves.tolist(), index.tolist(), *sequences, strict=True):
        budget.check()
        amounts = paid[first, second]
        for player, payoff in enumerate(rows[row]):
            amounts[player] += chances[leaf] * payoff
    return paid
