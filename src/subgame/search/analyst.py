"""Studies the positions of a duel with the prover that suits it, for `solve` and for play."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import SolverFault
from subgame.base.labels import unique_labels
from subgame.games.rules_duel import Duel
from subgame.games.rules_heaps import move_count
from subgame.games.rules_integer import IntegerRules
from subgame.search import tree_search
from subgame.search.alphabeta import AlphaBeta
from subgame.search.grundy import Grundy, grundy_values
from subgame.search.narrowing import narrow_length, narrow_value
from subgame.search.retrograde import Retrograde, TooManyPositions
from subgame.search.scores import Bounds, Prover, Repeats
from subgame.search.study import Study

LISTED_MOVES = 1_000  # from some heaps
_HEAP_MOVES = 300_000  # up to so many, sums whose length has no formula are worked back
_TOO_MANY = "play can go on without end, and there are too many positions to work back through"


class Analyst:
    """Each `prove` and `measure` adds to a study until its budget raises OutOfTime, and loses nothing then.

    Work is kept from one position to the next.
    """

    def __init__(self, duel: Duel, budget: Budget) -> None:
        self.duel = duel
        self.grundy: Grundy | None = None
        self.prover: Prover
        self._listing = Retrograde(duel) if duel.survey.repeats else None
        self._endless = False  # positions repeat, and are too many to list
        if duel.heaps:
            heaps = duel.heaps.heaps(duel.start)
            values = grundy_values(duel.heaps.takes, max(heaps), budget)
            self.prover = self.grundy = Grundy(duel, duel.heaps, values)
            moves = math.prod(stones + 1 for stones in heaps) * move_count(heaps, duel.heaps.takes)
            if not self.grundy.bounds(duel.start).is_exact and moves <= _HEAP_MOVES:
                self._listing = Retrograde(duel)
        elif isinstance(duel.rules, IntegerRules):
            from subgame.search.compiled import CompiledSearch

            self.prover = CompiledSearch(duel, duel.rules)
        else:
            self.prover = AlphaBeta(duel)

    @property
    def method(self) -> str:
        return (self.grundy or self._listing or self.prover).method

    @property
    def work(self) -> int:
        return 0 if self.grundy else (self._listing or self.prover).work

    def prepare(self, budget: Budget) -> None:
        """Where positions repeat, works back through all of them."""
        if self._listing:
            try:
                self._listing.solve(budget)
                self.prover = self._listing
            except TooManyPositions:
                self._endless = True
            self._listing = None

    def study(self, state: Any) -> Study:
        """With what is known without a search."""
        duel, study = self.duel, Study(state, self.duel.turn(state), self.prover.bounds(state))
        if study.mover is None:
            return study
        count = move_count(duel.heaps.heaps(state), duel.heaps.takes) if duel.heaps else 0
        if self.grundy and count > LISTED_MOVES:
            study.actions = self.grundy.candidates(state)
            study.unlisted = count - len(study.actions)
        else:
            study.actions = duel.actions(state)
        study.labels = list(unique_labels(study.actions))
        study.moves = [self._after(study, move).earlier() for move in range(len(study.actions))]
        study.learn(study.bounds)
        return study

    def prove_value(self, study: Study, budget: Budget) -> None:
        """And finds a move that gets it."""
        if study.bounds.lead is None:
            for move in range(len(study.moves)):  # a glance, which finds the moves that win or lose at once
                with suppress(Repeats):
                    next(self._narrowing(study, move, budget), None)
        self._run(study, budget, lambda: [self._narrowing(study, None, budget)])
        self.name_a_best_move(study, budget)

    def prove_moves(self, study: Study, budget: Budget) -> None:
        self._run(study, budget, lambda: [self._narrowing(study, k, budget) for k in range(len(study.moves))])

    def measure(self, study: Study, budget: Budget) -> None:
        """The length of a position whose value is proved."""
        self._run(study, budget, lambda: [self._measuring(study, None, budget)])
        self.name_a_best_move(study, budget)

    def measure_moves(self, study: Study, budget: Budget) -> None:
        moves = range(len(study.moves))
        self._run(study, budget, lambda: [chain(*(self._measuring(study, k, budget) for k in moves))])

    def estimate(self, study: Study, budget: Budget, seed: int) -> None:
        """Spends the whole budget on playouts of the moves that may be best."""
        moves = study.contenders()
        found = tree_search.estimates(self.duel, study.state, moves, budget, seed)
        study.estimates = dict(zip(moves, found, strict=True))

    def choose(self, state: Any, bounds: Bounds, budget: Budget) -> Any:
        """An action that keeps what the mover is assured of."""
        try:
            action = self.prover.choose(state, bounds.assured(self.duel.turn(state) or 0), budget)
        except Repeats:
            raise OutOfTime("a line of play came back to a position", "method") from None
        if action is None:
            raise SolverFault(f"{self.method} has no move for a position that it proved")
        return action

    def _run(self, study: Study, budget: Budget, jobs: Callable[[], list[Iterator[None]]]) -> None:
        """The jobs take turns, so that a hard one does not hold up the rest."""
        while True:
            if self._listing:
                self.prepare(budget)
                known = self.study(study.state)
                for move, bounds in enumerate(known.moves):
                    study.learn(bounds, move)
            try:
                pending = jobs()
                while pending := [job for job in pending if next(job, True) is None]:
                    budget.check()
                return
            except Repeats:
                if self._endless:
                    raise OutOfTime(_TOO_MANY, "memory") from None
                self._listing = Retrograde(self.duel)

    def _after(self, study: Study, move: int) -> Bounds:
        return self.prover.bounds(self.duel.play(study.state, study.actions[move]))

    def _subject(self, study: Study, move: int | None) -> tuple[Any, Bounds]:
        """The position, or the one after a move, with all that is known about it by now."""
        if move is None:
            return study.state, study.bounds
        study.learn(self._after(study, move).earlier(), move)
        return self.duel.play(study.state, study.actions[move]), study.moves[move].earlier(-1)

    def _narrowing(self, study: Study, move: int | None, budget: Budget) -> Iterator[None]:
        state, known = self._subject(study, move)
        for bounds in narrow_value(self.prover, state, known, budget, not self._endless):
            study.learn(bounds if move is None else bounds.earlier(), move)
            yield
        if (study.bounds if move is None else study.moves[move]).lead is None:
            raise Repeats

    def _measuring(self, study: Study, move: int | None, budget: Budget) -> Iterator[None]:
        state, known = self._subject(study, move)
        for bounds in narrow_length(self.prover, state, known, budget) if known.lead else ():
            study.learn(bounds if move is None else bounds.earlier(), move)
            yield

    def name_a_best_move(self, study: Study, budget: Budget) -> None:
        """Sees to it that some move is known to get all that the mover is assured of."""
        if (mover := study.mover) is None:
            return
        sure = study.bounds.assured(mover)
        if all(own.assured(mover) != sure for own in study.moves) and self.prover is not self.grundy:
            move = study.actions.index(self.choose(study.state, study.bounds, budget))
            study.learn(study.bounds, move)
