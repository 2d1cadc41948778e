"""What `evolve` returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.base.numbers import Number, number_json
from subgame.evolution.basins import Basin, Stretch, destinations
from subgame.evolution.finite.study import FinitePopulation
from subgame.evolution.flow import Flow
from subgame.evolution.points import Continuum, RestPoint, Survey
from subgame.evolution.population_game import PopulationGame
from subgame.evolution.series import Series
from subgame.games.game import Game
from subgame.render.display import SCHEMA, Report, Step
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row


@dataclass(frozen=True, eq=False)
class Examination(Step):
    """Who can invade one rest point, and the argument that settled its stability."""

    population_game: PopulationGame
    point: RestPoint

    def blocks(self) -> list[Block]:
        from subgame.evolution.presenters.working import examination_blocks

        return examination_blocks(self)


@dataclass(frozen=True, eq=False, repr=False)
class Evolution(Report):
    """`complete` is true only when it is proved that no rest point (with `only_ess`, no ESS) is missing.

    Continua, basins and the phase line name rest points by their positions. `samples` is the number of starts
    behind estimated basins.
    """

    game: Game
    population_game: PopulationGame
    rest_points: tuple[RestPoint, ...]
    continua: tuple[Continuum, ...]
    complete: bool
    stopped: str | None = None
    only_ess: bool = False
    phase_line: tuple[Stretch, ...] = ()
    basins: tuple[Basin, ...] = ()
    samples: int = 0
    trajectory: Series | None = None
    finite: FinitePopulation | None = None
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.evolution.presenters.rest_points import evolution_blocks

        return evolution_blocks(self)

    def rows(self, by_label: bool = True) -> list[Row]:
        from subgame.evolution.presenters.rows import population_rows

        return population_rows(self, by_label)

    def pictures(self, style: Style) -> Kinds:
        from subgame.evolution.pictures.results import evolution_pictures

        return evolution_pictures(self)

    @property
    def exact(self) -> bool:
        """Whether every rest point is given in fractions."""
        return not any(
            isinstance(x, float) for point in self.rest_points for x in (*point.shares, *point.fitness)
        )

    @property
    def labels(self) -> tuple[str, ...]:
        """The strategy at each place of a vector of shares."""
        return self.population_game.labels

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.population_game)

    def destinations(self, starts: Floats, budget: Budget | None = None) -> Ints:
        """Where each row of shares ends: a rest point's position, a continuum's after those, or -1."""
        survey = Survey(list(self.rest_points), list(self.continua))
        return destinations(self.flow, survey, starts, budget or Budget())

    def __repr__(self) -> str:
        state = "complete" if self.complete else f"not complete: {self.stopped}"
        return f"<Evolution: {len(self.rest_points)} rest points, {state}>"

    def to_dict(self) -> dict[str, Any]:
        document = {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "populations": len(self.population_game.populations),
            "assortment": number_json(self.population_game.assortment),
            "only_ess": self.only_ess,
            "exact": self.exact,
            "complete": self.complete,
            "stopped": self.stopped,
            "rest_points": [self._point_json(point) for point in self.rest_points],
            "continua": [
                {
                    "corners": list(own.corners),
                    "nash_part": None if own.nash_part is None else list(map(self._labelled, own.nash_part)),
                }
                for own in self.continua
            ],
            "phase_line": [
                {"from": number_json(own.low), "to": number_json(own.high), "towards": own.towards}
                for own in self.phase_line
            ],
            "basins": [
                {
                    "rest_point": basin.rest_point,
                    "continuum": basin.continuum,
                    "share": number_json(basin.share),
                    "interval": basin.interval and list(basin.interval),
                }
                for basin in self.basins
            ],
            "samples": self.samples,
            "notes": list(self.notes),
        }
        if self.trajectory:
            document["trajectory"] = self.trajectory.to_dict()
        if self.finite:
            document["finite"] = self.finite.to_dict()
        if self.steps:
            document["steps"] = [step.render() for step in self.steps]
        return document

    def _labelled(self, values: Sequence[Number]) -> dict[str, str | float]:
        return dict(zip(self.population_game.labels, map(number_json, values), strict=True))

    def _point_json(self, point: RestPoint) -> dict[str, Any]:
        population_game = self.population_game
        document = {
            "shares": self._labelled(point.shares),
            "nash": point.nash,
            "ess": point.ess,
            "stable": point.stable,
            "reason": point.reason.label,
            "fitness": self._labelled(point.fitness),
            "invaders": [population_game.labels[i] for i in point.invaders],
        }
        if not population_game.single:
            document["strategy"] = {
                own.name: dict(zip(own.strategies, map(number_json, point.shares[places]), strict=True))
                for own, places in zip(population_game.populations, population_game.slices, strict=True)
            }
        return document
