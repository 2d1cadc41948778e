"""When the threat of endless punishment keeps up cooperation in a repeated table (Friedman, 1971)."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO, Number
from subgame.games.automaton import Cell
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.responses import best_responses, payoffs, strategy_payoffs
from subgame.nash.known import known_equilibria
from subgame.repeated.machines import Roles
from subgame.solvers.pure_nash import table_equilibria

_PUNISHMENTS_TRIED = 200


@dataclass(frozen=True)
class Incentive:
    """One player's payoffs in a round: cooperating, at best by another action, and at best when punished.

    Cooperating for ever is at least as good as deviating if  reward >= (1 - δ) temptation + δ punished.
    """

    reward: Fraction
    deviation: str | None  # None for a player with one action
    temptation: Fraction | None
    punished: Fraction

    @property
    def threshold(self) -> Fraction | None:
        """The least δ from which that holds for every larger δ below 1, if there is one."""
        if self.temptation is None or max(self.temptation, self.punished) <= self.reward:
            return ZERO
        if self.punished >= self.reward:
            return None
        return (self.temptation - self.reward) / (self.temptation - self.punished)

    def holds_at(self, discount: Fraction) -> bool:
        if self.temptation is None:
            return True
        return self.reward >= (1 - discount) * self.temptation + discount * self.punished


@dataclass(frozen=True, eq=False)
class Trigger:
    """Play `cooperate` until anyone deviates, and `punish` ever after.

    It is `credible`, and so subgame perfect where it holds, if the punishment is an equilibrium of the table.
    """

    table: Table
    cooperate: Cell
    punish: Profile
    credible: bool
    incentives: tuple[Incentive, ...]

    @property
    def threshold(self) -> Fraction | None:
        needed = [incentive.threshold for incentive in self.incentives]
        return None if None in needed else max(least or ZERO for least in needed)

    @property
    def roles(self) -> Roles:
        """To defect is to punish, if that is another single action, or else to deviate as pays best."""
        defect = []
        for player, (own, incentive) in enumerate(zip(self.cooperate, self.incentives, strict=True)):
            mix = list(self.punish.mix(player))
            if 1 in mix and mix.index(1) != own:
                defect.append(mix.index(1))
            elif incentive.deviation is None:
                defect.append(own)
            else:
                defect.append(self.table.strategies[player].index(incentive.deviation))
        return Roles(self.cooperate, defect)


def find_trigger(
    table: Table, cooperate: Cell | None = None, punish: Cell | None = None, budget: Budget | None = None
) -> Trigger | None:
    """What is not given is chosen: the punishment is the equilibrium that pays least in total, a pure one if
    any will do, and the cooperation is the outcome that pays most in total among those better for everyone.
    """
    fallback, budget = None, budget or Budget()
    for candidates in _punishments(table, punish, budget):
        for punishment in sorted(candidates, key=_leniency):
            budget.check("looking for a trigger strategy")
            if (target := cooperate or _best_outcome_above(table, payoffs(punishment))) is not None:
                found = _trigger(table, target, punishment)
                if found.threshold is not None:
                    return found
                fallback = fallback or found
    return fallback


def _leniency(punishment: Profile) -> tuple[Number, Number]:
    """Among equal totals the most even comes first, as the symmetric one does in Cournot's duopoly."""
    paid = payoffs(punishment)
    return sum(paid, ZERO), max(paid)


def _punishments(table: Table, given: Cell | None, budget: Budget) -> Iterator[list[Profile]]:
    if given is not None:
        yield [Profile.from_choices(table, given)]
        return
    pure = itertools.islice(table_equilibria(table), _PUNISHMENTS_TRIED)
    yield [Profile.from_choices(table, cell) for cell in pure]
    found = known_equilibria(table, budget).equilibria[:_PUNISHMENTS_TRIED]
    yield [one.strategy for one in found if one.strategy.exact]


def _best_outcome_above(table: Table, floor: Sequence[object]) -> Cell | None:
    better = np.logical_and.reduce([paid > least for paid, least in zip(table.payoffs, floor, strict=True)])

    def merit(cell: Cell) -> tuple[Fraction, Fraction]:
        paid = [own[cell] for own in table.payoffs]
        return sum(paid, ZERO), min(paid)

    return max(map(tuple, np.argwhere(better).tolist()), key=merit, default=None)


def _trigger(table: Table, cooperate: Cell, punishment: Profile) -> Trigger:
    cooperation = Profile.from_choices(table, cooperate)
    responses = best_responses(punishment)
    incentives = []
    for player, own in enumerate(cooperate):
        earned = strategy_payoffs(table, cooperation, player)
        best = max((k for k in range(len(earned)) if k != own), key=earned.__getitem__, default=None)
        deviation, temptation = (None, None) if best is None else (table.actions(player)[best], earned[best])
        incentives.append(Incentive(earned[own], deviation, temptation, Fraction(responses[player].best)))
    credible = not any(response.gain for response in responses)
    return Trigger(table, cooperate, punishment, credible, tuple(incentives))
