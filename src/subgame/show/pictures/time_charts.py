"""What changes as time goes by: shares, regret and chips."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from subgame.model.numbers import to_float
from subgame.show.pictures.chart import Chart, Key, legend, linear_scale, log_scale, probability_scale
from subgame.show.pictures.scene import COLOURS, FAINT, MUTED, Scene, colour_of, tiled

if TYPE_CHECKING:
    from subgame.arena.review import Review
    from subgame.evolution.series import Series

_MOST_CURVES = 2 * COLOURS  # each colour once solid and once dashed
_SAME_SHARE = 0.01  # about the width of a curve


def shares_chart(series: Series) -> Scene:
    times = [float(time) for time in series.times]
    chart = Chart(linear_scale(series.clock, times, series.clock != "time"), probability_scale("share"))
    largest = np.sort(np.argsort(-series.shares.max(axis=0), kind="stable")[:_MOST_CURVES]).tolist()
    keys, curves = [], series.shares[:, largest].T
    for order, (k, curve) in enumerate(zip(largest, curves, strict=True)):
        dashed = order >= COLOURS
        # A curve that later ones would cover is drawn wider, so that it shows on both sides of them.
        covering = int((np.abs(curves[order + 1 :] - curve).max(axis=1) < _SAME_SHARE).sum())
        chart.curve(
            list(zip(times, curve.tolist(), strict=True)), colour_of(order), 2 + 3.5 * covering, dashed
        )
        keys.append(Key(series.labels[k], colour_of(order), "dashes" if dashed else "line"))
    if hidden := len(series.labels) - len(largest):
        keys.append(Key(f"{hidden} rarer strategies are not drawn", FAINT, "patch"))
    return tiled([chart.scene, legend(keys, chart.scene.width)], gap=4)


def regret_chart(points: Sequence[tuple[float, float]], clock: str, target: float | None = None) -> Scene:
    """Both axes are logarithmic, so a regret of 0 lies on the floor."""
    points = [(time, regret) for time, regret in points if time > 0]
    heights = [regret for _, regret in points] + [target] * (target is not None)
    chart = Chart(log_scale(clock, (time for time, _ in points)), log_scale("regret", filter(None, heights)))
    chart.curve(points, colour_of(0))
    if target is None:
        return chart.scene
    chart.curve([(chart.x.low, target), (chart.x.high, target)], MUTED, 1.2, dashed=True)
    keys = [Key("measured regret", colour_of(0)), Key(f"target, {target:.3g}", MUTED, "dashes")]
    return tiled([chart.scene, legend(keys, chart.scene.width)], gap=4)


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
