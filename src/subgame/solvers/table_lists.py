"""Which way of listing all the equilibria suits a two-player table, by its shape and its payoffs."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from subgame.base.budget import Budget, OutOfTime
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.table import Table
from subgame.solvers.extreme_equilibria import Pair

_NARROW_STRATEGIES = 8  # so few for one player that only their vertices need be listed
_MOST_STRATEGIES = 31  # for the player with fewer
_HOPELESS_SUPPORTS = 10**21  # as for 18 × 120, or 31 × 44
_MINIMAX_CELLS = 100_000  # of a constant-sum table, where only the faces of one equilibrium are searched
_WALKED_SUPPORTS = 1_000_000  # from here on, the compiled walk repays the loading of Numba
_WALKED_STRATEGIES = 62  # a basis must fit in the bits of one integer
_WALKED_LEVELS = 3  # payoffs in so few steps tie so often that branches keep meeting the same equilibria
_USUAL_BASES, _MOST_BASES = 2_000_000, 30_000_000  # in each polytope: about 0.3 GB and 4 GB in all
_FLOAT_SPREAD = 10**7  # the range of the payoffs, over the median gap between them
_SECONDS_TO_SALVAGE = 2.0


def is_hopeless(table: Table, constant_sum: bool) -> bool:
    """Whether the list is too unlikely to be finished for anyone to wait for it unasked."""
    fewer = min(table.shape)
    if fewer <= _NARROW_STRATEGIES:
        return False
    if constant_sum:
        return math.prod(table.shape) > _MINIMAX_CELLS
    return fewer > _MOST_STRATEGIES or math.comb(table.slot_count, fewer) > _HOPELESS_SUPPORTS


def special_list(table: Table, budget: Budget, insist: bool) -> tuple[Iterator[Pair], str] | None:
    """The extreme equilibria as they are found, and the method. None where double description is best."""
    if len(table.shape) != 2 or min(table.shape) <= _NARROW_STRATEGIES or not table.pool.is_rational:
        return None
    gaps = [np.sort(np.diff(np.unique(own))) for own in table.integer_payoffs]
    # Beside a few huge payoffs, floats cannot tell the others apart.
    if any(len(own) and own.sum() > _FLOAT_SPREAD * own[(len(own) - 1) // 2] for own in gaps):
        return None
    coarse = all(own.sum() <= _WALKED_LEVELS * math.gcd(*own) for own in gaps)
    if not coarse or table.slot_count > _WALKED_STRATEGIES:
        from subgame.solvers.label_search import branched_pairs

        return branched_pairs(table, budget), "branching on best replies"
    if math.comb(table.slot_count, table.shape[0]) < _WALKED_SUPPORTS:
        return None
    most = _MOST_BASES if insist else _USUAL_BASES
    return _walked(table, budget, most), "vertex enumeration by lexicographic pivoting"


def _walked(table: Table, budget: Budget, most_bases: int) -> Iterator[Pair]:
    from subgame.solvers.table_walk import TableWalk

    walk = TableWalk(table, most_bases)
    try:
        walk.run(budget)
    except (OutOfTime, TooManyRays, KeyboardInterrupt):
        with suppress(OutOfTime):  # which must not replace the reason for stopping
            yield from walk.equilibria(Budget(_SECONDS_TO_SALVAGE))
        raise
    yield from walk.equilibria(budget)
