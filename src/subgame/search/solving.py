"""`solve` by search: the value first, then each move's, then the lengths and the replay of the proof."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault
from subgame.base.labels import unique_labels
from subgame.base.numbers import ZERO
from subgame.base.reasons import INTERRUPTED, Reason
from subgame.base.voice import option
from subgame.games.game import Game
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules_duel import Duel, NotADuel
from subgame.games.rules_game import RulesGame
from subgame.judge import proofs
from subgame.judge.proofs import Promise, Replay
from subgame.render.words import listing
from subgame.search.analyst import Analyst
from subgame.search.answer import Ending, SearchAnswer, Value
from subgame.search.scores import Bounds, earlier
from subgame.search.study import Study
from subgame.search.suitability import as_rules_game, refusal
from subgame.search.working import working

NAME = "search"
_AIDS = ("order", "symmetry", "bounds", "claims_cells", "position")
_ONLY_THE_VALUE = "a search finds the value and the best moves, and does not list equilibria"
_NO_FORMULA = "no formula is known for the length of such a sum, and it is too large to work back"
_LONGEST_LINE, _LONGEST_HEAP_LINE = 2_000, 200
_REPLAYED_HEAPS = 20_000  # positions; a larger sum rests on its values, which are checked in any case
_PLAYOUT_SECONDS, _PLAYOUT_SHARE = 2.0, 0.1


def solve(game: Game, request: Request) -> SearchAnswer:
    for name in request.given_options():
        if name not in ("method", "pure"):
            raise GameError(f"{option(name)} does not apply to {option('method', NAME)}", "Leave it out.")
    rules = as_rules_game(game)
    try:
        with blaming_rules():
            return _Search(rules, rules.as_duel(), request).answer()
    except NotADuel as error:
        raise refusal(game, error) from None
    except SolverFault as fault:
        if not (aids := [name for name in _AIDS if getattr(rules.rules, name, None)]):
            raise
        remedy = (
            f"The search trusts the rules' {listing(aids)}. Correct the one that is wrong, or leave it out."
        )
        raise GameError(f"the proof does not hold: {fault}", remedy) from fault


class _Search:
    """Each stage takes a share of the time that is left, so that none can starve the next."""

    def __init__(self, game: RulesGame, duel: Duel, request: Request) -> None:
        self.game, self.duel, self.request, self.budget = game, duel, request, request.budget
        self.stopped: str | None = None
        self.line: list[str] = []
        self.line_ends: Ending = "cut"
        self.study = Study(duel.start, duel.turn(duel.start), Bounds.unknown(duel.top))
        self.analyst: Analyst

    def answer(self) -> SearchAnswer:
        with self.budget.guard() as stop:
            self.analyst = Analyst(self.duel, self.budget)
            self.study = self.analyst.study(self.duel.start)
        if stop.reason:
            return self._answer(NAME, stop.reason)
        analyst, study, replays = self.analyst, self.study, list[Replay]()
        reserve = min(_PLAYOUT_SHARE, _PLAYOUT_SECONDS / max(self.budget.remaining, 1e-9))
        self._stage(1 - reserve, partial(analyst.prove_value, study))
        if study.bounds.lead is None:
            if self.stopped != INTERRUPTED:
                brief = Budget(min(_PLAYOUT_SECONDS, self.budget.remaining) or 1e-3)
                self._stage(1, lambda _: analyst.estimate(study, brief, self.request.seed))
            return self._answer(analyst.method, self.stopped, positions=analyst.work)
        self._stage(0.1, partial(analyst.measure, study))
        self._stage(0.8, partial(analyst.prove_moves, study))
        self._stage(0.7, partial(analyst.measure, study))
        self._stage(0.5, self._follow_best_play)
        followed = study.bounds
        self._stage(0.4, partial(analyst.measure_moves, study))
        positions, steps = analyst.work, list[Any]()
        if self.request.explain:
            self._stage(0.2, lambda budget: steps.extend(working(self.game, analyst, study, budget)))
        self._stage(0.8 if self.stopped else 1, lambda budget: replays.extend(self._replays(budget)))
        if self.stopped:  # some stage ran out of its share, and may have the rest
            positions -= analyst.work
            for work in (analyst.prove_moves, analyst.measure, analyst.measure_moves):
                self._stage(0.95, partial(work, study))
            positions += analyst.work
            if study.bounds != followed:
                self._stage(1, self._follow_best_play)
        missing = any(not own.is_exact for own in (study.bounds, *study.moves))
        return self._answer(
            analyst.method,
            (self.stopped or _NO_FORMULA) if missing else None,
            positions=positions,
            replays=tuple(replays),
            steps=tuple(steps),
        )

    def _stage(self, share: float, work: Callable[[Budget], object]) -> None:
        if self.stopped != INTERRUPTED:
            with (budget := self.budget.share(share)).guard() as stop:
                work(budget)
            self.stopped = stop.reason or self.stopped

    def _answer(self, method: str, unfinished: str | None, **fields: Any) -> SearchAnswer:
        lead = self.study.bounds.lead
        interrupted = INTERRUPTED if self.stopped == INTERRUPTED else None
        return SearchAnswer(
            game=self.game,
            concept=self.request.concept,
            pure=self.request.pure,
            method=method,
            stopped=interrupted or unfinished or Reason(_ONLY_THE_VALUE),
            unfinished=unfinished,
            equilibria=() if lead is None else (Value({}, self.duel.payoffs(lead), ZERO),),
            duel=self.duel,
            study=self.study,
            line=tuple(self.line),
            line_ends=self.line_ends,
            **fields,
        )

    def _follow_best_play(self, budget: Budget) -> None:
        duel, state, bounds, seen = self.duel, self.duel.start, self.study.bounds, set[Any]()
        self.line, self.line_ends = [], "cut"
        while duel.turn(state) is not None:
            if duel.key(state) in seen:
                self.line_ends = "repeat"
            if self.line_ends == "repeat" or len(seen) == (
                _LONGEST_HEAP_LINE if duel.heaps else _LONGEST_LINE
            ):
                return
            budget.check()
            if not seen:
                self.analyst.name_a_best_move(self.study, budget)
                action = self.study.actions[self.study.favourite()]
            else:
                action = self.analyst.choose(state, bounds, budget)
            seen.add(duel.key(state))
            actions = [action] if duel.heaps else duel.actions(state)
            self.line.append(unique_labels(actions)[actions.index(action)])
            state, bounds = duel.play(state, action), bounds.earlier(-1)
        self.line_ends = "end"

    def _replays(self, budget: Budget) -> list[Replay]:
        """The winner's strategy, or in a draw both players'."""
        duel, bounds, replays = self.duel, self.study.bounds, list[Replay]()
        if self.study.mover is None:
            return []
        if duel.heaps and math.prod(stones + 1 for stones in duel.heaps.heaps(duel.start)) > _REPLAYED_HEAPS:
            return []
        players = [int(bounds.low[0] < 0)] if bounds.lead else [0, 1]
        for player in players:
            gain, tempo = bounds.seen_by(player).low
            share = budget.share(1 / (len(players) - len(replays)))
            replays.append(self._replay(Promise(player, gain, int(-tempo)), share))
            if replays[-1].stopped == INTERRUPTED:
                self.stopped = INTERRUPTED
                break
        return replays

    def _replay(self, promise: Promise, budget: Budget) -> Replay:
        duel, analyst, bounds = self.duel, self.analyst, self.study.bounds
        if choose_each := getattr(analyst.prover, "choose_each", None):
            from subgame.judge import integer_proofs

            def moves_in(positions: Any, played: int) -> Any:
                assured = earlier(bounds.assured(promise.player), -played)
                return choose_each(positions, promise.player, assured, budget)

            return integer_proofs.replay(duel.rules, duel.start, promise, moves_in, budget)  # type: ignore[arg-type]
        return proofs.replay(
            duel,
            promise,
            lambda state, played: analyst.choose(state, bounds.earlier(-played), budget),
            budget,
        )
