"""The answer for players who are alike, or for a symmetric table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from subgame.answers.answer import Answer
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AlikeAnswer(Answer):
    """`size` is the number of players. With two actions, `lead` is what the first pays more than the second.

    That is sampled against the probability that another takes the first, or `by_count` how many do.
    """

    size: int
    lead: tuple[tuple[float, float], ...] = ()
    by_count: bool = False
    actions: tuple[str, ...]

    def blocks(self) -> list[Block]:
        from subgame.alike.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.alike.pictures import answer_pictures

        return answer_pictures(self)
