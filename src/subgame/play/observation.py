"""What a seat may know. Agents and people are given only what is made here.

Nothing is read off the node that play is at. A view is made from the whole information set, and an outcome
from all the endings that the seat cannot tell apart, so neither can vary with anything hidden.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from subgame.base.numbers import number_json
from subgame.games.cards import Cards
from subgame.games.finite import CHANCE
from subgame.games.table import Table
from subgame.play.arena import Arena


class Move(NamedTuple):
    """`seat` is None for chance, and `action` is None where it is hidden."""

    seat: int | None
    action: str | None


@dataclass(frozen=True)
class View:
    """A turn to move. `infoset` is the label of the information set, as in an answer's JSON."""

    seat: int
    player: str
    infoset: str
    actions: tuple[str, ...]
    moves: tuple[Move, ...]
    cards: Cards | None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"moves": [move._asdict() for move in self.moves]}


@dataclass(frozen=True)
class Outcome:
    """The end of a hand. `payoffs` has None for each player whose payoff the seat cannot work out.

    `endings` are the positions, among the tree's leaves, of all that would have looked like this.
    """

    seat: int
    payoff: Fraction
    payoffs: tuple[Fraction | None, ...]
    moves: tuple[Move, ...]
    cards: Cards | None
    endings: tuple[int, ...] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "payoff": number_json(self.payoff),
            "payoffs": [None if paid is None else number_json(paid) for paid in self.payoffs],
            "moves": [move._asdict() for move in self.moves],
            "cards": self.cards and asdict(self.cards),
        }


class Observer:
    """At the end of a hand a seat learns its own payoff, and in poker the betting and any showdown.

    It learns everything with `show_cards`, in a table, and in a game of perfect information.
    """

    def __init__(self, arena: Arena, show_cards: bool) -> None:
        self.arena = arena
        self.reveals = show_cards or isinstance(arena.game, Table) or arena.tree.is_perfect_information
        self._views: dict[int, View] = {}
        self._outcomes: dict[tuple[int, int], Outcome] = {}

    def view(self, infoset: int) -> View:
        if infoset not in self._views:
            tree, cards = self.arena.tree, self.arena.cards
            seat, nodes = int(tree.owner[infoset]), tree.members(infoset)
            self._views[infoset] = View(
                seat=seat,
                player=tree.players[seat],
                infoset=self.arena.game.infoset_label(infoset),
                actions=tuple(tree.actions(infoset)),
                moves=self._common_moves(nodes),
                cards=cards.common(nodes, seat) if cards else None,
            )
        return self._views[infoset]

    def outcome(self, seat: int, node: int) -> Outcome:
        if (seat, node) not in self._outcomes:
            arena = self.arena
            nodes = [node] if self.reveals else self._lookalikes(seat, node)
            columns = zip(*map(arena.payoffs, nodes), strict=True)
            outcome = Outcome(
                seat=seat,
                payoff=arena.payoffs(node)[seat],
                payoffs=tuple(paid[0] if len(set(paid)) == 1 else None for paid in columns),
                moves=self._common_moves(nodes),
                cards=arena.cards.common(nodes, seat) if arena.cards else None,
                endings=tuple(arena.leaf_number[nodes].tolist()),
            )
            self._outcomes.update({(seat, alike): outcome for alike in nodes})
        return self._outcomes[seat, node]

    def _lookalikes(self, seat: int, node: int) -> list[int]:
        arena = self.arena
        last_moves = arena.tree.leaf_slots[seat]
        nodes = arena.tree.leaves[np.flatnonzero(last_moves == last_moves[arena.leaf_number[node]])].tolist()

        def learned(leaf: int) -> object:
            return arena.payoffs(leaf)[seat], arena.cards and arena.cards.on_the_table(leaf)

        seen = learned(node)
        return [leaf for leaf in nodes if learned(leaf) == seen]

    def _common_moves(self, nodes: Sequence[int]) -> tuple[Move, ...]:
        """The moves on the way to all these nodes, for as long as it is clear whose turn each one was."""
        moves = []
        for alternatives in zip(*map(self._moves, nodes), strict=False):
            if len({move.seat for move in alternatives}) > 1:
                break
            first = alternatives[0]
            moves.append(first if len(set(alternatives)) == 1 else Move(first.seat, None))
        return tuple(moves)

    def _moves(self, node: int) -> list[Move]:
        tree = self.arena.tree
        slots = tree.edge[self.arena.path(node)].tolist()
        owners = tree.owner[tree.slot_infoset[slots]].tolist()
        return [
            Move(None if owner == CHANCE else owner, tree.slot_label(slot))
            for owner, slot in zip(owners, slots, strict=True)
        ]
