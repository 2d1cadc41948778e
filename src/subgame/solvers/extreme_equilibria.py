"""All extreme equilibria of a two-player game, ties included.

A player's strategies fall into cells on which the other's best replies stay the same. Every extreme
equilibrium pairs a corner of one player's cells with a corner of the other's, each using only best replies
to the other (Mangasarian, 1964; Avis, Rosenberg, Savani and von Stengel, 2010). Here that is done in
sequence form, so that a tree never becomes a table.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.exact.vertices.double_description import TooManyRays
from subgame.solvers.continua import bits, maximal_bicliques
from subgame.solvers.corners import Cells, Corner, CornerIndex
from subgame.solvers.sequence_form import Plan, SequenceForm

MAX_CORNERS = 2_000_000  # about 1 GB
_CORNERS_PER_SEARCH = 8  # listing this many costs about as much as seeking the partners of one
_FEW_CORNERS = 300  # quicker to list than FLINT is to load

Pair = tuple[Plan, Plan]


class Extremes(NamedTuple):
    """Pairs of realization plans, and the positions of those that span each continuum."""

    pairs: list[Pair]
    continua: list[tuple[int, ...]]


def extreme_equilibria(
    form: SequenceForm, budget: Budget, max_corners: int = MAX_CORNERS, minimax: Pair | None = None
) -> Extremes:
    """Raises TooManyRays past `max_corners` corners or equilibria."""
    pairs = list(islice(extreme_pairs(form, budget, max_corners, minimax), max_corners + 1))
    if len(pairs) > max_corners:
        raise TooManyRays
    return grouped(pairs, budget)


def extreme_pairs(
    form: SequenceForm, budget: Budget, max_corners: int = MAX_CORNERS, minimax: Pair | None = None
) -> Iterator[Pair]:
    """Each extreme equilibrium once, as it is found. Raises TooManyRays past `max_corners` corners.

    `minimax` is an equilibrium of a constant-sum game. Every other equilibrium strategy goes with it, so
    only the corners that do are sought.
    """
    one, two = form.sides
    first, second = Cells(one, two, budget), Cells(two, one, budget)
    pairs: Iterator[tuple[Corner, Corner]]
    if minimax:
        pairs = product(
            first.partners(Corner.of(minimax[1], one), max_corners),
            second.partners(Corner.of(minimax[0], two), max_corners),
        )
    elif first.freedom <= second.freedom:
        pairs = _matches(first, second, budget, max_corners)
    else:
        pairs = ((x, y) for y, x in _matches(second, first, budget, max_corners))
    plan = cache(Corner.plan)
    for x, y in pairs:
        budget.check()
        yield plan(x), plan(y)


def _matches(narrow: Cells, wide: Cells, budget: Budget, most: int) -> Iterator[tuple[Corner, Corner]]:
    """If the player with more freedom has far more corners, only those that have a partner are made."""
    corners = narrow.corners(most)
    sides = narrow.side, wide.side
    rational = all(isinstance(x, Fraction) for side in sides for row in side.payoffs for x in row.values())
    worthwhile = _FEW_CORNERS + (
        _CORNERS_PER_SEARCH * len(corners) if wide.freedom < 2 * narrow.freedom else 0
    )
    try:
        others = wide.corners(min(most, worthwhile) if rational else most)
    except TooManyRays:
        if not rational:  # formulas, as in --vary
            raise
        for k, corner in enumerate(sorted(corners, key=lambda corner: corner.used.bit_count())):
            budget.check("pairing vertices", k / len(corners))
            yield from ((corner, other) for other in wide.partners(corner, most))
        return
    index = CornerIndex(others, wide.side.size, narrow.side.size)
    for k, corner in enumerate(corners):
        budget.check("pairing vertices", k / len(corners))
        yield from ((corner, others[j]) for j in bits(index.matching(corner.best_replies, corner.used)))


def grouped(pairs: Sequence[Pair], budget: Budget) -> Extremes:
    """Extreme equilibria in the order they are shown, purest first, with their continua."""
    # A plan recurs in many pairs as one object, and Fractions are slow to hash and to compare.
    plans = {id(plan): plan for pair in pairs for plan in pair}
    numbers: dict[Plan, int] = {}
    names, mixed, weights = {}, {}, {}
    for key, plan in plans.items():
        budget.check()
        names[key] = numbers.setdefault(tuple(plan), len(numbers))
        mixed[key] = sum(weight.denominator != 1 for weight in plan)
        weights[key] = [-weight if weight else 0 for weight in plan]

    def order(pair: Pair) -> tuple[object, ...]:
        x, y = map(id, pair)
        return mixed[x] + mixed[y], weights[x], weights[y]

    ordered = sorted(pairs, key=order)
    return Extremes(ordered, maximal_bicliques([(names[id(x)], names[id(y)]) for x, y in ordered], budget))
