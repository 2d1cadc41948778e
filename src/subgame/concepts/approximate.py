"""One approximate Nash equilibrium, by regret minimisation."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from subgame.concepts.two_players import find_two_player
from subgame.judge.rounding import measured_regret
from subgame.model.answer import Remark
from subgame.model.budget import INTERRUPTED
from subgame.model.display import Step
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.model.numbers import to_float
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request
from subgame.solvers.regret.schedule import Course

ONE_ONLY = "this method finds one equilibrium"
NO_GUARANTEE = (
    "Regret minimisation is only sure to converge for two players whose payoffs have a constant sum. "
    "The regret shown is measured, and nothing more is claimed."
)
DEFAULT_SHARE = 1e-4  # of the payoff range: the epsilon when none is given
_ROUNDING = 1e-12  # of the largest payoff: how far the judge's sums may differ from the solver's
_TIDIED_SLOTS = 300  # so few that someone will read the strategy
_PIVOTED_SLOTS = 1_000  # so few that another method can take over


@dataclass(frozen=True)
class Target(Remark):
    """The regret that was asked for. Where it was not reached, the profile is only the best one seen."""

    epsilon: float
    reached: bool
    iterations: int

    heading = "Target regret"

    def text(self) -> str:
        verb = "reached" if self.reached else "not reached"
        return f"{self.epsilon:.3g}, {verb} in {counted(self.iterations, 'iteration')}"

    def fields(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Convergence(Step):
    """The regret that was measured as the iterations went by."""

    points: tuple[tuple[int, float], ...]
    epsilon: float
    estimated: bool = False

    _shown_by = "convergence.convergence_blocks"


def find_approximate(game: Game, request: Request, findings: Findings) -> None:
    sure = len(game.players) == 1 or (len(game.players) == 2 and game.is_constant_sum)
    may_switch = request.method is None and request.checkpoint is None and game.slot_count <= _PIVOTED_SLOTS
    budget = request.budget.share(0.5) if may_switch and not sure else request.budget
    if request.method == "sampled":
        from subgame.concepts.sampled import find_sampled

        find_sampled(game, request, findings)
    else:
        minimise_regret(game, replace(request, budget=budget), findings)
    if may_switch and findings.stopped not in (ONE_ONLY, INTERRUPTED) and request.budget.remaining:
        _switch_method(game, request, findings)
    elif not sure:
        findings.notes.append(NO_GUARANTEE)


def minimise_regret(game: Game, request: Request, findings: Findings) -> Target:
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
        return f"{stop} before regret fell to {target.epsilon:.3g}"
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


def _switch_method(game: Game, request: Request, findings: Findings) -> None:
    """What was asked for is an equilibrium, so try a method that does not depend on convergence."""
    other = Findings()
    with request.budget.guard() as stop:
        if len(game.players) == 2:
            find_two_player(game, replace(request, method="lp" if game.is_constant_sum else "lemke"), other)
        elif len(game.players) == 1:
            find_two_player(game, request, other)
        else:
            from subgame.concepts.one_equilibrium import find_by_logit

            with suppress(GameError):  # too large, so what regret minimisation reached must do
                find_by_logit(game, request, other)
    assert request.epsilon is not None
    if other.profiles and measured_regret(other.profiles[0][0]) <= request.epsilon:
        findings.notes = [
            f"Regret minimisation did not reach {request.epsilon:.3g}, so this method took over."
        ]
        findings.method, findings.profiles = other.method, other.profiles[:1]
        findings.stopped, findings.tolerance = ONE_ONLY, request.epsilon
    if stop.reason == INTERRUPTED:
        findings.stopped = INTERRUPTED
