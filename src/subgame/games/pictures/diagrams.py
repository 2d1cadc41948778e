"""The picture of a position: a board, heaps of stones, or its text in a box."""

from __future__ import annotations

import math

from subgame.games.rules_boards import Diagram
from subgame.games.rules_heaps import heap_name
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    Box,
    Dot,
    Label,
    Line,
    Scene,
    colour_of,
    framed,
    shortened,
    text_width,
    tint,
)

_SQUARE, _WIDEST_BOARD, _STONE, _CHARACTER, _LINE = 32.0, 170.0, 11.0, 8.5, 16.0
_DRAWN_STONES, _DRAWN_HEAPS, _CAPTION = 21, 12, 22.0


def position_picture(diagram: Diagram, title: str) -> Picture:
    return Picture(framed(diagram_scene(diagram, large=True), "Board", title), "\n".join(diagram.lines()))


def diagram_scene(
    diagram: Diagram, before: Diagram | None = None, caption: str = "", large: bool = False
) -> Scene:
    """On a board, the squares that differ from those `before` are tinted."""
    if diagram.rows:
        side = _SQUARE if large else min(_SQUARE, _WIDEST_BOARD / max(map(len, diagram.rows)))
        body = _board(diagram, (before or diagram).rows, side)
    else:
        body = _heaps(diagram.heaps) if diagram.heaps else _text(diagram.text)
    if not caption:
        return body
    scene = Scene(max(body.width, text_width(caption)), body.height + _CAPTION)
    scene.place(body, (scene.width - body.width) / 2, 0)
    scene.add(Label((scene.width / 2, scene.height - 8), caption))
    return scene


def _board(diagram: Diagram, before: tuple[str, ...], side: float) -> Scene:
    rows, radius = diagram.rows, side / math.sqrt(3)
    shift, pitch, height = (side / 2, 1.5 * radius, 2 * radius) if diagram.slanted else (0, side, side)
    scene = Scene(max(map(len, rows)) * side + (len(rows) - 1) * shift, (len(rows) - 1) * pitch + height)
    for r, row in enumerate(rows):
        for c, mark in enumerate(row):
            x, y = (c + 0.5) * side + r * shift, r * pitch + height / 2
            colour = colour_of(diagram.marks.index(mark)) if mark in diagram.marks else INK
            fill = PAPER if "".join(before[r : r + 1])[c : c + 1] == mark else tint(colour, 0.2)
            if diagram.slanted:
                turns = (math.pi * k / 3 for k in range(7))
                corners = [(x + radius * math.sin(turn), y + radius * math.cos(turn)) for turn in turns]
                scene.add(Line(corners, FAINT, fill=fill))
            else:
                scene.add(Box(x - side / 2, y - side / 2, side, side, fill, FAINT))
            if mark != ".":
                scene.add(Label((x, y), mark, colour, side * 0.56, bold=True))
    return scene


def _heaps(heaps: tuple[int, ...]) -> Scene:
    scene, left = Scene(0, 0), 20.0 * (len(heaps) > 1)
    for place, stones in enumerate(heaps[:_DRAWN_HEAPS]):
        y, drawn = scene.height + _LINE / 2, stones if stones <= _DRAWN_STONES else 0
        count, end = shortened(f"{stones:,}"), left + drawn * _STONE + 4 * bool(drawn)
        if left:
            scene.add(Label((0, y), heap_name(place), anchor="start", bold=True))
        scene.add(*(Dot((left + (k + 0.5) * _STONE, y), 4.2, colour_of(0)) for k in range(drawn)))
        scene.add(Label((end, y), count, MUTED, anchor="start"))
        scene.width, scene.height = max(scene.width, end + text_width(count)), scene.height + _LINE
    if len(heaps) > _DRAWN_HEAPS:
        scene.add(Label((0, scene.height + _LINE / 2), "…", anchor="start"))
        scene.height += _LINE
    return scene


def _text(lines: tuple[str, ...]) -> Scene:
    """Several lines are set character by character, since they may be a board."""
    if len(lines) < 2:
        text = shortened("".join(lines), 26)
        return Scene(
            200, _SQUARE, shapes=[Box(0, 0, 200, _SQUARE, PAPER, FAINT), Label((100, _SQUARE / 2), text)]
        )
    scene = Scene((max(map(len, lines)) + 2) * _CHARACTER, (len(lines) + 1) * _LINE)
    scene.add(Box(0, 0, scene.width, scene.height, PAPER, FAINT))
    for r, line in enumerate(lines):
        marks = ((c, mark) for c, mark in enumerate(line) if mark.strip() and mark.isprintable())
        scene.add(*(Label(((c + 1.5) * _CHARACTER, (r + 1) * _LINE), mark) for c, mark in marks))
    return scene
