"""Grouping extreme equilibria into the convex sets that they span."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction

from subgame.base.budget import Budget
from subgame.solvers.sequence_form import Plan


def bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def maximal_bicliques(pairs: Sequence[tuple[Hashable, Hashable]], budget: Budget) -> list[tuple[int, ...]]:
    """The largest groups of pairs, two or more, in which any first part goes with any second part.

    Any mixture of a group's first strategies, against any mixture of its second, is an equilibrium.
    """
    seconds: dict[Hashable, int] = {}
    positions: dict[Hashable, dict[int, int]] = {}
    for position, (first, second) in enumerate(pairs):
        positions.setdefault(first, {})[seconds.setdefault(second, len(seconds))] = position
    partners = [(sum(1 << j for j in own), own) for own in positions.values()]
    closed: set[int] = set()
    for mask in {mask for mask, _ in partners}:
        budget.check("grouping equilibria into continua")
        closed |= {mask} | {mask & other for other in closed}
    groups = []
    for common in closed - {0}:
        budget.check()
        group = [own[j] for mask, own in partners if mask & common == common for j in bits(common)]
        if len(group) > 1:
            groups.append(tuple(sorted(group)))
    return sorted(groups)


def mixtures(plans: list[Plan], budget: Budget) -> list[Plan]:
    """Those plans that are convex combinations of the others."""
    used = [sum(1 << s for s, weight in enumerate(plan) if weight) for plan in plans]
    outer, inner = set(range(len(plans))), []
    for k, plan in enumerate(plans):
        budget.check("finding the ends of continua")
        parts = [plans[m] for m in outer if m != k and not used[m] & ~used[k]]
        if len(parts) < 2:
            continue
        if _is_mixture([[part[s] for part in (*parts, plan)] for s in bits(used[k])], budget):
            outer.remove(k)
            inner.append(plan)
    return inner


def _is_mixture(rows: list[list[Fraction]], budget: Budget) -> bool:
    """Whether the last column is a mixture of the others."""
    from subgame.exact.linear_programs import LinearProgram  # most small games never need FLINT
    from subgame.exact.mixtures import corners, is_rational

    size = len(rows[0]) - 1
    if not is_rational(rows):
        return bool(corners([size], [], [[x - row[-1] for x in row[:-1]] for row in rows], budget))
    program = LinearProgram(size)
    for *weights, total in rows:
        program.equal(weights, total)
    return program.maximize((), budget) is not None
