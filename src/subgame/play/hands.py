"""Dealing and playing one hand."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

from subgame.base.errors import GameError
from subgame.games.finite import CHANCE, LEAF
from subgame.games.profile import Profile
from subgame.play.agents import BestResponder, Guest, Planner, Player
from subgame.play.observation import Observer

Seating = Sequence[Player | None]  # by seat; None for a person


class Draw(NamedTuple):
    """A move that was drawn at random at a node, with known probabilities."""

    node: int
    chances: Sequence[float]
    choice: int


def require_readable(seating: Seating) -> None:
    unreadable = [player for player in seating if not isinstance(player, Planner)]
    if len(unreadable) > 1 and any(isinstance(player, BestResponder) for player in unreadable):
        raise GameError(
            "best-response must be able to read every other player's strategy",
            "Use learner:best, which works it out from play, or set fixed = True in an agent of your own.",
        )


def plans_of(seating: Seating, observer: Observer) -> list[Profile | None]:
    """The strategy that each seat settles on for the next hand, or None where it cannot be read."""
    plans = [
        player.plan(seat) if isinstance(player, Planner) else None for seat, player in enumerate(seating)
    ]
    for seat, player in enumerate(seating):
        if isinstance(player, BestResponder):
            plans[seat] = player.reply(
                seat, observer.arena.joined([p or observer.arena.uniform for p in plans])
            )
    return plans


class Hand:
    """The true state of one hand, which is never given to a player.

    Chance draws from its own stream, so a `deal` gives the same cards whoever plays them, and however.
    """

    def __init__(self, observer: Observer, seating: Seating, deal: str, mixing: random.Random) -> None:
        self.observer, self.seating = observer, seating
        self.plans = plans_of(seating, observer)
        self.node = 0
        self.draws: list[Draw] = []
        self._dealer, self._mixing = random.Random(deal), mixing

    @property
    def infoset(self) -> int:
        return int(self.observer.arena.tree.infoset[self.node])

    @property
    def over(self) -> bool:
        return self.infoset == LEAF

    def take(self, choice: int) -> None:
        self.node = int(self.observer.arena.children(self.node)[choice])

    def advance(self) -> None:
        """Play on until a person must move, or to the end, when each agent is told what it saw."""
        while not self.over:
            owner = int(self.observer.arena.tree.owner[self.infoset])
            if owner != CHANCE and self.seating[owner] is None:
                return
            chances = self._chances(owner)
            rng = self._dealer if owner == CHANCE else self._mixing
            choice = rng.choices(range(len(chances)), chances)[0]
            self.draws.append(Draw(self.node, chances, choice))
            self.take(choice)
        for seat, player in enumerate(self.seating):
            if isinstance(player, Planner | Guest) and not player.fixed:
                player.observe(self.observer.outcome(seat, self.node))

    def _chances(self, owner: int) -> list[float]:
        arena = self.observer.arena
        slots = arena.tree.slots(self.infoset)
        if owner == CHANCE:
            first = slots.start - arena.tree.slot_count
            return arena.odds[first : first + len(slots)].tolist()
        if plan := self.plans[owner]:
            return plan.floats[slots.start : slots.stop].tolist()
        guest = self.seating[owner]
        assert isinstance(guest, Guest)
        return [float(p) for p in guest.mix(self.observer.view(self.infoset))]
