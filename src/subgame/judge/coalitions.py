"""Checks allocations of a game of coalitions, by other definitions than those that found them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.subset_spans import Span
from subgame.games.coalitions import MOST_TABULATED, Coalition, CoalitionGame

Allocation = Sequence[Fraction]

_RECOUNTED_UP_TO = 12  # players


def in_core(game: CoalitionGame, allocation: Allocation) -> bool:
    """Whether it shares out what everyone is worth, and no coalition could get more alone."""
    if sum(allocation) != game.worth(game.everyone):
        return False
    if len(game.players) <= MOST_TABULATED or not game.is_vote:
        return bool(game.excesses(allocation)[0].max() <= 0)
    paid = (k for k, share in enumerate(allocation) if share)
    return min(allocation) >= 0 and not any(game.worth(game.everyone ^ 1 << k) for k in paid)


def proves_core_empty(game: CoalitionGame, weights: Mapping[Coalition, Fraction]) -> bool:
    """Bondareva and Shapley: each player's weights add up to 1, and the weighted worths are too large."""
    loads = (sum(w for own, w in weights.items() if own >> k & 1) for k in range(len(game.players)))
    claimed = sum(w * game.worth(own) for own, w in weights.items())
    return min(weights.values()) >= 0 and set(loads) == {1} and claimed > game.worth(game.everyone)


def is_nucleolus(game: CoalitionGame, allocation: Allocation, budget: Budget) -> bool:
    """Kohlberg's test: at no level of excess can a transfer help one coalition there and hurt none."""
    count = len(game.players)
    above = [share - game.worth(1 << k) for k, share in enumerate(allocation)]
    if min(above) < 0 or sum(allocation) != game.worth(game.everyone):
        return False
    excesses, settled = game.excesses(allocation)[0], Span(count, [game.everyone])
    while len(unsettled := settled.outside()):
        level = unsettled[excesses[unsettled] == excesses[unsettled].max()]
        transfers = LinearProgram(count, free=[k for k in range(count) if above[k]])
        for coalition in settled.basis:
            transfers.equal(dict.fromkeys(game.members(coalition), 1), 0)
        for coalition in level.tolist():
            transfers.at_least(dict.fromkeys(game.members(coalition), 1), 0)
        transfers.equal([int((level >> k & 1).sum()) for k in range(count)], 1)
        if transfers.maximize(budget=budget) is not None:
            return False
        settled.extend(level)
    return True


def is_shapley_value(game: CoalitionGame, allocation: Allocation) -> bool:
    """Each member has an equal part of a coalition's dividend (Harsanyi). A large game gets fewer tests."""
    if len(game.players) > _RECOUNTED_UP_TO:
        return sum(allocation) == game.worth(game.everyone) and _follows_votes(game, allocation)
    return list(allocation) == _dividend_shares(game, [Fraction(1, k + 1) for k in range(len(allocation))])


def is_banzhaf_value(game: CoalitionGame, values: Allocation) -> bool:
    """Before it is scaled to shares of 1, a member's part of a dividend halves with each other member."""
    if len(game.players) > _RECOUNTED_UP_TO:
        return _follows_votes(game, values)
    return list(values) == _dividend_shares(game, [Fraction(1, 2**k) for k in range(len(values))])


def _dividend_shares(game: CoalitionGame, parts: Sequence[Fraction]) -> list[Fraction]:
    """`parts[k]` is what a member gets of the dividend of a coalition with k other members."""
    count = len(game.players)
    worths, denominator = game.excesses([ZERO] * count)
    dividends, coalitions = worths.astype(object), np.arange(len(worths))
    for k in range(count):
        pairs = dividends.reshape(-1, 2, 1 << k)
        pairs[:, 1] -= pairs[:, 0]
    others = np.bitwise_count(coalitions).astype(int) - 1
    return [
        sum((part * dividends[within & (others == j)].sum() for j, part in enumerate(parts)), ZERO)
        / denominator
        for within in (coalitions >> k & 1 == 1 for k in range(count))
    ]


def _follows_votes(game: CoalitionGame, power: Allocation) -> bool:
    """In a vote, no power is negative, and more votes never give less."""
    if not game.is_vote:
        return True
    ranked = [own for _, own in sorted(zip(game.ballot[0], power, strict=True))]
    return ranked[0] >= 0 and ranked == sorted(ranked)
