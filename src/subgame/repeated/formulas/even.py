"""Outcomes of a continuous stage game in which everyone chooses alike. They take one variable to find."""

from __future__ import annotations

import itertools
from contextlib import suppress

import sympy

from subgame.continuous.deviations import borders
from subgame.continuous.replies import supremum
from subgame.continuous.search import Solution
from subgame.exact.symbolic.algebra import roots, slope
from subgame.exact.symbolic.cases import Cases, at, weighted
from subgame.exact.symbolic.conditions import Expr, all_of, both, filled
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.games.continuous_model import Model
from subgame.judge.continuous import better_choice


def anywhere(model: Model) -> Solution:
    """Every profile of the game."""
    domains = model.domains.values()
    return Solution({one.symbol: one.symbol for one in domains}, all_of(one.condition for one in domains))


def total_payoff(model: Model, prover: Prover) -> Cases:
    return weighted(((sympy.S.One, paid) for paid in model.payoffs), prover.given(anywhere(model).when))


def _all_at(model: Model, value: Expr) -> Solution:
    point = dict.fromkeys(anywhere(model).point, value)
    return Solution(point, filled(anywhere(model).when, point))


def best_even_outcome(model: Model, prover: Prover) -> list[Solution]:
    """The one of the highest total, for each range of the letters in which there is one."""
    first = next(iter(model.domains.values()))
    diagonal = _all_at(model, first.symbol).point
    total = weighted(
        ((sympy.S.One, at(paid, diagonal)) for paid in model.payoffs), prover.given(first.condition)
    )
    best = [(one.when, _all_at(model, one.choice)) for one in supremum(total, first, prover) if not one.side]
    return [Solution(even.point, both(when, even.when)) for when, even in best]


def even_equilibria(model: Model) -> list[Solution]:
    """Those among the first player's level points, corners and jumps. Others may be missed."""
    domains, payoff = list(model.domains.values()), model.payoffs[0]
    x, diagonal = domains[0].symbol, _all_at(model, domains[0].symbol).point
    edges = borders([domains[0].condition, *(case.when for case in payoff)], x)
    jumps = (first.value - second.value for first, second in itertools.combinations(payoff, 2))
    equations = [*(slope(case.value, x) for case in payoff), *edges, *jumps]
    candidates = {
        tidy(root): exists for one in equations for root, exists in roots(one.xreplace(diagonal), x)
    }
    found = []
    for value, exists in candidates.items():
        even = _all_at(model, value)
        prover = model.prover.given(exists, even.when)
        with suppress(Undecided):
            gains = (
                better_choice(own, [domain], even.point, prover)
                for own, domain in zip(model.payoffs, domains, strict=True)
            )
            if not prover.refutes(True) and not any(gains):
                found.append(Solution(even.point, both(exists, even.when)))
    return found
