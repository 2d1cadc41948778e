"""Hands whose play at some point is fixed in advance: 'air = check'."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np

from subgame.base.arrays import Bools, Ints
from subgame.base.errors import GameError
from subgame.games.holdem.cards import Cards, Hand
from subgame.games.holdem.lines import ANY_CARD, Point, action_named, point_after
from subgame.games.holdem.ranges import parse_range

AIR = "air"
_REMEDY = "Write it like: JTs, T9s = check, or: QQ = call (1/4), fold (3/4)"


@dataclass(frozen=True)
class Lock:
    """At `point`, these hands take each action with the chance in `mix`. None stands for air."""

    point: Point
    named: str
    hands: frozenset[Hand] | None
    mix: tuple[float, ...]

    @property
    def rule(self) -> str:
        used = [(action, p) for action, p in zip(self.point.node.actions, self.mix, strict=True) if p]
        mix = used[0][0] if len(used) == 1 else ", ".join(f"{action} ({p:.12g})" for action, p in used)
        return f"{self.named} = {mix}"

    def applies_on(self, board: Cards) -> bool:
        own = self.point.board
        return len(own) == len(board) and all(a in (b, ANY_CARD) for a, b in zip(own, board, strict=True))

    def covers(self, hands: Ints, board: Cards) -> Bools:
        """Which of these hands it fixes, on a board where it applies."""
        if self.hands is not None:
            return np.array([(high, low) in self.hands for high, low in hands.tolist()], dtype=bool)
        from subgame.games.holdem.strength import is_air

        return is_air(hands, board)


def parse_lock(start: Point, pot: int, line: str, rule: str) -> Lock:
    point = point_after(start, line, pot, any_card=True)
    if len(point.node.children) < 2:
        raise GameError(f"nobody has a choice {point.where}", "Lock a point at which a player decides.")
    named, equals, choices = (" ".join(part.split()) for part in rule.partition("="))
    if not equals or "=" in choices:
        raise GameError(f"cannot read the lock '{rule[:60]}'", _REMEDY)
    weights = None if named.lower() == AIR else parse_range(named)
    if weights is not None and ":" in named:
        raise GameError("the hands of a lock have no weights", _REMEDY)
    mix = [0.0] * len(point.node.children)
    for choice in choices.split(","):
        action, _, chance = choice.strip().removesuffix(")").partition("(")
        mix[action_named(point, action, pot)] += _chance(chance) if chance else 1.0
    if abs(sum(mix) - 1) > 1e-6:
        raise GameError(f"the chances in '{choices[:60]}' add up to {sum(mix):.6g}", "Make them add up to 1.")
    return Lock(point, named, None if weights is None else frozenset(weights), tuple(mix))


def _chance(text: str) -> float:
    match = re.fullmatch(r"\s*(\d*\.?\d+(?:e-\d+)?)\s*(?:(%)|/\s*([1-9]\d*))?\s*", text)
    if not match:
        raise GameError(f"'{text[:40]}' is not a chance", _REMEDY)
    return float(match[1]) / (100 if match[2] else float(match[3] or 1))
