"""For which discount factors a strategy is a Nash, or a subgame-perfect, equilibrium of the endless game.

Values are rational functions of δ. It is subgame perfect where no deviation in a single round pays in any
state. It is a Nash equilibrium where no whole plan pays more from the start; the plans that are best for
some δ are found by policy iteration, until the ranges on which they are best cover (0, 1).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from flint import fmpq

from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import ONE, ZERO
from subgame.exact.formulas import Value, as_value
from subgame.exact.linear_systems import solve_square
from subgame.exact.rational_functions import IntervalProbe, Varying
from subgame.exact.roots import between
from subgame.games.automaton import Automaton, Cell, Mix
from subgame.games.table import Table
from subgame.judge.repeated import Standing, standing_at
from subgame.repeated import patience
from subgame.repeated.patience import ALWAYS, Intervals


class Round(NamedTuple):
    """What a choice earns now, and the chances of the states that follow."""

    earned: Any
    then: Mapping[int, Fraction]


@dataclass(frozen=True)
class Deviation:
    """In `state`, the player takes `action` once, and then returns to the strategy.

    `keeping` and `deviating` are the payoffs per round from there on. It is `deterred` at some δ.
    """

    player: int
    state: int
    action: int
    keeping: Value
    deviating: Value
    deterred: Intervals


@dataclass(frozen=True)
class Reply:
    """A whole plan against the others' strategy: an action for each state. Payoffs are from the start."""

    player: int
    actions: tuple[int, ...]
    keeping: Value
    deviating: Value
    deterred: Intervals


@dataclass(frozen=True, eq=False)
class StrategyVerdict:
    """`nash_for` is None if the work was stopped before it. `at` is the verdict at the δ given."""

    name: str
    automaton: Automaton
    uses_roles: bool
    perfect_for: Intervals
    deviations: tuple[Deviation, ...]
    nash_for: Intervals | None = None
    replies: tuple[Reply, ...] = ()
    at: Standing | None = None

    def to_dict(self) -> dict[str, Any]:
        table, histories = self.automaton.table, self.automaton.histories
        return {
            "strategy": self.name,
            "nash_for": None if self.nash_for is None else patience.intervals_json(self.nash_for),
            "perfect_for": patience.intervals_json(self.perfect_for),
            "nash": self.at and self.at.nash,
            "perfect": self.at and self.at.perfect,
            "deviations": [
                {
                    "history": [labels_of(table, cell) for cell in histories[one.state]],
                    "player": table.players[one.player],
                    "action": table.strategies[one.player][one.action],
                    "deterred_for": patience.intervals_json(one.deterred),
                }
                for one in self.deviations
                if one.deterred != ALWAYS
            ],
        }


def labels_of(table: Table, cell: Cell) -> list[str]:
    return [labels[action] for labels, action in zip(table.strategies, cell, strict=True)]


class Problem:
    """One player's decision process against the others' strategy. `paid` is indexed by outcome."""

    def __init__(self, automaton: Automaton, player: int, paid: Any, budget: Budget) -> None:
        self.automaton, self.player, self.paid, self.budget = automaton, player, paid, budget
        actions = range(automaton.table.shape[player])
        self.kept = [self._round(s, automaton.plays[s][player]) for s in automaton.states]
        self.choices = [[self._round(s, {a: ONE}) for a in actions] for s in automaton.states]

    def _round(self, state: int, mix: Mix) -> Round:
        self.budget.check()
        earned, then = ZERO, defaultdict[int, Fraction](Fraction)
        for cell, chance in self.automaton.outcomes(state, self.player, mix):
            earned += chance * self.paid[cell]
            then[self.automaton.moves[state][cell]] += chance
        return Round(earned, then)

    def rivals(self, state: int, but: Mix | None = None) -> list[int]:
        """Of the actions that lead to the same states, only the best paid need be tried."""
        best: dict[object, int] = {}
        for action, choice in enumerate(self.choices[state]):
            key = frozenset(choice.then.items())
            if but != {action: ONE} and (
                key not in best or choice.earned > self.choices[state][best[key]].earned
            ):
                best[key] = action
        return sorted(best.values())

    def values(self, rounds: Sequence[Round], delta: Varying) -> list[Varying]:
        """The payoff per round from each state on."""
        equations = []
        for state, one in enumerate(rounds):
            row = {then: -delta * chance for then, chance in one.then.items()}
            equations.append(row | {state: row.get(state, delta * 0) + 1})
        solved = solve_square(equations, [(1 - delta) * one.earned for one in rounds], self.budget)
        return [solved[state] for state in range(len(rounds))]


