"""The answer for rules whose tree is never made."""

from __future__ import annotations

from dataclasses import dataclass

from subgame.answers.answer import Answer
from subgame.games.rules_game import RulesGame


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RulesAnswer(Answer):
    """A strategy is player → what they know, as text → action → probability."""

    game: RulesGame

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def description(self) -> str:
        return self.game.description

    @property
    def players(self) -> tuple[str, ...]:
        return self.game.players
