"""Why a small table of two players has no further equilibria: every pair of supports, tried by hand."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.exact.linear_algebra import dot, solutions, subsets
from subgame.exact.mixtures import corners, used_by
from subgame.games.table import Table
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.dominance import Eliminator, Removal, everyone, own_matrix, without

_MAX_PAIRS = 225  # those of a 4 × 4 table

Support = tuple[int, ...]


class Obstacle(NamedTuple):
    """No mix over the whole of the other's support makes all of `player`'s support best.

    `solvable` says whether the equations of indifference have a solution, and `mix` is their only one.
    If that is a proper mix, `better` pays more against it.
    """

    player: int
    solvable: bool
    mix: tuple[Fraction, ...] | None = None
    better: int | None = None


class Attempt(NamedTuple):
    supports: tuple[Support, ...]
    obstacle: Obstacle | None  # None where some equilibrium has exactly these supports


@dataclass(frozen=True, eq=False)
class OtherSupports(Step):
    """`attempts` holds the pairs that are left after `removals`, in which someone mixes."""

    table: Table
    removals: tuple[Removal, ...]
    attempts: tuple[Attempt, ...]

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.supports import supports_blocks

        return supports_blocks(self)


def other_supports(table: Table, budget: Budget) -> OtherSupports | None:
    """None if there are too many."""
    removals = tuple(itertools.chain(*Eliminator(table, budget).rounds()))
    alive = without(everyone(table), removals)
    if math.prod(2 ** len(own) - 1 for own in alive) > _MAX_PAIRS:
        return None
    options = [[tuple(own[k] for k in subset) for subset in subsets(len(own))] for own in alive]
    matrices = [own_matrix(table.payoffs, player).tolist() for player in (0, 1)]
    attempts = []
    for pair in itertools.product(*options):
        if max(map(len, pair)) > 1:
            found = (_obstacle(k, matrices[k], pair[k], pair[1 - k], budget) for k in (0, 1))
            plainest = min(filter(None, found), key=lambda x: (x.solvable, x.mix is None), default=None)
            attempts.append(Attempt(pair, plainest))
    return OtherSupports(table, removals, tuple(attempts))


def _obstacle(
    player: int, matrix: Sequence[Sequence[Fraction]], own: Support, theirs: Support, budget: Budget
) -> Obstacle | None:
    leads = [[matrix[own[0]][j] - row[j] for j in theirs] for row in matrix]
    flat = solutions([[ONE] * (len(theirs) + 1), *([*leads[s], ZERO] for s in own[1:])])
    if flat is None:
        return Obstacle(player, solvable=False)
    if flat.directions:
        mixes = corners([len(theirs)], leads, [leads[s] for s in own[1:]], budget)
        return None if len(used_by(mixes)) == len(theirs) else Obstacle(player, solvable=True)
    if min(mix := tuple(flat.point)) <= 0:
        return Obstacle(player, True, mix)
    best = min(range(len(matrix)), key=lambda s: dot(leads[s], mix))
    return Obstacle(player, True, mix, best) if dot(leads[best], mix) < 0 else None
