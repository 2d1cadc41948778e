"""Equilibria in floats, where formulas fail. Nothing here is proved."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from subgame.base.budget import report_progress
from subgame.continuous.search import Search
from subgame.exact.symbolic.conditions import Expr
from subgame.exact.symbolic.numeric import floats
from subgame.judge.continuous_floats import Profile, best_reply, paid, regret, spread

TOLERANCE = 1e-10  # of the regret, as a share of the largest payoff
_STARTS = (0.05, 0.5, 0.01, 0.2)  # as shares of each range
_ROUNDS = 12
_SAME = 1e-4


def numerical_equilibria(search: Search) -> Iterator[tuple[Profile, float]]:
    """Each with its regret. They differ from the solutions that the search has."""
    unknowns = search.unknowns
    known = [_floats(one.point, unknowns) for one in search.solutions if not one.free]
    for k, start in enumerate(_starts(search)):
        if k >= len(search.unsolved) and known:
            return
        report_progress(f"searching numerically from start {k + 1}")
        for profile in _approaches(search, start):
            if (gain := _regret(search, profile)) is not None:
                values = list(profile.values())
                if not any(np.allclose(values, list(x.values()), rtol=_SAME, atol=_SAME**2) for x in known):
                    known.append(profile)
                    yield profile, gain
                break


def _floats(point: Any, unknowns: list[Expr]) -> Profile:
    return {x: float(np.nan_to_num(floats(point[x], {}), nan=1.0)) if x in point else 1.0 for x in unknowns}


def _starts(search: Search) -> Iterator[Profile]:
    yield from (_floats(point, search.unknowns) for point in search.unsolved)
    for share in _STARTS:
        profile = dict.fromkeys(search.unknowns, 1.0)
        for domain in (domain for agent in search.agents for domain in agent.domains):
            profile[domain.symbol] = float(spread(domain, np.array(share), profile))
        yield profile


def _regret(search: Search, profile: Profile) -> float | None:
    """None if it is too large."""
    gain = max(regret(agent.payoff, agent.domains, profile) for agent in search.agents)
    scale = max(abs(float(paid(agent.payoff, agent.domains, profile))) for agent in search.agents)
    inside = max(map(abs, profile.values())) < 1e8  # at the edge of the search, more would pay more
    return gain if inside and np.isfinite(scale) and gain <= TOLERANCE * scale else None


def _approaches(search: Search, start: Profile) -> Iterator[Profile]:
    """The start itself; then a fixed point of the best replies, after some half steps toward them."""
    from scipy.optimize import root

    def replies(values: Any) -> Any:
        profile = dict(zip(search.unknowns, map(float, values), strict=True))
        best = ((agent, best_reply(agent.payoff, agent.domains, profile)[1]) for agent in search.agents)
        return np.array([reply[x] for agent, reply in best for x in agent.symbols])

    values = np.array(list(start.values()))
    if np.allclose(replies(values), values, rtol=1e-7, atol=0):
        yield start
    for _ in range(_ROUNDS):
        values = (values + replies(values)) / 2
    values = root(lambda x: replies(x) - x, values, options={"eps": 1e-8, "maxfev": 60, "xtol": 1e-8}).x
    yield dict(zip(search.unknowns, map(float, replies(values)), strict=True))
