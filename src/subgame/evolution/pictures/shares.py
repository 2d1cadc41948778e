"""The shares of strategies as time goes by."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from subgame.base.arrays import Floats
from subgame.evolution.series import Series
from subgame.render.pictures.chart import Chart, Key, legend, linear_scale, probability_scale
from subgame.render.pictures.scene import COLOURS, FAINT, Scene, colour_of, tiled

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
