"""What a position is worth: the first player's lead, and then how soon the game ends.

Scores are compared as tuples, from the first player's side. The second entry is minus the number of moves
if the first player wins, plus that number if they lose, and 0 in a draw: the winner hurries, and the loser
holds out. In a target, it may also be infinite, or 1 with a lead of 0 for "better than a draw".
"""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

from subgame.base.budget import Budget
from subgame.games.rules_duel import Duel, Lead

Score = tuple[Lead, float]
DRAW: Score = (0, 0)


def scored(lead: Lead, moves: int) -> Score:
    return lead, -moves if lead > 0 else moves if lead else 0


def earlier(score: Score, moves: int = 1) -> Score:
    """The same ending, seen from so many moves before."""
    lead, tempo = score
    return lead, tempo - moves if lead > 0 else tempo + moves if lead else tempo


class Bounds(NamedTuple):
    low: Score
    high: Score

    @classmethod
    def unknown(cls, top: Lead) -> Bounds:
        return cls(scored(-top, 1), scored(top, 1))

    @property
    def lead(self) -> Lead | None:
        """None until it is proved."""
        return self.low[0] if self.low[0] == self.high[0] else None

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def length(self) -> int | None:
        """The number of moves to the end; None in a draw, and until it is proved."""
        return int(abs(self.low[1])) if self.is_exact and self.lead else None

    @property
    def lengths(self) -> tuple[int, int]:
        """Of a proved win: the least and the most moves that it may take."""
        least, most = sorted(map(abs, (self.low[1], self.high[1])))
        return int(least), int(most)

    def earlier(self, moves: int = 1) -> Bounds:
        return Bounds(earlier(self.low, moves), earlier(self.high, moves))

    def within(self, other: Bounds) -> Bounds:
        return Bounds(max(self.low, other.low), min(self.high, other.high))

    def seen_by(self, player: int) -> Bounds:
        """With more as better for this player."""
        return Bounds((-self.high[0], -self.high[1]), (-self.low[0], -self.low[1])) if player else self

    def assured(self, player: int) -> Score:
        """What this player is proved to be able to force."""
        return self.high if player else self.low


class Repeats(Exception):
    """A line of play comes back to a position, or is too long to follow."""


class Prover(Protocol):
    """Knows or finds out the scores of a duel's positions. `work` counts those that it has looked at."""

    duel: Duel
    method: str
    first_work: int  # for a glance at a position

    @property
    def work(self) -> int: ...

    def bounds(self, state: Any) -> Bounds:
        """What is known without a search."""

    def test(self, state: Any, target: Score, work: float, budget: Budget) -> Bounds | None:
        """Bounds that settle whether the score reaches the target. None if that takes more than this work."""

    def choose(self, state: Any, assured: Score, budget: Budget) -> Any:
        """An action with which the mover still forces this score, as they are known to be able to."""
