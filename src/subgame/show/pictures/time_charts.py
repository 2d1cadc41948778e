"""What changes as time goes by: shares, regret and chips."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from subgame.model.arrays import Floats
from subgame.model.numbers import to_float
from subgame.show.pictures.chart import Chart, Key, legend, linear_scale, log_scale, probability_scale
from subgame.show.pictures.scene import COLOURS, FAINT, MUTED, Scene, colour_of, tiled

if TYPE_CHECKING:
    from subgame.arena.review import Review
    from subgame.evolution.series import Series

_MOST_CURVES = 2 * COLOURS  # each colour once solid and once dashed
_SAME_SHARE = 0.002  # half a pixel


def shares_chart(series: Series) -> Scene:
    times = [float(time) for time in series.times]
    chart = Chart(linear_scale(series.clock, times, series.clock != "time"), probability_scale("share"))
    largest = np.sort(np.argsort(-series.shares.max(axis=0), kind="stable")[:_MOST_CURVES]).tolist()
    keys = []
    for order, alike in enumerate(_coinciding(series.shares, largest)):
        colour, dashed = colour_of(order), order >= COLOURS
        chart.curve(list(zip(times, series.shares[:, alike[0]].tolist(), strict=True)), colour, 2, dashed)
        keys.append(Key(" = ".join(series.labels[k] for k in alike), colour, "dashes" if dashed else "line"))
    if hidden := len(series.labels) - len(largest):
        keys.append(Key(f"{hidden} rarer strategies are not drawn", FAINT, "patch"))
    return tiled([chart.scene, legend(keys, chart.scene.width)], gap=4)


def _coinciding(shares: Floats, columns: Sequence[int]) -> list[list[int]]:
    """The columns in groups that get one curve each, since they would hide one another."""
    groups: dict[int, list[int]] = {}
    for k in columns:
        first = next((j for j in groups if np.abs(shares[:, j] - shares[:, k]).max() < _SAME_SHARE), k)
        groups.setdefault(first, []).append(k)
    return list(groups.values())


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
