"""Equilibria, or rest points, against a parameter."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.errors import GameError
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.exact.formulas import Value
from subgame.games.tree import Tree
from subgame.parametric.plans import lists_plans
from subgame.parametric.ranges import Stretch
from subgame.parametric.regions import Region, Varied
from subgame.parametric.remarks import own_moves_before
from subgame.render.pictures.chart import Chart, Key, Scale, legend, linear_scale, probability_scale
from subgame.render.pictures.scene import (
    MUTED,
    Point,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    tiled,
    tint,
)
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.parametric.equilibria import VariedAnswer, VariedEquilibrium
    from subgame.parametric.evolution import PopulationRegion, VariedEvolution


_SAMPLES = 60
_MOST_PANELS = 5
_WIDTH, _HEIGHT = 400.0, 130.0


class Branch(NamedTuple):
    """One formula over a stretch; with several, everything between them."""

    stretch: Stretch
    values: Sequence[Value]
    colour: str
    dashed: bool = False


def equilibria_plot(answer: VariedAnswer) -> Scene:
    game, plotter, actions = answer.game, _Plotter(answer), _telling_actions(answer)
    panels = []
    for player, infoset, slot in actions[:_MOST_PANELS]:
        action = shortened(game.actions(infoset)[slot - game.offsets[infoset]])
        where = f" {shortened(game.where(infoset), 36)}" if isinstance(game, Tree) else ""
        label = f"{shortened(game.players[player])}{where}: probability of {action}"
        branches = _branches(answer, _probability(answer, infoset, slot), colour_of(player))
        panels.append(plotter.panel(list(branches), probability_scale(label)))
    paid = [
        branch
        for k in range(len(game.players))
        for branch in _branches(answer, partial(_payoff, k), colour_of(k), dashed=k % 2 == 1)
    ]
    panels.append(plotter.panel(paid, linear_scale("payoffs", plotter.heights(paid))))
    keys = [Key(name, colour_of(k), "dashes" if k % 2 else "line") for k, name in enumerate(game.players)]
    keys += [Key("a continuum", tint(MUTED, 0.25), "patch")] * any(r.continua for r in answer.regions)
    every = f"Every {'pure ' * answer.pure}{answer.concept_title} equilibrium." * answer.complete
    none = [region for region in answer.regions if not (region.equilibria or region.stopped)]
    captions = [every, _left_out(len(actions), "actions that vary"), plotter.about(none, "There is none")]
    return plotter.page(panels, keys, captions)


def rest_points_plot(result: VariedEvolution) -> Scene:
    plotter = _Plotter(result)
    # A game that is symmetric at one value only has a single population there, with other shares.
    usual = min(result.regions, key=lambda region: region.stretch.is_point)
    alike = [region for region in result.regions if region.labels == usual.labels]
    places = [k for k in range(len(usual.labels)) if not _is_second_of_two(usual.strategies, k)]
    panels = []
    for k in places[:_MOST_PANELS]:
        branches = [branch for region in alike for branch in _share_branches(region, k)]
        panels.append(plotter.panel(branches, probability_scale(f"share of {shortened(usual.labels[k])}")))
    keys = [Key("stable rest point", colour_of(0)), Key("other rest point", MUTED, "dashes")]
    others = [region for region in result.regions if region.labels != usual.labels]
    unlike = plotter.about(others, "Not drawn: the number of populations is different")
    return plotter.page(panels, keys, [_left_out(len(places), "shares"), unlike])


def _share_branches(region: PopulationRegion, place: int) -> Iterator[Branch]:
    for own in region.continua:
        yield Branch(region.stretch, [region.rest_points[k].shares[place] for k in own.corners], MUTED)
    for point in sorted(region.rest_points, key=lambda point: bool(point.stable)):
        colour = colour_of(0) if point.stable else MUTED
        yield Branch(region.stretch, [point.shares[place]], colour, not point.stable)


def _left_out(count: int, noun: str) -> str:
    return f"{_MOST_PANELS} of the {count:,} {noun} are plotted." * (count > _MOST_PANELS)


def _is_second_of_two(populations: Sequence[Sequence[str]], place: int) -> bool:
    return [len(own) == 2 and k == 1 for own in populations for k in range(len(own))][place]


def _telling_actions(answer: VariedAnswer) -> list[tuple[int, int, int]]:
    """Player, set and slot of the actions to plot: those that vary, less the last of each set.

    If none varies, the first action in use at each set.
    """
    game = answer.game
    profiles = [found.strategy.listed for region in answer.regions for found in region.equilibria]
    varying, steady = [], []
    for player in range(len(game.players)):
        for k in game.infosets_of(player):
            chances = {slot: {own[slot] for own in profiles} for slot in game.slots(k)}
            changing = [s for s, seen in chances.items() if len(seen) > 1 or not all(map(_is_number, seen))]
            varying += [(player, k, slot) for slot in changing[:-1]]
            steady.append((player, k, max(chances, key=lambda slot: any(chances[slot]))))
    return varying or steady[:_MOST_PANELS]


def _is_number(value: Value) -> bool:
    return isinstance(value, Fraction)


def _payoff(player: int, found: VariedEquilibrium) -> Value:
    return found.payoffs[player]


def _probability(
    answer: VariedAnswer, infoset: int, slot: int
) -> Callable[[VariedEquilibrium], Value | None]:
    """None where the choice is arbitrary: in a Nash equilibrium whose own play avoids the set."""
    by_plans = lists_plans(answer.game, answer.concept, answer.pure)
    before = own_moves_before(answer.game, infoset) if by_plans else []
    return lambda found: (
        found.strategy.listed[slot] if all(found.strategy.listed[s] for s in before) else None
    )


def _branches(
    answer: VariedAnswer, read: Callable[[VariedEquilibrium], Value | None], colour: str, dashed: bool = False
) -> Iterator[Branch]:
    for region in answer.regions:
        values = [read(found) for found in region.equilibria]
        for span in region.continua:
            if len(spanned := {value for k in span if (value := values[k]) is not None}) > 1:
                yield Branch(region.stretch, list(spanned), colour, dashed)
        for value in dict.fromkeys(values):
            if value is not None:
                yield Branch(region.stretch, [value], colour, dashed)


class _Plotter:
    def __init__(self, varied: Varied[Any]) -> None:
        if not varied.regions:
            raise GameError(f"there is nothing to draw: {varied.stopped}", f"Raise {option('time-limit')}.")
        self.varied = varied
        low, high = varied.regions[0].stretch.low, varied.regions[-1].stretch.high
        marks = [mark for mark in dict.fromkeys((low, *varied.breakpoints, high)) if mark is not None]
        places = [_float(mark) for mark in marks] or [0.0]
        beyond = (places[-1] - places[0]) / 2 or max(1.0, abs(places[0]))
        scale = linear_scale(
            varied.parameter, [places[0] - beyond * (low is None), places[-1] + beyond * (high is None)]
        )
        exact = [(_float(m), brief_number(m if isinstance(m, Fraction) else float(m))) for m in marks]
        self.x = scale._replace(ticks=exact) if varied.breakpoints else scale

    def sampled(self, branch: Branch) -> tuple[Floats, Floats]:
        """Places inside the stretch, and a row of heights for each formula. An end may be a pole."""
        low = self.x.low if branch.stretch.low is None else _float(branch.stretch.low)
        high = self.x.high if branch.stretch.high is None else _float(branch.stretch.high)
        places = low + (high - low) * np.linspace(1e-6, 1 - 1e-6, 1 if low == high else _SAMPLES)
        rows = [[_height(value, place) for place in places.tolist()] for value in branch.values]
        return places, np.array(rows)

    def heights(self, branches: Sequence[Branch]) -> list[float]:
        """What the vertical axis should cover; the ends are left out if a pole would flatten the rest."""
        rows = [row for branch in branches for row in self.sampled(branch)[1].tolist()]
        inner = [height for row in rows for height in row[_SAMPLES // 10 : -_SAMPLES // 10] or row]
        bound = 3 * max(map(abs, inner), default=0.0)
        return [height for row in rows for height in row if abs(height) <= bound]

    def panel(self, branches: Sequence[Branch], y: Scale) -> Scene:
        chart = Chart(self.x, y, _WIDTH, _HEIGHT)
        for branch in sorted(branches, key=lambda branch: len(branch.values) == 1):
            places, rows = self.sampled(branch)
            lower, upper = (
                list(zip(places.tolist(), edge.tolist(), strict=True)) for edge in (rows.min(0), rows.max(0))
            )
            if len(rows) == 1:
                for run in _runs_in_view(lower, y):
                    chart.curve(run, branch.colour, 2.4, branch.dashed)
            elif len(places) == 1:
                chart.curve([*lower, *upper], branch.colour, 2.4, branch.dashed)
            else:
                chart.area([*lower, *upper[::-1]], tint(branch.colour, 0.2))
        return chart.scene

    def about(self, regions: Sequence[Region], statement: str) -> str:
        places = listing(region.stretch.text(self.varied.parameter) for region in regions)
        return f"{statement} for {places}." if regions else ""

    def page(self, panels: Sequence[Scene], keys: Sequence[Key], captions: Sequence[str]) -> Scene:
        grid, varied = tiled(panels, 1 if len(panels) < 3 else 2), self.varied
        gap = f"Not complete: {varied.stopped}." if varied.stopped else ""
        body = tiled([grid, legend(keys, grid.width)], gap=4)
        return framed(body, f"Solutions against {varied.parameter}", varied.game.title, *captions, alert=gap)


def _runs_in_view(points: Sequence[Point], y: Scale) -> Iterator[list[Point]]:
    """Near a pole a curve leaves the panel. It must end at the edge, and not run along it."""
    slack = 1e-9 * (y.high - y.low)
    inside = [y.low - slack <= height <= y.high + slack for _, height in points]
    for shown, run in itertools.groupby(range(len(points)), key=inside.__getitem__):
        if shown:
            places = list(run)
            yield list(points[max(places[0] - 1, 0) : places[-1] + 2])


def _float(point: Any) -> float:
    return to_float(point) if isinstance(point, Fraction) else float(point)


def _height(value: Value, place: float) -> float:
    try:
        return to_float(value if isinstance(value, Fraction) else value.evaluate(Fraction(place)))
    except ZeroDivisionError:
        return float("nan")
