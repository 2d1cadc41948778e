"""What is written at each shown node and edge of a tree, whether it is then drawn or printed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from subgame.base.numbers import Number, number_text
from subgame.games.finite import CHANCE, LEAF
from subgame.games.pictures.folding import Item, fold
from subgame.games.pictures.payoffs import payoff_text
from subgame.games.profile import Profile
from subgame.render.pictures.scene import brief_number
from subgame.render.pictures.style import MAX_SHOWN

if TYPE_CHECKING:
    from subgame.games.tree import Tree


class Threat(NamedTuple):
    """A threat that is not credible: the subgame's root, the slots of the better play, and a sentence."""

    root: int
    slots: tuple[int, ...]
    caption: str


@dataclass(frozen=True)
class Overlay:
    """What is laid over a tree. `beliefs` maps a node to its probability within its information set."""

    profile: Profile | None = None
    beliefs: Mapping[int, Number] = field(default_factory=dict)
    subgames: bool = False
    threat: Threat | None = None
    caption: str = ""


class TreeView:
    def __init__(self, tree: Tree, overlay: Overlay, most: int = MAX_SHOWN) -> None:
        self.tree, self.overlay = tree, overlay
        self.root = fold(tree, most, lambda slot: self.chance_of(slot) != 0 and overlay.profile is not None)
        self.items = list(self.root.walk())
        members = defaultdict(list)
        for item in self.items:
            if self.mover(item) not in (None, CHANCE):
                members[int(tree.infoset[item.node])].append(item)
        self.linked = [items for items in members.values() if len(items) > 1]

    def mover(self, item: Item) -> int | None:
        """A player or CHANCE; None at a leaf or a fold."""
        infoset = self.tree.infoset[item.node]
        return None if item.note or infoset == LEAF else int(self.tree.owner[infoset])

    def mover_name(self, mover: int) -> str:
        return "chance" if mover == CHANCE else self.tree.players[mover]

    def tag(self, item: Item) -> str:
        """The name that the game's author gave to a player's information set."""
        if self.mover(item) == CHANCE:
            return ""
        return self.tree.infoset_names[int(self.tree.infoset[item.node])].strip()

    def belief(self, item: Item) -> str:
        held = self.overlay.beliefs.get(item.node)
        return "" if held is None else f"belief {brief_number(held)}"

    def payoffs(self, item: Item) -> list[str]:
        """What is collected at the node itself; at an inner node, usually nothing."""
        tree, outcome = self.tree, self.tree.outcome[item.node]
        if item.note or outcome < 0:
            return ["0"] * len(tree.players) if not item.note and tree.infoset[item.node] == LEAF else []
        indexes = tree.outcomes[outcome].tolist()
        return [payoff_text(tree, k) for k in indexes]

    def node_hint(self, item: Item) -> str:
        """Whose the payoffs are, or who moves and at which information set."""
        if (mover := self.mover(item)) is None:
            return ", ".join(
                f"{name} gets {x}" for name, x in zip(self.tree.players, self.payoffs(item), strict=False)
            )
        where = "" if mover == CHANCE else self.tree.infoset_label(int(self.tree.infoset[item.node]))
        return ", ".join(filter(None, [self.mover_name(mover), where, self.belief(item)]))

    def edge_hint(self, slot: int) -> str:
        """The action's whole name, and its probability if it has one."""
        chance = self.chance_of(slot)
        odds = self.odds(slot) if chance is None else number_text(chance)
        return self.tree.slot_label(slot) + f": probability {odds}" * bool(odds)

    def chance_of(self, slot: int) -> Number | None:
        """A player's probability for the action under the overlay, if there is one."""
        profile = self.overlay.profile
        return None if profile is None or slot >= self.tree.slot_count else profile.probabilities[slot]

    def odds(self, slot: int) -> str:
        """The probability to write on an edge: always for chance, and for a player who mixes."""
        tree = self.tree
        if slot >= tree.slot_count:
            return payoff_text(tree, tree.odds[slot - tree.slot_count])
        chance = self.chance_of(slot)
        return brief_number(chance) if chance and chance != 1 else ""
