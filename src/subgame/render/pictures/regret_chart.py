"""How regret falls as the rounds go by."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.render.pictures.chart import Chart, Key, legend, log_scale
from subgame.render.pictures.scene import MUTED, Scene, colour_of, tiled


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
