"""Lays a game out for the kernels: its information sets in tiles, and its payoffs as an operator."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.compiled import kernel
from subgame.games.finite import EMPTY, FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.games.unfolding import ranges
from subgame.solvers.regret.arrays import TILE, Indexes, Payoffs, Tiling

# Below this many slots a player's update is over before a second thread has woken. The split depends on the
# game alone, so that the result does not depend on the number of cores.
SLOTS_FOR_THREADS = 200_000
_PARTS = 2


@dataclass(frozen=True)
class Problem:
    game: FiniteGame
    layout: Tiling
    payoffs: Payoffs
    place: Ints  # per slot. A forced move shares the place of the sequence before it.
    scale: float  # the payoff that counts as 1

    @property
    def size(self) -> int:
        """The length of a vector over places. The last place always holds 1."""
        return int(self.layout.parts[-1, 3]) + 1

    @property
    def parts_each(self) -> int:
        return len(self.layout.parts) // len(self.game.players)

    def profile(self, plans: Floats) -> Profile:
        """The behaviour that realises these plans; uniform where a player's own moves never lead."""
        offsets = self.game.offsets[: self.game.infoset_count + 1]
        if len(offsets) == 1:
            return Profile(self.game, np.zeros(0))
        weights, widths = plans[self.place], np.diff(offsets)
        weights[np.repeat(np.add.reduceat(weights, offsets[:-1]) == 0, widths)] = 1.0
        return Profile(self.game, weights / np.repeat(np.add.reduceat(weights, offsets[:-1]), widths))


def lay_out(game: FiniteGame) -> Problem:
    if isinstance(game, Table):
        return _table_problem(game)
    assert isinstance(game, Tree)
    layout, place = _tree_layout(game, _PARTS if game.slot_count >= SLOTS_FOR_THREADS else 1)
    scale = _scale(game.float_payoff_rows)
    return Problem(game, layout, _tree_payoffs(game, layout, place, scale), place, scale)


def _scale(payoffs: Floats) -> float:
    return float(np.abs(payoffs).max()) or 1.0


