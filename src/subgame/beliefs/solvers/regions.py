"""The beliefs at one information set under which the mover has nothing better to do: a polytope."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO, as_integers
from subgame.beliefs.solvers.consistency import Mistakes
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.mixtures import corners, is_rational
from subgame.exact.vertices.double_description import Cone
from subgame.judge.assessments import Belief, Play, expected, normalised

Row = tuple[Fraction, ...]
_MAX_VERTICES = 500


class Region:
    """The mixtures of `corners` under which no row, a gain from each node, is worth more than 0.

    The rows start as single deviations. With `whole_plans`, longer ones are added once they matter.
    """

    def __init__(self, play: Play, infoset: int, corners: Sequence[Belief], whole_plans: bool) -> None:
        self.play, self.infoset, self.corners, self.whole_plans = play, infoset, corners, whole_plans

    @cached_property
    def rows(self) -> list[Row]:
        play, infoset = self.play, self.infoset
        gains = (play.gains(infoset, deviation) for deviation in play.single_deviations(infoset))
        return [row for row in dict.fromkeys(gains) if max(row) > 0]

    @classmethod
    def of_any_belief(cls, play: Play, infoset: int) -> Region:
        return cls(play, infoset, certainties(len(play.tree.members(infoset))), whole_plans=True)

    def pin(self, belief: Belief) -> None:
        """Allow no other belief than this."""
        self.rows += [tuple(int(j == k) - p for j in range(len(belief))) for k, p in enumerate(belief)]

    def binding_rows(self) -> list[Row]:
        """The rows that rule something out, as gains at each corner."""
        rows = (tuple(expected(corner, row) for corner in self.corners) for row in self.rows)
        return [row for row in rows if max(row) > 0]

    def mixture(self, weights: Sequence[Fraction]) -> Belief:
        return normalised([expected(weights, column) for column in zip(*self.corners, strict=True)])

    def point(self, budget: Budget) -> Belief | None:
        """One belief in the region, or None if it is empty."""
        while (weights := mixture_within(self.binding_rows(), len(self.corners), budget)) is not None:
            if self._survives(belief := self.mixture(weights)):
                return belief
        return None

    def vertices(self, budget: Budget) -> list[Belief]:
        """Raises TooManyRays if there are too many to be of use."""
        cone, applied = Cone(len(self.corners), budget, _MAX_VERTICES), 0
        while True:
            for row in (rows := self.binding_rows())[applied:]:
                if cone.rays:
                    cone.cut(dict(enumerate(as_integers(-x for x in row))))
            applied = len(rows)
            found = [self.mixture([ONE * x for x in ray]) for ray in cone.rays]
            if all(map(self._survives, found)):
                return sorted(found, reverse=True)

    def _survives(self, belief: Belief) -> bool:
        if self.whole_plans and (deviation := self.play.better(self.infoset, belief, whole_plans=True)):
            self.rows.append(self.play.gains(self.infoset, deviation))
            return False
        return True


def certainties(count: int) -> list[Belief]:
    return [tuple(ONE if j == k else ZERO for j in range(count)) for k in range(count)]


def mixture_within(rows: Sequence[Row], size: int, budget: Budget) -> Sequence[Fraction] | None:
    """A distribution under which no row is worth more than 0."""
    for k in range(size):
        if all(row[k] <= 0 for row in rows):
            return [Fraction(j == k) for j in range(size)]
    if any(min(row) > 0 for row in rows):
        return None
    if not is_rational(rows):
        return next(iter(corners([size], [[-x for x in row] for row in rows], [], budget)), None)
    program = LinearProgram(size)
    program.equal([1] * size, 1)
    for row in rows:
        program.at_most(row, 0)
    optimum = program.maximize((), budget)
    return None if optimum is None else optimum.point


def explanations(play: Play, infoset: int) -> dict[Mistakes, list[Fraction]]:
    """The least sets of mistakes that lead to an information set, each with its weight on every node.

    Whatever the trembles, a consistent belief is a mixture of these.
    """
    routes = play.routes(infoset)
    found = dict.fromkeys(route.mistakes for route in routes if route)
    return {
        mistakes: [route.weight if route and route.mistakes == mistakes else ZERO for route in routes]
        for mistakes in found
        if not any(other < mistakes for other in found)
    }


def only_consistent_belief(play: Play, infoset: int) -> Belief | None:
    """The belief that all trembles give, if they agree."""
    if len(play.tree.members(infoset)) == 1:
        return (ONE,)
    first, *others = explanations(play, infoset).values()
    return None if others else normalised(first)


def consistent_region(play: Play, infoset: int) -> Region:
    """Its corners are the set's `explanations`, in order and not normalised."""
    return Region(play, infoset, list(map(tuple, explanations(play, infoset).values())), whole_plans=False)
