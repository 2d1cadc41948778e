"""Judges strategies that name a move for each position, without making the tree."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from subgame.base.budget import Budget
from subgame.base.numbers import Number
from subgame.games.decomposition import Payoffs, expectation
from subgame.games.finite import CHANCE
from subgame.games.positions import Positions


def first_gain(
    positions: Positions, values: Sequence[Payoffs], best: Sequence[Sequence[int]], budget: Budget
) -> int | None:
    """A position whose value is wrong, or where another move pays more than the first of `best`.

    In a finite game it is enough that no single change of move pays (the one-deviation principle).
    """
    for position, (mover, targets) in enumerate(zip(positions.movers, positions.targets, strict=True)):
        budget.check()
        later, value = [values[target] for target in targets], values[position]
        if mover is None:
            holds = value == positions.paid[position]
        elif mover == CHANCE:
            holds = value == expectation(positions.odds[position], later)
        else:
            chosen = later[best[position][0]]
            holds = value == chosen and all(row is value or row[mover] <= value[mover] for row in later)
        if not holds:
            return position
    return None


def payoff_and_gain(
    positions: Positions, mixes: Mapping[int, Sequence[Number]], player: int, budget: Budget
) -> tuple[Number, Number]:
    """What the player expects under these mixes, and how much more a best response would bring."""
    staying: dict[int, Any] = {position: paid[player] for position, paid in positions.paid.items()}
    best = dict(staying)
    for position in reversed(positions.order):
        budget.check()
        if (mover := positions.movers[position]) is None:
            continue
        chances = positions.odds[position] if mover == CHANCE else mixes[position]
        moves = list(zip(chances, positions.targets[position], strict=True))
        staying[position] = sum(p * staying[target] for p, target in moves if p)
        if mover == player:
            best[position] = max(best[target] for _, target in moves)
        else:
            best[position] = sum(p * best[target] for p, target in moves if p)
    return staying[0], best[0] - staying[0]
