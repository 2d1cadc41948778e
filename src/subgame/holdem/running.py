"""A run of the engine to a target: when it is measured, judged, saved and resumed."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.errors import SolverFault, located
from subgame.formats.holdem_files import SpotFile
from subgame.formats.kinds.holdem import rule_lines
from subgame.games.holdem.runouts import Runouts
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strategy import SpotStrategy
from subgame.holdem.engine import AVERAGED_EVERY, Engine
from subgame.judge.holdem import Measure, measure
from subgame.solvers.regret.checkpoints import Checkpoint
from subgame.solvers.regret.schedule import Course, run

_FIRST_CHECK = 4 * AVERAGED_EVERY
_ROUNDING = 1e-4  # of the payoff range: how far sums of 32 bits may stray from the judge's
_DECAY = 1.75  # regret falls no faster than about this power of the iterations


class Outcome(NamedTuple):
    """`judged` is the judge's measure of `strategy`, and `stop` is why the run was cut short, if it was."""

    strategy: SpotStrategy
    judged: Measure
    course: Course
    stop: str | None


def minimise_regret(runouts: Runouts, epsilon: float, budget: Budget, path: Path | None) -> Outcome:
    learner = _Learner(runouts, epsilon)
    checkpoint = None if path is None else Checkpoint(path, runouts.spot.title, "", "")
    try:
        if path and path.exists() and path.stat().st_size:
            learner.resume(SpotFile(path, "checkpoint"))
        with budget.guard() as stop:
            run(learner, epsilon, budget, checkpoint, "regret")
    finally:
        learner.engine.close()
    course, judged = learner.course, learner.judged or measure(learner.engine.strategy)
    if not course.history or course.history[-1][0] < course.iterations:
        course.record(max(judged.gains))
    return Outcome(learner.engine.strategy, judged, course, stop.reason)


class _Learner:
    """Regret counts as small enough only once the judge has found it so."""

    def __init__(self, runouts: Runouts, epsilon: float) -> None:
        self.spot: Spot = runouts.spot
        self.engine, self.epsilon = Engine(runouts), epsilon
        self.course = Course(next_check=_FIRST_CHECK)
        self.judged: Measure | None = None  # of the strategy as it is now

    def advance(self, most: int, poll: Callable[[], None]) -> None:
        self.judged = None
        self.engine.iterate(self.course.iterations)
        self.course.iterations += 1

    def measure(self, poll: Callable[[], None]) -> None:
        regret = estimate = None if self.spot.locks else self.engine.estimated_regret()
        if regret is None or not regret > self.epsilon:
            self.judged = measure(self.engine.strategy)
            regret = max(self.judged.gains)
        if estimate is not None and not abs(regret - estimate) <= _ROUNDING * self.spot.payoff_range:
            raise SolverFault(f"the solver found a regret of {estimate:.6g}, and the judge {regret:.6g}")
        self.course.record(regret)

    def gap(self, epsilon: float) -> int:
        """Up to the soonest that the target could well be reached, since a check costs over an iteration."""
        done, regret = self.course.history[-1]
        growth = min(max((regret / epsilon) ** (1 / _DECAY), 1.02), 3.0)
        return AVERAGED_EVERY * math.ceil(done * (growth - 1) / AVERAGED_EVERY)

    def save(self, checkpoint: Checkpoint) -> None:
        arrays = [self.engine.regrets, self.engine.averages] * bool(self.course.iterations)
        course = asdict(self.course)
        SpotFile(checkpoint.path, "checkpoint").write(self.spot, {"course": course}, arrays)

    def resume(self, file: SpotFile) -> None:
        spot, fields = file.header()
        if rule_lines(spot) != rule_lines(self.spot):
            with located(str(file.path)):
                raise file.refusal("belongs to another spot")
        self.course = course = Course.from_saved(fields["course"])
        file.read_into([self.engine.regrets, self.engine.averages] * bool(course.iterations))
        if course.history:  # only the latest strategy is kept, and this run's target may be another
            course.regret = course.history[-1][1]
            course.next_check = max(course.history[-1][0] + self.gap(self.epsilon), course.iterations)
            if course.regret <= self.epsilon:
                course.regret = math.inf
                if course.history[-1][0] == course.iterations:
                    course.history.pop()
                self.measure(lambda: None)
                course.next_check = course.iterations + self.gap(self.epsilon)
