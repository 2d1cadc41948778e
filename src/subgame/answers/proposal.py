"""A strategy that a user hands in: an answer, an equilibrium, a profile, or the JSON of any of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from subgame.answers.answer import Answer, Equilibrium
from subgame.base.errors import GameError
from subgame.base.voice import command
from subgame.formats.profiles import entries
from subgame.games.game import Game
from subgame.games.profile import Profile

Strategy = Answer | Equilibrium | Profile | Mapping[str, Any]


@dataclass(frozen=True)
class Proposal:
    """`given` is an equilibrium, a profile, or the "strategy" of a document. `entry` is that document's."""

    given: Any
    beliefs: Any = None
    notes: tuple[str, ...] = ()
    entry: Mapping[str, Any] = field(default_factory=dict)

    @property
    def profile(self) -> Profile | None:
        """The profile, if it came as one."""
        strategy = self.given.strategy if isinstance(self.given, Equilibrium) else self.given
        return strategy if isinstance(strategy, Profile) and "distribution" not in self.entry else None

    def strategy_in(self, game: Game) -> Any:
        """In labels, as in an answer's JSON."""
        if "distribution" in self.entry:
            raise GameError(
                "this is a correlated equilibrium, in which the players do not mix independently",
                "Give a strategy for each player, or see who would obey the lottery with " + command("check"),
            )
        if isinstance(self.given, Equilibrium):
            return self.given.strategy_in(game)
        return self.given.to_dict() if isinstance(self.given, Profile) else self.given


def proposal_of(game: Game, strategy: Strategy, beliefs: Any = None) -> Proposal:
    """Of an answer, its first equilibrium."""
    if isinstance(strategy, Profile):
        return Proposal(strategy, beliefs)
    if isinstance(strategy, Equilibrium):
        return Proposal(strategy, beliefs, entry=strategy.lottery_json())
    if isinstance(strategy, Answer):
        if not strategy.equilibria:
            raise GameError(
                "this answer lists no strategies", "Give an answer with at least one equilibrium."
            )
        first = strategy.equilibria[0]
        return Proposal(first, beliefs, _first_of(len(strategy.equilibria)), first.lottery_json())
    if isinstance(strategy, Mapping) and "distribution" in strategy and "distribution" not in game.players:
        return Proposal(None, beliefs, entry=strategy)
    entry, *others = entries(game, strategy)
    held = entry.get("beliefs") if beliefs is None else beliefs
    return Proposal(entry["strategy"], held, _first_of(1 + len(others)), entry)


def _first_of(count: int) -> tuple[str, ...]:
    return (f"This is the first of the {count:,} equilibria in the answer.",) * (count > 1)
