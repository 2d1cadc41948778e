"""A strategy in words, as JSON holds it: player → point → hand → action → chance."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from subgame.base.errors import GameError, located
from subgame.base.voice import option
from subgame.games.holdem.cards import RIVER, cards_text
from subgame.games.holdem.lines import Point
from subgame.games.holdem.runouts import Runouts
from subgame.games.holdem.sizes import PLAYERS
from subgame.games.holdem.strategy import SpotStrategy, positions_of
from subgame.games.holdem.strength import unblocked

_MOST_NUMBERS = 300_000
_SLACK = 1e-6


def fits_in_json(runouts: Runouts) -> bool:
    return runouts.spot.street == RIVER and runouts.size <= _MOST_NUMBERS


def _decisions(start: Point) -> Iterator[Point]:
    """Those on this street that offer a choice."""
    points = [start]
    for point in points:
        points += map(point.acted, range(len(point.node.children)))
        if len(point.node.children) > 1:
            yield point


def labelled(strategy: SpotStrategy) -> dict[str, Any]:
    """The whole of it if that fits, and otherwise only the decision that is shown."""
    spot = strategy.runouts.spot
    found: dict[str, Any] = {name: {} for name in PLAYERS}
    for point in _decisions(spot.start) if fits_in_json(strategy.runouts) else [spot.point]:
        if (player := point.node.player) is not None:
            held, actions = unblocked(spot.hands[player], point.board), point.node.actions
            mixes = strategy.mix(point.node, point.board).T[held].tolist()
            found[PLAYERS[player]][str(point)] = {
                cards_text(hand, ""): dict(zip(actions, mix, strict=True))
                for hand, mix in zip(spot.hands[player][held].tolist(), mixes, strict=True)
            }
    return found


def from_labels(runouts: Runouts, given: Any) -> SpotStrategy:
    if not isinstance(given, Mapping) or not fits_in_json(runouts):
        raise GameError(
            "this is not a whole strategy for the spot"
            + ", which is too large for JSON to hold one" * (not fits_in_json(runouts)),
            f'Give "uniform". Or save a solution with {option("export", "NAME.solution")}, which is judged '
            "again whenever it is opened.",
        )
    spot, strategy = runouts.spot, SpotStrategy.uniform(runouts)
    for point in _decisions(spot.start):
        player = point.node.player or 0
        with located(f"{PLAYERS[player]}, {point.where}"):
            mixes = _part(_part(given, PLAYERS[player]), str(point))
            hands = (cards_text(hand, "") for hand in spot.hands[player].tolist())
            chances = [_chances(hand, _part(mixes, hand), point.node.actions) for hand in hands]
        strategy.numbers[positions_of(runouts, point.node, point.board)[0]] = np.transpose(chances)
    return strategy


def _part(given: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    if not isinstance(part := given.get(name), Mapping):
        raise GameError(f"there is no strategy for {name}", "Give player → point → hand → action → chance.")
    return part


def _chances(hand: str, mix: Mapping[str, Any], actions: tuple[str, ...]) -> list[float]:
    chances = [mix.get(action, 0) for action in actions]
    sound = mix.keys() <= set(actions) and all(type(p) in (int, float) and 0 <= p <= 1 for p in chances)
    if not sound or abs(sum(chances) - 1) > _SLACK:
        raise GameError(
            f"cannot use the chances of {hand}", f"Give numbers that add up to 1, for: {', '.join(actions)}"
        )
    return chances
