"""Whether an equilibrium of a table is regular (Harsanyi, 1973), which proves it perfect.

It is if every unused strategy is strictly worse, and the indifference equations have an invertible Jacobian.
Small trembles then only move the solution a little. Kantorovich's theorem bounds the effect of rounding.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from subgame.base.arrays import Floats
from subgame.games.profile import Profile
from subgame.games.table import Table

_ROUNDING = 1e-12  # of a player's range of payoffs


def is_clearly_regular(table: Table, profile: Profile) -> bool:
    """False also for a regular equilibrium that is too close to an irregular one to tell."""
    players = range(len(table.players))
    mixes = [np.array(profile.mix(k), dtype=np.float64) for k in players]
    used = [np.flatnonzero([p > 0 for p in profile.mix(k)]) for k in players]
    slopes = [[np.zeros((len(own), len(other))) for other in used] for own in used]
    residuals: list[float] = []
    margin = 1.0  # how far the probabilities in use are from 0, and the unused strategies from the best
    for player, own in enumerate(used):
        whole = table.integer_payoffs[player] - table.integer_payoffs[player].min()
        paid = (whole / max(whole.max(), 1)).astype(np.float64)
        worth = _averaged(paid, mixes, [player])
        losses = worth[own[0]] - worth
        margin = min(margin, *mixes[player][own], *np.delete(losses, own))
        # A player's first equation makes the probabilities add up to 1; the rest equate payoffs.
        residuals += [mixes[player].sum() - 1, *losses[own[1:]]]
        slopes[player][player][0] = 1
        for other in set(players) - {player}:
            against = _averaged(paid, mixes, [player, other])[np.ix_(own, used[other])]
            slopes[player][other] = against[0] - against
    if (least_slope := np.linalg.svd(np.block(slopes), compute_uv=False).min()) < _ROUNDING:
        return False
    drift = (np.linalg.norm(residuals) + _ROUNDING) / least_slope
    return bool(8 * len(residuals) ** 1.5 * drift < min(least_slope, margin))


def _averaged(paid: Floats, mixes: Sequence[Floats], kept: Sequence[int]) -> Floats:
    """The payoffs by the strategies of the kept players, in that order, when the others play their mixes."""
    paid = np.moveaxis(paid, kept, range(len(kept)))
    for player in reversed(range(len(mixes))):
        if player not in kept:
            paid = paid @ mixes[player]
    return paid
