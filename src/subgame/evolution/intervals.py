"""Error bars for an estimated share."""

from __future__ import annotations

import math

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """The 95% score interval of Wilson (1927), which stays sound when nearly all trials hit or miss."""
    centre = hits + _Z**2 / 2
    reach = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    total = trials + _Z**2
    return (centre - reach) / total if hits else 0.0, (centre + reach) / total if hits < trials else 1.0
