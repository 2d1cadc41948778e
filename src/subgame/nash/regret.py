"""Running regret minimisation, and saying how far it got."""

from __future__ import annotations

import math

import numpy as np

from subgame.answers.answer import Target
from subgame.answers.convergence import Convergence
from subgame.answers.request import Findings, Request
from subgame.base.labels import counted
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
    from subgame.solvers.regret.engine import Engine
    from subgame.solvers.regret.schedule import run
    from subgame.solvers.regret.variants import DEFAULT, chosen_variant

    name, variant = chosen_variant(request.method.upper() if request.method else DEFAULT, request.update_rule)
    findings.method = f"regret minimisation ({name})"
    engine = Engine(game, variant, averaged=runs_to_the_end(request))
    epsilon = request.epsilon or DEFAULT_SHARE * (to_float(game.payoff_range) or 1.0)
    checkpoint = None
    if request.checkpoint:
        checkpoint = Checkpoint(request.checkpoint, game.title, engine.fingerprint(), name)
        engine.resume(checkpoint)
    rounding = _ROUNDING * engine.problem.scale
    aim = -math.inf if engine.averaged else epsilon - rounding if epsilon > rounding else epsilon
    with request.budget.guard() as stop:
        run(engine, aim, request.budget, checkpoint, "regret", request.iterations)
    if stop.reason:
        engine.measure()
    course, profile = engine.course, engine.profile()
    curve = Convergence(tuple(course.history), epsilon, current=engine.current_regrets)
    del engine  # its memory is free for the judge
    return record_outcome(profile, course, curve, rounding, stop.reason, request, findings)


def runs_to_the_end(request: Request) -> bool:
    """Whether a number of iterations was asked for, and no regret at which to stop sooner."""
    return request.iterations is not None and request.epsilon is None


def record_outcome(
    profile: Profile,
    course: Course,
    curve: Convergence,
    rounding: float,
    stop: str | None,
    request: Request,
    findings: Findings,
) -> Target:
    """Add the profile whose true regret `course` holds, and say whether that is small enough."""
    epsilon = curve.epsilon
    reached = course.regret <= epsilon - rounding
    findings.tolerance = epsilon if reached else course.regret + rounding
    target = Target(epsilon, reached, course.iterations)
    findings.stopped = why_run_stopped(target, course.regret, stop, request)
    findings.add(_tidied(profile, epsilon) if reached and not runs_to_the_end(request) else profile, target)
    findings.steps.append(curve)
    return target


def why_run_stopped(target: Target, measured: float, stop: str | None, request: Request) -> str:
    if request.iterations and stop != INTERRUPTED:
        asked = counted(request.iterations, "iteration")
        if stop and runs_to_the_end(request):
            return reworded(stop, f"{stop} after {target.iterations:,} of {asked}")
        if not stop and not target.reached:
            return f"the run was to end after {asked}"
    return why_stopped(target, measured, stop)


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
