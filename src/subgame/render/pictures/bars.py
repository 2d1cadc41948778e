"""Horizontal bars: one group for each name, and one bar in it for each series."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from subgame.base.numbers import Number
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.scene import (
    MUTED,
    SMALL_SIZE,
    Box,
    Label,
    Line,
    Scene,
    brief_number,
    colour_of,
    shortened,
    text_width,
    tiled,
)

MOST_BARS = 64  # groups
_LENGTH, _THICKNESS, _GAP, _NUMBER = 300.0, 14.0, 8.0, 70.0


def bars(names: Sequence[str], series: Mapping[str, Sequence[Number]]) -> Scene:
    """Only the first `MOST_BARS` names are drawn; `bars_left_out` says so."""
    labels = [shortened(name) for name in names[:MOST_BARS]]
    values = [x for own in series.values() for x in own[:MOST_BARS]]
    low, high = min(0, *values), max(0, *values)
    left = max(map(text_width, labels)) + _GAP

    def across(value: Number) -> float:
        return left + _LENGTH * float((value - low) / ((high - low) or 1))

    pitch = _THICKNESS * len(series) + _GAP
    scene = Scene(left + _LENGTH + _NUMBER, pitch * len(labels))
    for row, text in enumerate(labels):
        scene.add(Label((left - _GAP, (row + 0.5) * pitch), text, anchor="end"))
        for k, own in enumerate(series.values()):
            top = row * pitch + _GAP / 2 + k * _THICKNESS
            start, end = sorted((across(0), across(own[row])))
            scene.add(Box(start, top + 1, end - start, _THICKNESS - 2, colour_of(k)))
            scene.add(
                Label((end + 5, top + _THICKNESS / 2), brief_number(own[row]), MUTED, SMALL_SIZE, "start")
            )
    scene.add(Line([(across(0), 0), (across(0), scene.height)], MUTED))
    return tiled(
        [scene, legend([Key(name, colour_of(k), "patch") for k, name in enumerate(series)], scene.width)]
    )


def bars_left_out(count: int) -> str:
    return f"The first {MOST_BARS} of {count:,} are shown." if count > MOST_BARS else ""
