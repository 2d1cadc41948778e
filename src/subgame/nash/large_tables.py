"""An approximate equilibrium of a large constant-sum table, and what an exact one would cost."""

from __future__ import annotations

import numpy as np

from subgame.answers.answer import Target
from subgame.answers.convergence import Convergence
from subgame.answers.request import Findings
from subgame.base.budget import Budget
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.rounding import measured_regret
from subgame.nash.regret import why_stopped
from subgame.solvers.interior_point import Estimate, minimax_estimates
from subgame.solvers.table_supports import guiding_payoffs

INTERIOR_POINT = "linear programming (interior point)"
_SECONDS_PER_STEP = 6e-9  # for a support of k strategies with b bits to a payoff, there are about k³b steps


def seconds_to_be_exact(near: Profile) -> float:
    """A rough cost of solving for the profile's supports in fractions, and of judging the result."""
    table = near.game
    assert isinstance(table, Table)
    used = [np.flatnonzero(near.floats[table.slots(player)] > 1e-9) for player in (0, 1)]
    sample, _ = table.integer_block(0, [own[:10] for own in used])
    bits = 8 + abs(sample).max().bit_length()
    return _SECONDS_PER_STEP * min(map(len, used)) ** 3 * bits


def find_near_minimax(table: Table, epsilon: float, budget: Budget, findings: Findings) -> Target:
    """A profile with a regret of at most epsilon, or else the best one so far."""
    findings.method = INTERIOR_POINT
    history = []
    best: Estimate | None = None
    with budget.guard() as stop:
        for best in minimax_estimates(guiding_payoffs(table, 0), budget):
            history.append((best.steps, measured_regret(_profile(table, best))))
            if history[-1][1] <= epsilon:
                break
    profile = _profile(table, best) if best else Profile(table, Profile.uniform(table).floats)
    regret = measured_regret(profile)
    target = Target(epsilon, regret <= epsilon, best.steps if best else 0)
    findings.tolerance, findings.stopped = max(epsilon, regret), why_stopped(target, regret, stop.reason)
    findings.add(profile, target)
    findings.steps.append(Convergence(tuple(history), epsilon, interior=True))
    return target


def _profile(table: Table, found: Estimate) -> Profile:
    return Profile(table, np.concatenate(found.mixes))
