"""Running regret minimisation, and saying how far it got."""

from __future__ import annotations

import numpy as np

from subgame.answers.answer import Target
from subgame.answers.convergence import Convergence
from subgame.answers.request import Findings, Request
from subgame.base.numbers import to_float
from subgame.base.reasons import INTERRUPTED, reworded
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.judge.rounding import measured_regret
from subgame.solvers.regret.schedule import Course

ONE_ONLY = "this method finds one equilibrium"
DEFAULT_SHARE = 1e-4  # of the payoff range: the epsilon when none is given
_ROUNDING = 1e-12  # of the largest payoff: how far the judge's sums may differ from the solver's
_TIDIED_SLOTS = 300  # so few that someone will read the strategy


def minimise_regret(game: FiniteGame, request: Request, findings: Findings) -> Target:
    from subgame.solvers.regret.checkpoints import Checkpoint
    from subgame.solvers.regret.engine import DEFAULT, Engine
    from subgame.solvers.regret.schedule import run

    variant = request.method.upper() if request.method else DEFAULT
    findings.method = f"regret minimisation ({variant})"
    engine = Engine(game, variant)
    epsilon = request.epsilon or DEFAULT_SHARE * (to_float(game.payoff_range) or 1.0)
    checkpoint = None
    if request.checkpoint:
        checkpoint = Checkpoint(request.checkpoint, game.title, engine.fingerprint(), variant)
        engine.resume(checkpoint)
    rounding = _ROUNDING * engine.problem.scale
    with request.budget.guard() as stop:
        run(
            engine,
            epsilon - rounding if epsilon > rounding else epsilon,
            request.budget,
            checkpoint,
            "regret",
        )
    if stop.reason:
        engine.measure()
    course, profile = engine.course, engine.profile()
    del engine  # its memory is free for the judge
    return record_outcome(profile, course, epsilon, rounding, stop.reason, findings)


def record_outcome(
    profile: Profile, course: Course, epsilon: float, rounding: float, stop: str | None, findings: Findings
) -> Target:
    """Add the profile whose true regret `course` holds, and say whether that is small enough."""
    reached = course.regret <= epsilon - rounding
    findings.tolerance = epsilon if reached else course.regret + rounding
    target = Target(epsilon, reached, course.iterations)
    findings.stopped = why_stopped(target, course.regret, stop)
    findings.add(_tidied(profile, epsilon) if reached else profile, target)
    findings.steps.append(Convergence(tuple(course.history), epsilon))
    return target


def why_stopped(target: Target, measured: float, stop: str | None) -> str:
    if stop == INTERRUPTED:
        return stop
    if target.reached:
        return ONE_ONLY
    if stop:
        return reworded(stop, f"{stop} before regret fell to {target.epsilon:.3g}")
    if measured <= target.epsilon:
        return f"floating point cannot vouch for a regret as small as {target.epsilon:.3g}"
    return f"regret stopped falling before it reached {target.epsilon:.3g}"


def _tidied(profile: Profile, epsilon: float) -> Profile:
    """Without the traces of early iterations, where dropping them leaves the regret within epsilon."""
    game = profile.game
    if not 0 < game.slot_count <= _TIDIED_SLOTS:
        return profile
    offsets = game.offsets[: game.infoset_count + 1]
    for least in (3e-3, 1e-4, 1e-6, 1e-9):
        kept = np.where(profile.floats < least, 0.0, profile.floats)
        tidy = Profile(game, kept / np.repeat(np.add.reduceat(kept, offsets[:-1]), np.diff(offsets)))
        if measured_regret(tidy) <= epsilon:
            return tidy
    return profile
