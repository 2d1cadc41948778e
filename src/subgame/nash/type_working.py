"""The working for a Bayesian game of two players: each type's payoffs in letters, and their equations."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from subgame.answers.finite import FiniteAnswer
from subgame.base.numbers import ZERO
from subgame.games.finite import EMPTY, FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import chance_reach
from subgame.render.display import Step
from subgame.render.document import Block

_MAX_SLOTS, _MAX_LETTERS, _MAX_NODES = 24, 12, 1_000
_EXPLAINED = 6


@dataclass(frozen=True, eq=False)
class Interim(Step):
    """What each type faces. A type is an information set.

    `beliefs` is type → the other player's type → probability. `payoffs` is own slot → the other's slot →
    expected payoff, given the two types.
    """

    tree: Tree
    beliefs: dict[int, dict[int, Fraction]]
    payoffs: dict[int, dict[int, Fraction]]

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.types import interim_blocks

        return interim_blocks(self)


@dataclass(frozen=True, eq=False)
class TypeEquations(Step):
    heading: str
    interim: Interim
    profile: Profile

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.types import equation_blocks

        return equation_blocks(self)


def type_steps(answer: FiniteAnswer) -> list[Step]:
    """Empty unless the game is a small Bayesian one in which both move at once."""
    if not answer.exact or (interim := interim_of(answer.game)) is None:
        return []
    steps: list[Step] = [interim]
    for number, found in enumerate(answer.equilibria[:_EXPLAINED], 1):
        heading = (
            f"Solving for equilibrium {number}" if answer.equilibria[1:] else "Solving for the equilibrium"
        )
        steps.append(TypeEquations(heading, interim, found.strategy))
    return steps


def interim_of(tree: FiniteGame) -> Interim | None:
    if not isinstance(tree, Tree) or len(tree.players) != 2 or tree.node_count > _MAX_NODES:
        return None
    if not 2 < tree.infoset_count < tree.slot_count <= min(_MAX_SLOTS, tree.infoset_count + _MAX_LETTERS):
        return None
    if not tree.has_perfect_recall or (tree.parent_slots != EMPTY).any():
        return None
    chances: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    amounts: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for slots, chance, paid in _plays(tree):
        if len(slots) != 2:
            return None
        for player, pair in enumerate((slots, slots[::-1])):
            chances[pair[0], pair[1]] += chance
            amounts[pair[0], pair[1]] += chance * paid[player]
    beliefs, payoffs = {}, defaultdict[int, dict[int, Fraction]](dict)
    for own in range(tree.infoset_count):
        joint = {}
        for other in tree.infosets_of(1 - int(tree.owner[own])):
            pairs = list(itertools.product(tree.slots(own), tree.slots(other)))
            if len({chances[pair] for pair in pairs}) > 1:  # one sees something of the other's move
                return None
            if chance := chances[pairs[0]]:
                joint[other] = chance
                for mine, theirs in pairs:
                    payoffs[mine][theirs] = amounts[mine, theirs] / chance
        if not (total := sum(joint.values(), ZERO)):
            return None
        beliefs[own] = {other: chance / total for other, chance in joint.items()}
    return Interim(tree, beliefs, dict(payoffs))


def _plays(tree: Tree) -> Iterator[tuple[list[int], Fraction, Sequence[Fraction]]]:
    """For each leaf: the players' slots on the way, in the players' order; chance's part; the payoffs."""
    chances, (index, rows) = chance_reach(tree), tree.leaf_payoffs
    for leaf, row in zip(tree.leaves.tolist(), index.tolist(), strict=True):
        slots, node = [], leaf
        while node:
            slots.append(int(tree.edge[node]))
            node = int(tree.parent[node])
        yield sorted(slot for slot in slots if slot < tree.slot_count), chances[leaf], rows[row]
