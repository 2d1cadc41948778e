"""A payoff table as a picture: best replies underlined, strategies struck out, an equilibrium shaded."""

from __future__ import annotations

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from subgame.base.numbers import Number
from subgame.games.pictures.payoffs import payoff_text
from subgame.games.profile import Profile
from subgame.render.pictures.scene import (
    ALERT,
    FAINT,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Box,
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

if TYPE_CHECKING:
    from subgame.games.table import Table


_MOST_ROWS, _MOST_COLUMNS, _MOST_PANELS = 20, 12, 6
_ROW = 40.0
_PADDING = 16.0
_BADGE = 9.0
_SHADE = "#e8b400"


@dataclass(frozen=True)
class TableOverlay:
    """`struck` maps a player and a strategy to the round in which it goes, from 1.

    `joint` is a correlated equilibrium: the probability of each cell, which its profile cannot tell.
    """

    profile: Profile | None = None
    struck: Mapping[tuple[int, int], int] = field(default_factory=dict)
    caption: str = ""
    joint: Mapping[tuple[int, ...], Number] | None = None


def table_scene(table: Table, overlay: TableOverlay) -> Scene:
    """The first player picks the row, the second the column, and any others the panel."""
    shown = [_shown(table, overlay, k, most) for k, most in enumerate((_MOST_ROWS, _MOST_COLUMNS))]
    rests = _shown_panels(table, overlay)
    panels = [_Panel(table, overlay, shown[0], shown[1], rest).paint() for rest in rests]
    drawn, cells = len(shown[0]) * len(shown[1]) * len(rests), math.prod(table.shape)
    captions = [
        overlay.caption,
        "" if table.pool.unset or overlay.struck else "Best replies are underlined.",
        f"{drawn:,} of the {cells:,} cells are shown." if drawn < cells else "",
    ]
    return framed(tiled(panels, 2, gap=24), "Payoff table", table.title, *captions)


def _shown(table: Table, overlay: TableOverlay, player: int, most: int) -> list[int]:
    """The strategies that fit, those in use first."""
    if player >= len(table.players):
        return [0]
    used = set(_in_use(table, overlay, player))
    return sorted(sorted(range(table.shape[player]), key=lambda k: k not in used)[:most])


def _shown_panels(table: Table, overlay: TableOverlay) -> list[tuple[int, ...]]:
    """The choices of the third and further players that fit, those in use first."""
    in_use = itertools.product(*(_in_use(table, overlay, k) for k in range(2, len(table.players))))
    both = (itertools.islice(rests, _MOST_PANELS) for rests in (in_use, np.ndindex(table.shape[2:])))
    return sorted(list(dict.fromkeys(itertools.chain(*both)))[:_MOST_PANELS])


def _in_use(table: Table, overlay: TableOverlay, player: int) -> list[int]:
    """Under an equilibrium, or left after dominance."""
    if overlay.joint is not None:
        return sorted({cell[player] for cell, chance in overlay.joint.items() if chance})
    if overlay.profile:
        return [k for k, chance in enumerate(overlay.profile.mix(player)) if chance]
    return [k for k in range(table.shape[player]) if (player, k) not in overlay.struck]


class _Panel:
    def __init__(
        self, table: Table, overlay: TableOverlay, rows: list[int], columns: list[int], rest: tuple[int, ...]
    ) -> None:
        self.table, self.overlay, self.rows, self.columns, self.rest = table, overlay, rows, columns, rest
        self.players = range(len(table.players))
        payoffs = (sum(map(_bold_width, self.texts(self.cell(i, j)))) for i in rows for j in columns)
        widest = max(payoffs) + 4 * len(self.players)
        self.step = 2 * _PADDING + max(widest, *(text_width(self.name(1, j)) for j in columns))
        names = max(text_width(self.name(0, i)) for i in rows)
        self.left = _bold_width(shortened(table.players[0])) + names + 2 * _PADDING
        self.top = 48.0 + 22 * bool(rest)
        self.right, self.bottom = self.left + self.step * len(columns), self.top + _ROW * len(rows)
        margin = 0 if not (overlay.profile or overlay.struck) else 1
        self.scene = Scene(self.right + 64 * margin, self.bottom + 30 * margin)

    def cell(self, row: int, column: int) -> tuple[int, ...]:
        return (row, column, *self.rest)[: len(self.players)]

    def name(self, player: int, strategy: int) -> str:
        return shortened(self.table.strategies[player][strategy]) if player in self.players else ""

    def texts(self, cell: tuple[int, ...]) -> list[str]:
        texts = (payoff_text(self.table, int(own[cell])) for own in self.table.cells)
        return [shortened(text).replace("-", "−") for text in texts]

    def paint(self) -> Scene:
        for (i, row), (j, column) in itertools.product(enumerate(self.rows), enumerate(self.columns)):
            self.paint_cell(self.cell(row, column), self.left + j * self.step, self.top + i * _ROW)
        self.paint_names()
        for i, row in enumerate(self.rows):
            y = self.top + (i + 0.5) * _ROW
            self.paint_margin(0, row, (self.left - 6, y), (self.right + 32, y))
        for j, column in enumerate(self.columns if len(self.players) > 1 else ()):
            x = self.left + (j + 0.5) * self.step
            self.paint_margin(1, column, (x, self.top - 4), (x, self.bottom + 17))
        return self.scene

    def paint_cell(self, cell: tuple[int, ...], left: float, top: float) -> None:
        profile, struck = self.overlay.profile, self.overlay.struck
        chance = math.prod(float(profile.mix(k)[s]) for k, s in enumerate(cell)) if profile else 0
        if self.overlay.joint is not None:
            chance = float(self.overlay.joint.get(cell, 0))
        fill = tint(_SHADE, 0.12 + 0.2 * chance) if chance else PAPER
        paid = ", ".join(
            f"{name} gets {x}" for name, x in zip(self.table.players, self.texts(cell), strict=True)
        )
        hint = paid + f"; probability {chance:.4g}" * bool(chance)
        self.scene.add(Box(left, top, self.step, _ROW, fill, FAINT, hint=hint))
        if self.overlay.joint and chance:
            odds = brief_number(self.overlay.joint[cell])
            self.scene.add(Label((left + 3, top + 8), odds, INK, SMALL_SIZE, "start"))
        gone = any(pair in struck for pair in enumerate(cell))
        texts, y = self.texts(cell), top + _ROW / 2
        x = left + (self.step - sum(map(_bold_width, texts)) - 10 * (len(texts) - 1)) / 2
        for player, text in enumerate(texts):
            width, colour = _bold_width(text), tint(colour_of(player), 0.75 if gone else 1)
            self.scene.add(Label((x + width / 2, y), text, colour, bold=True))
            if not struck and self.is_best(player, cell):
                self.scene.add(Line([(x, y + 9), (x + width, y + 9)], colour, 1.8))
            if player + 1 < len(texts):
                self.scene.add(Label((x + width + 2, y), ",", MUTED))
            x += width + 10

    def is_best(self, player: int, cell: tuple[int, ...]) -> bool:
        if self.table.pool.unset:
            return False
        ranks = self.table.payoff_ranks[player]
        return bool(ranks[cell] == ranks[(*cell[:player], slice(None), *cell[player + 1 :])].max())

    def paint_names(self) -> None:
        players, add, middle = self.table.players, self.scene.add, (self.left + self.right) / 2
        side = (self.top + self.bottom) / 2
        add(Label((0, side), shortened(players[0]), colour_of(0), anchor="start", bold=True))
        for i, row in enumerate(self.rows):
            at = self.left - 12, self.top + (i + 0.5) * _ROW
            add(Label(at, self.name(0, row), colour_of(0), anchor="end"))
        if len(players) > 1:
            add(Label((middle, self.top - 38), shortened(players[1]), colour_of(1), bold=True))
        for j, column in enumerate(self.columns):
            add(Label((self.left + (j + 0.5) * self.step, self.top - 15), self.name(1, column), colour_of(1)))
        if self.rest:
            heading = shortened("; ".join(itertools.starmap(self.choice, enumerate(self.rest, 2))), 60)
            self.scene.width = max(self.scene.width, _bold_width(heading))
            add(Label((self.scene.width / 2, 9), heading, colour_of(2), bold=True))

    def choice(self, player: int, strategy: int) -> str:
        text = f"{shortened(self.table.players[player])}: {self.name(player, strategy)}"
        if (player, strategy) in self.overlay.struck:
            return f"{text} (out in round {self.overlay.struck[player, strategy]})"
        chance = self.overlay.profile.mix(player)[strategy] if self.overlay.profile else 0
        return f"{text} ({brief_number(chance)})" if 0 < chance < 1 else text

    def paint_margin(self, player: int, strategy: int, start: Point, note: Point) -> None:
        """A stroke from `start` that ends in its round, or else the strategy's probability."""
        if turn := self.overlay.struck.get((player, strategy)):
            self.scene.add(Line([start, note], tint(ALERT, 0.55), 1.1), Dot(note, _BADGE, ALERT))
            self.scene.add(Label(note, str(turn), PAPER, SMALL_SIZE, bold=True))
        elif self.overlay.profile and 0 < (chance := self.overlay.profile.mix(player)[strategy]) < 1:
            self.scene.add(Label(note, brief_number(chance), colour_of(player), 12, bold=True))


def _bold_width(text: str) -> float:
    return text_width(text, bold=True)
