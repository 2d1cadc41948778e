"""Whether some beliefs make a profile a weak perfect Bayesian or a sequential equilibrium.

Weak beliefs are chosen set by set. Consistent ones are not: sets behind the same mistakes are tied together,
and the beliefs that they can hold at once do not form a convex set. The search tries every choice of the
likeliest explanations at each set. For each, the orders of the trembles are a linear program, and so are
their weights, unless products of mistakes are compared. Only then can a profile stay undecided.
"""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.beliefs.solvers.consistency import (
    Mistakes,
    conflict,
    linked_groups,
    mistakes_at,
    orders_for,
    trembles_for,
)
from subgame.beliefs.solvers.regions import (
    Region,
    Row,
    consistent_region,
    explanations,
    only_consistent_belief,
)
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.mixtures import corners, is_rational
from subgame.judge.assessments import Assessment, Belief, Play, Tremble

_MAX_CHOICES = 20_000
_GUESSES = 30


class Obstacle(NamedTuple):
    """Why a profile has no support. `belief` is the only one that the set may hold, if there is just one."""

    kind: Literal["bayes", "irrational", "inconsistent", "incompatible", "undecided"]
    infosets: tuple[int, ...]
    belief: Belief | None = None


def weak_support(play: Play, given: Mapping[int, Belief], budget: Budget) -> Assessment | Obstacle:
    """Completes the given beliefs to a weak perfect Bayesian equilibrium."""
    if obstacle := _against_bayes(play, given):
        return obstacle
    beliefs = []
    for infoset in play.sets:
        budget.check()
        alone = (ONE,) if len(play.tree.members(infoset)) == 1 else None
        belief = alone or play.bayes(infoset) or given.get(infoset)
        if belief and play.better(infoset, belief, whole_plans=True):
            return Obstacle("irrational", (infoset,), belief)
        if not (belief := belief or Region.of_any_belief(play, infoset).point(budget)):
            return Obstacle("irrational", (infoset,))
        beliefs.append(belief)
    return Assessment(play, tuple(beliefs))


def sequential_support(play: Play, given: Mapping[int, Belief], budget: Budget) -> Assessment | Obstacle:
    """Completes the given beliefs to a sequential equilibrium."""
    if obstacle := _against_bayes(play, given):
        return obstacle
    if (stated := trembles_for(play, given, budget)) is None:
        return Obstacle("inconsistent", conflict(play, given, budget))
    regions: dict[int, Region] = {}
    points: dict[int, Belief] = {}
    for infoset in play.sets:
        budget.check()
        forced = only_consistent_belief(play, infoset)
        belief = given.get(infoset) or forced
        if belief and play.better(infoset, belief, whole_plans=False):
            return Obstacle("irrational", (infoset,), belief)
        if not forced:
            regions[infoset] = consistent_region(play, infoset)
            if belief:
                regions[infoset].pin(belief)
        if not (point := belief or regions[infoset].point(budget)):
            return Obstacle("irrational", (infoset,))
        points[infoset] = point
    if regions.keys() <= given.keys():
        return Assessment(play, tuple(points.values()), stated)
    trembles: dict[int, Tremble] = {}
    undecided = None
    for group in linked_groups({k: mistakes_at(play, k) for k in regions if regions[k].binding_rows()}):
        found = _rational_trembles(play, {k: points[k] for k in group}, budget)
        outcome = found if found is not None else _Search([regions[k] for k in group], budget).run()
        if not isinstance(outcome, Obstacle):
            trembles |= outcome
        elif outcome.kind == "undecided":
            undecided = outcome
        else:
            return outcome
    return undecided or Assessment.from_trembles(play, trembles)


def _against_bayes(play: Play, given: Mapping[int, Belief]) -> Obstacle | None:
    wrong = (k for k, belief in given.items() if play.bayes(k) not in (None, belief))
    return next((Obstacle("bayes", (k,), given[k]) for k in wrong), None)


def _rational_trembles(
    play: Play, beliefs: Mapping[int, Belief], budget: Budget
) -> dict[int, Tremble] | None:
    trembles = trembles_for(play, beliefs, budget)
    return trembles if trembles is not None and all(t.root == 1 for t in trembles.values()) else None


class _Choice(NamedTuple):
    """The explanations that are likeliest at one set, by position, and the region's rows over them."""

    positions: tuple[int, ...]
    likeliest: list[Mistakes]
    rest: list[Mistakes]
    rows: list[Row]

    def products(self) -> list[Mistakes]:
        shared = frozenset.intersection(*self.likeliest)
        return [mistakes - shared for mistakes in self.likeliest]


