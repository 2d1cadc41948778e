"""A Scene as SVG, from the standard library alone."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from html import escape

from subgame.base.labels import printable
from subgame.render.pictures.scene import PAPER, Box, Dot, Label, Line, Point, Scene, Shape

_FONTS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"


def to_svg(scene: Scene) -> str:
    width, height = round(scene.width), round(scene.height)
    axes = json.dumps([list(map(asdict, pair)) for pair in scene.axes], default=float) if scene.axes else ""
    data = _data(corners=_path(scene.corners), focus=_path([scene.focus] if scene.focus else []), axes=axes)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" '
            f'stroke-linejoin="round" stroke-linecap="round"{data}>',
            f"<title>{escape(printable(scene.title))}</title>",
            *map(_shape, [Box(0, 0, width, height, PAPER), *scene.shapes]),
            "</svg>\n",
        ]
    )


def _data(**values: str) -> str:
    return "".join(f' data-{name}="{escape(printable(text))}"' for name, text in values.items() if text)


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _shape(shape: Shape) -> str:
    match shape:
        case Line(points, colour, width, dashed, fill):
            path = _path(points)
            return (
                f'<{"polygon" if fill else "polyline"} points="{path}"{_paint(fill, colour, width, dashed)}/>'
            )
        case Box(left, top, width, height, fill, colour, radius, dashed):
            place = (
                f'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{radius:.1f}"'
            )
            return f"<rect {place}{_paint(fill, colour, 1.2, dashed)}{_data(hint=shape.hint)}/>"
        case Dot((x, y), radius, fill, colour, width):
            paint = _paint(fill, colour, width, False) + _data(hint=shape.hint)
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"{paint}/>'
        case Label((x, _), text, colour, size, anchor, bold):
            style = (
                f'fill="{colour}" font-size="{size:g}" text-anchor="{anchor}"' + ' font-weight="bold"' * bold
            )
            style += _data(hint=shape.hint)
            return f'<text x="{x:.1f}" y="{shape.baseline:.1f}" {style}>{escape(printable(text))}</text>'


def _paint(fill: str | None, colour: str | None, width: float, dashed: bool) -> str:
    stroke = f' stroke="{colour}" stroke-width="{width:.2g}"' if colour else ""
    return f' fill="{fill or "none"}"{stroke}' + ' stroke-dasharray="5 5"' * dashed
