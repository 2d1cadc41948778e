"""The shape of a signalling game: chance draws a type, the sender signals, and the receiver responds."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from subgame.games.finite import EMPTY
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Play
from subgame.judge.reach import chance_reach


class Message(NamedTuple):
    """The receiver's set, and what the sender gets from each response. Unanswered: None, one payoff."""

    heard: int | None
    payoffs: tuple[Fraction, ...]


@dataclass(frozen=True, eq=False)
class Signalling:
    """`prior` is over the sender's sets, one per type. Each of the receiver's sets is a message."""

    tree: Tree
    sender: int
    receiver: int
    prior: dict[int, Fraction]

    @cached_property
    def any_play(self) -> Play:
        """For the payoffs that follow a response, which no strategy affects."""
        return Play(Profile.uniform(self.tree))

    @cached_property
    def messages(self) -> dict[int, Message]:
        """By the sender's slot."""
        tree, values, found = self.tree, self.any_play.values, {}
        for kind in self.prior:
            for node in tree.children(tree.members(kind)[0]):
                heard = int(tree.infoset[node])
                answered = heard in tree.infosets_of(self.receiver)
                paid = tuple(
                    values[end][self.sender] for end in (tree.children(node) if answered else [node])
                )
                found[int(tree.edge[node])] = Message(heard if answered else None, paid)
        return found

    def senders(self, heard: int) -> dict[int, int]:
        """Type → slot, for the nodes of one of the receiver's sets in order."""
        slots = self.tree.edge[self.tree.members(heard)].tolist()
        return {int(self.tree.slot_infoset[slot]): slot for slot in slots}

    def pattern(self, profile: Profile) -> str:
        """Pooling if no message is informative, separating if each reveals the type, else partly so."""
        sent = [self._sent(profile, kind) for kind, chance in self.prior.items() if chance]
        if all(own == sent[0] for own in sent):
            return "pooling"
        return "separating" if sum(map(len, sent)) == len(set().union(*sent)) else "partly separating"

    def _sent(self, profile: Profile, kind: int) -> dict[int | str, Fraction]:
        """A message is the set that it leads to, or its label if the receiver does not move after it."""
        return {
            self.tree.slot_label(slot) if (heard := self.messages[slot].heard) is None else heard: chance
            for slot in self.tree.slots(kind)
            if (chance := profile.listed[slot])
        }


def signalling(tree: Tree) -> Signalling | str:
    """The game's roles, or why it is not a signalling game. The tree must have perfect recall."""
    if len(tree.players) != 2:
        return "it does not have two players"
    deciding = np.flatnonzero((tree.infoset >= 0) & (tree.infoset < tree.infoset_count))
    if not len(deciding) or deciding[0] == 0:
        return "chance does not begin it by drawing a type"
    sender = int(tree.owner[tree.infoset[deciding[0]]])
    types, messages = tree.infosets_of(sender), tree.infosets_of(1 - sender)
    informed, other = tree.players[sender], tree.players[1 - sender]
    if again := np.flatnonzero(tree.parent_slots != EMPTY).tolist():
        return f"{tree.players[tree.owner[again[0]]]} moves more than once"
    if len(types) < 2:
        return f"{informed}, who moves first, has only one type"
    if any(len(tree.members(kind)) > 1 for kind in types):
        return f"{informed}, who moves first, does not know everything that chance has drawn"
    before = [tree.infoset[tree.parent[tree.members(k)]].tolist() for k in messages]
    if not messages or any(kind not in types for own in before for kind in own):
        return f"{other} does not respond directly to a move of {informed}"
    if any(len(set(own)) < len(own) for own in before):
        return f"{other} does not see what {informed} does"
    chances = chance_reach(tree)
    return Signalling(tree, sender, 1 - sender, {kind: chances[tree.members(kind)[0]] for kind in types})
