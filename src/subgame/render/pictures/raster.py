"""A Scene as PNG or PDF, painted by Matplotlib."""

from __future__ import annotations

import io
import math
import warnings
from typing import Any

from matplotlib import font_manager, patches, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from subgame.base.errors import GameWarning
from subgame.base.labels import printable
from subgame.render.pictures.scene import PAPER, Box, Dot, Label, Line, Scene, Shape

_PIXELS_PER_INCH, _POINTS_PER_PIXEL = 96, 0.75
_SHARPNESS = 2.0  # image pixels per CSS pixel, for projectors and print
_MAX_PIXELS, _MAX_SIDE = 60e6, 30_000
_WIDE_FONTS = (
    "Noto Sans CJK",
    "Source Han Sans",
    "PingFang",
    "Hiragino Sans",
    "Microsoft YaHei",
    "Arial Unicode",
)
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


def to_image(scene: Scene, format: str) -> bytes:
    area, side = scene.width * scene.height, max(scene.width, scene.height)
    sharpness = min(_SHARPNESS, math.sqrt(_MAX_PIXELS / area), _MAX_SIDE / side)
    image = io.BytesIO()
    with (
        rc_context({"font.family": _fonts(), "text.usetex": False}),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("always")
        figure = Figure(figsize=(scene.width / _PIXELS_PER_INCH, scene.height / _PIXELS_PER_INCH))
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
        axes.set_axis_off()
        for order, shape in enumerate(scene.shapes):
            _paint(axes, shape, order)
        figure.savefig(image, format=format, dpi=_PIXELS_PER_INCH * sharpness, facecolor=PAPER)
    if any("missing from font" in str(warning.message) for warning in caught):
        warnings.warn("no installed font has every character of the labels; SVG keeps them", GameWarning, 2)
    return image.getvalue()


def _fonts() -> list[str]:
    installed = sorted({font.name for font in font_manager.fontManager.ttflist})
    return ["DejaVu Sans", *[name for name in installed if name.startswith(_WIDE_FONTS)][:1]]


def _paint(axes: Axes, shape: Shape, order: int) -> None:
    def style(fill: str | None, colour: str | None, width: float, dashed: bool = False) -> dict[str, Any]:
        return {
            "facecolor": fill or "none",
            "edgecolor": colour or "none",
            "linewidth": width * _POINTS_PER_PIXEL,
            "linestyle": (0, (5 / width, 5 / width)) if dashed else "-",
            "joinstyle": "round",
            "capstyle": "round",
            "zorder": order,
        }

    match shape:
        case Line(points, colour, width, dashed, fill):
            closed = bool(fill) or tuple(points[0]) == tuple(points[-1])  # or the last edge is dropped
            axes.add_artist(patches.Polygon(points, closed=closed, **style(fill, colour, width, dashed)))
        case Box(left, top, width, height, fill, colour, radius, dashed):
            corners = f"round,pad=0,rounding_size={radius}" if radius else "square,pad=0"
            axes.add_artist(
                patches.FancyBboxPatch(
                    (left, top), width, height, corners, **style(fill, colour, 1.2, dashed)
                )
            )
        case Dot(centre, radius, fill, colour, width):
            axes.add_artist(patches.Circle(centre, radius, **style(fill, colour, width)))
        case Label((x, _), text, colour, size, anchor, bold):
            axes.text(
                x,
                shape.baseline,
                printable(text),
                color=colour,
                fontsize=size * _POINTS_PER_PIXEL,
                fontweight="bold" if bold else "normal",
                horizontalalignment=_ALIGNMENTS[anchor],
                parse_math=False,
                zorder=order,
            )
