"""Axes, curves and a key, for the pictures that plot one quantity against another."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from subgame.render.pictures.scene import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Axis,
    Box,
    Dot,
    Label,
    Line,
    Point,
    Scene,
    Shape,
    shortened,
    text_width,
    tint,
)

_TICKS = 5
_INSET = 6.0  # keeps a curve along the edge of the range clear of the frame
_SWATCH = 22.0
_MOST_POINTS = 1_500


class Scale(NamedTuple):
    """An axis. `ticks` are its marked values, each with its text."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def share(self, value: float) -> float:
        low, high, held = self.low, self.high, min(max(value, self.low), self.high)
        return math.log(held / low) / math.log(high / low) if self.log else (held - low) / (high - low)


def linear_scale(label: str, values: Iterable[float], whole: bool = False) -> Scale:
    """Covers the values, with ticks at round numbers."""
    listed = [value for value in values if abs(value) < 1e300] or [0.0]
    low, high = min(listed), max(listed)
    if high - low <= 1e-9 * abs(high):
        low, high = low - max(1.0, abs(low) / 2), high + max(1.0, abs(high) / 2)
    rough = max((high - low) / _TICKS, float(whole), 1e-300)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * k for k in (1, 2, 5, 10) if power * k >= rough * (1 - 1e-9))
    marks = (k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1))
    return Scale(label, low, high, [(mark, _tick_text(mark)) for mark in marks])


def log_scale(label: str, values: Iterable[float]) -> Scale:
    powers = [math.log10(value) for value in values if 1e-300 < value < 1e300] or [0.0]
    low = math.floor(min(powers))
    high = max(math.ceil(max(powers)), low + 1)
    marks = (10.0**k for k in range(low, high + 1, 1 + (high - low) // 8))
    return Scale(label, 10.0**low, 10.0**high, [(mark, _tick_text(mark)) for mark in marks], log=True)


def probability_scale(label: str) -> Scale:
    return Scale(label, 0.0, 1.0, [(0.0, "0"), (0.25, ""), (0.5, "1/2"), (0.75, ""), (1.0, "1")])


def _tick_text(value: float) -> str:
    text = f"{value:,.10g}" if value == 0 or 1e-4 <= abs(value) < 1e7 else f"{value:.6g}"
    return text.replace("e+0", "e").replace("e-0", "e-").replace("-", "−")


class Chart:
    """The name of the vertical axis stands above it, so that no text needs turning."""

    def __init__(self, x: Scale, y: Scale, width: float = 460.0, height: float = 240.0) -> None:
        self.x, self.y, self.width, self.height = x, y, width, height
        self.left = 12 + max([22.0, *(text_width(text, SMALL_SIZE) for _, text in y.ticks)])
        self.top = 24.0
        self.scene = Scene(self.left + width + 24, self.top + height + 42)
        (left, bottom), (right, top) = self.point(x.low, y.low), self.point(x.high, y.high)
        across, up = (
            Axis(x.label, x.low, x.high, x.log, left, right),
            Axis(y.label, y.low, y.high, y.log, bottom, top),
        )
        self.scene.axes.append((across, up))
        self._paint_axes()

    def point(self, x: float, y: float) -> Point:
        across, up = self.x.share(x) * (self.width - 2 * _INSET), self.y.share(y) * (self.height - 2 * _INSET)
        return self.left + _INSET + across, self.top + self.height - _INSET - up

    def curve(self, points: Sequence[Point], colour: str, width: float = 2.0, dashed: bool = False) -> None:
        kept = [*points[: -1 : 1 + len(points) // _MOST_POINTS], *points[-1:]]
        placed = [self.point(x, y) for x, y in kept if math.isfinite(y)]
        if len(placed) == 1:
            self.scene.add(Dot(placed[0], width + 1, colour))
        elif placed:
            self.scene.add(Line(placed, colour, width, dashed))

    def area(self, outline: Sequence[Point], fill: str) -> None:
        self.scene.add(Line([self.point(x, y) for x, y in outline], None, fill=fill))

    def _paint_axes(self) -> None:
        bottom, right, ruling = self.top + self.height, self.left + self.width, tint(FAINT, 0.4)
        for value, text in self.y.ticks:
            y = self.point(self.x.low, value)[1]
            self.scene.add(Line([(self.left, y), (right, y)], ruling, 1))
            self.scene.add(Label((self.left - 6, y), text, MUTED, SMALL_SIZE, "end"))
        free = -math.inf
        for value, text in self.x.ticks:
            x, half = self.point(value, self.y.low)[0], text_width(text, SMALL_SIZE) / 2
            self.scene.add(Line([(x, self.top), (x, bottom + 4)], ruling, 1))
            if text and x - half > free:
                self.scene.add(Label((x, bottom + 13), text, MUTED, SMALL_SIZE))
                free = x + half + 4
        self.scene.add(
            Line([(self.left, self.top), (self.left, bottom), (right, bottom)], MUTED),
            Label((self.left + self.width / 2, bottom + 32), self.x.label, INK),
            Label((0, 8), self.y.label, INK, anchor="start"),
        )
        self.scene.width = max(self.scene.width, text_width(self.y.label))


class Key(NamedTuple):
    """One entry of a legend. `mark` is "line", "dashes", "dot", "ring" or "patch"."""

    text: str
    colour: str
    mark: str = "line"


def legend(keys: Sequence[Key], width: float) -> Scene:
    """Entries side by side, wrapped at `width`."""
    scene, x, y = Scene(0, 0), 0.0, 9.0
    for key in keys:
        text = shortened(key.text, 80)
        length = _SWATCH + 6 + text_width(text, 12)
        if x and x + length > width:
            x, y = 0.0, y + 19
        scene.add(_swatch(key, x, y), Label((x + _SWATCH + 6, y), text, size=12, anchor="start"))
        scene.width, scene.height = max(scene.width, x + length), y + 9
        x += length + 14
    return scene


def _swatch(key: Key, x: float, y: float) -> Shape:
    if key.mark == "patch":
        return Box(x + 4, y - 7, _SWATCH - 4, 14, key.colour, radius=2)
    if key.mark in ("dot", "ring"):
        return Dot((x + _SWATCH - 6, y), 5, key.colour if key.mark == "dot" else PAPER, key.colour)
    return Line([(x, y), (x + _SWATCH, y)], key.colour, 2.2, key.mark == "dashes")
