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

from subgame.arena.cards import Cards
from subgame.arena.stage import Stage
from subgame.model.game import CHANCE
from subgame.model.numbers import number_json
from subgame.model.table import Table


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


class Sight:
    """At the end of a hand a seat learns its own payoff, and in poker the betting and any showdown.

    It learns everything with `show_cards`, in a table, and in a game of perfect information.
    """

    def __init__(self, stage: Stage, show_cards: bool) -> None:
        self.stage = stage
        self.reveals = show_cards or isinstance(stage.game, Table) or stage.tree.is_perfect_information
        self._views: dict[int, View] = {}
        self._outcomes: dict[tuple[int, int], Outcome] = {}

    def view(self, infoset: int) -> View:
        if infoset not in self._views:
            tree, cards = self.stage.tree, self.stage.cards
            seat, nodes = int(tree.owner[infoset]), tree.members(infoset)
            self._views[infoset] = View(
                seat=seat,
                player=tree.players[seat],
                infoset=self.stage.game.infoset_label(infoset),
                actions=tuple(tree.actions(infoset)),
                moves=self._common_moves(nodes),
                cards=cards.common(nodes, seat) if cards else None,
            )
        return self._views[infoset]

    def outcome(self, seat: int, node: int) -> Outcome:
        if (seat, node) not in self._outcomes:
            stage = self.stage
            nodes = [node] if self.reveals else self._lookalikes(seat, node)
            columns = zip(*map(stage.payoffs, nodes), strict=True)
            outcome = Outcome(
                seat=seat,
                payoff=stage.payoffs(node)[seat],
                payoffs=tuple(paid[0] if len(set(paid)) == 1 else None for paid in columns),
                moves=self._common_moves(nodes),
                cards=stage.cards.common(nodes, seat) if stage.cards else None,
                endings=tuple(stage.leaf_number[nodes].tolist()),
            )
            self._outcomes.update({(seat, alike): outcome for alike in nodes})
        return self._outcomes[seat, node]

    def _lookalikes(self, seat: int, node: int) -> list[int]:
        stage = self.stage
        last_moves = stage.tree.leaf_slots[seat]
        nodes = stage.tree.leaves[np.flatnonzero(last_moves == last_moves[stage.leaf_number[node]])].tolist()

        def learned(leaf: int) -> object:
            return stage.payoffs(leaf)[seat], stage.cards and stage.cards.on_the_table(leaf)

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
        tree = self.stage.tree
        slots = tree.edge[self.stage.path(node)].tolist()
        owners = tree.owner[tree.slot_infoset[slots]].tolist()
        return [
            Move(None if owner == CHANCE else owner, tree.slot_label(slot))
            for owner, slot in zip(owners, slots, strict=True)
        ]
