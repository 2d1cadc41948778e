"""Two strategies in one population: the rest points on a line, and which way the shares move."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from subgame.base.numbers import number_text
from subgame.evolution.points import RestPoint
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.scene import (
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Dot,
    Label,
    Line,
    Point,
    Scene,
    arrowhead,
    brief_number,
    colour_of,
    shortened,
    text_width,
    tiled,
    tint,
)

if TYPE_CHECKING:
    from subgame.evolution.outcome import Evolution


_LENGTH, _SWING = 340.0, 80.0
_STABILITY_KEYS = {
    True: Key("asymptotically stable", INK, "dot"),
    False: Key("other rest point", INK, "ring"),
    None: Key("stability undecided", tint(MUTED, 0.6), "dot"),
}


def rest_dot(at: Point, point: RestPoint) -> Dot:
    key = _STABILITY_KEYS[point.stable]
    hint = f"{', '.join(map(number_text, point.shares))}: {key.text}"
    return Dot(at, 6, key.colour if key.mark == "dot" else PAPER, key.colour, 1.8, hint)


def stability_keys(result: Evolution) -> list[Key]:
    verdicts = {point.stable for point in result.rest_points}
    return [key for verdict, key in _STABILITY_KEYS.items() if verdict in verdicts]


def phase_line(result: Evolution) -> Scene:
    first, second = (shortened(label) for label in result.population_game.labels)
    left = text_width(f"all {second}", bold=True) + 16
    shares = np.linspace(0, 1, 161)
    speeds = result.flow.velocity(np.column_stack([shares, 1 - shares]))[:, 0]
    heights = speeds * _SWING / (np.abs(speeds).max() or 1.0)
    y = heights.max() + 14
    floor = y - min(heights.min(), -20.0)
    scene = Scene(left + _LENGTH + 16 + text_width(f"all {first}", bold=True), floor + 28)
    scene.corners = ((left + _LENGTH, y), (left, y))

    curve = list(zip((left + _LENGTH * shares).tolist(), (y - heights).tolist(), strict=True))
    scene.add(Line(curve, tint(colour_of(0), 0.5), 1.2, fill=tint(colour_of(0), 0.1)), Line(scene.corners))
    for stretch in result.phase_line:
        low, high = (left + _LENGTH * float(end) for end in (stretch.low, stretch.high))
        if stretch.towards is None:
            scene.add(Line([(low, y), (high, y)], MUTED, 5))
            continue
        sign = 1 if result.rest_points[stretch.towards].shares[0] == stretch.high else -1
        count = int((high - low + 50) / 75)
        for x in np.linspace(low, high, count + 2)[1:-1].tolist():
            scene.add(arrowhead((x + 6 * sign, y), (x, y), INK, 12))
    free = -np.inf
    for point in sorted(result.rest_points, key=lambda point: point.shares[0]):
        x, text = left + _LENGTH * float(point.shares[0]), brief_number(point.shares[0])
        half = text_width(text, 12, True) / 2
        scene.add(
            rest_dot((x, y), point),
            Label((x, y + (17 if x - half > free else -17)), text, INK, 12, bold=True),
        )
        free = x + half
    scene.add(
        Label((left - 14, y), f"all {second}", colour_of(1), anchor="end", bold=True),
        Label((left + _LENGTH + 14, y), f"all {first}", colour_of(0), anchor="start", bold=True),
        Label((left + _LENGTH / 2, floor + 18), f"share of {first}", MUTED, SMALL_SIZE + 1),
    )
    keys = [*stability_keys(result), Key("its rate of change", tint(colour_of(0), 0.25), "patch")]
    return tiled([scene, legend(keys, scene.width)], gap=6)
