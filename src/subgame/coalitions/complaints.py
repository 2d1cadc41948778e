"""The nucleolus, by a sequence of linear programs (Maschler, Peleg and Shapley, 1979).

A coalition's complaint, or excess, is its worth less what its members get. Only the coalitions that turn out
to complain most enter a program.
"""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.subset_spans import Span
from subgame.games.coalitions import Coalition, CoalitionGame


class Level(NamedTuple):
    """The least that the largest complaint can be, and an allocation that keeps it so.

    `weights` holds the coalitions that complain that much in every such allocation, with their dual prices.
    """

    excess: Fraction
    allocation: tuple[Fraction, ...]
    weights: dict[Coalition, Fraction]


def least_complaint(
    game: CoalitionGame, settled: Span, shares: Mapping[Coalition, Fraction], rational: bool, budget: Budget
) -> Level:
    """Of the coalitions outside `settled`, given these `shares`. If `rational`, none get less than alone."""
    count, unsettled = len(game.players), settled.outside()
    program = LinearProgram(count + 1, free=range(count + 1))
    for coalition, share in shares.items():
        program.equal(dict.fromkeys(game.members(coalition), 1), share)
    for player in range(count if rational else 0):
        program.at_least({player: 1}, game.worth(1 << player))
    rows: dict[Coalition, int] = {}
    # A coalition and its complement cannot both be paid ever more, so these keep the program bounded.
    single = [1 << k for k in range(count) if 1 << k in unsettled]
    entering = {*single, *(game.everyone ^ own for own in single)}
    while True:
        for coalition in sorted(entering):
            rows[coalition] = len(program.rows)
            program.at_least(dict.fromkeys([*game.members(coalition), count], 1), game.worth(coalition))
        budget.check(f"weighing complaints: {len(rows):,} coalitions so far")
        best = program.maximize({count: -1}, budget)
        assert best is not None
        *allocation, excess = best.point
        excesses, denominator = game.excesses(allocation)
        worst = unsettled[np.argsort(-excesses[unsettled], kind="stable")[:count]].tolist()
        if not (entering := {own for own in worst if Fraction(int(excesses[own]), denominator) > excess}):
            weights = {own: abs(best.duals[row]) for own, row in rows.items() if best.duals[row]}
            return Level(excess, tuple(allocation), weights)


def least_core(game: CoalitionGame, budget: Budget) -> Level:
    """The core is empty exactly when this level is above 0. It takes two players or more."""
    whole = {game.everyone: game.worth(game.everyone)}
    return least_complaint(game, Span(len(game.players), whole), whole, False, budget)


def nucleolus(game: CoalitionGame, budget: Budget) -> tuple[tuple[Fraction, ...], list[Level]]:
    """The allocation, and the levels of complaint that pin it down."""
    count, shares = len(game.players), {game.everyone: game.worth(game.everyone)}
    if (alone := sum(game.worth(1 << k) for k in range(count))) > shares[game.everyone]:
        raise GameError(
            f"there is no nucleolus: alone the players get {alone} in all, "
            f"but together only {shares[game.everyone]}",
            f"No division gives each what they get alone; {option('concept', 'shapley')} still applies.",
        )
    game.check_tabulated()
    settled, levels = Span(count, shares), list[Level]()
    while len(settled.basis) < count:
        levels.append(level := least_complaint(game, settled, shares, True, budget))
        settled.extend(level.weights)
        shares |= {own: game.worth(own) - level.excess for own in level.weights}
    return (levels[-1].allocation if levels else (shares[game.everyone],)), levels
