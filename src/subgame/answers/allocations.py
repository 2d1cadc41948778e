"""The answer of a concept that divides something among the players, and has no strategies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from subgame.answers.answer import Answer
from subgame.base.expressions import Expression
from subgame.base.labels import counted
from subgame.base.records import as_json
from subgame.render.document import Math, Piece
from subgame.render.rows import Row
from subgame.render.words import short_number


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AllocationAnswer(Answer):
    """Each allocation has a number, or a formula in the game's letters, for each player."""

    allocations: tuple[tuple[Any, ...], ...] = ()

    @property
    def exact(self) -> bool:
        return not any(isinstance(x, float) for allocation in self.allocations for x in allocation)

    def __repr__(self) -> str:
        state = "complete" if self.complete else f"not complete: {self.stopped}"
        return f"<Answer for {self.concept}: {counted(len(self.allocations), 'allocation')}, {state}>"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"allocations": [list(map(value_json, own)) for own in self.allocations]}

    def rows(self, by_label: bool = True) -> list[Row]:
        return [{f"allocation_{k}": value_cell(x) for k, x in enumerate(own, 1)} for own in self.allocations]


def value_cell(value: Any) -> Any:
    return value.text.replace("^", "**") if isinstance(value, Expression) else value


def value_json(value: Any) -> Any:
    return as_json(value_cell(value))


def value_piece(value: Any) -> Piece:
    return Math(value) if isinstance(value, Expression) else short_number(value)
