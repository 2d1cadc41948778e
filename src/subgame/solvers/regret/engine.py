"""Counterfactual regret minimisation over a whole game, with the players updated in turn."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.solvers.regret import kernels
from subgame.solvers.regret.arrays import Iterate, Variant
from subgame.solvers.regret.checkpoints import Checkpoint, digest
from subgame.solvers.regret.layout import lay_out
from subgame.solvers.regret.schedule import Course
from subgame.solvers.regret.variants import DEFAULT, VARIANTS

_WORK_IN_A_BATCH = 40_000_000  # entries and places visited between two looks at the clock


class Engine:
    """With `averaged`, the result is the latest average, and not the best of all that were measured."""

    def __init__(
        self, game: FiniteGame, variant: Variant = VARIANTS[DEFAULT], averaged: bool = False
    ) -> None:
        self.problem = problem = lay_out(game)
        self.variant = variant
        self.averaged = averaged
        self.course = Course(next_check=1) if averaged else Course()
        self.current_regrets: dict[int, float] = {}  # by iteration, if `averaged`
        self.state = Iterate(*np.zeros((4, problem.size)))
        self.state.work[-1] = 1.0
        kernels.start(problem.layout, self.state)
        self.best = self.state.work.copy()
        self._earned = np.empty(problem.size)
        self._batch = max(1, _WORK_IN_A_BATCH // (len(problem.payoffs.values) + 4 * problem.size + 200))
        threads = min(problem.parts_each, os.cpu_count() or 1)
        self._threads = ThreadPoolExecutor(threads) if threads > 1 else None

    def _on_parts(self, player: int, work: Callable[[int], Any]) -> list[Any]:
        each = self.problem.parts_each
        spread: Any = self._threads.map if self._threads else map
        return list(spread(work, range(player * each, (player + 1) * each)))

    def advance(self, most: int, poll: Callable[[], None] | None = None) -> None:
        problem, done = self.problem, self.course.iterations
        end = done + min(most, self._batch)
        iterate = partial(kernels.iterate, problem.layout, problem.payoffs, self.state, self.variant)
        if self._threads:
            for step in range(done, end):
                for player in range(len(problem.game.players)):
                    self._on_parts(player, partial(_iterate_once, iterate, step))
        else:
            iterate((done, end), (0, len(problem.layout.parts)))
        self.course.iterations = end

    def measure(self, poll: Callable[[], None] | None = None) -> None:
        """Of the average plans and of the current ones, which in some games converge much sooner."""
        if self.averaged:
            self.best[:] = self.average()
            self.course.regret = math.inf
            self.course.record(self._regret(self.best, math.inf))
            self.current_regrets[self.course.iterations] = self._regret(self.state.work, math.inf)
            return
        least = math.inf
        for plans in (self.average(), self.state.work):
            regret = self._regret(plans, give_up_at=least)
            if regret < min(least, self.course.regret):
                self.best[:] = plans
            least = min(least, regret)
        self.course.record(least)

    def average(self) -> Any:
        if not self.course.iterations:
            return self.state.work
        plans = self.state.summed / self.state.summed[0]
        plans[-1] = 1.0
        return plans

    def _regret(self, plans: Any, give_up_at: float) -> float:
        problem, regret = self.problem, 0.0
        gain = partial(kernels.gain, problem.layout, problem.payoffs, plans, self._earned)
        for player in range(len(problem.game.players)):
            if (regret := max(regret, sum(self._on_parts(player, gain)) * problem.scale)) >= give_up_at:
                break
        return regret

    def gap(self, epsilon: float) -> int:
        """Regret seldom falls faster than 1/t², so a check sooner than that predicts would be wasted."""
        if self.averaged:
            return max(1, self.course.iterations // 10)
        growth = math.sqrt(min(self.course.regret / epsilon, 2.25)) - 1 if epsilon > 0 else 0.5
        return max(4, min(int(self.course.iterations * max(growth, 0.05)), max(50, 25 * self._batch)))

    def profile(self) -> Profile:
        return self.problem.profile(self.best)

    def fingerprint(self) -> str:
        problem = self.problem
        return digest(*problem.layout, *problem.payoffs[:-1], problem.place, repr(problem.scale).encode())

    def save(self, checkpoint: Checkpoint) -> None:
        checkpoint.save({"course": asdict(self.course)}, *self.state, self.best)

    def resume(self, checkpoint: Checkpoint) -> None:
        if saved := checkpoint.load():
            fields, numbers = saved
            self.course = Course.from_saved(fields["course"])
            for vector, values in zip([*self.state, self.best], numbers.reshape(5, -1), strict=True):
                vector[:] = values


def _iterate_once(iterate: Callable[..., None], step: int, part: int) -> None:
    iterate((step, step + 1), (part, part + 1))
