"""The answer for a bargaining problem."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from subgame.answers.allocations import AllocationAnswer, value_cell, value_json
from subgame.answers.answer import Equilibrium
from subgame.base.expressions import Expression
from subgame.games.bargaining import BargainingGame
from subgame.render.document import Block
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style
from subgame.render.rows import Row


@dataclass(frozen=True, eq=False)
class OffersEquilibrium(Equilibrium):
    """`strategy` is player → round → what they "offer" the other, or the least that they "accept"."""

    def strategy_json(self) -> Any:
        return {
            player: {when: {verb: value_json(x) for verb, x in move.items()} for when, move in plan.items()}
            for player, plan in self.strategy.items()
        }

    def to_dict(self) -> dict[str, Any]:
        return Equilibrium.to_dict(replace(self, payoffs=tuple(map(value_json, self.payoffs))))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BargainingAnswer(AllocationAnswer):
    """The allocation is the shares of the pie, and `utilities` is what they are worth to the players.

    `offers` has each round's offer and what it leaves the proposer; with no last round, the two that repeat.
    `assumed` holds the conditions on the letters that it needs, beyond the game's own.
    """

    game: BargainingGame
    utilities: tuple[Any, ...] = ()
    offers: tuple[tuple[Any, Any], ...] = ()
    assumed: tuple[Expression, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.bargaining.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.bargaining.pictures import answer_pictures

        return answer_pictures(self) if self.allocations and not self.game.pool.unset else {}

    def to_dict(self) -> dict[str, Any]:
        own = {
            "utilities": list(map(value_json, self.utilities)),
            "assumed": list(map(value_json, self.assumed)),
        }
        return super().to_dict() | own

    def rows(self, by_label: bool = True) -> list[Row]:
        payoffs = {f"payoff_{k}": value_cell(x) for k, x in enumerate(self.utilities, 1)}
        return [row | payoffs for row in super().rows()]
