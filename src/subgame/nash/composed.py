"""Some subgame-perfect equilibria of any game: Nash equilibria of each stage, given those of its exits."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from subgame.answers.judged import Search
from subgame.answers.request import Findings, Request
from subgame.base.budget import OutOfTime
from subgame.base.numbers import ZERO, Number
from subgame.base.reasons import kind_of, reworded
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.judge.responses import payoffs as expected_payoffs
from subgame.solvers.backward.cases import Case, Record, note


@dataclass(slots=True, eq=False, repr=False)
class _Solution:
    payoffs: Payoffs
    stage: TruncatedSubgame | None = None
    play: tuple[Fraction, ...] = ()
    later: tuple[_Solution, ...] = ()
    exact: bool = True


def _fractions(numbers: Iterable[Number]) -> tuple[Fraction, ...]:
    return tuple(Fraction(x) if isinstance(x, float) else x for x in numbers)


class Composition:
    """Keeps up to `breadth` equilibria of each subgame. `gap` says why some may be missing, if any may."""

    def __init__(
        self,
        stages: Decomposition,
        request: Request,
        find: Search,
        breadth: int,
        record: Record | None = None,
    ) -> None:
        self.stages, self.request, self.breadth, self.record = stages, request, breadth, record
        self.find = find  # the Nash equilibria of one stage
        self.gap: str | None = None
        self.tolerance = 0.0  # the regret that approximate stages may add up to, where they name one
        self._games_left = sum(stage.mover is None for stage in stages.backwards)
        self._half_time = request.budget.share(1 / 2)
        solved = {leaf: [_Solution(paid)] for leaf, paid in stages.paid.items()}
        for stage in stages.backwards:
            request.budget.check()
            solved[stage.root] = self._solve(stage, [solved.pop(node) for node in stage.exits])
        self.profiles = [self._profile(solution) for solution in solved[0]]

    def _solve(self, stage: TruncatedSubgame, exits: list[list[_Solution]]) -> list[_Solution]:
        found: list[_Solution] = []
        for later in itertools.product(*exits):
            if found and (len(found) >= self.breadth or not self._half_time.remaining):
                self._miss("it has too many equilibria to follow them all", stage)
                break
            given = tuple(solution.payoffs for solution in later)
            for play, paid, exact in self._equilibria(stage, given):
                found.append(_Solution(paid, stage, play, later, exact and all(s.exact for s in later)))
                if self.record is not None and exact:
                    note(self.record, stage.root, Case(given, play, paid))
                if len(found) > self.breadth:
                    self._miss("it has too many equilibria to follow them all", stage)
                    break
        self._games_left -= stage.mover is None
        return found[: self.breadth]

    def _equilibria(
        self, stage: TruncatedSubgame, given: tuple[Payoffs, ...]
    ) -> Iterator[tuple[tuple[Fraction, ...], Payoffs, bool]]:
        if stage.mover == CHANCE:
            yield (), self.stages.lottery(stage, given), True
        elif stage.mover is None:
            for profile in self._nash(stage, given):
                paid = expected_payoffs(profile)
                yield _fractions(profile.listed), _fractions(paid), profile.exact
        else:
            most = max(row[stage.mover] for row in given)
            best = [action for action, row in enumerate(given) if row[stage.mover] == most]
            if len(best) > 1:
                self._miss("a tie lets the mover mix, and those mixtures were not followed", stage)
            for action in best:
                yield tuple(Fraction(k == action) for k in range(len(given))), given[action], True

    def _nash(self, stage: TruncatedSubgame, given: tuple[Payoffs, ...]) -> list[Profile]:
        game, method, findings = self.stages.game(stage, given), self.request.method, Findings()
        if method is None and len(game.players) <= 2:
            method = "lp" if len(game.players) == 2 and game.is_constant_sum else "lemke"
        # A search for all the equilibria of one stage must leave time for the others.
        share = 1 if len(game.players) <= 2 else 1 / math.sqrt(1 + 3 * self._games_left)
        request = Request(method=method, seed=self.request.seed, budget=self.request.budget.share(share))
        try:
            self.find(game, request, findings)
        except OutOfTime as error:
            findings = replace(findings, stopped=error.reason)
            if not findings.profiles:
                raise
        if not findings.profiles:
            text = f"no equilibrium was found {self._where(stage)}: {findings.stopped}"
            raise OutOfTime(text, kind_of(findings.stopped) or "method")
        if findings.continua:
            self._miss("its equilibria form a continuum, of which only the ends were followed", stage)
        elif findings.stopped or not findings.complete:
            self._miss(findings.stopped or "it may have other equilibria", stage)
        self.tolerance += findings.tolerance or 0
        return [profile for profile, _ in findings.profiles]

    def _where(self, stage: TruncatedSubgame) -> str:
        return (
            f"in the subgame {self.stages.tree.node_label(stage.root)}" if stage.root else "in the whole game"
        )

    def _miss(self, reason: str, stage: TruncatedSubgame) -> None:
        self.gap = self.gap or reworded(reason, f"{self._where(stage)}, {reason}")

    def _profile(self, solution: _Solution) -> Profile:
        tree, pending = self.stages.tree, [solution]
        chances = [ZERO] * tree.slot_count
        while pending:
            part = pending.pop()
            for slot, p in zip(self.stages.slots(part.stage) if part.stage else (), part.play, strict=True):
                chances[slot] = p
            pending += part.later
        return Profile(tree, tuple(chances) if solution.exact else np.array(chances, dtype=np.float64))
