"""The 13 × 13 chart of starting hands, with pairs on the diagonal and suited hands above it."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.games.holdem.cards import DECK, Cards, cards_text, cell_name, chart_cell
from subgame.games.holdem.sizes import PLAYERS
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import FAINT, INK, MUTED, PAPER, Box, Label, Scene, framed, tiled, tint

RANGE_COLOUR = "#8cc4e8"
_CELL, _HEADING = 38.0, 22.0


def by_cell(hands: Ints, values: Floats) -> Floats:
    """The sums over the hands of each cell. The last axis of `values` is the hands."""
    sums = np.zeros((*values.shape[:-1], 13, 13))
    for k, (high, low) in enumerate(hands.tolist()):
        sums[(..., *chart_cell((high, low)))] += values[..., k]
    return sums


def combinations_left(board: Cards) -> Floats:
    """How many hands each cell could hold on this board."""
    unseen = [card for card in range(DECK) if card not in board]
    hands = np.array([(high, low) for high in unseen for low in unseen if low < high])
    return by_cell(hands, np.ones(len(hands)))


def chart(heading: str, board: Cards, hands: Ints, parts: Floats, colours: Sequence[str]) -> Scene:
    """`parts` has a row of weights for each colour. A cell fills from below, and divides from the left."""
    scene = Scene(13 * _CELL, _HEADING + 13 * _CELL)
    scene.add(Label((scene.width / 2, 8), heading, bold=True))
    sums, room = by_cell(hands, parts), combinations_left(board)
    for row, column in np.ndindex(13, 13):
        left, top, side = column * _CELL, _HEADING + row * _CELL, _CELL - 1
        scene.add(Box(left, top, side, side, PAPER, tint(FAINT, 0.6)))
        weight = sums[:, row, column].sum()
        height = side * weight / max(room[row, column], 1)
        for part, colour in zip(sums[:, row, column], colours, strict=True):
            if height > 0.05 and part > 0.002 * weight:
                scene.add(Box(left, top + side - height, side * part / weight, height, colour))
                left += side * part / weight
        centre = (column * _CELL + side / 2, top + side / 2)
        scene.add(Label(centre, cell_name(row, column), INK if height > 0.05 else tint(MUTED, 0.6), 11))
    return scene


def ranges_picture(title: str, board: Cards, hands: Sequence[Ints], weights: Sequence[Floats]) -> Picture:
    charts = [
        chart(f"{name}: {own.sum():.4g} hands by weight", board, held, own[None], [RANGE_COLOUR])
        for name, held, own in zip(PLAYERS, hands, weights, strict=True)
    ]
    caption = f"Board {cards_text(board)}. A cell is filled to the share of its hands that the range holds."
    return Picture(framed(tiled(charts, 2, gap=24), "Ranges", title, caption))
