"""Shapes on a page. Units are CSS pixels, with y growing downwards."""

from __future__ import annotations

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from subgame.base.labels import printable
from subgame.base.numbers import Number, number_text

Point = tuple[float, float]

INK, MUTED, FAINT, PAPER, ALERT = "#1f2430", "#5f6775", "#b9bfc9", "#ffffff", "#b2182b"
# Okabe and Ito's colours, which colour-blind readers can tell apart; the light ones darkened for text.
_PALETTE = ("#0072b2", "#c85200", "#00805e", "#a8528a", "#9a6b00", "#2f86b5", "#444444")
COLOURS = len(_PALETTE)
FONT_SIZE = 13.0
SMALL_SIZE, TITLE_SIZE = 11.0, 16.0
LINE_HEIGHT = 1.25  # of the font size
MARGIN = 18.0
_LONG_FRACTION, _LONG_INTEGER = 9, 13  # characters
_MIN_WIDTH, _CAPTION_WIDTH = 300.0, 420.0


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
    if character in "mwMW%@…+<>=≤≥≈&#" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in " .,:;'!|/()[]-ijlftrI":
        return 0.38
    return 0.74 if character.isupper() else 0.63


def shortened(text: str, most: int = 28) -> str:
    """Cut in the middle, since long labels often differ only at the end."""
    text, tail = printable(text), most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[len(text) - tail :]}"


def brief_number(value: Number) -> str:
    text = number_text(value)
    if isinstance(value, float) or len(text) > (_LONG_FRACTION if "/" in text else _LONG_INTEGER):
        text = f"{float(value):.3g}" if -1e300 < value < 1e300 else f"{Decimal(int(value)):.2e}"
    return text.replace("e+", "e")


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
    hint: str = ""


@dataclass(frozen=True)
class Dot:
    centre: Point
    radius: float
    fill: str | None = INK
    colour: str | None = None
    width: float = 1.5
    hint: str = ""


@dataclass(frozen=True)
class Label:
    """One line of text, centred vertically on `at`."""

    at: Point
    text: str
    colour: str = INK
    size: float = FONT_SIZE
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    hint: str = ""

    @property
    def baseline(self) -> float:
        return self.at[1] + 0.35 * self.size


Shape = Line | Box | Dot | Label  # the page shows the `hint` of one that has it when the pointer is over it


@dataclass(frozen=True)
class Axis:
    """A quantity that runs from `low` to `high` between the places `start` and `end`."""

    label: str
    low: float
    high: float
    log: bool
    start: float
    end: float

    def moved(self, distance: float) -> Axis:
        return replace(self, start=self.start + distance, end=self.end + distance)


@dataclass
class Scene:
    """Shapes are painted in order. `title` describes the picture to those who cannot see it.

    In a picture of a population, `corners` are the places of its pure states, so that a click can be read.
    Likewise `axes` are those of its charts. `focus` is where to start reading if it cannot be seen whole.
    """

    width: float
    height: float
    title: str = ""
    shapes: list[Shape] = field(default_factory=list)
    corners: tuple[Point, ...] = ()
    axes: list[tuple[Axis, Axis]] = field(default_factory=list)
    focus: Point | None = None

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)

    def place(self, other: Scene, left: float, top: float) -> None:
        self.add(*(_moved(shape, left, top) for shape in other.shapes))
        self.corners = self.corners or tuple((x + left, y + top) for x, y in other.corners)
        self.axes += [(across.moved(left), up.moved(top)) for across, up in other.axes]
        if other.focus and not self.focus:
            self.focus = other.focus[0] + left, other.focus[1] + top


def _moved(shape: Shape, right: float, down: float) -> Shape:
    match shape:
        case Line(points):
            return replace(shape, points=[(x + right, y + down) for x, y in points])
        case Box(left, top):
            return replace(shape, left=left + right, top=top + down)
        case Dot((x, y)):
            return replace(shape, centre=(x + right, y + down))
        case Label((x, y)):
            return replace(shape, at=(x + right, y + down))


def arrowhead(tip: Point, origin: Point, colour: str, length: float = 6.0) -> Line:
    angle = math.atan2(origin[1] - tip[1], origin[0] - tip[0])
    barbs = [
        (tip[0] + length * math.cos(a), tip[1] + length * math.sin(a)) for a in (angle - 0.45, angle + 0.45)
    ]
    return Line([tip, *barbs], None, fill=colour)


def tiled(parts: Sequence[Scene], columns: int = 1, gap: float = 12.0) -> Scene:
    """Row after row, each row centred."""
    rows = [parts[k : k + columns] for k in range(0, len(parts), columns)]
    widths = [sum(part.width + gap for part in row) - gap for row in rows]
    whole = Scene(max(widths), -gap)
    for row, width in zip(rows, widths, strict=True):
        left = (whole.width - width) / 2
        for part in row:
            whole.place(part, left, whole.height + gap)
            left += part.width + gap
        whole.height += gap + max(part.height for part in row)
    return whole


def framed(body: Scene, kind: str, title: str, *captions: str, alert: str = "") -> Scene:
    """A finished page: margins, the title above, and the captions below."""
    heading = shortened(title, 70)
    least = _CAPTION_WIDTH if any(captions) or alert else _MIN_WIDTH
    inner = max(body.width, text_width(heading, TITLE_SIZE, True), least)
    top = MARGIN + 34 * bool(heading)
    page = Scene(inner + 2 * MARGIN, top + body.height + MARGIN, f"{kind}: {title}" if title else kind)
    page.place(body, (page.width - body.width) / 2, top)
    if heading:
        page.add(Label((page.width / 2, MARGIN + 8), heading, size=TITLE_SIZE, bold=True))
    for caption, colour in (*((text, MUTED) for text in captions), (alert, ALERT)):
        per_line = int(inner * len(caption) / (text_width(caption, 12) or 1)) or 1
        for line in textwrap.wrap(caption, per_line, max_lines=6, placeholder=" …"):
            page.add(Label((page.width / 2, page.height), line, colour, 12))
            page.height += MARGIN
    return page