def _table_problem(table: Table) -> Problem:
    players, widths = np.arange(len(table.players)), np.array(table.shape)
    roots = table.offsets[:-1] + players
    tiles = np.column_stack([roots + 1, players, np.ones_like(players), widths])
    parts = np.column_stack([players, players + 1, roots, roots + 1 + widths])
    scale = _scale(table.float_payoffs)
    values = np.concatenate([np.moveaxis(own, k, 0).ravel() for k, own in enumerate(table.float_payoffs)])
    values /= scale
    unused = np.zeros(0, dtype=np.uint32)
    joint = np.zeros(table.cells[0].size // widths.min())
    payoffs = Payoffs(np.zeros((0, 3), dtype=np.int64), unused, unused, values, unused.reshape(0, 0), joint)
    layout = Tiling(tiles.astype(np.uint64), roots.astype(np.uint32), parts.astype(np.int64))
    return Problem(table, layout, payoffs, ranges(roots + 1, widths), scale)


@kernel
def _trace_sets(parent_slots: Ints, slot_infoset: Ints, widths: Ints, traced: Ints) -> None:
    """For each set, skipping forced moves: the slot before it, its depth, and the first set on its way."""
    for infoset in range(len(parent_slots)):
        slot = parent_slots[infoset]
        if slot != EMPTY and widths[slot_infoset[slot]] == 1:
            slot = traced[0, slot_infoset[slot]]
        traced[0, infoset] = slot
        traced[1, infoset] = 0 if slot == EMPTY else traced[1, slot_infoset[slot]] + 1
        traced[2, infoset] = infoset if slot == EMPTY else traced[2, slot_infoset[slot]]


def _parts_of_sets(tree: Tree, tops: Ints, each: int) -> Ints:
    """Cuts each player's sets into `each` parts of about equal size, keeping those with one top together."""
    part = tree.owner[: tree.infoset_count] * each
    for player in range(len(tree.players) if each > 1 else 0):
        own = slice(tree.infosets_of(player).start, tree.infosets_of(player).stop)
        sizes = np.bincount(tops[own], tree.widths[own])
        middles = np.cumsum(sizes) - sizes / 2
        part[own] += (each * middles[tops[own]] // max(1, sizes.sum())).astype(np.int32)
    return part


def _tree_layout(tree: Tree, each: int) -> tuple[Tiling, Ints]:
    traced = np.empty((3, tree.infoset_count), dtype=np.int32)
    _trace_sets(tree.parent_slots, tree.slot_infoset, tree.widths, traced)
    before, depth, tops = traced
    part, widths = _parts_of_sets(tree, tops, each), tree.widths[: tree.infoset_count]

    sets = np.flatnonzero(widths > 1)
    kind = (part[sets].astype(np.int64) * (depth.max(initial=0) + 1) + depth[sets]) * (
        widths.max(initial=0) + 1
    )
    kind += widths[sets]
    order = np.argsort(kind.astype(np.min_scalar_type(kind.max(initial=0))), kind="stable")
    sets, runs = sets[order], np.flatnonzero(np.diff(kind[order], prepend=-1, append=-1))
    lane = ranges(np.zeros_like(runs[1:]), np.diff(runs)) % TILE
    heads = np.flatnonzero(lane == 0)
    counts, tile_widths, tile_parts = np.diff(heads, append=len(sets)), widths[sets[heads]], part[sets[heads]]

    passed = np.concatenate([[0], np.cumsum(counts * tile_widths)])
    firsts = passed[:-1] + tile_parts + 1
    first_tiles = np.searchsorted(tile_parts, np.arange(each * len(tree.players) + 1))
    roots = passed[first_tiles] + np.arange(len(first_tiles))

    place = np.zeros(tree.slot_count, dtype=np.int32)
    choice = ranges(np.zeros_like(sets), widths[sets])
    first_places, strides = np.repeat(firsts, counts) + lane, np.repeat(counts, counts)
    slots = np.repeat(tree.offsets[sets], widths[sets]) + choice
    place[slots] = np.repeat(first_places, widths[sets]) + choice * np.repeat(strides, widths[sets])
    parents = np.where(before == EMPTY, roots[part], place[before])
    forced = np.flatnonzero(widths == 1)
    place[tree.offsets[forced]] = parents[forced]

    tiles = np.column_stack([firsts, heads, counts, tile_widths]).astype(np.uint64)
    parts = np.column_stack([first_tiles[:-1], first_tiles[1:], roots[:-1], roots[1:]]).astype(np.int64)
    return Tiling(tiles, parents[sets].astype(np.uint32), parts), place


@kernel
def _chance_reach(parent: Ints, edge: Ints, first_slot: int, odds: Floats, reach: Floats) -> None:
    for node in range(1, len(parent)):
        slot = edge[node] - first_slot
        reach[node] = reach[parent[node]] * (odds[slot] if slot >= 0 else 1.0)


@kernel
def _sort_by_column(
    rows: Indexes, columns: Indexes, paid: Floats, first: int, end: int, bounds: Indexes, leaves: Ints
) -> None:
    """A counting sort of the leaves that pay something and whose row is from `first` up to `end`.

    `bounds` comes as zeros, and is left with the first entry of every column.
    """
    for leaf in range(len(paid)):
        if paid[leaf] != 0.0 and first <= rows[leaf] < end:
            bounds[columns[leaf]] += 1
    for column in range(1, len(bounds)):
        bounds[column] += bounds[column - 1]
    for leaf in range(len(paid) - 1, -1, -1):
        if paid[leaf] != 0.0 and first <= rows[leaf] < end:
            bounds[columns[leaf]] -= 1
            leaves[bounds[columns[leaf]]] = leaf


def _tree_payoffs(tree: Tree, layout: Tiling, place: Ints, scale: float) -> Payoffs:
    chances = np.ones(tree.node_count)
    _chance_reach(tree.parent, tree.edge, tree.slot_count, tree.float_values[tree.odds], chances)
    chances = chances.take(tree.leaves)
    count = len(tree.players)
    each = len(layout.parts) // count
    roots = [*layout.parts[::each, 2].tolist(), int(layout.parts[-1, 3])]
    places = [np.append(place, roots[k]).astype(np.uint32).take(tree.leaf_slots[k]) for k in range(count)]
    if count == 1:  # a lone player has one column: the last place
        places.append(np.full_like(places[0], roots[1]))
        roots.append(roots[1] + 1)

    # Room for every leaf once per player. Pages that no entry reaches are never touched.
    most = count * len(chances)
    rows, values = np.empty(most, dtype=np.uint32), np.empty(most)
    others = np.empty((most, len(places) - 2), dtype=np.uint32)
    order = np.empty(len(chances), dtype=np.intp)
    starts: list[Indexes] = []
    columns, filled = [], 0
    for player in range(count):
        following, *rest = [(player + k) % len(places) for k in range(1, len(places))]
        paid = (tree.float_payoff_rows[:, player] / scale).take(tree.leaf_payoffs.row_of_leaf)
        paid *= chances
        for first, end in layout.parts[player * each : (player + 1) * each, 2:].tolist():
            bounds = np.zeros(roots[following + 1] + 1, dtype=np.uint32)
            _sort_by_column(places[player], places[following], paid, first, end, bounds, order)
            leaves, entries = order[: bounds[-1]], slice(filled, filled + int(bounds[-1]))
            rows[entries], values[entries] = places[player].take(leaves), paid.take(leaves)
            for k, other in enumerate(rest):
                others[entries, k] = places[other].take(leaves)
            columns.append((sum(map(len, starts)), roots[following], roots[following + 1] - roots[following]))
            starts.append(bounds[roots[following] :] + np.uint32(filled))
            filled = entries.stop
    return Payoffs(
        columns=np.array(columns, dtype=np.int64),
        starts=np.concatenate(starts),
        rows=rows[:filled],
        values=values[:filled],
        others=others[:filled],
        joint=np.zeros(0),
    )
