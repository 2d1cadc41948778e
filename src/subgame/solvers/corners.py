"""The corners of the cells into which one player's plans fall, by the other's best replies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO, common_denominator
from subgame.exact.vertices.double_description import Cone
from subgame.solvers.continua import bits
from subgame.solvers.sequence_form import Plan, Side

Row = dict[int, int]


class Corner(NamedTuple):
    """A realization plan up to scale. As bits: the sequences it uses, and those of the best replies."""

    weights: tuple[int, ...]
    used: int
    best_replies: int

    @classmethod
    def of(cls, plan: Plan, other: Side) -> Corner:
        values, scale = other.best_values(plan), common_denominator(plan)
        best = 0
        for _, sequences in other.choices:
            top = max(values[s] for s in sequences)
            best |= sum(1 << s for s in sequences if values[s] == top)
        return cls(tuple(int(weight * scale) for weight in plan), _support(plan), _reached(best, other))

    def plan(self) -> tuple[Fraction, ...]:
        return tuple(ONE * weight / self.weights[0] if weight else ZERO for weight in self.weights)


class Cells:
    """The coordinates are the plan of `side`, then the other's value at each of their information sets."""

    def __init__(self, side: Side, other: Side, budget: Budget) -> None:
        self.side, self.other, self.budget = side, other, budget
        self.freedom = side.size - len(side.choices)
        self.size = side.size + len(other.choices)
        self.rows, self.flows = _reply_rows(side, other), side.flows()

    def corners(self, most: int) -> list[Corner]:
        """Raises TooManyRays past `most`."""
        cone = Cone(self.size, self.budget, most)
        for flow in self.flows:
            cone.cut(flow, equality=True)
        return self._corners_of(cone)

    def partners(self, partner: Corner, most: int) -> list[Corner]:
        """The corners that make an equilibrium with this plan of the other's. Payoffs must be rational."""
        return self.face(partner.best_replies, partner.used, most)

    def face(self, usable: int, best_replies: int, most: int) -> list[Corner]:
        """The corners that use only `usable` sequences and have at least these best replies, both as bits."""
        from subgame.exact.linear_systems import null_space_rays  # FLINT is slow to load

        allowed = [0, *bits(usable)]
        equations = [*self.flows, *(self.rows[s] for s in bits(best_replies))]
        unknowns = [*allowed, *range(self.side.size, self.size)]
        cone = Cone.spanned_by(null_space_rays(equations, unknowns, self.size), self.budget, most)
        for s in allowed:
            if any(ray[s] < 0 for ray in cone.rays):
                cone.cut({s: 1})
        return self._corners_of(cone) if cone.rays else []

    def _corners_of(self, cone: Cone) -> list[Corner]:
        constraints = {}
        for _, sequences in reversed(self.other.choices):
            constraints.update({s: cone.cut(self.rows[s]) for s in sequences})
            cone.keep_touching(sum(constraints[s] for s in sequences))
        found = []
        for ray, tight in zip(cone.rays, cone.tight, strict=True):
            if ray[0]:
                self.budget.check()
                weights, best = (
                    ray[: self.side.size],
                    sum(1 << s for s, bit in constraints.items() if tight & bit),
                )
                found.append(Corner(weights, _support(weights), _reached(best, self.other)))
        return self._extreme(found) if any(parent for parent, _ in self.other.choices) else found

    def _extreme(self, corners: list[Corner]) -> list[Corner]:
        """Ties at sets that no best reply reaches make false corners, which lie inside a face.

        Such a face has another corner, which uses no more sequences and keeps every best reply.
        """
        index = CornerIndex(corners, self.side.size, self.other.size)
        kept = []
        for corner in corners:
            self.budget.check()
            if index.matching(corner.used, corner.best_replies).bit_count() == 1:
                kept.append(corner)
        return kept


class CornerIndex:
    def __init__(self, corners: Sequence[Corner], size: int, other_size: int) -> None:
        self._all, self._sequences = (1 << len(corners)) - 1, (1 << size) - 2
        self._allowing = [_bitset(c.best_replies >> s & 1 for c in corners) for s in range(other_size)]
        self._avoiding = [_bitset(~c.used >> s & 1 for c in corners) for s in range(size)]

    def matching(self, usable: int, best_replies: int) -> int:
        """As bits, the corners that use only `usable` sequences and have at least these best replies."""
        found = self._all
        for s in bits(best_replies):
            found &= self._allowing[s]
        for s in bits(self._sequences & ~usable):
            found &= self._avoiding[s]
        return found


def _bitset(flags: Iterable[int]) -> int:
    return int("".join(map(str, flags))[::-1] or "0", 2)


def _support(weights: Sequence[Fraction | int]) -> int:
    return sum(1 << s for s in range(1, len(weights)) if weights[s])


def _reached(sequences: int, side: Side) -> int:
    """Those of the sequences that can be played without any other."""
    for parent, following in side.choices:
        if parent and not sequences >> parent & 1:
            sequences &= ~((1 << following.stop) - (1 << following.start))
    return sequences


def _reply_rows(side: Side, other: Side) -> dict[int, Row]:
    """For each of the other's sequences, how far it falls short of the value of its information set."""
    scale = common_denominator(x for row in other.payoffs for x in row.values())
    following = other.children()
    lifts = [0] * len(other.choices)
    rows = {}
    for k in reversed(range(len(other.choices))):
        sequences = other.choices[k].sequences
        earnings = [{j: (x * scale).numerator for j, x in other.payoffs[s].items()} for s in sequences]
        # The cone lies in the positive orthant, so each value is lifted by more than it can fall below 0.
        below = [sum(lifts[child] for child in following[s]) for s in sequences]
        losses = [-sum(x for x in earned.values() if x < 0) for earned in earnings]
        lifts[k] = 1 + max(below) + max(losses)
        for s, earned, lifted in zip(sequences, earnings, below, strict=True):
            row = {j: -x for j, x in earned.items()} | {side.size + child: -1 for child in following[s]}
            rows[s] = row | {side.size + k: 1, 0: row.get(0, 0) + lifted - lifts[k]}
    return rows
