"""All extreme equilibria of a two-player game, ties included.

A player's strategies fall into cells on which the other's best replies stay the same. Every extreme
equilibrium pairs a corner of one player's cells with a corner of the other's, each using only best replies
to the other (Mangasarian, 1964; Avis, Rosenberg, Savani and von Stengel, 2010). Here that is done in
sequence form, so that a tree never becomes a table.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from subgame.model.budget import Budget
from subgame.model.numbers import ONE, common_denominator
from subgame.solvers.continua import bits, maximal_bicliques
from subgame.solvers.double_description import Cone, TooManyRays
from subgame.solvers.sequence_form import Plan, SequenceForm, Side

MAX_CORNERS = 2_000_000  # about 1 GB


class Corner(NamedTuple):
    """A realization plan up to scale, the sequences it uses, and the other's locally best ones, as bits."""

    weights: tuple[int, ...]
    used: int
    best_replies: int

    def plan(self) -> tuple[Fraction, ...]:
        return tuple(ONE * weight / self.weights[0] for weight in self.weights)


class Extremes(NamedTuple):
    """Pairs of realization plans, and the positions of those that span each continuum."""

    pairs: list[tuple[Plan, Plan]]
    continua: list[tuple[int, ...]]


def extreme_equilibria(
    form: SequenceForm,
    budget: Budget,
    max_corners: int = MAX_CORNERS,
    minimax: tuple[Plan, Plan] | None = None,
) -> Extremes:
    """Raises TooManyRays past `max_corners`.

    `minimax` is an equilibrium of a constant-sum game. Every other equilibrium strategy goes with it, so
    only the corners that do are sought.
    """
    one, two = form.sides
    first = corners(one, two, budget, max_corners, minimax and minimax[1])
    second = corners(two, one, budget, max_corners, minimax and minimax[0])
    matches = list(islice(_matches(first, second, one.size, two.size, budget), max_corners + 1))
    if len(matches) > max_corners:
        raise TooManyRays
    xs = {i: first[i].plan() for i in {i for i, _ in matches}}
    ys = {j: second[j].plan() for j in {j for _, j in matches}}
    pairs: list[tuple[Plan, Plan]] = [(xs[i], ys[j]) for i, j in matches]
    if len(one.choices) > 1 or len(two.choices) > 1:
        pairs = _without_mixtures(pairs, budget)
    return grouped(pairs, budget)


def grouped(pairs: Sequence[tuple[Plan, Plan]], budget: Budget) -> Extremes:
    """Extreme equilibria in the order they are shown, purest first, with their continua."""
    ordered = sorted(pairs, key=lambda pair: _order([*pair[0], *pair[1]]))
    return Extremes(ordered, maximal_bicliques([(tuple(x), tuple(y)) for x, y in ordered], budget))


def _order(weights: list[Fraction]) -> tuple[int, list[Fraction]]:
    return sum(weight.denominator != 1 for weight in weights), [-weight for weight in weights]


def corners(
    side: Side, other: Side, budget: Budget, max_corners: int, partner: Plan | None = None
) -> list[Corner]:
    """The coordinates are the plan and then the other's value at each of their information sets."""
    rows = _reply_rows(side, other)
    if partner is None:
        cone = Cone(side.size + len(other.choices), budget, max_corners)
        for flow in side.flows():
            cone.cut(flow, equality=True)
    else:
        equations = [
            *side.flows(),
            *(row for s, row in rows.items() if partner[s]),
            *_ruled_out(side, partner),
        ]
        cone = Cone.spanned_by(_solutions(equations, side.size + len(other.choices)), budget, max_corners)
        for s in range(side.size):
            cone.cut({s: 1})
    constraints = {}
    for _, sequences in reversed(other.choices):
        constraints.update({s: cone.cut(rows[s]) for s in sequences})
        cone.keep_touching(sum(constraints[s] for s in sequences))
    return [
        Corner(
            ray[: side.size],
            sum(1 << s for s in range(1, side.size) if ray[s]),
            sum(1 << s for s, bit in constraints.items() if tight & bit),
        )
        for ray, tight in zip(cone.rays, cone.tight, strict=True)
        if ray[0]
    ]


