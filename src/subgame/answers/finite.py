"""The answer for a table or a tree, whose strategies are profiles."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.answers.answer import Answer, Equilibrium
from subgame.base.arrays import Floats
from subgame.base.numbers import Number, to_float
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row


@dataclass(frozen=True, eq=False)
class FiniteEquilibrium(Equilibrium):
    strategy: Profile
    payoffs: tuple[Number, ...]
    regret: Number

    def strategy_json(self) -> dict[str, Any]:
        return self.strategy.to_dict()

    def held_beliefs(self) -> Sequence[Sequence[Number] | None] | None:
        """For each information set, over its nodes; None if the concept has no beliefs of its own."""
        return None

    def columns(self, by_label: bool) -> Row:
        """What is played, for a row of a table."""
        from subgame.answers.presenters.rows import strategy_columns

        return strategy_columns(self.strategy, by_label)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FiniteAnswer(Answer):
    """In a tree, each of `continua` is convex in sequence form."""

    game: FiniteGame
    equilibria: tuple[FiniteEquilibrium, ...] = ()

    @property
    def exact(self) -> bool:
        return all(found.strategy.exact for found in self.equilibria)

    def strategy_arrays(self) -> tuple[Floats, ...]:
        """For each player, their probabilities in floats, with a row for each equilibrium."""
        game, shape = self.game, (len(self.equilibria), self.game.slot_count)
        flat = np.array([found.strategy.floats for found in self.equilibria]).reshape(shape)
        return tuple(flat[:, own.start : own.stop] for own in map(game.slots_of, range(len(game.players))))

    def payoff_array(self) -> Floats:
        """The payoffs in floats, with a row for each equilibrium and a column for each player."""
        paid = [list(map(to_float, found.payoffs)) for found in self.equilibria]
        return np.array(paid, dtype=np.float64).reshape(len(paid), len(self.game.players))

    def blocks(self) -> list[Block]:
        from subgame.answers.presenters.summary import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.answers.pictures.equilibria import answer_pictures

        return answer_pictures(self, style)

    def rows(self, by_label: bool = True) -> list[Row]:
        from subgame.render.rows import field_columns

        rows = []
        for position, found in enumerate(self.equilibria):
            row: Row = {f"payoff_{k}": payoff for k, payoff in enumerate(found.payoffs, 1)}
            row |= {"regret": found.regret, "in_continuum": any(position in span for span in self.continua)}
            row |= found.columns(by_label)
            for remark in found.remarks:
                row |= field_columns(remark.fields(), by_label)
            rows.append(row)
        return rows
