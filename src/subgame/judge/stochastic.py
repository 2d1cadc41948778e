"""Judges stationary strategies by solving each player's decision process, with the others held fixed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from subgame.base.budget import Budget
from subgame.games.states import END, Stationary
from subgame.games.stochastic import StochasticGame

_NOISE = 1e-14  # of the values: in floats, a smaller gain is no reason to switch
_MOST_FLOAT_ROUNDS = 200


class Assessment(NamedTuple):
    """By player and state: the value of the strategies, and the most that the player could add to it.

    `worths[player][state][action]` is the value of taking an action once, and keeping to the strategy after.
    """

    values: list[list[Any]]
    gains: list[list[Any]]
    worths: list[list[list[Any]]]
    payoffs: tuple[Any, ...]  # at the start

    @property
    def regret(self) -> Any:
        """The largest gain in any state, whether or not play gets there."""
        return max(map(max, self.gains))


class _Choice(NamedTuple):
    """What an action pays now, and the discounted chance of each next state."""

    reward: Any
    onward: dict[int, Any]


def is_distribution(game: StochasticGame, strategy: Stationary) -> bool:
    return [tuple(map(len, own)) for own in strategy] == [state.shape for state in game.states] and all(
        min(mix) >= 0 and (sum(mix) == 1 or (isinstance(total := sum(mix), float) and abs(total - 1) < 1e-12))
        for own in strategy
        for mix in own
    )


def assess(game: StochasticGame, strategy: Stationary, budget: Budget) -> Assessment:
    """Exact, unless a probability is a float."""
    exact = not any(isinstance(p, float) for own in strategy for mix in own for p in mix)
    numbers: Sequence[Any] = game.exact_numbers if exact else game.float_numbers
    if not exact:
        strategy = [[list(map(float, mix)) for mix in own] for own in strategy]
    values, gains, worths = [], [], []
    for player in range(len(game.players)):
        process = _decision_process(game, strategy, player, numbers, budget)
        held = _evaluate(
            [_mixed(own, mixes[player]) for own, mixes in zip(process, strategy, strict=True)], exact
        )
        best = _optimum(process, held, exact, budget)
        values.append(held)
        gains.append([max(b - a, a - a) for a, b in zip(held, best, strict=True)])
        worths.append([[_worth(choice, held) for choice in own] for own in process])
    zero = numbers[0] * 0
    start = (sum((numbers[p] * own[k] for k, p in game.start if k != END), zero) for own in values)
    return Assessment(values, gains, worths, tuple(start))


def _decision_process(
    game: StochasticGame, strategy: Stationary, player: int, numbers: Sequence[Any], budget: Budget
) -> list[list[_Choice]]:
    process, factors = [], game.factors(player, numbers)
    for state, mixes in zip(game.states, strategy, strict=True):
        budget.check()
        rewards = [numbers[0] * 0] * state.shape[player]
        onward: list[dict[int, Any]] = [{} for _ in rewards]
        for profile, outcome in state.profiles():
            if chance := math.prod(mixes[k][a] for k, a in enumerate(profile) if k != player):
                rewards[profile[player]] += chance * numbers[outcome.payoffs[player]]
                row = onward[profile[player]]
                for target, p in outcome.draw:
                    row[target] = row.get(target, 0) + chance * numbers[p]
        discounted = ({k: p * factors[k] for k, p in row.items() if k != END} for row in onward)
        process.append(list(map(_Choice, rewards, discounted)))
    return process


def _mixed(choices: Sequence[_Choice], mix: Sequence[Any]) -> _Choice:
    used, onward = [(p, choice) for p, choice in zip(mix, choices, strict=True) if p], dict[int, Any]()
    for p, choice in used:
        for target, weight in choice.onward.items():
            onward[target] = onward.get(target, 0) + p * weight
    return _Choice(sum(p * choice.reward for p, choice in used), onward)


def _worth(choice: _Choice, values: Sequence[Any]) -> Any:
    return choice.reward + sum(weight * values[k] for k, weight in choice.onward.items())


def _evaluate(policy: Sequence[_Choice], exact: bool) -> list[Any]:
    """The values of taking these choices for ever."""
    if not exact:
        matrix = np.eye(len(policy))
        for row, choice in zip(matrix, policy, strict=True):
            row[list(choice.onward)] -= list(choice.onward.values())
        return np.linalg.solve(matrix, [choice.reward for choice in policy]).tolist()
    from subgame.exact.linear_systems import solve_square, to_flint, to_fraction

    rows = [
        {j: -p for j, p in own.onward.items()} | {k: 1 - own.onward.get(k, 0)} for k, own in enumerate(policy)
    ]
    equations = [{j: to_flint(entry) for j, entry in row.items() if entry} for row in rows]
    solved = solve_square(equations, [to_flint(choice.reward) for choice in policy], Budget())
    return [Fraction(to_fraction(solved[k])) for k in range(len(policy))]


def _optimum(
    process: Sequence[Sequence[_Choice]], values: list[Any], exact: bool, budget: Budget
) -> list[Any]:
    """Howard's policy iteration, from the values of some policy."""
    for rounds in range(2**62 if exact else _MOST_FLOAT_ROUNDS):
        budget.check()
        policy = [max(own, key=lambda choice: _worth(choice, values)) for own in process]
        gain = max(_worth(choice, values) - value for choice, value in zip(policy, values, strict=True))
        if gain <= (0 if exact or not rounds else _NOISE * max(map(abs, values))):
            break
        values = _evaluate(policy, exact)
    return values
