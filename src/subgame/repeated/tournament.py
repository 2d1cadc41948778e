"""What strategies earn against each other in a repeated table, exactly, and how they rank.

Two strategies with noise form a Markov chain on pairs of states. With P its matrix and r the expected payoffs
of a round in each pair, the total is the sum of (δP)^t r over the rounds t.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from flint import fmpq_mat

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import ZERO, number_json
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.games.automaton import Mix, chances_of
from subgame.games.table import Table
from subgame.games.table_builders import table_from_arrays
from subgame.repeated.machines import Roles
from subgame.repeated.strategies import MAX_STATES, Strategy, mixed, require_roles

TABLE_PLACES = 20
_DOUBLED_STATES = 12  # with more, squaring the matrix costs more than going round by round


@dataclass(frozen=True)
class Horizon:
    """`rounds` is None for a game without end, and `discount` is 1 where every round counts the same."""

    rounds: int | None
    discount: Fraction

    @cached_property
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


class Placing(NamedTuple):
    """`score` is the mean payoff per round over all opponents and both seats. Equals share a rank."""

    rank: int
    strategy: str
    score: Fraction


@dataclass(frozen=True, eq=False)
class Tournament:
    """Everyone meets everyone, and a copy of itself. `scores[i][j]` is what i earns per round against j."""

    title: str
    strategies: tuple[str, ...]
    scores: Sequence[Sequence[Fraction]]

    @cached_property
    def ranking(self) -> tuple[Placing, ...]:
        means = [sum(row, ZERO) / len(row) for row in self.scores]
        placed = (
            Placing(1 + sum(other > mean for other in means), name, mean)
            for name, mean in zip(self.strategies, means, strict=True)
        )
        return tuple(sorted(placed, key=lambda placing: placing.rank))

    @property
    def is_rounded(self) -> bool:
        """Whether `table` has decimals in place of fractions that are too long."""
        return any(score.denominator > 10**TABLE_PLACES for row in self.scores for score in row)

    @cached_property
    def table(self) -> Table:
        """The symmetric game in which each player picks a strategy, as `evolve` takes it."""
        rows = (
            [[round(x, TABLE_PLACES) for x in row] for row in self.scores] if self.is_rounded else self.scores
        )
        columns = list(zip(*rows, strict=True))
        table = table_from_arrays(
            rows, columns, players=("Row", "Column"), strategies=[self.strategies] * 2, title=self.title
        )
        rounding = f", rounded to {TABLE_PLACES} places" * self.is_rounded
        return replace(table, description=f"Expected payoffs per round{rounding}.")

    def to_list(self) -> list[dict[str, Any]]:
        return [one._asdict() | {"score": number_json(one.score)} for one in self.ranking]


def tournament_of(title: str, names: tuple[str, ...], met: Sequence[Pairing]) -> Tournament:
    paid = {pairing.strategies: pairing.averages for pairing in met}
    scores = [[(paid[own, other][0] + paid[other, own][1]) / 2 for other in names] for own in names]
    return Tournament(f"Tournament: {title}" if title else "Tournament", names, scores)


def pairings(
    table: Table,
    roles: Roles | None,
    strategies: Sequence[Strategy],
    horizon: Horizon,
    noise: Fraction,
    budget: Budget,
) -> Iterator[Pairing]:
    for done, pair in enumerate(itertools.product(strategies, repeat=2)):
        budget.check(f"{pair[0].name} against {pair[1].name}", done / len(strategies) ** 2)
        step, earned = _chain(table, roles, pair, horizon.discount, noise)
        if horizon.rounds is None:
            size = step.nrows()
            summed = (fmpq_mat(size, size, [int(k % (size + 1) == 0) for k in range(size**2)]) - step).solve(
                earned
            )
        else:
            summed = _summed(step, earned, horizon.rounds, budget)
        totals = tuple(to_fraction(summed[0, k]) for k in range(2))
        yield Pairing((pair[0].name, pair[1].name), totals, tuple(total / horizon.weight for total in totals))


def _slipping(mix: Mix, roles: Roles, seat: int, noise: Fraction) -> Mix:
    """With probability `noise`, cooperation comes out as defection, and anything else as cooperation."""
    cooperate, defect = roles.cooperate[seat], roles.defect[seat]
    slips = [(defect if action == cooperate else cooperate, chance * noise) for action, chance in mix.items()]
    return mixed([*((action, chance * (1 - noise)) for action, chance in mix.items()), *slips])


def _chain(
    table: Table, roles: Roles | None, pair: Sequence[Strategy], discount: Fraction, noise: Fraction
) -> tuple[Any, Any]:
    """δP and r, over the pairs of states that can be reached. The first is the start."""
    states = [(pair[0].start, pair[1].start)]
    moves = []
    for now, state in enumerate(states):  # the list grows
        play = [pair[k].play(state[k], k) for k in range(2)]
        if noise:
            play = [_slipping(mix, require_roles(roles), k, noise) for k, mix in enumerate(play)]
        for cell, chance in chances_of(play):
            if (then := (pair[0].after(state[0], 0, cell), pair[1].after(state[1], 1, cell))) not in states:
                states.append(then)
            moves.append((now, states.index(then), cell, chance))
        if len(states) > MAX_STATES:
            raise GameError(
                f"{pair[0].name} and {pair[1].name} have over {MAX_STATES} states together, the limit",
                "Use fewer states.",
            )
    step, earned = fmpq_mat(len(states), len(states)), fmpq_mat(len(states), 2)
    for now, following, cell, chance in moves:
        step[now, following] += to_flint(chance * discount)
        for k in range(2):
            earned[now, k] += to_flint(chance * table.payoffs[k, *cell])
    return step, earned


def _summed(step: Any, earned: Any, rounds: int, budget: Budget) -> Any:
    """The sum of step^t earned for t below `rounds`."""
    total, power = earned, step
    if step.nrows() > _DOUBLED_STATES:
        for _ in range(rounds - 1):
            budget.check()
            total = earned + step * total
        return total
    for bit in f"{rounds:b}"[1:]:
        budget.check()
        total, power = total + power * total, power * power
        if bit == "1":
            total, power = earned + step * total, step * power
    return total
