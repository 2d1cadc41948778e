"""Tries every support: dominance first, then intervals, then exact algebra for whatever is left."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.supports.algebra import Algebra, Root, TooHard
from subgame.solvers.supports.boxes import RADIUS, TINY, Boxes
from subgame.solvers.supports.conditions import Conditions, Support, count_supports, plausible_supports

_REFINEMENTS = 9  # each gains seven digits or more
_DENOMINATOR = 10**30
_OPEN_SUPPORTS = 150  # after so many, there is no proof to save, and exact algebra is spared


@dataclass(eq=False)
class SupportSearch(Step):
    """The search and its record. The equilibria are all there are if it ended with no support left open."""

    table: Table
    within: Support
    plausible: int = 0
    by_algebra: int = 0
    found: list[tuple[Support, Profile]] = field(default_factory=list)
    infinite: list[Support] = field(default_factory=list)  # their equations have infinitely many solutions
    undecided: list[Support] = field(default_factory=list)

    def blocks(self) -> list[Block]:
        from subgame.solvers.supports.presenter import search_blocks

        return list(search_blocks(self))

    @property
    def supports(self) -> int:
        return count_supports(self.within)

    def run(self, budget: Budget) -> None:
        def shape(support: Support) -> tuple[int, ...]:
            return sum(map(len, support)), *map(len, support)

        supports = sorted(plausible_supports(self.table, self.within, budget), key=shape)
        self.plausible, done = len(supports), 0
        for _, alike in itertools.groupby(supports, shape):
            budget.check("trying supports", done / len(supports))
            systems = [Conditions(self.table, support, self.within) for support in alike]
            done += len(systems)
            for system, roots, settled in _by_intervals(systems, budget):
                for unknowns, exact in roots if settled else self._by_algebra(system, roots, budget):
                    self.found.append((system.support, system.profile(unknowns, exact)))

    def _by_algebra(self, system: Conditions, regular: list[Root], budget: Budget) -> list[Root]:
        if len(self.infinite) + len(self.undecided) >= _OPEN_SUPPORTS:
            self.undecided.append(system.support)
            return regular
        algebra = Algebra(system, budget)
        try:
            if algebra.solve():
                self.by_algebra += 1
                return algebra.roots
            self.infinite.append(system.support)
        except TooHard:
            self.undecided.append(system.support)
        others = (root for root in algebra.roots if all(_distance(root, old) > TINY for old in regular))
        return [*regular, *others]


def _distance(first: Root, second: Root) -> Fraction:
    return max(abs(a - b) for a, b in zip(first[0], second[0], strict=True))


def _by_intervals(systems: list[Conditions], budget: Budget) -> Iterator[tuple[Conditions, list[Root], bool]]:
    """Each support with its proved equilibria, and whether it is proved to have no others."""
    if not systems[0].dimension:  # a pure profile in which nothing is dominated is an equilibrium
        for system in systems:
            yield system, [((), True)], True
        return
    boxes = Boxes(systems)
    owner, centres, covered = boxes.search(budget)
    if len(owner):
        single, strict, inverses = boxes.isolate(owner, centres)
    for k, system in enumerate(systems):
        roots, settled = [], bool(covered[k])
        proved: list[Floats] = []
        for box in np.flatnonzero(owner == k):
            budget.check()
            apart = min((abs(centres[box] - old).max() for old in proved), default=np.inf)
            if apart < RADIUS - TINY:
                continue
            if not single[box] or apart < 3 * RADIUS:
                settled = False
                continue
            proved.append(centres[box])
            unknowns, exact = root = _refined(system, centres[box], inverses[box])
            if strict[box] or (exact and system.allow([*system.at(unknowns), *unknowns])):
                roots.append(root)
            # With two mixers the equations are linear, so algebra will find the fractions, however long.
            settled &= exact or (bool(strict[box]) and system.mixers > 2)
        yield system, roots, settled


def _refined(system: Conditions, centre: Floats, inverse: Floats) -> Root:
    """The root near a centre: fractions that solve the equations exactly, or else many digits of it."""
    unknowns = [to_flint(Fraction(x)) for x in centre.tolist()]
    for _ in range(_REFINEMENTS):
        gaps = [float(x / scale) for x, scale in zip(system.at(unknowns), system.scales, strict=True)]
        changes = (inverse @ gaps[: system.dimension]).tolist()
        unknowns = [x - to_flint(Fraction(change)) for x, change in zip(unknowns, changes, strict=True)]
    near = tuple(map(to_fraction, unknowns))
    simple = tuple(x.limit_denominator(_DENOMINATOR) for x in near)
    solves = not any(system.at([to_flint(x) for x in simple])[: system.dimension])
    return (
        (simple, True) if solves and abs(np.array(simple, float) - centre).max() < RADIUS else (near, False)
    )
