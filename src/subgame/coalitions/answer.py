"""The answer for a game of coalitions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from subgame.answers.allocations import AllocationAnswer, value_json
from subgame.games.coalitions import Coalition, CoalitionGame
from subgame.render.document import Block
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CoalitionAnswer(AllocationAnswer):
    """`balanced` holds the weights on coalitions that prove the core empty.

    `banzhaf_values` are the players' average contributions, before they are scaled to shares of 1.
    """

    game: CoalitionGame
    balanced: Mapping[Coalition, Fraction] = field(default_factory=dict)
    banzhaf_values: tuple[Any, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.coalitions.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.coalitions.pictures import answer_pictures

        return {} if self.game.pool.unset else answer_pictures(self) | self.game.pictures(style)

    def to_dict(self) -> dict[str, Any]:
        game, document = self.game, super().to_dict()
        if self.balanced:
            document["balanced"] = [
                {
                    "coalition": [game.players[k] for k in game.members(own)],
                    "worth": value_json(game.worth(own)),
                    "weight": value_json(weight),
                }
                for own, weight in self.balanced.items()
            ]
        if self.banzhaf_values:
            document["banzhaf_values"] = list(map(value_json, self.banzhaf_values))
        return document
