"""Shapes on a page. Units are CSS pixels, with y growing downwards."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from subgame.model.labels import printable

Point = tuple[float, float]

INK, MUTED, FAINT, PAPER, ALERT = "#1f2430", "#5f6775", "#b9bfc9", "#ffffff", "#b2182b"
# Okabe and Ito's colours, which colour-blind readers can tell apart; the light ones darkened for text.
_PALETTE = ("#0072b2", "#c85200", "#00805e", "#a8528a", "#9a6b00", "#2f86b5", "#444444")
FONT_SIZE = 13.0
LINE_HEIGHT = 1.25  # of the font size


def colour_of(index: int) -> str:
    return _PALETTE[index % len(_PALETTE)]


def tint(colour: str, strength: float) -> str:
    """The colour mixed with white; strength 1 leaves it as it is."""
    channels = (int(colour[k : k + 2], 16) for k in (1, 3, 5))
    return "#" + "".join(f"{round(255 - (255 - channel) * strength):02x}" for channel in channels)


def text_width(text: str, size: float = FONT_SIZE, bold: bool = False) -> float:
    """An upper estimate over the usual sans-serif fonts, since an SVG cannot know which will be used."""
    return sum(map(_character_width, text)) * size * (1.12 if bold else 1.0)


def _character_width(character: str) -> float:
    if unicodedata.combining(character):
        return 0.0
    if character in "mwMW%@…+<>=≤≥&#" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in " .,:;'!|/()[]-ijlftrI":
        return 0.38
    return 0.74 if character.isupper() else 0.63


def shortened(text: str, most: int = 28) -> str:
    text = printable(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"


@dataclass(frozen=True)
class Line:
    """A path through the points; with a `fill`, a closed polygon."""

    points: Sequence[Point]
    colour: str | None = INK
    width: float = 1.2
    dashed: bool = False
    fill: str | None = None


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float
    fill: str | None = PAPER
    colour: str | None = None
    radius: float = 0.0
    dashed: bool = False


@dataclass(frozen=True)
class Dot:
    centre: Point
    radius: float
    fill: str | None = INK
    colour: str | None = None
    width: float = 1.5


@dataclass(frozen=True)
class Label:
    """One line of text, centred vertically on `at`."""

    at: Point
    text: str
    colour: str = INK
    size: float = FONT_SIZE
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.35 * self.size


Shape = Line | Box | Dot | Label


@dataclass
class Scene:
    """Shapes are painted in order. `title` describes the picture to those who cannot see it."""

    width: float
    height: float
    title: str
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)
