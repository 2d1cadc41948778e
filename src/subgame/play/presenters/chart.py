"""The chips that a player has won, hand by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.numbers import to_float
from subgame.render.pictures.chart import Chart, Key, legend, linear_scale
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import MUTED, Scene, colour_of, framed, tiled

if TYPE_CHECKING:
    from subgame.play.review import Review


def chips_chart(review: Review) -> Scene:
    curves = {"chips won": review.chips, "the same without luck": review.expected_chips}
    totals = {name: [0.0, *map(to_float, own)] for name, own in curves.items() if own}
    heights = [0.0, *(total for own in totals.values() for total in own)]
    chart = Chart(linear_scale("hand", [0, review.hands or 1], whole=True), linear_scale("chips", heights))
    chart.curve([(0, 0), (chart.x.high, 0)], MUTED, 1)
    for k, own in enumerate(totals.values()):
        chart.curve(list(enumerate(own)), colour_of(k))
    keys = [Key(name, colour_of(k)) for k, name in enumerate(totals)]
    return tiled([chart.scene, legend(keys, chart.scene.width)], gap=4)


def chips_picture(review: Review) -> Picture:
    return Picture(framed(chips_chart(review), "Chips", review.game.title))
