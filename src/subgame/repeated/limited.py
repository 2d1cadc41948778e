"""A trigger strategy whose punishment lasts N rounds, after which cooperation resumes.

A punishment that is no equilibrium of the table starts again when someone shirks it (Abreu, 1986).
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from flint import fmpq_poly

from subgame.base.budget import Budget
from subgame.base.numbers import ONE
from subgame.exact.linear_systems import to_flint
from subgame.exact.roots import Point
from subgame.games.automaton import Automaton, mixes_of
from subgame.judge.responses import payoffs, strategy_payoffs
from subgame.repeated import patience
from subgame.repeated.patience import Intervals
from subgame.repeated.strategies import MAX_MOVES
from subgame.repeated.trigger import Trigger
from subgame.repeated.verdicts import require_judged

MAX_LENGTH = 200


class Stake(NamedTuple):
    """Deviating gains `gain` now, and loses `loss` in each of the rounds `first` to `last` from now."""

    player: int
    shirking: bool  # the deviation is from the punishment
    gain: Fraction
    loss: Fraction
    first: int
    last: int

    def deterred(self) -> Intervals:
        losses = [0] * (self.first - 1) + [to_flint(self.loss)] * (self.last - self.first + 1)
        return patience.where_not_negative(fmpq_poly([-to_flint(self.gain), *losses]))


@dataclass(frozen=True)
class LimitedPunishment:
    """It is subgame perfect at the discount factors `holds_for`, where every stake is `deterred`."""

    rounds: int
    stakes: tuple[Stake, ...]
    deterred: tuple[Intervals, ...]

    @property
    def holds_for(self) -> Intervals:
        return patience.common(self.deterred)

    @property
    def threshold(self) -> Point | None:
        return patience.threshold_of(self.holds_for)

    def holds_at(self, discount: Fraction) -> bool:
        if not discount:
            return all(stake.gain <= 0 for stake in self.stakes)
        return patience.contains(self.holds_for, discount)

    @property
    def shortest(self) -> int | None:
        """The fewest rounds of a credible punishment that deter patient players, if any number does."""
        if any(stake.shirking or stake.loss <= 0 for stake in self.stakes):
            return None
        return max([1, *(math.floor(stake.gain / stake.loss) + 1 for stake in self.stakes)])

    def to_dict(self) -> dict[str, Any]:
        return {"punish_for": self.rounds, "holds_for": patience.intervals_json(self.holds_for)}


def with_stakes(rounds: int, stakes: Sequence[Stake], budget: Budget) -> LimitedPunishment:
    deterred = []
    for stake in stakes:
        budget.check("finding the threshold")
        deterred.append(stake.deterred())
    return LimitedPunishment(rounds, tuple(stakes), tuple(deterred))


def limited_punishment(trigger: Trigger, rounds: int, budget: Budget) -> LimitedPunishment:
    table, stakes = trigger.table, []
    for player, (own, punished) in enumerate(zip(trigger.incentives, payoffs(trigger.punish), strict=True)):
        if own.temptation is None:
            continue
        loss = own.reward - Fraction(punished)
        stakes.append(Stake(player, False, own.temptation - own.reward, loss, 1, rounds))
        if not trigger.credible:
            earned = zip(
                strategy_payoffs(table, trigger.punish, player), trigger.punish.mix(player), strict=True
            )
            gain = max(paid for paid, chance in earned if not chance) - punished
            # A restart costs least in the punishment's first round, or gains most in its last.
            stakes.append(Stake(player, True, gain, loss, rounds if loss >= 0 else 1, rounds))
    found = with_stakes(rounds, stakes, budget)
    if (rounds + 1) * math.prod(table.shape) <= MAX_MOVES:
        require_judged(_automaton(trigger, rounds), "perfect", found.holds_for, budget)
    return found


def _automaton(trigger: Trigger, rounds: int) -> Automaton:
    """State k is the k-th round of punishment, and state 0 is cooperation."""
    table = trigger.table
    cooperation, punishment = [{action: ONE} for action in trigger.cooperate], mixes_of(trigger.punish)
    cells = list(np.ndindex(*table.shape))
    kept = {cell for cell in cells if trigger.credible or all(map(dict.__contains__, punishment, cell))}
    moves = [{cell: int(cell != trigger.cooperate) for cell in cells}]
    moves += [
        {cell: (k + 1) % (rounds + 1) if cell in kept else 1 for cell in cells} for k in range(1, rounds + 1)
    ]
    return Automaton(table, [cooperation, *[punishment] * rounds], moves)
