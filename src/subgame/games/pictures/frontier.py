"""The pairs of utilities that two bargainers can reach."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.base.numbers import Number, to_float
from subgame.render.pictures.chart import Chart, Key, legend, linear_scale
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import INK, MUTED, PAPER, Dot, Point, framed, shortened, tiled, tint

if TYPE_CHECKING:
    from subgame.games.bargaining import BargainingGame

_STEPS = 120


class Frontier:
    """A chart on which a solution can be marked. `threat` is the utilities of no agreement."""

    def __init__(self, game: BargainingGame) -> None:
        self.game, values = game, game.pool.values
        self.pie, (first, second) = values[game.pie], (values[k] for k in game.outside)
        self.threat = self.utilities(first, second)
        useful = self._curve(first, self.pie - second)
        try:
            whole = self._curve(0, self.pie)
        except ValueError:  # as with log(x): a share of 0 has no utility
            whole = useful
        noun = "utility" if game.utilities else "share"
        scales = (
            linear_scale(f"{shortened(name)}'s {noun}", own)
            for name, own in zip(game.players, zip(*whole, self.threat, strict=True), strict=True)
        )
        self.chart = Chart(next(scales), next(scales), 380, 340)
        self.keys = [Key("divisions of the pie", INK), Key("no agreement", MUTED, "ring")]
        if first + second < self.pie:
            self.chart.area([self.threat, *useful], tint(MUTED, 0.15))
            self.keys.append(Key("better for both", tint(MUTED, 0.15), "patch"))
        self.chart.curve(whole, INK)
        self.chart.scene.add(Dot(self.chart.point(*self.threat), 5, PAPER, MUTED))

    def utilities(self, first: Number, second: Number) -> Point:
        return to_float(self.game.utility(0, first)), to_float(self.game.utility(1, second))

    def _curve(self, low: Number | int, high: Number) -> Sequence[Point]:
        shares = (low + (high - low) * k / _STEPS for k in range(_STEPS + 1))
        return [self.utilities(share, self.pie - share) for share in shares]

    def picture(self, *captions: str) -> Picture:
        body = tiled([self.chart.scene, legend(self.keys, self.chart.scene.width)])
        return Picture(framed(body, "Bargaining set", self.game.title, *captions))


def frontier_picture(game: BargainingGame) -> Picture:
    return Frontier(game).picture()
