"""From floats to fractions in a two-player table: floats guess the supports, and fractions decide."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.table import Table
from subgame.solvers.sequence_form import Plan

_CLEARLY_WORSE = 1e-9  # of the largest payoff; rounding in a sum of a million terms stays below it


class Supported(NamedTuple):
    """An exact equilibrium. If `strict`, every best reply is played; no other has the same supports."""

    plans: tuple[Plan, Plan]
    strict: bool


def guiding_payoffs(table: Table, player: int) -> Floats:
    """The player's payoffs within [-1, 1], by [own strategy, other's strategy]. No best reply changes."""
    if table.pool.decimals:
        paid = table.float_payoffs[player]
    else:
        paid = table.integer_payoffs[player] - table.integer_payoffs[player].min()
    scaled = np.asarray(paid / (abs(paid).max() or 1), dtype=np.float64)
    return scaled.T if player else scaled


def equilibrium_on(table: Table, rows: Ints, columns: Ints, budget: Budget) -> Supported | None:
    """The equilibrium in which just these rows and columns may be played, and all are best replies.

    None if there is none, or if the equations of indifference do not settle it.
    """
    if len(rows) != len(columns):
        return None
    budget.check(f"solving exactly for {len(rows):,} strategies each")
    if not (second := _indifferent(table, 0, rows, columns)):
        return None
    budget.check()
    if not (first := _indifferent(table, 1, columns, rows)):
        return None
    return Supported((first[0], second[0]), first[1] and second[1])


def _indifferent(table: Table, player: int, own: Ints, other: Ints) -> tuple[Plan, bool] | None:
    """The other's mix that makes `own` this player's best replies, and whether it does so strictly."""
    from flint import fmpz_mat

    def paid(strategies: Ints) -> list[list[int]]:
        block, _ = table.integer_block(player, (other, strategies) if player else (strategies, other))
        return (block.T if player else block).tolist()

    size = len(own)
    equations = fmpz_mat([*([*row, -1] for row in paid(own)), [1] * size + [0]])
    try:
        solution, total = equations.solve(fmpz_mat(size + 1, 1, [0] * size + [1])).numer_denom()
    except ZeroDivisionError:
        return None
    weights, total = [int(weight) for weight in solution.entries()[:size]], int(total)
    if min(weights) < 0:
        return None
    earned = guiding_payoffs(table, player)[:, other] @ [weight / total for weight in weights]
    rivals = np.setdiff1d(np.flatnonzero(earned > earned[own[0]] - _CLEARLY_WORSE), own, assume_unique=True)
    value, *others = (fmpz_mat(paid(np.append(own[0], rivals))) * fmpz_mat(size, 1, weights)).entries()
    if any(rival > value for rival in others):
        return None
    plan = [ONE] + [ZERO] * table.shape[1 - player]
    for strategy, weight in zip(other.tolist(), weights, strict=True):
        plan[strategy + 1] = Fraction(weight, total)
    return tuple(plan), min(weights) > 0 and value not in others