class _Search:
    """Depth first over one group of sets that are tied together."""

    def __init__(self, regions: list[Region], budget: Budget) -> None:
        self.regions, self.budget, self.play = regions, budget, regions[0].play
        self.tried = 0

    def run(self) -> dict[int, Tremble] | Obstacle:
        chosen: list[_Choice] = []
        untried = [self.choices(self.regions[0])]
        proved = True
        while untried:
            del chosen[len(untried) - 1 :]
            if (choice := next(untried[-1], None)) is None:
                untried.pop()
                continue
            chosen.append(choice)
            if (values := self.product_values(chosen)) is None:
                continue
            if (orders := orders_for([(c.likeliest, c.rest) for c in chosen], self.budget)) is None:
                continue
            if len(chosen) < len(self.regions):
                untried.append(self.choices(self.regions[len(chosen)]))
            elif trembles := self.realised(chosen, values) or self.guessed(chosen, orders):
                return trembles
            else:
                proved = False
        kind: Literal["incompatible", "undecided"]
        kind = "incompatible" if proved and self.tried <= _MAX_CHOICES else "undecided"
        return Obstacle(kind, tuple(region.infoset for region in self.regions))

    def choices(self, region: Region) -> Iterator[_Choice]:
        routes, rows = list(explanations(self.play, region.infoset)), region.binding_rows()
        for size in range(1, len(routes) + 1):
            for positions in itertools.combinations(range(len(routes)), size):
                self.budget.check("looking for consistent beliefs")
                self.tried += 1
                if self.tried > _MAX_CHOICES:
                    return
                kept = [tuple(row[k] for k in positions) for row in rows]
                if not any(min(row) >= 0 and any(row) for row in kept):
                    rest = [route for k, route in enumerate(routes) if k not in positions]
                    yield _Choice(positions, [routes[k] for k in positions], rest, kept)

    def product_values(self, chosen: Sequence[_Choice]) -> dict[Mistakes, Fraction] | None:
        """Treats each product of weights as an unknown of its own, so None proves that no weights will do."""
        products = list(dict.fromkeys(product for choice in chosen for product in choice.products()))
        terms = {product: (k, ONE) for k, product in enumerate(products)}
        values = self.positive_solution(chosen, terms, len(products))
        return None if values is None else dict(zip(products, values, strict=True))

    def positive_solution(
        self, chosen: Sequence[_Choice], terms: Mapping[Mistakes, tuple[int, Fraction]], size: int
    ) -> list[Fraction] | None:
        """Positive unknowns that satisfy every row, if each product is a multiple of one unknown."""
        rows = []
        for choice in chosen:
            for gains in choice.rows:
                row = [ZERO] * size
                for product, gain in zip(choice.products(), gains, strict=True):
                    row[terms[product][0]] += gain * terms[product][1]
                rows.append(row)
        if not is_rational(rows):
            found = corners([size], [[-x for x in row] for row in rows], [], self.budget)
            total = [sum((x[k] for x in found), ZERO) for k in range(size)]
            return total if all(total) else None
        program = LinearProgram(size)  # each unknown, less 1: the rows are homogeneous
        for row in rows:
            program.at_most(row, -sum(row))
        optimum = program.maximize((), self.budget)
        return None if optimum is None else [1 + x for x in optimum.point]

    def realised(self, chosen: list[_Choice], values: dict[Mistakes, Fraction]) -> dict[int, Tremble] | None:
        beliefs = {}
        for region, choice in zip(self.regions, chosen, strict=True):
            weights = dict(zip(choice.positions, map(values.__getitem__, choice.products()), strict=True))
            beliefs[region.infoset] = region.mixture(
                [weights.get(k, ZERO) for k in range(len(region.corners))]
            )
        return _rational_trembles(self.play, beliefs, self.budget)

    def guessed(self, chosen: list[_Choice], orders: dict[int, int]) -> dict[int, Tremble] | None:
        """With all other weights guessed, the rows are linear in those of one information set's actions."""
        products = {product for choice in chosen for product in choice.products()}
        source = {slot: int(self.play.tree.slot_infoset[slot]) for slot in sorted(set().union(*products))}
        rng = random.Random(0)
        for attempt in range(_GUESSES if source else 0):
            sizes = [Fraction(2) ** k for k in range(-attempt // 4, attempt // 4 + 1)]
            weights = {slot: rng.choice(sizes) for slot in orders}
            free = source[rng.choice(list(source))]
            unknown = {slot: k for k, slot in enumerate((s for s in source if source[s] == free), 1)}
            terms = {
                product: (
                    max((unknown.get(slot, 0) for slot in product), default=0),
                    math.prod((weights[slot] for slot in product if slot not in unknown), start=ONE),
                )
                for product in products
            }
            if values := self.positive_solution(chosen, terms, len(unknown) + 1):
                weights |= {slot: values[k] / values[0] for slot, k in unknown.items()}
                return {slot: Tremble(order, weights[slot]) for slot, order in orders.items()}
        return None
