"""A continuum of equilibria in parameters, read from the extreme equilibria that span it."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from subgame.answers.credibility import ruled_out
from subgame.base.numbers import ONE, ZERO
from subgame.games.tree import Tree
from subgame.judge.reach import realization

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium


Mix = tuple[Fraction, ...]
Strategy = tuple[Mix | None, ...]  # None at a set where the action does not matter
_MAX_COMBINATIONS = 256


class Parameter(NamedTuple):
    """The probability of one action."""

    player: int
    infoset: int
    action: int
    low: Fraction
    high: Fraction


class Line(NamedTuple):
    """`constant + slope * x`, for one parameter x."""

    constant: Fraction
    slope: Fraction


class Varied(NamedTuple):
    """Action k has the probability `weights[k] / total`."""

    parameter: Parameter
    weights: tuple[Line, ...]
    total: Line = Line(ONE, ZERO)


class Hull(NamedTuple):
    """Any mixture of these mixes."""

    mixes: tuple[Mix, ...]


Play = Mix | Varied | Hull | None


class Family(NamedTuple):
    """Each player has a play for each of their sets, or None if the strategy is best left as a mixture.

    A payoff is a line in a parameter, or its least and greatest values.
    """

    span: tuple[int, ...]
    plays: tuple[tuple[Play, ...] | None, ...]
    corners: tuple[tuple[int, ...], ...]  # for each player, one equilibrium for each of their strategies
    parameters: tuple[Parameter, ...]
    payoffs: tuple[tuple[Parameter, Line] | tuple[Fraction, Fraction], ...]


def family(answer: FiniteAnswer, span: tuple[int, ...]) -> Family | None:
    """None unless the span pairs every strategy of one player with every strategy of the others."""
    game, found = answer.game, [answer.equilibria[k] for k in span]
    if not all(one.strategy.exact for one in found) or not getattr(game, "has_perfect_recall", True):
        return None
    players = range(len(game.players))
    strategies = [_strategies(one, answer.concept == "nash") for one in found]
    own = [
        dict(zip((both[k] for both in reversed(strategies)), reversed(span), strict=True)) for k in players
    ]
    if math.prod(map(len, own)) != len(set(strategies)):
        return None
    corners = tuple(tuple(sorted(positions.values())) for positions in own)
    plays = tuple(
        _set_by_set(game.infosets_of(k), k, list(own[k])) or _segment(answer, k, own[k]) for k in players
    )
    varied = (play.parameter for each in plays for play in each or () if isinstance(play, Varied))
    parameters = tuple(dict.fromkeys(varied))
    payoffs = tuple(_payoff(k, found, parameters, corners) for k in players)
    return Family(span, plays, corners, parameters, payoffs)


def _strategies(found: FiniteEquilibrium, plans_only: bool) -> tuple[Strategy, ...]:
    profile, game = found.strategy, found.strategy.game
    free = ruled_out(profile) if plans_only else [False] * game.infoset_count
    return tuple(
        tuple(None if free[k] else tuple(profile.mix(k)) for k in game.infosets_of(player))
        for player in range(len(game.players))
    )


def _set_by_set(infosets: range, player: int, corners: list[Strategy]) -> tuple[Play, ...] | None:
    """If the corners combine freely, then each set varies on its own."""
    options = [list(dict.fromkeys(filter(None, mixes))) for mixes in zip(*corners, strict=True)]
    if math.prod(len(own) or 1 for own in options) > _MAX_COMBINATIONS:
        return None
    for combination in itertools.product(*(own or [()] for own in options)):
        if not any(
            all(a in (None, b) for a, b in zip(corner, combination, strict=True)) for corner in corners
        ):
            return None
    plays: list[Play] = []
    for infoset, own in zip(infosets, options, strict=True):
        if len(own) == 2:
            parameter = _parameter(player, infoset, *own)
            plays.append(_varied(parameter, [mix[parameter.action] for mix in own], own, [ONE, ONE]))
        else:
            plays.append(Hull(tuple(sorted(own, reverse=True))) if len(own) > 2 else next(iter(own), None))
    return tuple(plays)


def _segment(answer: FiniteAnswer, player: int, corners: dict[Strategy, int]) -> tuple[Play, ...] | None:
    """Two corners that differ at several sets: one parameter moves them all, linearly in sequence form."""
    tree = answer.game
    if len(corners) != 2 or not isinstance(tree, Tree):
        return None
    plans = [realization(tree, answer.equilibria[k].strategy) for k in corners.values()]
    parameter, ends = None, []
    plays: list[Play] = []
    for infoset, first, second in zip(tree.infosets_of(player), *corners, strict=True):
        if first is None or second is None or first == second:
            plays.append(first or second)
            continue
        reach = [plan[tree.parent_slots[infoset]] for plan in plans]
        if not all(reach):
            return None
        if parameter is None:  # both reach the first set at which they differ equally often
            parameter = _parameter(player, infoset, first, second)
            ends = [first[parameter.action], second[parameter.action]]
        plays.append(_varied(parameter, ends, [first, second], reach))
    return tuple(plays)


def _parameter(player: int, infoset: int, first: Mix, second: Mix) -> Parameter:
    """A rare action reads best ('at most 1/3'); failing that, the first that varies."""
    moving = [
        (k, min(pair), max(pair))
        for k, pair in enumerate(zip(first, second, strict=True))
        if pair[0] != pair[1]
    ]
    action, low, high = next((entry for entry in moving if 2 * entry[2] <= 1), moving[0])
    return Parameter(player, infoset, action, low, high)


def _line(ends: Sequence[Fraction], values: Sequence[Fraction]) -> Line:
    slope = (values[1] - values[0]) / (ends[1] - ends[0])
    return Line(values[0] - slope * ends[0], slope)


def _varied(parameter: Parameter, ends: list[Fraction], mixes: list[Mix], reach: list[Fraction]) -> Varied:
    if reach[0] == reach[1]:
        reach = [ONE, ONE]
    weights = (_line(ends, [p * reach[0], q * reach[1]]) for p, q in zip(*mixes, strict=True))
    return Varied(parameter, tuple(weights), _line(ends, reach))


def _payoff(
    player: int,
    found: list[FiniteEquilibrium],
    parameters: Sequence[Parameter],
    corners: Sequence[Sequence[int]],
) -> tuple[Parameter, Line] | tuple[Fraction, Fraction]:
    """A player is indifferent among their own corners, so only the others' play moves their payoff."""
    paid = [cast(Fraction, one.payoffs[player]) for one in found]
    moving = [parameter for parameter in parameters if parameter.player != player]
    others = math.prod(len(own) for k, own in enumerate(corners) if k != player)
    if min(paid) == max(paid) or len(moving) != 1 or others != 2:
        return min(paid), max(paid)
    points = {
        one.strategy.mix(moving[0].infoset)[moving[0].action]: x for one, x in zip(found, paid, strict=True)
    }
    return moving[0], _line(list(points), list(points.values()))
