"""Judges a proof by playing its strategy against every defence. It knows only the rules."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import SolverFault
from subgame.games.rules_duel import Duel, Lead

Strategy = Callable[[Any, int], Any]  # from a position and the number of moves so far, to an action

_REPLAY_BYTES = 300_000_000


class Promise(NamedTuple):
    """The player can force a lead of at least `gain`. A win of just that much takes at most `moves`."""

    player: int
    gain: Lead
    moves: int

    def is_kept(self, lead: Lead, moves: int) -> bool:
        gain = -lead if self.player else lead
        return gain > self.gain or (gain == self.gain and (not gain or moves <= self.moves))


@dataclass
class Replay:
    """Every defence was tried for the first `depth` moves of both sides, and to the end unless `stopped`."""

    promise: Promise
    positions: int = 0
    depth: int = 0
    stopped: str | None = None

    def fault(self, problem: str) -> SolverFault:
        return SolverFault(f"the strategy that was proved {problem} after {self.depth} moves")


def no_room() -> OutOfTime:
    return OutOfTime("there are too many defences to hold in memory", "memory")


def replay(duel: Duel, promise: Promise, strategy: Strategy, budget: Budget) -> Replay:
    """Goes one move deeper at a time. A promise of a draw is kept by endless play, and a win is not."""
    done, level = Replay(promise), [duel.start]
    seen: set[Hashable] = {duel.key(duel.start)}
    most = _REPLAY_BYTES // (200 + max(duel.survey.key_bytes, getattr(duel.rules, "state_bytes", 0)))
    with budget.guard() as stop:
        while level:
            following: dict[Hashable, Any] = {}
            for state in level:
                budget.check(f"replaying the proof: {done.positions:,} positions")
                for action in _tried(duel, state, strategy, done):
                    key = duel.key(after := duel.play(state, action))
                    if promise.gain or key not in seen:
                        following[key] = after
                        seen.add(key)
                if len(seen) > most:
                    raise no_room()
                done.positions += 1
            level = list(following.values())
            done.depth += bool(level)
            overdue = done.depth > promise.moves and promise.gain >= duel.top
            if level and promise.gain and (overdue or done.depth >= len(seen)):
                raise done.fault("has not won")
    done.stopped = stop.reason
    return done


def _tried(duel: Duel, state: Any, strategy: Strategy, done: Replay) -> list[Any]:
    if (turn := duel.turn(state)) is None:
        if not done.promise.is_kept(duel.lead(state), done.depth):
            raise done.fault("falls short")
        return []
    actions = duel.actions(state)
    if turn != done.promise.player:
        return actions
    if (chosen := strategy(state, done.depth)) not in actions:
        raise done.fault("has no legal move")
    return [chosen]
