"""What each type of a player expects, in a game where chance draws the types and everyone then moves once."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from subgame.answers.answer import Remark
from subgame.answers.finite import FiniteAnswer
from subgame.base.arrays import nearest_marked
from subgame.base.labels import unique_labels
from subgame.base.numbers import Number, number_json, number_text
from subgame.base.voice import option
from subgame.games.finite import EMPTY, LEAF
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import reach

Types = dict[int, dict[str, list[int]]]  # player → type → the nodes at which chance has drawn it
_MAX_WORK = 2_000_000  # nodes times equilibria
_TYPES_IN_A_ROW = 8
_NAMED_TYPES = 20


@dataclass(frozen=True)
class PayoffsByType(Remark):
    """Player → type → expected payoff given the type; None for a type that is never drawn."""

    payoffs: dict[str, dict[str, Number | None]]

    heading = "Payoffs by type"

    def text(self) -> str:
        if sum(map(len, self.payoffs.values())) > _TYPES_IN_A_ROW:
            return "(see below)"
        return "; ".join(
            f"{name}: " * (len(self.payoffs) > 1) + listing(own) for name, own in self.payoffs.items()
        )

    def fields(self) -> Mapping[str, Any]:
        return {
            "payoffs_by_type": {
                name: {kind: x if x is None else number_json(x) for kind, x in own.items()}
                for name, own in self.payoffs.items()
            }
        }


def listing(payoffs: Mapping[str, Number | None]) -> str:
    parts = [f"{kind} gets {number_text(x)}" for kind, x in payoffs.items() if x is not None]
    more = f" and {len(parts) - _NAMED_TYPES:,} more (see {option('json')})" * (len(parts) > _NAMED_TYPES)
    return ", ".join(parts[:_NAMED_TYPES]) + more


def with_payoffs_by_type(answer: FiniteAnswer) -> FiniteAnswer:
    """The answer, with a remark on each equilibrium if its game has types."""
    if not isinstance(tree := answer.game, Tree):
        return answer
    if any(isinstance(remark, PayoffsByType) for found in answer.equilibria[:1] for remark in found.remarks):
        return answer
    if tree.node_count * len(answer.equilibria) > _MAX_WORK or not (types := player_types(tree)):
        return answer
    remarks = [payoffs_by_type(tree, types, found.strategy) for found in answer.equilibria]
    pairs = zip(answer.equilibria, remarks, strict=True)
    notes = list(answer.notes)
    if sum(map(len, types.values())) > _TYPES_IN_A_ROW:
        notes += [
            f"Payoffs by type for {name}{f' in #{k}' * (len(remarks) > 1)}: {listing(own)}."
            for k, remark in enumerate(remarks[:4], 1)
            for name, own in remark.payoffs.items()
        ]
    equilibria = tuple(replace(found, remarks=(*found.remarks, remark)) for found, remark in pairs)
    return replace(answer, equilibria=equilibria, notes=tuple(notes))


def player_types(tree: Tree) -> Types:
    """A type is what a player's information sets can tell about the opening draws, whatever the others do."""
    if (
        tree.infoset[0] < tree.infoset_count
        or not tree.has_perfect_recall
        or (tree.parent_slots != EMPTY).any()
    ):
        return {}
    drawing = tree.infoset >= tree.infoset_count
    opening = drawing & (nearest_marked(tree.parent, ~drawing) == 0)
    is_deal = ~opening & opening[np.maximum(tree.parent, 0)]
    deal_of = nearest_marked(tree.parent, is_deal)
    types: Types = {}
    for player in range(len(tree.players)):
        sets: dict[frozenset[int], list[str]] = defaultdict(list)
        for infoset in tree.infosets_of(player):
            sets[frozenset(deal_of[tree.members(infoset)].tolist())].append(tree.infoset_label(infoset))
        if len(sets) > 1 and sum(map(len, sets)) == len(frozenset().union(*sets)):
            names = unique_labels(map(_shared_name, sets.values()), "type {}")
            types[player] = dict(zip(names, map(sorted, sets), strict=True))
    return types


def _shared_name(labels: list[str]) -> str:
    parts = zip(*(label.removeprefix("after ").split(", ") for label in labels), strict=False)
    return ", ".join(own[0] for own in itertools.takewhile(lambda own: len(set(own)) == 1, parts))


def payoffs_by_type(tree: Tree, types: Types, profile: Profile) -> PayoffsByType:
    chances = reach(tree, profile)
    chances = chances if profile.exact else chances.tolist()
    index, rows = tree.leaf_payoffs
    row_at = np.full(tree.node_count, LEAF)
    row_at[tree.leaves] = index
    paid = row_at.tolist()

    def given(deals: list[int], player: int) -> Number | None:
        below = (n for deal in deals for n in range(deal, tree.end[deal]) if paid[n] != LEAF and chances[n])
        total = sum(chances[deal] for deal in deals)
        return sum(chances[n] * rows[paid[n]][player] for n in below) / total if total else None

    return PayoffsByType(
        {tree.players[k]: {name: given(deals, k) for name, deals in own.items()} for k, own in types.items()}
    )