def worth(choice: Round, values: Sequence[Any], delta: Any) -> Any:
    return (1 - delta) * choice.earned + delta * sum(values[s] * chance for s, chance in choice.then.items())


def verdicts_on(
    name: str, automaton: Automaton, uses_roles: bool, discount: Fraction | None, budget: Budget
) -> Iterator[StrategyVerdict]:
    """First the verdict on subgame perfection alone, which is quicker, and then the whole."""
    table = automaton.table
    problems = [Problem(automaton, k, paid, budget) for k, paid in enumerate(table.payoffs)]
    delta = IntervalProbe(Fraction(1, 2)).parameter()
    kept = [problem.values(problem.kept, delta) for problem in problems]
    deviations = tuple(one for k, own in enumerate(problems) for one in _deviations(own, kept[k], delta))
    perfect_for = patience.common(one.deterred for one in deviations)
    require_judged(automaton, "perfect", perfect_for, budget)
    yield StrategyVerdict(name, automaton, uses_roles, perfect_for, deviations)
    replies = tuple(one for k, own in enumerate(problems) for one in _best_replies(own, kept[k][0]))
    nash_for = patience.common(one.deterred for one in replies)
    require_judged(automaton, "nash", nash_for, budget)
    at = None if discount is None else standing_at(automaton, discount, budget)
    yield StrategyVerdict(name, automaton, uses_roles, perfect_for, deviations, nash_for, replies, at)


def require_judged(automaton: Automaton, notion: str, holds_for: Intervals, budget: Budget) -> None:
    for discount in patience.samples(holds_for):
        if getattr(standing_at(automaton, discount, budget), notion) != patience.contains(
            holds_for, discount
        ):
            raise SolverFault(f"the judge rejects the verdict '{notion}' on a strategy at δ = {discount}")


def _deviations(problem: Problem, values: Sequence[Varying], delta: Varying) -> Iterator[Deviation]:
    automaton, player = problem.automaton, problem.player
    for state in automaton.states:
        problem.budget.check("trying single deviations", state / len(automaton.states))
        for action in problem.rivals(state, but=automaton.plays[state][player]):
            other = worth(problem.choices[state][action], values, delta)
            payoffs = as_value(values[state], "δ"), as_value(other, "δ")
            yield Deviation(player, state, action, *payoffs, _not_negative(values[state] - other))


def _best_replies(problem: Problem, kept: Varying) -> Iterator[Reply]:
    states = problem.automaton.states
    rivals = [problem.rivals(state) for state in states]
    plan = [min(problem.automaton.plays[state][problem.player]) for state in states]
    covered: Intervals = ()
    while rest := patience.gaps(covered):
        delta = IntervalProbe(between(*rest[0])).parameter()
        while True:
            problem.budget.check("finding the best replies")
            values = problem.values([problem.choices[s][plan[s]] for s in states], delta)
            loss = [
                {a: values[s] - worth(problem.choices[s][a], values, delta) for a in rivals[s]}
                for s in states
            ]
            better = {s: min(own, key=own.__getitem__) for s, own in enumerate(loss) if min(own.values()) < 0}
            if not better:
                break
            plan = [better.get(state, plan[state]) for state in states]
        best_for = patience.common(_not_negative(x, problem.budget) for own in loss for x in own.values())
        covered = patience.united([*covered, *best_for])
        payoffs = as_value(kept, "δ"), as_value(values[0], "δ")
        yield Reply(problem.player, tuple(plan), *payoffs, _not_negative(kept - values[0]))


def _not_negative(value: Varying, budget: Budget | None = None) -> Intervals:
    """A discounted value has no pole in (0, 1), so its denominator has one sign there."""
    if budget:
        budget.check()
    return patience.where_not_negative(value.top * value.bottom(fmpq(1, 2)))
