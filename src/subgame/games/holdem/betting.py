"""The tree of bets, with the cards ignored."""

from __future__ import annotations

from dataclasses import dataclass, field

from subgame.base.errors import GameError
from subgame.games.holdem.cards import RIVER
from subgame.games.holdem.sizes import Menus, sizes_for

MOST_NODES = 200_000
WHAT_TO_CUT = "Offer fewer sizes of bets, on the river first; make raises larger, or all-in"


@dataclass(slots=True, eq=False)
class Node:
    """A decision of `player`, a fold by `folder`, or else the close of a street's betting.

    A decision's children are the fold if there is one, the check or call, and then bets from the smallest.
    """

    street: int
    paid: tuple[int, int]  # by each player, since the spot began
    action: str = ""  # that leads here
    player: int | None = None
    folder: int | None = None
    children: list[Node] = field(default_factory=list)
    sequel: Node | None = None  # after a close before the river: the start of the next street
    slot: int = 0  # of its first action, among its player's on this street, if there is a choice

    @property
    def closes(self) -> bool:
        return self.player is None and self.folder is None

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(child.action for child in self.children)

    @property
    def to_call(self) -> int:
        return abs(self.paid[0] - self.paid[1])


Round = list[Node]  # one street's betting after one line of earlier play: parents first, siblings together


class Betting:
    """`rounds` has a list for each street in play, in the order of the closes that lead to them.

    Once the players are all-in, a round is a single close. `slots` counts actions by street and player.
    """

    def __init__(self, street: int, pot: int, stack: int, menus: Menus) -> None:
        self._pot, self._stack, self._menus = pot, stack, menus
        self._size = 0
        self.rounds: dict[int, list[Round]] = {street: [self._round(street, 0)]}
        self.root = self.rounds[street][0][0]
        for later in range(street + 1, RIVER + 1):
            self.rounds[later] = []
            for node in self.nodes(later - 1):
                if node.closes:
                    self.rounds[later].append(self._round(later, node.paid[0]))
                    node.sequel = self.rounds[later][-1][0]
        self.slots = {street: self._number_slots(street) for street in self.rounds}

    def nodes(self, street: int) -> list[Node]:
        return [node for round_ in self.rounds[street] for node in round_]

    @property
    def decisions(self) -> int:
        return sum(node.player is not None for street in self.rounds for node in self.nodes(street))

    @property
    def endings(self) -> int:
        nodes = (node for street in self.rounds for node in self.nodes(street))
        return sum(node.player is None and node.sequel is None for node in nodes)

    def _round(self, street: int, before: int) -> Round:
        nodes = [Node(street, (before, before), player=0 if before < self._stack else None)]
        for node in nodes:
            if node.player is not None:
                node.children = self._choices(node, node.player, before)
                nodes += node.children
            self._size += 1
            if self._size > MOST_NODES:
                raise GameError(f"the betting has over {MOST_NODES:,} nodes, the limit", f"{WHAT_TO_CUT}.")
        return nodes

    def _choices(self, node: Node, player: int, before: int) -> list[Node]:
        street, level = node.street, max(node.paid)
        if node.to_call:
            choices = [Node(street, node.paid, "fold", folder=player), Node(street, (level, level), "call")]
        else:
            choices = [Node(street, node.paid, "check", player=None if player else 1)]
        if level == self._stack:
            return choices
        verb, faced, most = "raise" if node.to_call else "bet", level - before, self._stack - before
        sizes = sizes_for(self._menus, f"{verb}s", player, street)
        pot, least = self._pot + 2 * level, faced + max(node.to_call, 1)
        for total in sorted({size.total(pot, faced, least, most) for size in sizes}):
            paid = (level, before + total) if player else (before + total, level)
            choices.append(Node(street, paid, f"{'all-in' if total == most else verb} {total}", 1 - player))
        return choices

    def _number_slots(self, street: int) -> tuple[int, int]:
        counts = [0, 0]
        for node in self.nodes(street):
            if node.player is not None and len(node.children) > 1:
                node.slot = counts[node.player]
                counts[node.player] += len(node.children)
        return counts[0], counts[1]
