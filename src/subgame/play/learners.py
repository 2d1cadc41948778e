"""Opponents that model the other side and reply to the model."""

from __future__ import annotations

from subgame.base.errors import GameError
from subgame.games.profile import Profile
from subgame.judge.responses import best_response
from subgame.play.agents import Planner
from subgame.play.arena import Arena
from subgame.play.guarded_replies import guarded_replies
from subgame.play.observation import Outcome
from subgame.play.opponent_model import OpponentModel
from subgame.play.worst_case import Exposure, WorstCase

_ROUNDING = 1e-9  # of the payoff range


class Learner(Planner):
    """Plays a best response to its model. It keeps one model for each seat that it sits in."""

    def __init__(self, arena: Arena) -> None:
        arena.tree.require_perfect_recall("A learner needs it; choose another opponent.")
        self.arena = arena
        self.models = [OpponentModel(arena, seat) for seat in arena.seats]

    def plan(self, seat: int) -> Profile:
        return self.arena.with_choices(seat, best_response(self.models[seat].estimate, seat).choices, False)

    def observe(self, outcome: Outcome) -> None:
        self.models[outcome.seat].observe(outcome.endings)


class _Guard:
    """What one seat needs in order to look after its worst case."""

    def __init__(self, arena: Arena, seat: int) -> None:
        self.case = WorstCase(arena, seat)
        self.replies = guarded_replies(self.case)
        self.safest = self.exposure(self.replies.safest)

    def exposure(self, strategy: Profile) -> Exposure:
        return self.case.exposure(self.case.plan(strategy))


class _GuardedLearner(Learner):
    def __init__(self, arena: Arena) -> None:
        if len(arena.seats) != 2:
            raise GameError("this learner is for games of two players", "Use learner:best.")
        super().__init__(arena)
        self._guards: dict[int, _Guard] = {}

    def guard(self, seat: int) -> _Guard:
        if seat not in self._guards:
            self._guards[seat] = _Guard(self.arena, seat)
        return self._guards[seat]


class RestrictedLearner(_GuardedLearner):
    """The restricted Nash response (Johanson, Zinkevich and Bowling, 2007).

    It expects the opponent to follow the model with probability `trust`, and otherwise to do its worst.
    """

    def __init__(self, arena: Arena, trust: float) -> None:
        super().__init__(arena)
        self.trust = trust

    def plan(self, seat: int) -> Profile:
        return self.guard(seat).replies.restricted(self.models[seat].estimate, self.trust)


class SafeLearner(_GuardedLearner):
    """Risks only what it has won in expectation (Ganzfried and Sandholm, 2015).

    With v the value that it can secure, it replies to the model from among the strategies whose worst case is
    at least v - `winnings`. After the hand, `winnings` grows by that strategy's worst case among the
    opponent's strategies that agree with what was seen, less v. Luck never enters it, and it never falls
    below 0, so any number of hands is worth at least v each in expectation, against anyone.
    """

    def __init__(self, arena: Arena) -> None:
        super().__init__(arena)
        self.winnings = 0.0  # in payoff units
        self._in_play = Exposure(0.0, [])

    def plan(self, seat: int) -> Profile:
        guard = self.guard(seat)
        floor = guard.safest.worst - max(self.winnings, 0.0) / guard.case.unit
        strategy = guard.replies.above(self.models[seat].estimate, floor)
        self._in_play = guard.exposure(strategy)
        if self._in_play.worst < floor - _ROUNDING:  # the solver's word is not taken for it
            strategy, self._in_play = guard.replies.safest, guard.safest
        return strategy

    def observe(self, outcome: Outcome) -> None:
        super().observe(outcome)
        guard = self.guard(outcome.seat)
        worst, gifts = self._in_play
        gift = min(gifts[sequence] for sequence in guard.case.other.at_leaf[list(outcome.endings)])
        self.winnings += (worst + gift - guard.safest.worst) * guard.case.unit
