"""What `evolve` returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from subgame.evolution.basins import Basin, Stretch, destinations
from subgame.evolution.contest import Contest
from subgame.evolution.finite.study import FinitePopulation
from subgame.evolution.flow import Flow
from subgame.evolution.points import Continuum, RestPoint, Survey
from subgame.evolution.series import Series
from subgame.model.answer import SCHEMA
from subgame.model.arrays import Floats, Ints
from subgame.model.budget import Budget
from subgame.model.display import Report, Step
from subgame.model.game import Game
from subgame.model.numbers import Number, number_json


@dataclass(frozen=True, eq=False)
class Examination(Step):
    """Who can invade one rest point, and the argument that settled its stability."""

    contest: Contest
    point: RestPoint

    _shown_by = "populations.working.examination_blocks"


@dataclass(frozen=True, eq=False, repr=False)
class Evolution(Report):
    """`complete` is true only when it is proved that no rest point (with `only_ess`, no ESS) is missing.

    Continua, basins and the phase line name rest points by their positions. `samples` is the number of starts
    behind estimated basins.
    """

    game: Game
    contest: Contest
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

    _shown_by = "populations.rest_points.evolution_blocks"

    @property
    def exact(self) -> bool:
        """Whether every rest point is given in fractions."""
        return not any(
            isinstance(x, float) for point in self.rest_points for x in (*point.shares, *point.fitness)
        )

    @property
    def labels(self) -> tuple[str, ...]:
        """The strategy at each place of a vector of shares."""
        return self.contest.labels

    @cached_property
    def flow(self) -> Flow:
        return Flow(self.contest)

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
            "populations": len(self.contest.populations),
            "assortment": number_json(self.contest.assortment),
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
        return dict(zip(self.contest.labels, map(number_json, values), strict=True))

    def _point_json(self, point: RestPoint) -> dict[str, Any]:
        contest = self.contest
        document = {
            "shares": self._labelled(point.shares),
            "nash": point.nash,
            "ess": point.ess,
            "stable": point.stable,
            "reason": point.reason.label,
            "fitness": self._labelled(point.fitness),
            "invaders": [contest.labels[i] for i in point.invaders],
        }
        if not contest.single:
            document["strategy"] = {
                own.name: dict(zip(own.strategies, map(number_json, point.shares[places]), strict=True))
                for own, places in zip(contest.populations, contest.slices, strict=True)
            }
        return document
