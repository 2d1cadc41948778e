"""What players add to coalitions, by size of coalition: all that Shapley and Banzhaf need."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import ZERO
from subgame.games.coalitions import CoalitionGame, coalition_sums, whole_type

_MOST_COUNTS = 40_000_000  # in the table of coalitions by size and votes, while they are machine integers
_MACHINE_VOTERS = 62  # up to here, every count of coalitions fits a machine integer
_MOST_HALVED = 36


def contributions(game: CoalitionGame, budget: Budget) -> list[list[Any]]:
    """[player][k]: the total that the player adds to all the coalitions of k others."""
    if game.is_vote:
        return swings(*game.ballot, budget)
    count, worths = len(game.players), game.pool.values
    within, by_size = [[ZERO] * (count + 1) for _ in range(count)], [ZERO] * (count + 1)
    for coalition, index in game.listed.items():
        budget.check()
        members = game.members(coalition)
        by_size[len(members)] += worths[index]
        for player in members:
            within[player][len(members)] += worths[index]
    return [[own[k + 1] - (by_size[k] - own[k]) for k in range(count)] for own in within]


def shapley_value(added: Sequence[Sequence[Any]]) -> list[Any]:
    """A player is equally likely to arrive in each place, and after each set of that many others."""
    count = len(added)
    chances = [Fraction(1, count * math.comb(count - 1, k)) for k in range(count)]
    return [sum((x * p for x, p in zip(own, chances, strict=True) if x), ZERO) for own in added]


def swings(votes: Sequence[int], quota: int, budget: Budget) -> list[list[int]]:
    """[player][k]: how many losing coalitions of k others the player turns into winners."""
    unit = math.gcd(*votes)
    quota = -(-quota // unit)
    votes = [min(own // unit, quota) for own in votes]
    cells = len(votes) * quota * (1 if len(votes) <= _MACHINE_VOTERS else 8)
    if len(votes) <= _MOST_HALVED and quota > 2 ** (len(votes) // 2):
        return _by_halves(votes, quota, budget)
    if cells > _MOST_COUNTS:
        raise GameError(
            f"{len(votes)} voters with a quota of {quota:,} whole units are too many to count exactly",
            "Round the votes and the quota, say to thousands.",
        )
    return _by_totals(votes, quota, budget)


def _by_totals(votes: Sequence[int], quota: int, budget: Budget) -> list[list[int]]:
    """Counts coalitions by size and votes once (Mann and Shapley, 1962), then takes each voter out again."""
    count = len(votes)
    at_most = np.zeros((count + 1, quota), dtype=np.int64 if count <= _MACHINE_VOTERS else object)
    at_most[0] = 1
    for done, own in enumerate(votes):
        budget.check("counting coalitions", done / count)
        for size in range(done, -1, -1):
            at_most[size + 1, own:] += at_most[size, : quota - own]

    def without(own: int, most: int) -> Any:
        counts = np.zeros(count, dtype=object)
        for j in range(min(count, most // own + 1)):
            counts[j:] += (-1) ** j * at_most[: count - j, most - j * own].astype(object)
        return counts

    found = {0: [0] * count}
    for own in set(votes) - {0}:
        budget.check()
        found[own] = (without(own, quota - 1) - without(own, quota - 1 - own)).tolist()
    return [found[own] for own in votes]


def _by_halves(votes: Sequence[int], quota: int, budget: Budget) -> list[list[int]]:
    """For few voters with many votes: each coalition of one half meets the sorted coalitions of the other."""
    middle, whole = len(votes) // 2, whole_type(votes)
    found: list[list[int]] = []
    for near, far in ((votes[:middle], votes[middle:]), (votes[middle:], votes[:middle])):
        totals = coalition_sums(far).astype(whole)
        order = np.argsort(totals)
        totals, lighter = totals[order], np.zeros((len(order) + 1, len(far) + 1), dtype=np.int64)
        lighter[np.arange(1, len(order) + 1), np.bitwise_count(order)] = 1
        np.cumsum(lighter, axis=0, out=lighter)
        for k, own in enumerate(near):
            budget.check("counting coalitions", len(found) / len(votes))
            lacking = quota - coalition_sums([*near[:k], *near[k + 1 :]]).astype(whole)
            enough = (
                lighter[np.searchsorted(totals, lacking)] - lighter[np.searchsorted(totals, lacking - own)]
            )
            sizes, counts = np.bitwise_count(np.arange(len(lacking))), np.zeros(len(votes), dtype=np.int64)
            for size in range(len(near)):
                counts[size : size + len(far) + 1] += enough[sizes == size].sum(axis=0)
            found.append(counts.tolist())
    return found
