"""The flow of a population in a plane: a triangle for three strategies, a square for two pairs."""

from __future__ import annotations

import itertools
import math
from typing import TYPE_CHECKING

import numpy as np

from subgame.base.arrays import Floats
from subgame.evolution.pictures.phase_line import rest_dot, stability_keys
from subgame.evolution.presenters.phrases import mixes
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.scene import (
    ALERT,
    INK,
    MUTED,
    SMALL_SIZE,
    Box,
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


_SIDE = 400.0
_BASIN_CELLS = 72  # along each side
_ARROWS = 13  # along each side
_ARROW_STEPS, _STEP = 8, 2.4  # pixels


def fits_a_plane(result: Evolution) -> bool:
    return [len(own.strategies) for own in result.population_game.populations] in ([3], [2, 2])


def portrait(result: Evolution) -> Scene:
    painter = _Painter(result)
    keys = painter.paint_basins()
    painter.paint_flow()
    painter.paint_outline()
    keys = [*painter.paint_continua(), *painter.paint_orbit(), *keys]
    painter.paint_rest_points()
    return tiled([painter.scene, legend([*stability_keys(result), *keys], painter.scene.width)], gap=6)


class _Painter:
    """`basis` has a row for each place of a state, and turns shares into a point of the picture."""

    def __init__(self, result: Evolution) -> None:
        self.result, self.triangle = result, result.population_game.single
        self.names = [shortened(label) for label in result.population_game.labels]
        side = 30 + max(text_width(name, bold=True) for name in self.names) / (2 if self.triangle else 1)
        height = _SIDE * (math.sqrt(3) / 2 if self.triangle else 1)
        left, right, top, bottom = side, side + _SIDE, 30.0, 30 + height
        self.scene = Scene(right + (side if self.triangle else 30), bottom + 42)
        if self.triangle:
            self.basis = np.array([(left, bottom), (right, bottom), ((left + right) / 2, top)])
            self.scene.corners = tuple(self.places(np.eye(3)))
        else:  # as in the table: the first population's first strategy on top, the second's on the left
            self.basis = np.array([(0, top), (0, bottom), (left, 0), (right, 0)])
            self.scene.corners = ((left, top), (right, top), (right, bottom), (left, bottom))

    def places(self, states: object) -> list[Point]:
        return [(x, y) for x, y in (np.array(states, dtype=np.float64) @ self.basis).tolist()]

    def states(self, across: Floats, up: Floats) -> Floats:
        """The unit square, laid over the picture."""
        if self.triangle:
            return np.column_stack([(1 - across) * (1 - up), across * (1 - up), up])
        return np.column_stack([up, 1 - up, 1 - across, across])

    def describe(self, position: int) -> str:
        return ", ".join(mixes(self.result.population_game, self.result.rest_points[position].shares))

    def paint_basins(self) -> list[Key]:
        result, count = self.result, _BASIN_CELLS
        if not result.complete or not any(point.stable for point in result.rest_points):
            return []
        edges = np.linspace(0, 1, count + 1)
        # A little off centre, since a line of symmetry is often the border of two basins.
        across, up = (grid.ravel() for grid in np.meshgrid(edges[1:] - 0.49 / count, edges[1:] - 0.5 / count))
        ends = result.destinations(self.states(across, up)).reshape(count, count)
        stable = [k for k, point in enumerate(result.rest_points) if point.stable]
        fills = {position: tint(colour_of(order), 0.2) for order, position in enumerate(stable)}
        for row, own in enumerate(ends.tolist()):
            start = 0
            for end, run in itertools.groupby(own):
                stop = start + len(list(run))
                if end in fills:
                    strip = self.states(
                        edges[[start, stop, stop, start]], edges[[row, row, row + 1, row + 1]]
                    )
                    self.scene.add(Line(self.places(strip), fills[end], 0.8, fill=fills[end]))
                start = stop
        return [Key(f"leads to {self.describe(position)}", fill, "patch") for position, fill in fills.items()]

    def paint_flow(self) -> None:
        """Short pieces of orbit, all of one length."""
        ticks = (np.arange(_ARROWS) + 0.5) / _ARROWS
        if self.triangle:
            inner = [cell for cell in itertools.product(range(_ARROWS), repeat=3) if sum(cell) == _ARROWS - 1]
            states = (np.array(inner) + 0.45) / (_ARROWS + 0.35)
        else:
            states = self.states(*(grid.ravel() for grid in np.meshgrid(ticks, ticks)))
        moving = np.abs(self.result.flow.velocity(states)).max(axis=1) > 1e-9
        states = states[moving]
        for _ in range(_ARROW_STEPS // 2):
            states = self.advanced(states, -_STEP)
        trail = [states]
        for _ in range(_ARROW_STEPS):
            trail.append(self.advanced(trail[-1], _STEP))
        colour = tint(MUTED, 0.8)
        for piece in np.swapaxes(np.array(trail), 0, 1):
            points = self.places(piece)
            if math.dist(points[0], points[-1]) > _STEP * _ARROW_STEPS / 2:
                self.scene.add(Line(points[::2], colour, 1), arrowhead(points[-1], points[-3], colour))

    def advanced(self, states: Floats, pixels: float) -> Floats:
        flow = self.result.flow
        velocity = flow.velocity(states)
        speed = np.linalg.norm(velocity @ self.basis, axis=1, keepdims=True)
        ahead = np.maximum(states + pixels * velocity / np.maximum(speed, 1e-300), 1e-6)
        return ahead / flow.totals(ahead)

    def paint_outline(self) -> None:
        corners, add = self.scene.corners, self.scene.add
        add(Line([*corners, corners[0]], INK, 1.4))
        if self.triangle:
            for k, (x, y) in enumerate(corners):
                add(Label((x, y + (-20 if k == 2 else 21)), self.names[k], bold=True))
            return
        (left, top), _, (right, bottom), _ = corners
        add(
            Label((left - 14, top), self.names[0], colour_of(0), anchor="end", bold=True),
            Label((left - 14, bottom), self.names[1], colour_of(0), anchor="end", bold=True),
            Label((left - 6, top - 20), self.names[2], colour_of(1), anchor="start", bold=True),
            Label((right + 6, top - 20), self.names[3], colour_of(1), anchor="end", bold=True),
        )

    def paint_continua(self) -> list[Key]:
        for continuum in self.result.continua:
            points = self.places([self.result.rest_points[k].shares for k in continuum.corners])
            x, y = np.mean(points, axis=0)
            points.sort(key=lambda point: math.atan2(point[1] - y, point[0] - x))
            self.scene.add(Line(points, MUTED, 4.5, fill=tint(MUTED, 0.25) if len(points) > 2 else None))
        return [Key("all at rest", MUTED)] * bool(self.result.continua)

    def paint_orbit(self) -> list[Key]:
        if self.result.trajectory is None:
            return []
        points = self.places(self.result.trajectory.shares)
        kept = points[:1]
        for point in points:
            if math.dist(point, kept[-1]) > 1.5:
                kept.append(point)
        self.scene.add(Line([*kept, points[-1]], ALERT, 2), Dot(points[0], 4, ALERT))
        if ahead := next((k for k, point in enumerate(kept) if math.dist(point, kept[0]) > 36), 0):
            self.scene.add(arrowhead(kept[ahead], kept[ahead - 1], ALERT, 11))
        return [Key("path from the start", ALERT)]

    def paint_rest_points(self) -> None:
        middle = np.mean(self.scene.corners, axis=0)
        for point in self.result.rest_points:
            ((x, y),) = self.places([point.shares])
            self.scene.add(rest_dot((x, y), point))
            if all(share in (0, 1) for share in point.shares):
                continue
            text = ", ".join(map(brief_number, point.shares if self.triangle else point.shares[::2]))
            width = text_width(text, SMALL_SIZE)
            on_slope = self.triangle and point.shares[2] > 0 and not all(point.shares)
            at = (x + math.copysign(width / 2 + 12, x - middle[0]), y - 4) if on_slope else (x, y + 18)
            self.scene.add(Box(at[0] - width / 2 - 2, at[1] - 7, width + 4, 14, radius=3))
            self.scene.add(Label(at, text, INK, SMALL_SIZE))
