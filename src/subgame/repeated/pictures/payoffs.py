"""The folk theorem, drawn in the plane of two players' payoffs."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from subgame.base.numbers import to_float
from subgame.render.pictures.chart import Chart, Key, legend, linear_scale
from subgame.render.pictures.scene import (
    ALERT,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Dot,
    Label,
    Line,
    Point,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    text_width,
    tiled,
    tint,
)
from subgame.repeated.folk import FolkTheorem, paid_at
from subgame.repeated.payoff_sets import PayoffSet
from subgame.repeated.polygons import above
from subgame.repeated.presenters.phrases import outcome_text

_SIDE = 360.0
_NAMED_CELLS, _DOTTED_CELLS = 9, 400
_MARGIN = 0.1  # of each payoff's range, which leaves room for names


def folk_scene(folk: FolkTheorem, found: PayoffSet | None, asked: Sequence[Fraction] | None) -> Scene:
    table, scales = folk.table, []
    for k, name in enumerate(table.players):
        paid = [to_float(point[k]) for point in (*folk.feasible, folk.minimax, *filter(None, [asked]))]
        room = _MARGIN * (max(paid) - min(paid))
        scales.append(
            linear_scale(f"{shortened(name)}'s payoff per round", [min(paid) - room, max(paid) + room])
        )
    chart = Chart(scales[0], scales[1], _SIDE + 60, _SIDE)

    def placed(point: Sequence[Fraction]) -> Point:
        return chart.point(to_float(point[0]), to_float(point[1]))

    regions = [
        (folk.feasible, Key("Feasible", tint(MUTED, 0.22), "patch")),
        (
            above(folk.feasible, folk.minimax),
            Key("Feasible, and at least the minimax", tint(colour_of(0), 0.3), "patch"),
        ),
    ]
    if found:
        what = "Equilibrium payoffs" if found.settled else "An outer bound on equilibrium payoffs"
        text = f"{what} at δ = {brief_number(found.discount)}" + ": none" * (not found.points)
        regions.append((found.points, Key(text, tint(colour_of(2), 0.7), "patch")))
    for corners, key in regions:
        outline = list(map(placed, corners))
        if len(outline) > 2:
            chart.scene.add(Line(outline, None, fill=key.colour))
        elif outline:
            chart.scene.add(Line(outline, key.colour, 5) if outline[1:] else Dot(outline[0], 10, key.colour))
    x, y = map(to_float, folk.minimax)
    chart.curve([(x, chart.y.high), (x, y), (chart.x.high, y)], colour_of(1), 1.2, dashed=True)
    keys = [key for _, key in regions] + [
        Key("Minimax point", colour_of(1), "ring"),
        Key("A cell", INK, "dot"),
    ]
    chart.scene.add(Dot(placed(folk.minimax), 6, PAPER, colour_of(1), 2))
    cells = list(np.ndindex(*table.shape)) if table.cells[0].size <= _DOTTED_CELLS else []
    named = {placed(paid_at(table, cell)): outcome_text(table, cell) for cell in reversed(cells)}
    for spot, name in named.items():
        chart.scene.add(Dot(spot, 3 if len(cells) <= _NAMED_CELLS else 1.8, INK))
        if len(cells) <= _NAMED_CELLS:
            chart.scene.add(_name(chart, spot, shortened(name)))
    if asked:
        chart.scene.add(Dot(placed(asked), 4.5, ALERT))
        keys.append(Key("Asked about", ALERT, "dot"))
    caption = "The equilibria are subgame perfect and pure, with public randomisation." * bool(found)
    return framed(tiled([chart.scene, legend(keys, chart.scene.width)]), "Folk theorem", table.title, caption)


def _name(chart: Chart, spot: Point, text: str) -> Label:
    """Above a point in the upper half and below one in the lower, and within the frame."""
    half = text_width(text, SMALL_SIZE) / 2
    x = min(max(spot[0], chart.left + half + 2), chart.scene.width - half)
    return Label(
        (x, spot[1] + (-12 if spot[1] < chart.top + chart.height / 2 else 14)), text, INK, SMALL_SIZE
    )
