"""What `solve` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from subgame.model.display import Report, Step
from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.model.numbers import Number, number_json
from subgame.model.profile import Profile

SCHEMA = 1


class Remark:
    """Something more that is known about one equilibrium: a column of its row, and fields of its JSON."""

    heading: ClassVar[str]

    def text(self) -> str:
        raise NotImplementedError

    def fields(self) -> Mapping[str, Any]:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """A profile with the payoffs and the regret that the judge found for it."""

    strategy: Profile
    payoffs: tuple[Number, ...]
    regret: Number
    remarks: tuple[Remark, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        document = {
            "payoffs": [number_json(x) for x in self.payoffs],
            "regret": number_json(self.regret),
            "strategy": self.strategy.to_dict(),
        }
        for remark in self.remarks:
            document.update(remark.fields())
        return document


@dataclass(frozen=True, eq=False, repr=False)
class Answer(Report):
    """`complete` is true only when it is proved that nothing is missing; otherwise `stopped` says why.

    Each of `continua` holds the positions of the extreme equilibria that span one maximal convex set of
    equilibria. In a tree, the set is convex in sequence form.
    """

    game: Game
    concept: str
    method: str
    equilibria: tuple[Equilibrium, ...]
    complete: bool
    stopped: str | None = None
    pure: bool = False
    continua: tuple[tuple[int, ...], ...] = ()
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    _shown_by = "answers.answer_blocks"

    @property
    def exact(self) -> bool:
        return all(found.strategy.exact for found in self.equilibria)

    def __repr__(self) -> str:
        state = "complete" if self.complete else f"not complete: {self.stopped}"
        found = counted(len(self.equilibria), "equilibrium", "equilibria")
        return f"<Answer for {self.concept}: {found}, {state}>"

    def to_dict(self) -> dict[str, Any]:
        document = {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "concept": self.concept,
            "pure": self.pure,
            "method": self.method,
            "exact": self.exact,
            "complete": self.complete,
            "stopped": self.stopped,
            "equilibria": [found.to_dict() for found in self.equilibria],
            "continua": [list(span) for span in self.continua],
            "notes": list(self.notes),
        }
        if self.steps:
            document["steps"] = [step.render() for step in self.steps]
        return document
