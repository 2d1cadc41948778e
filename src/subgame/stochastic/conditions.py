"""The conditions for an equilibrium on given supports, as polynomials in the probabilities.

A player who is indifferent among the actions of their support may as well always take the first. So their
values are quotients of determinants in the other players' probabilities alone, with a positive divisor.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq_mat, fmpq_mpoly_ctx

from subgame.base.budget import Budget
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.games.states import END
from subgame.games.stochastic import StochasticGame

Polynomial = Any
Plan = tuple[tuple[int, ...], ...]  # one player's support in each state of a block
Values = Mapping[int, Sequence[Fraction]]  # by state and player
Mixes = Mapping[int, Sequence[Sequence[Fraction]]]  # by state, player and action


class Block:
    """Some states, given the values of all the others that they lead to."""

    def __init__(self, game: StochasticGame, states: Sequence[int], beyond: Values, budget: Budget) -> None:
        self.game, self.states, self.budget = game, states, budget
        self.players = range(len(game.players))
        self.shapes = [game.states[k].shape for k in states]
        self._first = list(itertools.accumulate((n - 1 for own in self.shapes for n in own), initial=0))
        self.ring = fmpq_mpoly_ctx.get(("x", self._first[-1] + 1), "degrevlex")
        self._rows = [[self._outcome_rows(k, player, beyond) for k in states] for player in self.players]
        self._gains: dict[object, list[list[Polynomial]]] = {}

    def _outcome_rows(self, state: int, player: int, beyond: Values) -> dict[tuple[int, ...], list[Any]]:
        """By profile: the discounted chance of each state of the block, and last what is paid otherwise."""
        numbers, rows = self.game.exact_numbers, {}
        factors, places = self.game.factors(player, numbers), {k: j for j, k in enumerate(self.states)}
        for profile, outcome in self.game.states[state].profiles():
            row = [Fraction(0)] * len(places) + [numbers[outcome.payoffs[player]]]
            for target, p in outcome.draw:
                if target != END and (weight := numbers[p] * factors[target]):
                    row[places.get(target, -1)] += (
                        weight if target in places else weight * beyond[target][player]
                    )
            rows[profile] = list(map(to_flint, row))
        return rows

    def values(self, mixes: Mixes) -> Values:
        """Of the block's states, under these strategies."""
        count, by_player = len(self.states), []
        for rows in self._rows:
            matrix, paid = fmpq_mat(count, count), fmpq_mat(count, 1)
            for place, state in enumerate(self.states):
                matrix[place, place] += 1
                for profile, (*onward, now) in rows[place].items():
                    chance = to_flint(math.prod(mix[a] for mix, a in zip(mixes[state], profile, strict=True)))
                    paid[place, 0] += chance * now
                    for j, weight in enumerate(onward):
                        matrix[place, j] -= chance * weight
            by_player.append(list(map(to_fraction, matrix.solve(paid).entries())))
        return dict(zip(self.states, zip(*by_player, strict=True), strict=True))

    def unknowns(self, player: int, place: int, support: Sequence[int]) -> range:
        """The variables that are the probabilities of all but the last action of the support."""
        first = self._first[place * len(self.players) + player]
        return range(first, first + len(support) - 1)

    def mix(self, player: int, place: int, support: Sequence[int]) -> dict[int, Polynomial]:
        free = [self.ring.gen(k) for k in self.unknowns(player, place, support)]
        return dict(zip(support, [*free, self.ring.constant(1) - sum(free)], strict=True))

    def conditions(self, player: int, plans: Sequence[Plan]) -> tuple[list[Polynomial], list[Polynomial]]:
        """Those that must be 0, and those that must be at most 0, for the plan to be a best reply."""
        own = plans[player]
        key = (player, *plans[:player], tuple(support[0] for support in own), *plans[player + 1 :])
        if key not in self._gains:
            self._gains[key] = self._gains_over_first(player, plans)
        equal, at_most = list[Polynomial](), list[Polynomial]()
        for support, gains in zip(own, self._gains[key], strict=True):
            for action, gain in enumerate(gains):
                if not gain.is_zero():
                    (equal if action in support else at_most).append(gain)
        return equal, at_most

    def _gains_over_first(self, player: int, plans: Sequence[Plan]) -> list[list[Polynomial]]:
        """By state and action, a positive multiple of the gain from taking that action once."""
        choices = [self._choices(player, place, plans) for place in range(len(self.states))]
        rows = []
        for place, (own, support) in enumerate(zip(choices, plans[player], strict=True)):
            *onward, paid = own[support[0]]
            rows.append([*(int(j == place) - weight for j, weight in enumerate(onward)), paid])
        divisor = self.ring.constant(1)
        for k in range(len(rows)):  # Bareiss's elimination, in which every division is exact
            self.budget.check()
            pivot = rows[k]
            rows = [
                row
                if row is pivot
                else [(a * pivot[k] - b * row[k]) / divisor for a, b in zip(row, pivot, strict=True)]
                for row in rows
            ]
            divisor = pivot[k]
        values = [*(row[-1] for row in rows), divisor]
        return [
            [sum(a * b for a, b in zip(choice, values, strict=True)) - value for choice in own]
            for own, value in zip(choices, values, strict=False)
        ]

    def _choices(self, player: int, place: int, plans: Sequence[Plan]) -> list[list[Polynomial]]:
        """The outcome rows of each action, averaged over what the others do."""
        zero, one = self.ring.constant(0), self.ring.constant(1)
        actions = range(self.shapes[place][player])
        mixes = [
            dict.fromkeys(actions, one) if k == player else self.mix(k, place, plans[k][place])
            for k in self.players
        ]
        choices = [[zero] * (len(self.states) + 1) for _ in actions]
        for profile in itertools.product(*mixes):
            chance, action = math.prod(mix[a] for mix, a in zip(mixes, profile, strict=True)), profile[player]
            row = self._rows[player][place][profile]
            choices[action] = [
                total + chance * entry for total, entry in zip(choices[action], row, strict=True)
            ]
        return choices
