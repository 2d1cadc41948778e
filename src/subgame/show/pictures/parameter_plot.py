"""Equilibria, or rest points, against a parameter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from subgame.model.arrays import Floats
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.numbers import to_float
from subgame.model.tree import EMPTY, Tree
from subgame.parametric.equilibria import VariedAnswer, VariedEquilibrium
from subgame.parametric.evolution import VariedEvolution
from subgame.parametric.formulas import Value
from subgame.parametric.ranges import Stretch
from subgame.parametric.regions import Varied
from subgame.show.pictures.chart import Chart, Key, Scale, legend, linear_scale, probability_scale
from subgame.show.pictures.scene import (
    MUTED,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    tiled,
    tint,
)

_SAMPLES = 60
_MOST_PANELS = 5
_WIDTH, _HEIGHT = 400.0, 130.0


class Branch(NamedTuple):
    """One formula over a stretch; with several, everything between them."""

    stretch: Stretch
    values: Sequence[Value]
    colour: str
    dashed: bool = False


def equilibria_plot(answer: VariedAnswer, caption: str) -> Scene:
    game, plotter = answer.game, _Plotter(answer)
    panels = []
    for player, infoset, slot in _telling_actions(answer):
        action = shortened(game.actions(infoset)[slot - game.offsets[infoset]])
        where = f" {shortened(game.where(infoset), 36)}" if isinstance(game, Tree) else ""
        label = f"{shortened(game.players[player])}{where}: probability of {action}"
        branches = _branches(answer, _probability(answer, infoset, slot), colour_of(player))
        panels.append(plotter.panel(list(branches), probability_scale(label)))
    paid = [
        branch
        for k in range(len(game.players))
        for branch in _branches(answer, lambda found, k=k: found.payoffs[k], colour_of(k), dashed=k % 2 == 1)  # type: ignore[misc]
    ]
    panels.append(plotter.panel(paid, linear_scale("payoffs", plotter.heights(paid))))
    keys = [Key(name, colour_of(k), "dashes" if k % 2 else "line") for k, name in enumerate(game.players)]
    keys += [Key("a continuum", tint(MUTED, 0.25), "patch")] * any(r.continua for r in answer.regions)
    return plotter.page(panels, keys, caption)


def rest_points_plot(result: VariedEvolution) -> Scene:
    plotter, first = _Plotter(result), result.regions[0]
    places = [k for k in range(len(first.labels)) if not _is_second_of_two(first.strategies, k)]
    panels = []
    for k in places[:_MOST_PANELS]:
        branches = []
        for region in result.regions:
            for own in region.continua:
                corners = [region.rest_points[corner].shares[k] for corner in own.corners]
                branches.append(Branch(region.stretch, corners, MUTED))
            for point in sorted(region.rest_points, key=lambda point: bool(point.stable)):
                colour = colour_of(0) if point.stable else MUTED
                branches.append(Branch(region.stretch, [point.shares[k]], colour, not point.stable))
        panels.append(plotter.panel(branches, probability_scale(f"share of {shortened(first.labels[k])}")))
    keys = [Key("stable rest point", colour_of(0)), Key("other rest point", MUTED, "dashes")]
    return plotter.page(panels, keys, "")


def _is_second_of_two(populations: Sequence[Sequence[str]], place: int) -> bool:
    return [len(own) == 2 and k == 1 for own in populations for k in range(len(own))][place]


def _telling_actions(answer: VariedAnswer) -> list[tuple[int, int, int]]:
    """Player, set and slot of the actions to plot: those that vary, less the last of each set."""
    game, found = answer.game, [each for region in answer.regions for each in region.equilibria]
    varying, others = [], []
    for player in range(len(game.players)):
        for k in game.infosets_of(player):
            slots = game.slots(k)
            varying += [(player, k, s) for s in slots if len({each.strategy.listed[s] for each in found}) > 1][
                :-1
            ]
            others.append((player, k, slots[0]))
    return (varying or others)[:_MOST_PANELS]


def _probability(
    answer: VariedAnswer, infoset: int, slot: int
) -> Callable[[VariedEquilibrium], Value | None]:
    """None where the choice is arbitrary: in a Nash equilibrium whose own play avoids the set."""
    before = [] if answer.pure or answer.concept != "nash" else _own_moves_before(answer.game, infoset)
    return lambda found: found.strategy.listed[slot] if all(found.strategy.listed[s] for s in before) else None


def _own_moves_before(game: Game, infoset: int) -> list[int]:
    slots = []
    while isinstance(game, Tree) and (slot := int(game.parent_slots[infoset])) != EMPTY:
        slots.append(slot)
        infoset = int(game.slot_infoset[slot])
    return slots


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
            raise GameError(f"there is nothing to draw: {varied.stopped}", "Raise --time-limit.")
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
        inner = [height for row in rows for height in row[2:-2] or row]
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
                chart.curve(lower, branch.colour, 2.4, branch.dashed)
            elif len(places) == 1:
                chart.curve([*lower, *upper], branch.colour, 2.4, branch.dashed)
            else:
                chart.area([*lower, *upper[::-1]], tint(branch.colour, 0.2))
        return chart.scene

    def page(self, panels: Sequence[Scene], keys: Sequence[Key], caption: str) -> Scene:
        grid, varied = tiled(panels, 1 if len(panels) < 3 else 2), self.varied
        gap = f"Not complete: {varied.stopped}." if varied.stopped else ""
        body = tiled([grid, legend(keys, grid.width)], gap=4)
        return framed(body, f"Solutions against {varied.parameter}", varied.game.title, caption, alert=gap)


def _float(point: Any) -> float:
    return to_float(point) if isinstance(point, Fraction) else float(point)


def _height(value: Value, place: float) -> float:
    try:
        return to_float(value if isinstance(value, Fraction) else value.evaluate(Fraction(place)))
    except ZeroDivisionError:
        return float("nan")
