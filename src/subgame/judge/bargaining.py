"""Checks offers and divisions against their definitions, for a problem whose parameters all have values.

It is exact unless a utility or a share is irrational.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from subgame.base.numbers import ONE, ZERO, Number
from subgame.games.bargaining import BargainingGame

_TOLERANCE = 1e-9  # relative
_GRID = 200


def offers_regret(game: BargainingGame, offers: Sequence[Number]) -> Number:
    """The most that one deviation gains, where each round's offer is also the least that is accepted.

    With no last round, the two offers repeat.
    """
    values, regret = game.pool.values, list[Number]([ZERO])
    pie, outside = values[game.pie], [game.utility(k, values[own]) for k, own in enumerate(game.outside)]
    discounts = [values[k] for k in game.discounts] or [ONE, ONE]
    for now, offer in enumerate(offers):
        proposer, responder = now % 2, 1 - now % 2
        waiting: list[Number] = [ZERO, ZERO]
        if now + 1 < len(offers) or game.rounds is None:
            following = offers[(now + 1) % len(offers)]
            waiting[proposer] = discounts[proposer] * game.utility(proposer, following)
            waiting[responder] = discounts[responder] * game.utility(responder, max(pie - following, ZERO))
        refused = outside if outside[responder] > waiting[responder] else waiting
        # Above the worth of refusing, the responder turns down good offers; below it, they accept bad ones.
        gap = game.utility(responder, offer) - refused[responder]
        regret += [gap, -gap]
        regret.append(refused[proposer] - game.utility(proposer, max(pie - offer, ZERO)))
    return max(regret)


def is_equilibrium(game: BargainingGame, offers: Sequence[Number]) -> bool:
    pie = game.pool.values[game.pie]
    scale = max(game.utility(k, pie) for k in (0, 1))
    in_range = all(offer >= 0 and _vanishes(max(offer - pie, offer * 0), pie) for offer in offers)
    return in_range and _vanishes(
        offers_regret(game, offers), scale, any(isinstance(x, float) for x in offers)
    )


def is_nash_solution(game: BargainingGame, share: Number) -> bool:
    """Whether no other share for the first player, near or far, has a larger product of gains."""
    low, high = _range(game)
    if low == high or not low <= share <= high:
        return _vanishes(share - low, high)
    others: list[Number] = [low + (high - low) * k / _GRID for k in range(_GRID + 1)]
    others += [share + (end - share) / 10**k for end in (low, high) for k in range(1, 9)]
    best, own = max(_product(game, x) for x in others), _product(game, share)
    return own >= best or _vanishes(best - own, best)


def is_kalai_smorodinsky(game: BargainingGame, share: Number) -> bool:
    """Whether both get the same part of the most that they could gain."""
    low, high = _range(game)
    if low == high or not low <= share <= high:
        return _vanishes(share - low, high)
    first, second = gains(game, share)
    return _vanishes(first / gains(game, high)[0] - second / gains(game, low)[1], ONE)


def gains(game: BargainingGame, share: Number) -> tuple[Number, Number]:
    """Each player's utility above that of no agreement, when the first gets this share."""
    pie, (first, second) = game.pool.values[game.pie], (game.pool.values[k] for k in game.outside)
    rest = max(pie - share, second)
    return game.utility(0, share) - game.utility(0, first), game.utility(1, rest) - game.utility(1, second)


def _product(game: BargainingGame, share: Number) -> Number:
    first, second = gains(game, share)
    return first * second


def _range(game: BargainingGame) -> tuple[Fraction, Fraction]:
    values = game.pool.values
    return values[game.outside[0]], values[game.pie] - values[game.outside[1]]


def _vanishes(error: Number, scale: Number, rounded: bool = False) -> bool:
    if rounded or isinstance(error, float):
        return abs(float(error)) <= _TOLERANCE * abs(float(scale))
    return not error
