"""Judges play among players who are alike, straight from the payoff formula."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from subgame.base.budget import Budget
from subgame.base.numbers import Number, to_float
from subgame.games.alike import AlikeGame, Counts, less_one

_NEGLIGIBLE = -80.0  # the logarithm of a probability that no payoff could make count


def gain_from_switching(game: AlikeGame, counts: Counts) -> Fraction:
    """The most that one player gains by taking another action, when so many take each."""
    seen = ((game.earnings(less_one(counts, action)), action) for action, n in enumerate(counts) if n)
    return max(max(earned) - earned[action] for earned, action in seen)


def expected_earnings(game: AlikeGame, mix: Sequence[Number], budget: Budget) -> list[Any]:
    """What each action pays when all the others mix so. Exact if the mix is."""
    exact = not any(isinstance(p, float) for p in mix)
    totals: list[Any] = [Fraction() if exact else 0.0] * len(mix)
    for others in game.gatherings(game.size - 1, among=[k for k, p in enumerate(mix) if p]):
        budget.check()
        if chance := (_exact_chance if exact else _float_chance)(others, mix):
            earned = game.earnings(others)
            totals = [t + chance * (x if exact else to_float(x)) for t, x in zip(totals, earned, strict=True)]
    return totals


def _exact_chance(counts: Counts, mix: Sequence[Any]) -> Any:
    chance, left = Fraction(1), sum(counts)
    for n, p in zip(counts, mix, strict=True):
        chance, left = chance * math.comb(left, n) * p**n, left - n
    return chance


def _float_chance(counts: Counts, mix: Sequence[Any]) -> float:
    terms = (n * math.log(p) - math.lgamma(n + 1) for n, p in zip(counts, mix, strict=True) if n)
    logarithm = math.lgamma(sum(counts) + 1) + math.fsum(terms)
    return math.exp(logarithm) if logarithm > _NEGLIGIBLE else 0.0
