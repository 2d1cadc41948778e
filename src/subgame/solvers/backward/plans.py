"""One player's strategy in a subgame: a realization plan for its first stage, and a strategy for each exit.

Equal strategies are one object, so they share their parts and compare in constant time.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.decomposition import Decomposition, TruncatedSubgame
from subgame.solvers.sequence_form import Choice


@dataclass(slots=True, eq=False, repr=False)
class StageSequences:
    """A player's sequences within one stage. Sequence 0 is the empty one, and s > 0 is `slots[s - 1]`."""

    choices: list[Choice]
    slots: list[int]
    at_exit: list[int]
    known: dict[tuple[object, ...], Strategy] = field(default_factory=dict)

    def strategy(self, weights: Sequence[Fraction], later: Sequence[Strategy | None]) -> Strategy:
        made = Strategy(self, tuple(weights), tuple(later))
        return self.known.setdefault((made.weights, made.later), made)


@dataclass(eq=False, repr=False)
class Strategy:
    layout: StageSequences
    weights: tuple[Fraction, ...]
    later: tuple[Strategy | None, ...]  # None at a leaf

    @cached_property
    def behaviour(self) -> list[Fraction]:
        """A probability for each slot of the stage. Where the plan never goes, the first action stands in."""
        weights = self.weights
        return [
            weights[s] / weights[parent] if weights[parent] else Fraction(s == sequences.start)
            for parent, sequences in self.layout.choices
            for s in sequences
        ]

    def write(self, probabilities: list[Fraction]) -> None:
        """Fill in this player's slots throughout the subgame."""
        pending = [self]
        while pending:
            part = pending.pop()
            for slot, p in zip(part.layout.slots, part.behaviour, strict=True):
                probabilities[slot] = p
            pending += filter(None, part.later)

    def realization(self) -> dict[int, Fraction]:
        """The positive weights of the plan for the whole subgame, by slot."""
        found: dict[int, Fraction] = {}
        pending = [(self, ONE)]
        while pending:
            part, scale = pending.pop()
            layout, weights = part.layout, part.weights
            found.update((slot, scale * w) for slot, w in zip(layout.slots, weights[1:], strict=True) if w)
            exits = zip(part.later, layout.at_exit, strict=True)
            pending += [(later, scale * weights[s]) for later, s in exits if later and weights[s]]
        return found


class Layouts:
    """Makes the layouts of players 0 and 1. In a game for one, the second has nothing to choose."""

    def __init__(self, stages: Decomposition) -> None:
        tree = stages.tree
        self.offsets, self.owner = stages.offsets, tree.owner.tolist()
        self.parents = tree.parent_slots.tolist()
        self.last = [tree.last_slots(player).tolist() for player in range(len(tree.players))]

    def of(self, stage: TruncatedSubgame, player: int) -> StageSequences:
        sequence: dict[int, int] = {}
        choices = []
        for infoset in stage.infosets:
            if self.owner[infoset] == player:
                slots = range(self.offsets[infoset], self.offsets[infoset + 1])
                own = range(len(sequence) + 1, len(sequence) + 1 + len(slots))
                choices.append(Choice(sequence.get(self.parents[infoset], 0), own))
                sequence.update(zip(slots, own, strict=True))
        at_exit = [sequence.get(self.last[player][node], 0) if choices else 0 for node in stage.exits]
        return StageSequences(choices, list(sequence), at_exit)


def blend(first: Strategy, second: Strategy, share: Fraction) -> Strategy | None:
    """The mixture with `share` of the second. None if they differ in a subgame that both keep away from."""
    made: list[Strategy | None] = []
    pending: list[tuple[Strategy | None, Strategy | None, Fraction, bool]] = [(first, second, share, False)]
    while pending:
        one, two, share, parts_are_made = pending.pop()
        if one is None or two is None or one is two or share in (0, 1):
            made.append(two if share == 1 else one)
            continue
        weights = [(1 - share) * x + share * y for x, y in zip(one.weights, two.weights, strict=True)]
        if parts_are_made:
            count = len(one.later)
            made[-count:] = [one.layout.strategy(weights, made[-count:])]
            continue
        pending.append((one, two, share, True))
        for a, b, s in reversed(list(zip(one.later, two.later, one.layout.at_exit, strict=True))):
            if not weights[s] and a is not b:
                return None
            pending.append((a, b, share * two.weights[s] / weights[s] if weights[s] else ZERO, False))
    return made[0]


def is_edge(first: Strategy, second: Strategy, corners: Iterable[Strategy], budget: Budget) -> bool:
    """Whether no other corner has a part in the point halfway between two of them."""
    ends = [first.realization(), second.realization()]
    used = ends[0].keys() | ends[1].keys()
    plans = (corner.realization() for corner in corners)
    others = [plan for plan in plans if plan.keys() <= used and plan not in ends]
    if not others:
        return True
    from subgame.exact.linear_programs import LinearProgram  # most small games never need FLINT

    program = LinearProgram(2 + len(others))
    program.equal([1] * program.variables, 1)
    for slot in used:
        weights = [plan.get(slot, ZERO) for plan in ends + others]
        program.equal(weights, (weights[0] + weights[1]) / 2)
    optimum = program.maximize([0, 0, *[1] * len(others)], budget)
    assert optimum is not None
    return not optimum.value
