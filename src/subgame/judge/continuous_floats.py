"""Regret in floats, for profiles with no closed form: a fine search of the whole range, which is no proof."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from subgame.exact.symbolic.cases import Cases, float_values
from subgame.exact.symbolic.conditions import Expr, all_of
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import floats, holds

Profile = Mapping[Expr, float]

_SAMPLES = 4_000
_ZOOMS, _PEAKS = 6, 3
_FAR = 1e9  # how far an endless range is searched


def spread(domain: Domain, shares: Any, profile: Mapping[Expr, Any]) -> Any:
    """Values across the range, for shares from 0 to 1. Those of an endless range thin out with distance."""
    if domain.values:
        values = np.array([floats(value, profile) for value in domain.values])
        return values[np.minimum(shares * len(values), len(values) - 1).astype(int)]
    low, high = (end if end is None else floats(end, profile) for end in (domain.low, domain.high))
    if low is not None and high is not None:
        return low * (1 - shares) + high * shares
    if low is None and high is None:
        return np.sinh((2 * shares - 1) * np.arcsinh(_FAR))
    return (
        low + np.sinh(shares * np.arcsinh(_FAR))
        if high is None
        else high - np.sinh(shares * np.arcsinh(_FAR))
    )


def paid(payoff: Cases, own: Sequence[Domain], profile: Mapping[Expr, Any]) -> Any:
    """Minus infinity where the choice is not allowed."""
    value = float_values(payoff, profile)
    return np.where(holds(all_of(d.condition for d in own), profile) & ~np.isnan(value), value, -np.inf)


def best_reply(payoff: Cases, own: Sequence[Domain], profile: Profile) -> tuple[float, Profile]:
    """The best payoff that was found, and the profile that gives it."""

    def tried(shares: Any) -> tuple[Any, dict[Expr, Any]]:
        values: dict[Expr, Any] = dict(profile)
        for domain, share in zip(own, shares, strict=True):
            values[domain.symbol] = spread(domain, share, values)
        return paid(payoff, own, values), values

    side = max(5, round(_SAMPLES ** (1 / len(own)))) if len(own) < 8 else 2
    cube = np.stack(np.meshgrid(*[np.linspace(0, 1, side)] * min(len(own), 16))).reshape(
        -1, side ** min(len(own), 16)
    )
    cube = cube[np.arange(len(own)) % len(cube)]
    best: tuple[float, Profile] = float(paid(payoff, own, profile)), profile
    for start in np.argsort(-tried(cube)[0])[:_PEAKS]:
        centre, width = cube[:, start], 2 / (side - 1)
        for _ in range(_ZOOMS * len(own) if side < 100 else 3):
            shares = np.clip(centre[:, None] + width * (cube - 0.5), 0, 1)
            gains, values = tried(shares)
            k = int(np.argmax(gains))
            centre, width = shares[:, k], width * 2 / (side - 1)
            if gains[k] > best[0]:
                best = float(gains[k]), {**profile, **{d.symbol: float(values[d.symbol][k]) for d in own}}
    return best


def regret(payoff: Cases, own: Sequence[Domain], profile: Profile) -> float:
    now = float(paid(payoff, own, profile))
    return best_reply(payoff, own, profile)[0] - now if np.isfinite(now) else np.inf
