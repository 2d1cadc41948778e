"""A person's match against the computer in a game without a tree, for any front end."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from subgame.base.errors import GameError
from subgame.base.labels import find_label
from subgame.base.numbers import ZERO
from subgame.games.game import Game
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules_boards import Diagram
from subgame.play.boards import coach
from subgame.play.boards.game_in_play import BoardView, GameInPlay
from subgame.play.boards.log import BoardLog
from subgame.play.boards.players import Choice, Room, seated
from subgame.play.log import PERSON, Origin
from subgame.play.observation import Outcome


class BoardSession:
    """As a Session: call `deal`, then `move` while there is a `view`; `outcome` tells how the game ended.

    `choices` are all the computer's moves so far. They depend on the clock, so to play a match again, put
    them in `script`, whose moves are made before the computer thinks of any.
    """

    def __init__(
        self,
        room: Room,
        opponent: object,
        seats: Sequence[int],
        hands: int | None,
        seed: int,
        log: Path | None,
        origin: Origin,
    ) -> None:
        self._room, self._seats = room, seats
        with blaming_rules():
            self._other = seated(opponent, room, f"{seed} agent", lambda: room.analyst)
            self._playing = GameInPlay(room.game)
        self.rules, self.opponent, self.hands = room.game, self._other.name, hands
        self.hand, self.seat = 0, seats[0]
        self.outcome: Outcome | None = None
        self.choices: list[Choice] = []
        self.script = deque[Choice]()
        self._in_play = False
        self._finished: list[tuple[GameInPlay, int]] = []
        self._reviewed: list[coach.Reviewed] = []
        self._log = log and BoardLog(log, room.game, origin, [PERSON, self.opponent], seed)

    @property
    def game(self) -> Game:
        """The game as `load` gives it: a tree, if it can have one, which is made only when asked for."""
        return self.rules if self.rules.stays_rules else self.rules.tree

    @property
    def view(self) -> BoardView | None:
        """The person's turn, or None between games."""
        return self._playing.view() if self._in_play else None

    @property
    def diagram(self) -> Diagram:
        """The position now, or at the end of the last game."""
        return self.rules.diagram(self._playing.state)

    @property
    def repeated(self) -> bool:
        """Whether the last game was drawn because a position kept coming back."""
        return self._playing.repeated

    @property
    def seconds(self) -> float:
        """The opponent's time for a move."""
        return getattr(self._other.player, "seconds", self._room.seconds)

    @property
    def playouts(self) -> int:
        """Behind the computer's last move in this game; 0 unless it came from Monte Carlo tree search."""
        moved = any(move.seat != self.seat for move in self._playing.moves)
        return self.choices[-1].playouts if moved else 0

    @property
    def chips(self) -> tuple[Fraction, ...]:
        """The person's total after each finished game."""
        return tuple(itertools.accumulate(playing.payoffs[seat] for playing, seat in self._finished))

    @property
    def total(self) -> Fraction:
        return self.chips[-1] if self._finished else ZERO

    @property
    def over(self) -> bool:
        return len(self._finished) == self.hands

    def deal(self) -> None:
        """Start the next game, and play it up to the person's turn."""
        if self._in_play:
            raise GameError("a game is being played", "Finish it before starting another.")
        if self.over:
            raise GameError("the match is over", "Start a new one.")
        self.seat, self.outcome = self._seats[self.hand % len(self._seats)], None
        self.hand += 1
        with blaming_rules():
            self._playing = GameInPlay(self.rules)
            self._advance()

    def move(self, action: str) -> None:
        """Take one of `view.actions`. Any other raises GameError, and changes nothing."""
        playing = self._turn()
        choice = find_label(action, playing.labels, "move", self.rules.players[self.seat])
        with blaming_rules():
            playing.take(choice)
            self._advance()

    def advice(self) -> coach.BoardAdvice:
        with blaming_rules():
            return coach.advice(self._room, self._turn())

    def review(self) -> coach.BoardReview:
        """The summary of the games that are finished."""
        with blaming_rules():
            for playing, seat in self._finished[len(self._reviewed) :]:
                self._reviewed.append(coach.reviewed(self._room, playing, seat))
        return coach.review_of(self._room, self._reviewed)

    def _turn(self) -> GameInPlay:
        if not self._in_play:
            raise GameError("it is not your turn", "Start a game first.")
        return self._playing

    def _advance(self) -> None:
        playing, self._in_play = self._playing, False  # if an agent fails, the game is void
        while playing.turn not in (None, self.seat):
            self.choices.append(self.script.popleft() if self.script else self._other.player.choose(playing))
            playing.take(self.choices[-1].move)
        if playing.turn is not None:
            self._in_play = True
            return
        if self._log:
            self._log.add([PERSON if seat == self.seat else self.opponent for seat in (0, 1)], playing)
        self._finished.append((playing, self.seat))
        self.outcome = playing.outcome(self.seat)
        self._other.player.observe(playing, 1 - self.seat)
