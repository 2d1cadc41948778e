"""One game of a duel as it is played."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError
from subgame.base.labels import unique_labels
from subgame.base.numbers import ZERO
from subgame.games.rules_duel import Duel
from subgame.games.rules_game import RulesGame
from subgame.games.rules_heaps import move_count
from subgame.play.observation import Move, Outcome, View

REPETITIONS = 3  # of a position, after which play counts as endless
_OFFERED_MOVES = 10_000


@dataclass(frozen=True)
class BoardView(View):
    """`state` is the position as the rules have it, and `position` as people are shown it."""

    position: tuple[str, ...] = ()
    state: Any = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        seen = View(self.seat, self.player, self.infoset, self.actions, self.moves, None)
        return seen.to_dict() | {"position": list(self.position)}


def playable(game: RulesGame) -> Duel:
    duel = game.as_duel()
    if duel.heaps and move_count(duel.heaps.heaps(duel.start), duel.heaps.takes) > _OFFERED_MOVES:
        raise GameError(f"there are over {_OFFERED_MOVES:,} moves to choose from", "Play with smaller heaps.")
    return duel


class GameInPlay:
    """`states[k]` is the position before `moves[k]`. `turn` is None once the game is over."""

    def __init__(self, game: RulesGame) -> None:
        self.game, self.duel = game, game.as_duel()
        self.states: list[Any] = []
        self.moves: list[Move] = []
        self._visits = Counter[Any]()
        self._arrive(self.duel.start)

    def _arrive(self, state: Any) -> None:
        self.states.append(state)
        self._visits[key := self.duel.key(state)] += 1
        self.repeated = self._visits[key] >= REPETITIONS
        self.turn = None if self.repeated else self.duel.turn(state)
        self.actions = [] if self.turn is None else self.duel.actions(state)
        self.labels = tuple(unique_labels(self.actions))

    @property
    def state(self) -> Any:
        return self.states[-1]

    @property
    def history(self) -> list[str]:
        return [move.action or "" for move in self.moves]

    def take(self, choice: int) -> None:
        after = self.duel.play(self.state, self.actions[choice])
        self.moves.append(Move(self.turn, self.labels[choice]))
        self._arrive(after)

    def view(self) -> BoardView:
        assert self.turn is not None
        return BoardView(
            seat=self.turn,
            player=self.game.players[self.turn],
            infoset=history_label(self.history),
            actions=self.labels,
            moves=tuple(self.moves),
            cards=None,
            position=tuple(self.game.diagram(self.state).lines()),
            state=self.state,
        )

    @property
    def payoffs(self) -> tuple[Fraction, Fraction]:
        return (ZERO, ZERO) if self.repeated else self.duel.payoffs(self.duel.lead(self.state))

    def outcome(self, seat: int) -> Outcome:
        return Outcome(seat, self.payoffs[seat], self.payoffs, tuple(self.moves), None, ())


def history_label(moves: list[str]) -> str:
    return f"after {', '.join(moves)}" if moves else "start"
