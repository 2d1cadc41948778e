"""A person's match against the computer, for any front end."""

from __future__ import annotations

import random
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from subgame.base.errors import GameError
from subgame.base.labels import find_label
from subgame.base.numbers import ZERO
from subgame.games.finite import FiniteGame
from subgame.play.coach import Advice, Coach
from subgame.play.hands import Hand, require_readable
from subgame.play.log import PERSON, LogWriter, Origin
from subgame.play.observation import Observer, Outcome, View
from subgame.play.review import Played, Review, review_hands
from subgame.play.roster import Entrant


class Session:
    """Everything public here is something that the person's seat may know.

    Call `deal`, then `move` while there is a `view`; then `outcome` tells how the hand ended.
    """

    def __init__(
        self,
        observer: Observer,
        opponent: Entrant,
        seats: Sequence[int],
        hands: int | None,
        seed: int,
        log: Path | None = None,
        origin: Origin | None = None,
    ) -> None:
        observer.arena.float_payoffs  # noqa: B018  (the review needs floats, so refuse now what has none)
        self.game: FiniteGame = observer.arena.game
        self.opponent = opponent.name
        self.hands = hands  # None for no limit
        self.hand = 0  # the number of the latest hand dealt
        self.seat = seats[0]
        self.outcome: Outcome | None = None
        self._chips: list[Fraction] = []
        self._played: list[Played] = []
        self._observer, self._seats, self._seed = observer, seats, seed
        self._others = [opponent.make(f"{seed} agent {k}") for k in observer.arena.seats[1:]]
        require_readable([None, *self._others])
        self._reactive = not opponent.fixed
        self._mixing = random.Random(f"{seed} mixing")
        self._in_play: Hand | None = None
        self._coaches: dict[int, Coach] = {}
        self._coached = observer.arena.has_equilibrium  # found now, so that nobody waits in mid-hand
        self._log = log and LogWriter(log, observer, origin or Origin(), [PERSON, opponent.name], seed)

    @property
    def view(self) -> View | None:
        """The person's turn, or None between hands."""
        return self._observer.view(self._in_play.infoset) if self._in_play else None

    @property
    def chips(self) -> tuple[Fraction, ...]:
        """The person's total after each finished hand."""
        return tuple(self._chips)

    @property
    def total(self) -> Fraction:
        return self._chips[-1] if self._chips else ZERO

    @property
    def over(self) -> bool:
        return len(self._played) == self.hands

    def deal(self) -> None:
        """Start the next hand, and play it up to the person's turn. It may end without one."""
        if self._in_play is not None:
            raise GameError("a hand is being played", "Finish it before dealing another.")
        if self.over:
            raise GameError("the match is over", "Start a new one.")
        seat = self._seats[self.hand % len(self._seats)]
        seating = [*self._others[:seat], None, *self._others[seat:]]
        hand = Hand(self._observer, seating, f"{self._seed} deal {self.hand}", self._mixing)
        self.hand, self.seat, self.outcome = self.hand + 1, seat, None
        self._advance(hand)

    def move(self, action: str) -> None:
        """Take one of `view.actions`. Any other raises GameError, and changes nothing."""
        hand = self._turn()
        view = self._observer.view(hand.infoset)
        hand.take(find_label(action, view.actions, "move", view.player))
        self._advance(hand)

    def advice(self) -> Advice:
        hand = self._turn()
        if not self._coached:
            raise GameError("there is no coach for this game", "It needs perfect recall and an equilibrium.")
        return self._coach(hand).advice(hand.infoset)

    def review(self) -> Review:
        """The summary of the hands that are finished."""
        return review_hands(self._observer.arena, self._played)

    def _turn(self) -> Hand:
        if self._in_play is None:
            raise GameError("it is not your turn", "Deal a hand first.")
        return self._in_play

    def _coach(self, hand: Hand) -> Coach:
        known = self._coaches.get(self.seat)
        if known is None or known.plans != hand.plans:
            known = self._coaches[self.seat] = Coach(self._observer, self.seat, hand.plans, self._reactive)
        return known

    def _advance(self, hand: Hand) -> None:
        self._in_play = None  # if an agent fails, the hand is void
        hand.advance()
        if not hand.over:
            self._in_play = hand
            return
        outcome = self._observer.outcome(self.seat, hand.node)
        assessment = self._coach(hand).assess(hand.node) if self._coached else None
        if self._log:
            names = [PERSON if player is None else self.opponent for player in hand.seating]
            self._log.seen_hand(names, outcome, assessment)
        self._played.append(Played(self.seat, outcome.payoff, assessment))
        self._chips.append(self.total + outcome.payoff)
        self.outcome = outcome
