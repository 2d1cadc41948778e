"""One Nash equilibrium of any game: the end of the logit branch, polished by Newton's method."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.arrays import Bools, Floats
from subgame.base.budget import Budget
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.judge.responses import best_responses, regret
from subgame.judge.rounding import rounded
from subgame.solvers.logit import Branch, BranchLost, Point
from subgame.solvers.logit_values import NEVER, ActionValues, action_values

POLISHED = 1e-10  # the regret that is promised, as a share of the payoff range

_FIRST_POLISH = 300.0  # the precision from which the limit is guessed
_NEAR = 0.01  # how far polishing may move a probability
_FADING = -0.12  # an action whose probability falls faster than this power of λ is taken to vanish
_FLOATS_SUFFICE = 1_000  # the ratio of payoffs to their range up to which floats can measure regret
_DENOMINATORS = (100, 10_000, 1_000_000)


class Limit(NamedTuple):
    """`profile` is exact where fractions near it proved to be an equilibrium."""

    profile: Profile
    branch: Branch
    points: list[Point]


def logit_limit(game: FiniteGame, budget: Budget, seed: int = 0) -> Limit:
    """Where symmetry makes the branch impossible to follow, it is started again from a random bias."""
    values = action_values(game, level=True)
    branch, random = Branch(values, budget), None
    while True:
        points: list[Point] = []
        due = _FIRST_POLISH
        with suppress(BranchLost):
            for point in branch.points():
                points.append(point)
                if point.precision >= due:
                    due = 3 * point.precision
                    if (profile := _polished(values, point)) is not None:
                        return Limit(profile, branch, points)
        if _is_polished(values, profile := branch.profile(points[-1])):
            return Limit(profile, branch, points)
        random = random or np.random.default_rng(abs(seed))
        branch = Branch(values, budget, random.normal(size=game.slot_count))


def _polished(values: ActionValues, point: Point) -> Profile | None:
    near = values.probabilities(point.logs)
    if point.tangent[-1] <= 0:
        return None
    powers = point.tangent[:-1] / point.tangent[-1] * point.precision
    played = (powers > _FADING) & (near > 1e-30)
    played[values.likeliest(point.logs)] = True
    if near[~played].max(initial=0) > _NEAR:
        return None
    chances = _indifferent(values, near, played)
    if chances is None or abs(chances - near).max() > _NEAR:
        return None
    profile = Profile(values.game, chances)
    return _in_fractions(values, profile) if _is_polished(values, profile) else None


def _indifferent(values: ActionValues, near: Floats, played: Bools) -> Floats | None:
    """The nearest mixes over `played` that leave the players indifferent wherever play arrives."""
    free = np.flatnonzero(played & values.reached(played))
    anchor = values.likeliest(near)[free]
    same_set = values.infoset[free, None] == values.infoset[free]
    logs = np.full(len(near), NEVER / 1e6)
    chances = near.copy()
    for _ in range(30):  # a multiple root converges slowly
        logs[played] = np.log(chances[played])
        chances = values.probabilities(logs)
        worth, jacobian = values(logs)
        gaps = worth[free] - worth[anchor]
        if abs(gaps).max(initial=0) < 1e-15:
            break
        slopes = (jacobian[free] - jacobian[anchor])[:, free] / chances[free]
        slopes[anchor == free] = same_set[anchor == free]
        chances[free] -= np.linalg.lstsq(slopes, gaps, rcond=1e-11)[0]
        if not (chances[free] > 0).all():
            return None
    return values.probabilities(logs)


def _is_polished(values: ActionValues, profile: Profile) -> bool:
    """Each player's gain is held against that player's own range of payoffs."""
    if values.largest > _FLOATS_SUFFICE * min(values.ranges) or values.largest > 10**300:
        profile = rounded(profile)
    gains = (response.gain for response in best_responses(profile))
    return all(
        gain <= spread * Fraction(POLISHED / 10) for gain, spread in zip(gains, values.ranges, strict=True)
    )


def _in_fractions(values: ActionValues, profile: Profile) -> Profile:
    """Simple fractions close to the profile, if they are exactly an equilibrium; otherwise the profile."""
    reached = values.reached(profile.floats > 0)
    for denominator in _DENOMINATORS:
        simple = rounded(profile, denominator)
        error = abs(simple.floats - profile.floats)
        close = error[reached].max(initial=0) < 1e-2 / denominator**2 and error.max() < _NEAR
        if close and min(simple.listed) >= 0 and not regret(simple):
            return simple
    return profile
