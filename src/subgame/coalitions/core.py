"""The corners of the core, or the balanced coalitions that prove it empty."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.budget import Budget
from subgame.base.limits import MAX_LISTED
from subgame.base.numbers import ONE, as_integers
from subgame.coalitions.complaints import least_core
from subgame.exact.vertices.double_description import Cone, TooManyRays
from subgame.games.coalitions import Coalition, CoalitionGame

Allocation = tuple[Fraction, ...]


class Existence(NamedTuple):
    """An allocation in the core; or else weights on coalitions that add up to 1 for each player."""

    inside: Allocation | None
    weights: dict[Coalition, Fraction]


def veto_players(game: CoalitionGame) -> list[int]:
    """In a vote, those without whom nobody wins."""
    votes, quota = game.ballot
    spare = sum(votes) - quota
    return [k for k, own in enumerate(votes) if own > spare]


def existence(game: CoalitionGame, budget: Budget) -> Existence:
    count = len(game.players)
    if count == 1:
        return Existence((game.worth(1),), {})
    if game.is_vote:
        if veto_players(game):
            return Existence(corners(game, budget)[0], {})
        return Existence(None, {game.everyone ^ 1 << k: ONE / (count - 1) for k in range(count)})
    game.check_tabulated()
    level = least_core(game, budget)
    if level.excess <= 0:
        return Existence(level.allocation, {})
    load = sum(weight for own, weight in level.weights.items() if own & 1)
    return Existence(None, {own: weight / load for own, weight in level.weights.items()})


def corners(game: CoalitionGame, budget: Budget) -> list[Allocation]:
    """Of a core that is not empty. Raises TooManyRays."""
    players = range(len(game.players))
    if game.is_vote:
        return [tuple(Fraction(k == veto) for k in players) for veto in veto_players(game)]
    alone = tuple(game.worth(1 << k) for k in players)
    if not (surplus := game.worth(game.everyone) - sum(alone)):
        return [alone]
    # A ray says in what proportions the surplus is shared; a coalition must get its own gain out of that.
    gains, denominator = game.excesses(alone)
    cone = Cone(len(players), budget, 5 * MAX_LISTED)
    for coalition in np.flatnonzero(gains[:-1] > 0).tolist():
        gain = Fraction(int(gains[coalition]), denominator)
        if all(gains[coalition ^ 1 << k] < gains[coalition] for k in game.members(coalition)):
            cone.cut(dict(enumerate(as_integers(surplus * (coalition >> k & 1) - gain for k in players))))
    if len(cone.rays) > MAX_LISTED:
        raise TooManyRays
    found = (tuple(alone[k] + surplus * ray[k] / sum(ray) for k in players) for ray in cone.rays)
    return sorted(found, reverse=True)