def _reply_rows(side: Side, other: Side) -> dict[int, dict[int, int]]:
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


def _ruled_out(side: Side, partner: Plan) -> Iterator[dict[int, int]]:
    """An equation for each sequence that no best reply to the partner uses."""
    values = side.best_values(partner)
    for _, sequences in side.choices:
        best = max(values[s] for s in sequences)
        yield from ({s: 1} for s in sequences if values[s] < best)


def _solutions(equations: list[dict[int, int]], size: int) -> list[tuple[int, ...]]:
    """A basis of the null space whose cone holds every non-negative solution: a ray per free coordinate."""
    from flint import fmpz_mat

    order = range(size - 1, -1, -1)  # so that values and late sequences are the ones solved for
    reduced, divisor, rank = fmpz_mat([[row.get(j, 0) for j in order] for row in equations]).rref()
    sign = 1 if divisor > 0 else -1
    rows = [[sign * int(entry) for entry in row] for row in reduced.tolist()[:rank]]
    pivots = {next(k for k, entry in enumerate(row) if entry): row for row in rows}
    return [
        tuple(-pivots[k][free] if k in pivots else abs(int(divisor)) * (k == free) for k in order)
        for free in range(size)
        if free not in pivots
    ]


def _matches(
    first: list[Corner], second: list[Corner], first_size: int, second_size: int, budget: Budget
) -> Iterator[tuple[int, int]]:
    """The pairs of corners in which each uses only best replies to the other."""
    allowing = [_bitset([corner.best_replies >> s & 1 for corner in second]) for s in range(first_size)]
    avoiding = [_bitset([~corner.used >> s & 1 for corner in second]) for s in range(second_size)]
    for i, corner in enumerate(first):
        budget.check("pairing vertices", i / len(first))
        partners = (1 << len(second)) - 1
        for s in bits(corner.used):
            partners &= allowing[s]
        for s in bits((1 << second_size) - 2 & ~corner.best_replies):
            partners &= avoiding[s]
        yield from ((i, j) for j in bits(partners))


def _bitset(flags: list[int]) -> int:
    return int("".join(map(str, reversed(flags))), 2)


def _without_mixtures(pairs: list[tuple[Plan, Plan]], budget: Budget) -> list[tuple[Plan, Plan]]:
    """In a tree, ties at sets that nobody would reach make corners in the middle of a continuum."""
    keep = set(range(len(pairs)))
    for player in (0, 1):
        partners: dict[Plan, dict[Plan, int]] = defaultdict(dict)
        for position, pair in enumerate(pairs):
            partners[pair[1 - player]][pair[player]] = position
        known: dict[frozenset[Plan], list[Plan]] = {}
        for plans in partners.values():
            if (key := frozenset(plans)) not in known:
                known[key] = _mixtures(list(plans), budget)
            keep.difference_update(plans[plan] for plan in known[key])
    return [pairs[position] for position in sorted(keep)]


def _mixtures(plans: list[Plan], budget: Budget) -> list[Plan]:
    """Those plans that are convex combinations of the others."""
    used = [sum(1 << s for s, weight in enumerate(plan) if weight) for plan in plans]
    outer, inner = set(range(len(plans))), []
    for k, plan in enumerate(plans):
        budget.check("finding the ends of continua")
        parts = [plans[m] for m in outer if m != k and not used[m] & ~used[k]]
        if len(parts) < 2:
            continue
        from subgame.solvers.linear_programs import LinearProgram  # most small games never need FLINT

        program = LinearProgram(len(parts))
        for s in bits(used[k]):
            program.equal([part[s] for part in parts], plan[s])
        if program.maximize((), budget) is not None:
            outer.remove(k)
            inner.append(plan)
    return inner
