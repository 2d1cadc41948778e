"""What the classic strategies earn against each other in a repeated table, exactly.

Two machines with noise form a Markov chain on pairs of states. With P its matrix and r the expected payoffs
of a round in each pair, the total is the sum of (δP)^t r over the rounds t.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from flint import fmpq_mat

from subgame.base.numbers import ONE, number_json
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.games.table import Table
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.repeated.machines import MACHINES, Machine, Roles, next_state
from subgame.repeated.trigger import Trigger

_STATES = 3  # no machine has more


@dataclass(frozen=True)
class Horizon:
    """`rounds` is None for a game without end, and `discount` is 1 where every round counts the same."""

    rounds: int | None
    discount: Fraction

    @property
    def weight(self) -> Fraction:
        """The total of a payoff of 1 in every round."""
        if self.rounds is None:
            return 1 / (1 - self.discount)
        if self.discount == 1:
            return Fraction(self.rounds)
        return (1 - self.discount**self.rounds) / (1 - self.discount)


@dataclass(frozen=True)
class Pairing:
    """The first strategy takes the first seat. `averages` are the `totals` as a payoff per round."""

    strategies: tuple[str, str]
    totals: tuple[Fraction, ...]
    averages: tuple[Fraction, ...]


@dataclass(frozen=True, eq=False)
class Repetition(Report):
    """`trigger` is None if no outcome was found that is better for everyone than an equilibrium.

    `unravels` says that the table is proved to have one equilibrium, and is played a known number of times.
    """

    game: Table
    trigger: Trigger | None
    horizon: Horizon | None
    noise: Fraction
    strategies: tuple[str, ...]
    pairings: tuple[Pairing, ...]
    unravels: bool

    def blocks(self) -> list[Block]:
        from subgame.repeated.presenter import repetition_blocks

        return repetition_blocks(self)

    @property
    def threshold(self) -> Fraction | None:
        """The discount factor from which the trigger strategy holds, if there is one."""
        return self.trigger.threshold if self.trigger else None

    @property
    def holds(self) -> bool | None:
        """Whether it holds at the discount factor given, in a game without end or noise."""
        if self.trigger is None or self.horizon is None or self.horizon.rounds is not None:
            return None
        return all(incentive.holds_at(self.horizon.discount) for incentive in self.trigger.incentives)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "threshold": _optional(self.threshold),
            "holds": self.holds,
            "trigger": self.trigger and _trigger_fields(self.trigger),
            "rounds": self.horizon and self.horizon.rounds,
            "discount": self.horizon and number_json(self.horizon.discount),
            "noise": number_json(self.noise),
            "unravels": self.unravels,
            "pairings": [
                {
                    "strategies": list(pairing.strategies),
                    "totals": [number_json(x) for x in pairing.totals],
                    "averages": [number_json(x) for x in pairing.averages],
                }
                for pairing in self.pairings
            ],
        }


def _optional(value: Fraction | None) -> object:
    return None if value is None else number_json(value)


def _trigger_fields(trigger: Trigger) -> dict[str, Any]:
    table = trigger.table
    return {
        "cooperate": {name: table.actions(k)[trigger.cooperate[k]] for k, name in enumerate(table.players)},
        "punish": trigger.punish.to_dict(),
        "credible": trigger.credible,
        "incentives": {
            name: {"deviation": own.deviation}
            | {key: _optional(getattr(own, key)) for key in ("reward", "temptation", "punished", "threshold")}
            for name, own in zip(table.players, trigger.incentives, strict=True)
        },
    }


def pairings(
    table: Table, roles: Roles, strategies: Sequence[str], horizon: Horizon, noise: Fraction
) -> tuple[Pairing, ...]:
    found = []
    for first, second in itertools.product(strategies, repeat=2):
        totals = _totals(table, roles, (MACHINES[first], MACHINES[second]), horizon, noise)
        found.append(Pairing((first, second), totals, tuple(total / horizon.weight for total in totals)))
    return tuple(found)


def _totals(
    table: Table, roles: Roles, machines: Sequence[Machine], horizon: Horizon, noise: Fraction
) -> tuple[Fraction, ...]:
    states = list(itertools.product(range(_STATES), repeat=len(machines)))
    size, players = len(states), range(len(machines))
    step, earned, identity = fmpq_mat(size, size), fmpq_mat(size, len(machines)), fmpq_mat(size, size)
    for now, state in enumerate(states):
        identity[now, now] = 1
        defections = [machines[k].defection(state[k], noise) for k in players]
        for defected in itertools.product((False, True), repeat=len(machines)):
            chance = math.prod(
                (p if did else 1 - p for p, did in zip(defections, defected, strict=True)), start=ONE
            )
            cell = [(roles.defect if defected[k] else roles.cooperate)[k] for k in players]
            seen = [cell[k] != roles.cooperate[k] for k in players]
            then = states.index(tuple(next_state(machines[k], state[k], k, seen) for k in players))
            step[now, then] += to_flint(chance * horizon.discount)
            for k in players:
                earned[now, k] += to_flint(chance * table.payoffs[k, *cell])
    totals = (
        (identity - step).solve(earned) if horizon.rounds is None else _summed(step, earned, horizon.rounds)
    )
    start = states.index(tuple(machine.start for machine in machines))
    return tuple(to_fraction(totals[start, k]) for k in players)


def _summed(step: Any, earned: Any, rounds: int) -> Any:
    """The sum of step^t earned for t below `rounds`, by doubling."""
    total, power = earned, step
    for bit in f"{rounds:b}"[1:]:
        total, power = total + power * total, power * power
        if bit == "1":
            total, power = earned + step * total, step * power
    return total
