"""A person plays hands against a solution, and the coach prices each decision."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from subgame.answers.request import Request
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.kinds.holdem import rule_lines
from subgame.formats.warning import warn
from subgame.games.holdem.cards import DECK, STREETS, cards_text
from subgame.games.holdem.lines import Point, action_named
from subgame.games.holdem.sizes import PLAYERS
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strength import CATEGORIES, CATEGORY_SHIFT, opposing, strengths, unblocked
from subgame.holdem.answer import SpotAnswer
from subgame.holdem.coach import Advice, Decision, SpotReview
from subgame.holdem.solving import solve
from subgame.holdem.view import weights_at


class Turn(NamedTuple):
    """What the person knows when they are to act."""

    hand: str
    board: str
    pot: int
    to_call: int
    moves: tuple[str, ...]
    actions: tuple[str, ...]


class SpotSession:
    """Call `deal`, then `move` while there is a `view`. Then `outcome` has the chips won in that hand.

    Hands start at the point where the spot was opened, and chips count from there.
    """

    opponent = "the solution"

    def __init__(
        self, answer: SpotAnswer, seats: Sequence[int], hands: int | None, seed: int, show_cards: bool = False
    ) -> None:
        self.game, self.hands = answer.game, hands
        self.hand, self.seat, self.total = 0, seats[0], 0.0
        self.outcome: float | None = None
        self.story: list[str] = []  # of the latest hand, as the person saw it
        self._answer, self._seats, self._seed, self._show_cards = answer, seats, seed, show_cards
        self._strategy, self._point = answer.equilibria[0].strategy, self.game.point
        self._weights = weights_at(self._strategy, self._point)
        self._firsts = self._weights[0] * opposing(*self.game.hands, self._weights[1])
        if self._point.node.player is None or not self._firsts.any():
            raise GameError(f"there is no decision to play {self._point.where}", "Start at another point.")
        self._held, self._deck, self._mixing, self._told = (0, 0), [0], random.Random(), 0
        self._results: list[float] = []
        self._decisions: list[Decision] = []

    @property
    def over(self) -> bool:
        return len(self._results) == self.hands

    @property
    def board(self) -> str:
        return cards_text(self._point.board)

    @property
    def pot(self) -> int:
        return self.game.pot + sum(self._point.node.paid)

    @property
    def cards(self) -> str:
        """The person's own."""
        return self._cards_of(self.seat)

    @property
    def view(self) -> Turn | None:
        """The person's turn, or None between hands."""
        if self.hand == len(self._results):
            return None
        point = self._point
        return Turn(self.cards, self.board, self.pot, point.node.to_call, point.moves, point.node.actions)

    def deal(self) -> None:
        """Start the next hand, and play it up to the person's turn. It may end without one."""
        if self.view:
            raise GameError("a hand is being played", "Finish it before dealing another.")
        if self.over:
            raise GameError("the match is over", "Start a new one.")
        dealer, hands = random.Random(f"{self._seed} deal {self.hand}"), self.game.hands
        first = _drawn(dealer, self._firsts)
        self._held = first, _drawn(dealer, self._weights[1] * unblocked(hands[1], hands[0][first]))
        self._point, self._mixing = self.game.point, random.Random(f"{self._seed} mixing {self.hand}")
        seen = {*self._point.board, *hands[0][first], *hands[1][self._held[1]]}
        self._deck = dealer.sample([card for card in range(DECK) if card not in seen], 2)
        self.seat, self.outcome = self._seats[self.hand % len(self._seats)], None
        self.hand, self._told = self.hand + 1, 0
        self.story = [
            f"You are {PLAYERS[self.seat]}, with {self.cards}. Board {self.board}, pot {self.pot:,}."
        ]
        self._advance()

    def move(self, action: str) -> None:
        """Take one of `view.actions`. Any other raises GameError, and changes nothing."""
        advice = self.advice()
        decision = Decision(self.hand, advice, action_named(self._point, action, self.game.pot))
        self._decisions.append(decision)
        self._point = self._point.acted(decision.chosen)
        self.story.append(f"You: {self._point.move}. {decision.remark}")
        self._advance()

    def advice(self) -> Advice:
        """How the solution plays the person's hand here, and what each action is worth."""
        if not self.view:
            raise GameError("it is not your turn", "Deal a hand first.")
        return Advice.of(self._answer.view(self._point), self._held[self.seat])

    def news(self) -> list[str]:
        """The lines of `story` that this has not returned before."""
        told, self._told = self._told, len(self.story)
        return self.story[told:]

    def review(self) -> SpotReview:
        """The summary of the hands that are finished."""
        finished = tuple(one for one in self._decisions if one.hand <= len(self._results))
        return SpotReview(self.game, tuple(self._results), finished)

    def _cards_of(self, seat: int) -> str:
        return cards_text(self.game.hands[seat][self._held[seat]])

    def _advance(self) -> None:
        while (node := self._point.node).player != self.seat and self.outcome is None:
            if node.player is not None:
                mix = self._strategy.mix(node, self._point.board)[:, self._held[node.player]]
                self._point = self._point.acted(_drawn(self._mixing, mix))
                self.story.append(f"{PLAYERS[node.player]}: {self._point.move}.")
            elif node.sequel:
                self._point = self._point.dealt(self._deck.pop())
                self.story.append(f"The {STREETS[node.street + 1]} is {self._point.move}. Pot {self.pot:,}.")
            else:
                self._settle(self._point)

    def _settle(self, end: Point) -> None:
        spot, node, other = self.game, end.node, 1 - self.seat
        if node.folder is None:
            pair = np.array([spot.hands[seat][self._held[seat]] for seat in (self.seat, other)])
            own, rival = strengths(pair, [end.board])[0].tolist()
            share = 0.5 if own == rival else float(own > rival)
            made, faced = (CATEGORIES[strength >> CATEGORY_SHIFT] for strength in (own, rival))
            self.story.append(f"{PLAYERS[other]} shows {self._cards_of(other)}: {faced}. You have {made}.")
        else:
            share = float(node.folder == other)
            self.story += [f"{PLAYERS[other]} had {self._cards_of(other)}."] * self._show_cards
        matched = min(node.paid)
        won = share * spot.rake.net(spot.pot + 2 * matched) - matched + spot.point.node.paid[self.seat]
        self.outcome, self.total = won, self.total + won
        self._results.append(won)
        verdict = {0.0: "You lose the pot", 0.5: "You split the pot", 1.0: "You win the pot"}[share]
        self.story.append(f"{verdict}: {won:+,.10g}.")


def _drawn(generator: random.Random, weights: Sequence[float] | np.ndarray) -> int:
    return generator.choices(range(len(weights)), list(weights))[0]


def sit_down(
    spot: Spot,
    opponent: object,
    seats: Sequence[int],
    hands: int | None,
    seed: int,
    show_cards: bool,
    log: object,
) -> SpotSession:
    """`opponent` is "equilibrium" or the spot's own answer."""
    if log is not None:
        raise GameError("hands of hold'em are not logged", f"Leave out {option('log')}.")
    if opponent == "equilibrium":
        opponent = solve(spot, Request(budget=Budget(DEFAULT_TIME_LIMIT)))
    if not isinstance(opponent, SpotAnswer) or rule_lines(opponent.game) != rule_lines(spot):
        raise GameError(
            "in hold'em, the opponent is the spot's own solution",
            f"Leave out {option('opponent')}. To play a saved solution, name its file as the game.",
        )
    if not (found := opponent.equilibria[0]).reached:
        warn(
            f"the opponent is not fully solved, and has regret {found.regret:.3g}. For a better one, solve "
            f"the spot with {option('export', 'NAME.solution')} and play that file"
        )
    return SpotSession(opponent.opened_at(spot.line), seats, hands, seed, show_cards)
