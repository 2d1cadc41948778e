"""A game that is given by its rules, for the methods that never need the whole tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from subgame.games.assembler import player_labels
from subgame.games.game import Game
from subgame.games.rules import Rules, expand, rules_title
from subgame.games.tree import Tree


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class RulesGame(Game):
    rules: Rules

    kind = "rules"
    noun = "a game given by its rules"

    def __repr__(self) -> str:
        return f"<Rules {self.title!r}>"

    @cached_property
    def tree(self) -> Tree:
        return expand(self.rules)

    def board(self, state: Any) -> Sequence[str] | None:
        """A state as rows of marks, with a dot for an empty square, if the rules have a `board` function."""
        board = getattr(self.rules, "board", None)
        return board(state) if callable(board) else None


def as_kind(made: Game | Rules) -> Game:
    """Rules as a kind of game; any other game as it is."""
    if isinstance(made, Game):
        return made
    description = str(getattr(made, "description", ""))
    return RulesGame(
        players=player_labels(made.players), title=rules_title(made), description=description, rules=made
    )
