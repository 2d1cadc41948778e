"""Judging a profile in floats where the payoffs are so far from 0 that floats would hide the gains."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from subgame.base.numbers import Number, to_float
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.responses import Response, best_responses

_FLOATS_SUFFICE = 10_000  # the ratio of the payoffs to their range up to which floats can measure a gain
_FINER_THAN_FLOATS = 2**80


def largest_payoff(game: FiniteGame) -> float:
    return float(abs(game.float_payoff_rows if isinstance(game, Tree) else game.float_values).max())


def rounded(profile: Profile, denominator: int = _FINER_THAN_FLOATS) -> Profile:
    """The nearest fractions, with the likeliest action at each set making the total 1."""
    chances = [Fraction(p).limit_denominator(denominator) for p in profile.listed]
    for slots in map(profile.game.slots, range(profile.game.infoset_count)):
        chances[max(slots, key=chances.__getitem__)] += 1 - sum(chances[slots.start : slots.stop])
    return Profile(profile.game, tuple(chances))


def measured(profile: Profile) -> tuple[list[Number], list[Number], Sequence[Response]]:
    """Each player's payoff, gain and best response. The first two are floats unless the profile is exact."""
    game = profile.game
    if profile.exact or largest_payoff(game) <= _FLOATS_SUFFICE * game.payoff_range:
        responses = best_responses(profile)
        return [own.current for own in responses], [own.gain for own in responses], responses
    responses = best_responses(rounded(profile))
    return [to_float(own.current) for own in responses], [to_float(own.gain) for own in responses], responses


def payoffs_and_gains(profile: Profile) -> tuple[list[Number], list[Number]]:
    return measured(profile)[:2]


def measured_regret(profile: Profile) -> float:
    return to_float(max(payoffs_and_gains(profile)[1]))


FLOAT_TOLERANCE = 1e-9  # of the payoff range, for an approximate equilibrium that names no tolerance
