"""A game in extensive form, as flat arrays in depth-first order."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from subgame.base.arrays import Floats, Ints, along_paths, frozen, nearest_marked
from subgame.base.errors import GameError
from subgame.base.labels import counted, unique_labels
from subgame.base.numbers import ZERO, number_text, to_float
from subgame.games.facts import yes_or_no
from subgame.games.finite import CHANCE, EMPTY, LEAF, FiniteGame
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


_MOVES_IN_A_NAME = 4
_COUNTED_NODES = 500_000  # counting the subgames of a larger tree would delay its answer
_DRAWN_NODES = 20_000


class LeafPayoffs(NamedTuple):
    """The k-th leaf pays `rows[row_of_leaf[k]]`, with the payoffs on the way to it added in."""

    row_of_leaf: Ints
    rows: list[tuple[Fraction, ...]]


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Tree(FiniteGame):
    """A game in extensive form. Node 0 is the root, and the subtree of node n is the range n .. end[n].

    Examples:
        >>> tree = subgame.load("entry")
        >>> tree.node_count, tree.has_perfect_recall, tree.is_perfect_information
        (9, True, False)
    """

    # Per node.
    parent: Ints  # -1 at the root
    edge: Ints  # the slot of the action that leads here; -1 at the root
    infoset: Ints  # LEAF at a leaf
    outcome: Ints  # a row of `outcomes`, collected on reaching the node; -1 for none
    # Per information set: the players' sets in order, then those of chance.
    owner: Ints  # a player, or CHANCE
    widths: Ints
    infoset_names: Sequence[str]  # as written: perhaps blank or repeated
    action_names: Sequence[tuple[str, ...]]  # unique within a set
    # Pool indexes.
    outcomes: Ints  # [outcome, player]
    odds: Ints  # per slot of chance
    names_are_unique: bool = False  # spares a large game from making all its labels to check
    node_names: Mapping[int, str] = field(default_factory=dict)
    outcome_names: Mapping[int, str] = field(default_factory=dict)

    noun = "a tree"

    def __repr__(self) -> str:
        return f"<Tree {self.title!r}: {len(self.players)} players, {self.node_count:,} nodes>"

    @property
    def node_count(self) -> int:
        return len(self.parent)

    @cached_property
    def offsets(self) -> Ints:
        return frozen(np.concatenate([[0], np.cumsum(self.widths)]))

    @cached_property
    def _first_infosets(self) -> list[int]:
        counts = np.bincount(self.owner[self.owner != CHANCE], minlength=len(self.players))
        return [0, *np.cumsum(counts).tolist()]

    def infosets_of(self, player: int) -> range:
        return range(self._first_infosets[player], self._first_infosets[player + 1])

    @cached_property
    def slot_infoset(self) -> Ints:
        return frozen(np.repeat(np.arange(len(self.widths), dtype=np.int32), self.widths))

    # Shape

    @cached_property
    def leaves(self) -> Ints:
        return frozen(np.flatnonzero(self.infoset == LEAF))

    @cached_property
    def depth(self) -> Ints:
        return frozen(along_paths(self.parent, (self.parent >= 0).astype(np.int32), np.add))

    @cached_property
    def end(self) -> Ints:
        last = np.arange(self.node_count, dtype=np.int32)
        np.maximum.at(last, self.parent[1:], last[1:].copy())
        while not np.array_equal(further := last[last], last):
            last = further
        return frozen(last + 1)

    def children(self, node: int) -> Iterator[int]:
        child, stop = node + 1, self.end[node]
        while child < stop:
            yield child
            child = int(self.end[child])

    @cached_property
    def _by_infoset(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.infoset, kind="stable").astype(np.int32)
        return order, np.searchsorted(self.infoset[order], np.arange(len(self.widths) + 1))

    def members(self, infoset: int) -> list[int]:
        order, starts = self._by_infoset
        return order[starts[infoset] : starts[infoset + 1]].tolist()

    @cached_property
    def is_perfect_information(self) -> bool:
        decisions = (self.infoset >= 0) & (self.infoset < self.infoset_count)
        return int(decisions.sum()) == self.infoset_count

    @cached_property
    def subgame_roots(self) -> tuple[int, ...]:
        """The inner nodes whose subtrees cut no information set, the root first."""
        nodes = np.arange(self.node_count, dtype=np.int32)
        deciding = nodes[(self.infoset >= 0) & (self.infoset < self.infoset_count)]
        sets = self.infoset[deciding]
        first = np.full(self.infoset_count, self.node_count, dtype=np.int32)
        last = np.zeros(self.infoset_count, dtype=np.int32)
        np.minimum.at(first, sets, deciding)
        np.maximum.at(last, sets, deciding)
        low, high = nodes.copy(), nodes.copy()
        low[deciding], high[deciding] = first[sets], last[sets]
        jump = np.maximum(self.parent, 0)
        while jump.any():  # each round doubles the distance over which the bounds have risen
            np.minimum.at(low, jump, low.copy())
            np.maximum.at(high, jump, high.copy())
            jump = jump[jump]
        closed = (low >= nodes) & (high < self.end) & (self.infoset != LEAF)
        return tuple(np.flatnonzero(closed).tolist())

    # Sequences

    def last_slots(self, player: int) -> Ints:
        """For each node, the slot of the player's last action on the way there, or EMPTY."""
        own = self.slots_of(player)
        return self.edge[nearest_marked(self.parent, (self.edge >= own.start) & (self.edge < own.stop))]

    @cached_property
    def _sequences(self) -> tuple[Ints, Ints, int | None]:
        parents = np.full(self.infoset_count, EMPTY, dtype=np.int32)
        at_leaves = np.empty((len(self.players), len(self.leaves)), dtype=np.int32)
        forgetful = None
        for player in range(len(self.players)):
            last, owned = self.last_slots(player), self.infosets_of(player)
            at_leaves[player] = last[self.leaves]
            nodes = np.flatnonzero((self.infoset >= owned.start) & (self.infoset < owned.stop))
            sets, before = self.infoset[nodes], last[nodes]
            parents[sets] = before
            if forgetful is None and len(clashes := sets[parents[sets] != before]):
                forgetful = int(clashes.min())
        return frozen(parents), frozen(at_leaves), forgetful

    @property
    def parent_slots(self) -> Ints:
        """Under perfect recall, the owner's last action before each set. It lies in an earlier set."""
        return self._sequences[0]

    @property
    def leaf_slots(self) -> Ints:
        """[player, leaf]: the player's last action on the way to the leaf, or EMPTY."""
        return self._sequences[1]

    @property
    def has_perfect_recall(self) -> bool:
        return self._sequences[2] is None

    def require_perfect_recall(self, remedy: str = "Split that information set.") -> None:
        if (infoset := self._sequences[2]) is not None:
            raise GameError(
                f"this game lacks perfect recall: at the information set '{self.infoset_label(infoset)}', "
                f"{self.players[self.owner[infoset]]} has forgotten an earlier move or what they knew",
                remedy,
            )

    # Numbers

    @cached_property
    def values(self) -> tuple[Fraction, ...]:
        values = self.pool.values
        odds, checked = self.odds.tolist(), set()
        starts = (self.offsets[self.infoset_count :] - self.slot_count).tolist()
        for k in range(len(starts) - 1):
            if (lottery := tuple(odds[starts[k] : starts[k + 1]])) not in checked:
                checked.add(lottery)
                self._check_lottery(self.infoset_count + k, [values[index] for index in lottery])
        return values

    def _check_lottery(self, infoset: int, chances: list[Fraction]) -> None:
        if min(chances) < 0 or sum(chances) != 1:
            settings = ", ".join(f"{name} = {value}" for name, value in self.parameters.items())
            raise GameError(
                f"the probabilities of chance {self.where(infoset)} are "
                f"{', '.join(map(number_text, chances[:12]))}{f' when {settings}' if settings else ''}",
                "They must lie between 0 and 1 and add up to 1.",
            )

    @cached_property
    def chance_probabilities(self) -> tuple[Fraction, ...]:
        """One for each slot of chance; appended to a profile, they give every edge its probability."""
        values = self.values
        return tuple(values[index] for index in self.odds.tolist())

    @cached_property
    def leaf_payoffs(self) -> LeafPayoffs:
        values = self.values
        rows = [tuple(values[index] for index in row) for row in self.outcomes.tolist()]
        if (self.outcome[self.infoset != LEAF] < 0).all() and (self.outcome[self.leaves] >= 0).all():
            return LeafPayoffs(frozen(self.outcome[self.leaves]), rows)
        totals = [(ZERO,) * len(self.players)]
        sums: dict[tuple[int, int], int] = {}
        so_far = [0] * (self.node_count + 1)  # the extra place is the root's parent
        for node, (up, own) in enumerate(zip(self.parent.tolist(), self.outcome.tolist(), strict=True)):
            if own >= 0 and (so_far[up], own) not in sums:
                sums[so_far[up], own] = len(totals)
                totals.append(tuple(map(operator.add, totals[so_far[up]], rows[own])))
            so_far[node] = sums[so_far[up], own] if own >= 0 else so_far[up]
        used, index = np.unique(np.array(so_far)[self.leaves], return_inverse=True)
        return LeafPayoffs(frozen(index), [totals[k] for k in used.tolist()])

    @cached_property
    def float_payoff_rows(self) -> Floats:
        """`leaf_payoffs.rows` as floats."""
        return frozen([[to_float(x) for x in row] for row in self.leaf_payoffs.rows], np.float64)

    @cached_property
    def _paid_rows(self) -> list[tuple[Fraction, ...]]:
        index, rows = self.leaf_payoffs
        return [rows[k] for k in np.flatnonzero(np.bincount(index)).tolist()]

    @cached_property
    def is_constant_sum(self) -> bool:
        first = sum(self._paid_rows[0])
        return all(sum(row) == first for row in self._paid_rows)

    @cached_property
    def payoff_range(self) -> Fraction:
        return max(max(column) - min(column) for column in zip(*self._paid_rows, strict=True))

    # Labels

    def actions(self, infoset: int) -> Sequence[str]:
        return self.action_names[infoset]

    def slot_label(self, slot: int) -> str:
        infoset = self.slot_infoset[slot]
        return self.action_names[infoset][slot - self.offsets[infoset]]

    def history(self, node: int, most: int | None = None) -> list[str]:
        """The actions that lead to a node, or the last `most` of them."""
        labels: list[str] = []
        while node > 0 and len(labels) != most:
            labels.append(self.slot_label(int(self.edge[node])))
            node = int(self.parent[node])
        return labels[::-1]

    def node_label(self, node: int) -> str:
        """'start' or 'after Enter, Tough'; a long history is cut short."""
        if node == 0:
            return "start"
        if self.depth[node] <= _MOVES_IN_A_NAME:
            return f"after {', '.join(self.history(node))}"
        return f"after {self.depth[node]} moves, ending {', '.join(self.history(node, 2))}"

    def infoset_label(self, infoset: int) -> str:
        """Unique among the owner's sets. A blank name becomes the history that the set's nodes share."""
        return (self.infoset_names if self.names_are_unique else self._infoset_labels)[infoset]

    @cached_property
    def _infoset_labels(self) -> list[str]:
        bounds = [*self._first_infosets, len(self.widths)]
        labels: list[str] = []
        for k in range(len(bounds) - 1):
            labels += unique_labels(map(self._name, range(bounds[k], bounds[k + 1])))
        return labels

    def _name(self, infoset: int) -> str:
        if self.infoset_names[infoset].strip():
            return self.infoset_names[infoset]
        members = self.members(infoset)
        node = members[0]
        while self.end[node] <= members[-1]:
            node = int(self.parent[node])
        return self.node_label(node)

    def where(self, infoset: int) -> str:
        """A set's label as it reads in a sentence: 'at the start', 'after Enter', "at 'J'"."""
        label = self.infoset_label(infoset)
        if label == "start":
            return "at the start"
        return label if label.startswith("after ") else f"at '{label}'"

    # Presentation

    @property
    def is_drawable(self) -> bool:
        return self.node_count <= _DRAWN_NODES

    def size_words(self) -> list[str]:
        words = [counted(self.node_count, "node")] * (self.node_count > 1000)
        return words + (
            [counted(len(self.subgame_roots), "subgame")] if self.node_count <= _COUNTED_NODES else []
        )

    def facts(self) -> dict[str, Any]:
        return {
            "form": "tree",
            "constant_sum": None if self.pool.unset else self.is_constant_sum,
            "nodes": self.node_count,
            "infosets": [len(self.infosets_of(k)) for k in range(len(self.players))],
            "subgames": len(self.subgame_roots),
            "perfect_recall": self.has_perfect_recall,
            "perfect_information": self.is_perfect_information,
        }

    def fact_rows(self) -> list[list[str]]:
        facts = self.facts()
        counts = zip(self.players, facts["infosets"], strict=True)
        return [
            ["Nodes", f"{facts['nodes']:,}"],
            ["Information sets", ", ".join(f"{name} {count:,}" for name, count in counts)],
            ["Subgames", f"{facts['subgames']:,}"],
            *yes_or_no(facts, "perfect_recall", "perfect_information", "constant_sum"),
        ]

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.forms import plain_tree_picture

        return {"tree": lambda: plain_tree_picture(self, style)}
