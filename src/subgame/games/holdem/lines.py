"""Points in the play of a spot, named by the actions and cards that lead to them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from subgame.base.errors import GameError
from subgame.games.holdem.betting import Node
from subgame.games.holdem.cards import STREETS, Cards, card_named, card_text
from subgame.games.holdem.sizes import PLAYERS
from subgame.render.words import listing

ANY_CARD = -1
START = "start"

_MOVE = re.compile(
    r"(?:bets?|raises?|all[- ]?in)(?:\s+to)?(?:\s*\d+(?:\.\d+)?%?(?![\w♣♦♥♠]))?|[^\s,;]+", re.I
)
_SHORT = {"x": "check", "c": "call", "f": "fold", "allin": "all-in", "all in": "all-in", "shove": "all-in"}


@dataclass(frozen=True)
class Point:
    """`board` has the cards so far, and `earlier` is the point before the last move."""

    node: Node
    board: Cards
    earlier: Point | None = None
    move: str = ""

    @property
    def path(self) -> list[Point]:
        """From the start to here."""
        points = [self]
        while earlier := points[-1].earlier:
            points.append(earlier)
        return points[::-1]

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(point.move for point in self.path[1:])

    def __str__(self) -> str:
        return ", ".join(self.moves) or START

    @property
    def where(self) -> str:
        return f"after {self}" if self.earlier else "at the start"

    def acted(self, action: int) -> Point:
        child = self.node.children[action]
        return Point(child, self.board, self, child.action)

    def dealt(self, card: int) -> Point:
        assert self.node.sequel
        name = "any" if card == ANY_CARD else card_text(card)
        if card != ANY_CARD and card in self.board:
            raise GameError(f"{name} is on the board already", "Deal another card.")
        return Point(self.node.sequel, (*self.board, card), self, name)


def point_after(start: Point, moves: str | Sequence[str], pot: int, any_card: bool = False) -> Point:
    """`pot` is the spot's own. With `any_card`, 'any' stands for every card."""
    point = start
    for move in _MOVE.findall(moves if isinstance(moves, str) else ", ".join(moves)):
        node, card = point.node, card_named(move)
        if move.lower() == START and not point.earlier:
            continue
        if node.player is not None:
            point = point.acted(action_named(point, move, pot))
        elif not node.sequel:
            raise GameError(f"the hand is over {point.where}", f"Leave out '{move[:40]}' and what follows.")
        elif card is not None or (any_card and move.lower() == "any"):
            point = point.dealt(ANY_CARD if card is None else card)
        else:
            raise GameError(
                f"the {STREETS[node.street + 1]} is dealt {point.where}, and '{move[:40]}' is not a card",
                f"Name one, like Qh{', or write any' * any_card}.",
            )
    return point


def action_named(point: Point, text: str, pot: int) -> int:
    """From 'bet 50', from 'bet 50%' of the pot, or from 'bet' if there is only one."""
    node = point.node
    match = re.fullmatch(r"(\D*?)s?(?: to)? ?(?:(\d{1,12}(?:\.\d+)?)(%?))?", " ".join(text.lower().split()))
    verb = _SHORT.get(match[1], match[1]) if match else ""
    aggressive = "raise" if node.to_call else "bet"
    meant = [
        k
        for k, action in enumerate(node.actions)
        if action.split()[0] == verb or (verb == aggressive and action.startswith("all-in"))
    ]
    if match and match[3]:
        level = max(node.paid)
        wanted = float(match[2]) / 100 * (pot + 2 * level)
        meant = [k for k in meant if abs(max(node.children[k].paid) - level - wanted) <= 0.5]
    elif match and match[2]:
        meant = [k for k in meant if node.actions[k].endswith(f" {match[2]}")]
    if len(meant) != 1:
        assert node.player is not None
        trouble = "has more than one" if meant else "has no action"
        raise GameError(
            f"{point.where}, {PLAYERS[node.player]} {trouble} '{text[:40]}'",
            f"Choose {listing(node.actions, 'or')}.",
        )
    return meant[0]
