"""For which discount factors a strategy is an equilibrium, when the payoffs are letters.

Every deviation gives an inequality in δ and the letters: one for each single round's in each state, and one
for each whole plan. Those that the rest imply are dropped, and the linear ones are solved for δ.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import sympy

from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault
from subgame.base.voice import option
from subgame.exact.symbolic.algebra import coefficients, factored, fraction
from subgame.exact.symbolic.conditions import Condition, Expr, all_of, compare, filled
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import rational, symbol, to_fraction
from subgame.games.automaton import Automaton
from subgame.games.table import Table
from subgame.games.table_builders import table_from_arrays
from subgame.judge.repeated import standing_at
from subgame.repeated.formulas.trigger import largest, unbeaten, upright
from subgame.repeated.verdicts import Problem, Round, worth

MAX_STATES, MAX_PLANS = 16, 100
_JUDGED_AT = [Fraction(k, 8) for k in range(1, 8)]


class Demand(NamedTuple):
    """A deviation does not pay where `slack` is at least 0. It has one action if it is for a single round."""

    player: int
    state: int | None  # None for a whole plan
    actions: tuple[int, ...]
    slack: Expr
    bound: tuple[str, Expr] | None = None  # the same as '>=' or '<=' for δ


@dataclass(frozen=True, eq=False)
class Requirement:
    """All of the `demands` must be met. `span` has the ends of δ, if each demand is a bound on it.

    Where its low end exceeds its high one, no δ will do.
    """

    demands: tuple[Demand, ...]
    possible: bool
    span: tuple[Expr, Expr] | None

    @property
    def condition(self) -> Condition:
        return self.possible and all_of(compare(one.slack, ">=") for one in self.demands)


@dataclass(frozen=True, eq=False)
class FormulaVerdict:
    name: str
    automaton: Automaton
    delta: Expr
    perfect: Requirement
    nash: Requirement | None = None  # if the work was stopped before it


def with_payoffs(table: Table, paid: Any) -> Table | None:
    """The table with these payoffs, if they are all rational."""
    numbers = [to_fraction(x) for x in paid.flat]
    if None in numbers:
        return None
    arrays = np.array(numbers, dtype=object).reshape(paid.shape)
    return table_from_arrays(*arrays, players=table.players, strategies=table.strategies, title=table.title)


def discount_symbol(taken: Sequence[str]) -> Expr:
    return symbol(next(name for k in itertools.count() if (name := "δ" + "_" * k) not in taken))


def formula_verdicts(
    name: str, automaton: Automaton, paid: Any, delta: Expr, assumed: Prover, budget: Budget
) -> Iterator[FormulaVerdict]:
    """First the verdict on subgame perfection alone, and then the whole."""
    if len(automaton.states) > MAX_STATES:
        raise _too_large()
    prover = assumed.given(compare(delta, ">"), compare(delta, "<", 1))
    problems = [Problem(automaton, k, own, budget) for k, own in enumerate(paid)]
    kept = [_values(problem.kept, delta) for problem in problems]
    single = [
        Demand(k, s, (a,), kept[k][s] - worth(problem.choices[s][a], kept[k], delta))
        for s in automaton.states
        for k, problem in enumerate(problems)
        for a in _rivals(problem, s, assumed)
    ]
    verdict = FormulaVerdict(name, automaton, delta, _requirement(single, delta, prover))
    _require_judged(verdict, paid, assumed, budget)
    yield verdict
    whole = [
        Demand(
            k, None, plan, kept[k][0] - _values([problem.choices[s][a] for s, a in enumerate(plan)], delta)[0]
        )
        for k, problem in enumerate(problems)
        for plan in _plans(problem, assumed)
    ]
    verdict = replace(verdict, nash=_requirement(whole, delta, prover))
    _require_judged(verdict, paid, assumed, budget)
    yield verdict


def _too_large() -> GameError:
    return GameError(
        f"in letters, a strategy is tested with up to {MAX_STATES} states and {MAX_PLANS} plans against it",
        f"Give the letters values with {option('set', 'NAME=VALUE')}.",
    )


def _values(rounds: Sequence[Round], delta: Expr) -> list[Expr]:
    size = len(rounds)
    step = sympy.Matrix(size, size, lambda s, then: rational(rounds[s].then.get(then, 0)))
    weights = (sympy.eye(size) - delta * step).to_DM().to_field().inv().to_Matrix()
    return list((1 - delta) * weights * sympy.Matrix([one.earned for one in rounds]))


def _rivals(problem: Problem, state: int, prover: Prover) -> list[int]:
    """Of the actions that lead to the same states, those that may pay best."""
    choices, groups = problem.choices[state], dict[object, list[int]]()
    for action, choice in enumerate(choices):
        groups.setdefault(frozenset(choice.then.items()), []).append(action)
    return [a for group in groups.values() for a in unbeaten(group, lambda a: choices[a].earned, prover)]


def _plans(problem: Problem, prover: Prover) -> list[tuple[int, ...]]:
    """An action for each state, in every way that differs in the states that are reached."""
    states = problem.automaton.states
    rivals = [_rivals(problem, state, prover) for state in states]

    def completed(plan: dict[int, int]) -> Iterator[dict[int, int]]:
        reached = {
            0,
            *(then for state, action in plan.items() for then in problem.choices[state][action].then),
        }
        if open_states := reached - set(plan):
            for action in rivals[state := min(open_states)]:
                yield from completed(plan | {state: action})
        else:
            yield plan

    if len(plans := list(itertools.islice(completed({}), MAX_PLANS + 1))) > MAX_PLANS:
        raise _too_large()
    return [tuple(plan.get(state, 0) for state in states) for plan in sorted(plans, key=len)]


def _bare(slack: Expr, prover: Prover) -> Expr:
    """Of the same sign, without the factors whose sign is known."""
    top, bottom = fraction(slack)
    number, parts = factored(top * bottom)
    result = sympy.sign(number)
    for part, power in parts:
        positive, negative = (prover.proves(compare(part, relation)) for relation in "><")
        result *= (1 if positive else -1 if negative else part) ** power
    return result


def _requirement(demands: Sequence[Demand], delta: Expr, prover: Prover) -> Requirement:
    first: dict[Expr, Demand] = {}
    for one in demands:
        first.setdefault(_bare(one.slack, prover), one)
    kept = [one._replace(slack=slack, bound=_bound(slack, delta, prover)) for slack, one in first.items()]
    for one in sorted(kept, key=lambda one: one.bound is None)[::-1]:  # the least readable go first
        if prover.given(*(compare(x.slack, ">=") for x in kept if x is not one)).proves(
            compare(one.slack, ">=")
        ):
            kept.remove(one)
    if prover.refutes(all_of(compare(one.slack, ">=") for one in kept)):
        return Requirement(tuple(kept), False, None)
    if not all(one.bound for one in kept):
        return Requirement(tuple(kept), True, None)
    lows, highs = ([x.bound[1] for x in kept if x.bound and x.bound[0] == side] for side in (">=", "<="))
    high = sympy.Min(*unbeaten([*highs, sympy.S.One], lambda x: -x, prover))
    return Requirement(tuple(kept), True, (largest([*lows, sympy.S.Zero], prover), high))


def _bound(slack: Expr, delta: Expr, prover: Prover) -> tuple[str, Expr] | None:
    """'slack ≥ 0' as a bound on δ, if it is linear with a slope of known sign."""
    terms = coefficients(sympy.expand(slack), delta)
    if not terms or len(terms) != 2:
        return None
    for side, relation in ((">", ">="), ("<", "<=")):
        if prover.proves(compare(terms[1], side)):
            return relation, upright(-terms[0] / terms[1], prover)
    return None


def _require_judged(verdict: FormulaVerdict, paid: Any, assumed: Prover, budget: Budget) -> None:
    """At one rational value of the letters, and several discount factors."""
    witness = assumed.witness() or {}
    point = {x: witness.get(x, sympy.S.One) for formula in paid.flat for x in formula.free_symbols}
    table = with_payoffs(verdict.automaton.table, np.vectorize(lambda x: x.xreplace(point), "O")(paid))
    if table is None or filled(assumed.assumed, witness) is not True:
        return
    for discount in _JUDGED_AT:
        judged = standing_at(replace(verdict.automaton, table=table), discount, budget)
        there = {**witness, **point, verdict.delta: rational(discount)}
        for claim, truth in ((verdict.nash, judged.nash), (verdict.perfect, judged.perfect)):
            if claim and filled(claim.condition, there) != truth:
                raise SolverFault(f"the judge rejects a verdict in letters at δ = {discount}")
