"""What every answer over a range has in common."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.base.reasons import reworded
from subgame.exact.roots import Point, Root
from subgame.games.finite import FiniteGame
from subgame.parametric.ranges import Stretch, point_json
from subgame.render.display import SCHEMA, Report


@dataclass(frozen=True)
class Region:
    """A stretch with one answer. Subclasses add the answer; `stopped` says why it may lack something."""

    stretch: Stretch
    stopped: str | None = field(default=None, kw_only=True)

    def _stretches(self) -> list[Stretch]:
        """Its own, and any that its answer names."""
        return [self.stretch]

    def _fields(self, game: FiniteGame, parameter: str) -> dict[str, Any]:
        raise NotImplementedError


def first_gap(name: str, regions: Iterable[Region]) -> str | None:
    gaps = (reworded(r.stopped, f"for {r.stretch.text(name)}, {r.stopped}") for r in regions if r.stopped)
    return next(gaps, None)


R = TypeVar("R", bound=Region)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Varied(Report, Generic[R]):
    """`regions` run from left to right. If the time ran out, they cover only the start of the range."""

    game: FiniteGame
    parameter: str
    regions: tuple[R, ...]
    stopped: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return self.stopped is None

    @property
    def breakpoints(self) -> tuple[Point, ...]:
        """Where the answer changes, the two ends of the range aside."""
        ends = [end for region in self.regions for end in (region.stretch.low, region.stretch.high)]
        return tuple(end for end, _ in list(itertools.groupby(ends))[1:-1] if end is not None)

    @property
    def roots(self) -> tuple[Root, ...]:
        """The irrational ends of regions."""
        ends = (end for r in self.regions for part in r._stretches() for end in (part.low, part.high))
        return tuple(dict.fromkeys(end for end in ends if isinstance(end, Root)))

    def at(self, value: object) -> R:
        """The region that holds this value of the parameter."""
        number = as_number(value)
        for region in self.regions:
            if number in region.stretch:
                return region
        raise GameError(f"no region holds {self.parameter} = {number}", "Vary it over a wider range.")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.regions)} regions of {self.parameter}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "parameter": self.parameter,
            "exact": not self.roots,  # an irrational end is rounded, beside its polynomial
            "complete": self.complete,
            "stopped": self.stopped,
            "breakpoints": [point_json(point) for point in self.breakpoints],
            "regions": [
                r.stretch.to_dict(self.parameter)
                | {"complete": not r.stopped}
                | r._fields(self.game, self.parameter)
                for r in self.regions
            ],
            "notes": list(self.notes),
        }
