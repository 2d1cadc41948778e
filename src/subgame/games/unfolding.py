"""Unfolds a graph of states into a Tree, a whole level of nodes at a time.

Many histories lead to one state, so the graph is small and Python can build it; NumPy does the rest. Every
edge sends each player a signal, and a player's information set is the list of signals they have had.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from subgame.base.arrays import Ints, frozen
from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.labels import LazySequence, unique_labels
from subgame.games.finite import CHANCE, LEAF
from subgame.games.memory import require_room
from subgame.games.pool import Pool
from subgame.games.tree import Tree

OVER = -2  # the mover of a state that ends the game
MAX_DEPTH = 1_000
MAX_STATES = 2_000_000


class Numbering(dict[Any, int]):
    """Numbers its keys in the order in which they are first looked up."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = number = len(self)
        return number


@dataclass(frozen=True, kw_only=True)
class StateGraph:
    """State 0 is the start. A mover must be signalled their own action, and so has perfect recall."""

    players: tuple[str, ...]
    pool: Pool
    words: Sequence[str]
    outcomes: Ints  # [outcome, player]: pool indexes
    # Per state.
    mover: Ints  # a player, CHANCE or OVER
    widths: Ints  # the number of edges, which are listed state after state
    outcome: Ints  # -1 for none
    # Per edge.
    target: Ints
    action: Ints  # a word
    signals: Ints  # [player, edge]: a word, perhaps blank
    odds: Ints  # a pool index, at chance


def explore(start: Hashable, successors: Callable[[Any], Iterable[Hashable]]) -> tuple[list[Any], Ints, Ints]:
    """The distinct states, breadth first, with the `widths` and `target` of their graph."""
    numbers = Numbering({start: 0})
    states, depths, widths, targets = [start], [0], [], []
    for state, depth in zip(states, depths, strict=True):  # both grow meanwhile
        if depth > MAX_DEPTH:
            raise _endless()
        if len(states) > MAX_STATES:
            raise GameError(
                f"the rules have over {MAX_STATES:,} distinct states",
                "Keep in a state only what the rest of the game depends on, and not its history.",
            )
        following = list(successors(state))
        widths.append(len(following))
        for after in following:
            targets.append(numbers[after])
            if targets[-1] == len(states):
                states.append(after)
                depths.append(depth + 1)
    return states, np.array(widths, dtype=np.int32), np.array(targets, dtype=np.int32)


def subtree_sizes(widths: Ints, target: Ints) -> Any:
    """The number of nodes under each state, in floats, since it may be astronomical."""
    source = np.repeat(np.arange(len(widths)), widths)
    sizes, deepest = np.zeros(len(widths)), np.ones(len(widths))
    for _ in range(MAX_DEPTH + 1):
        sizes += deepest
        deepest = np.minimum(np.bincount(source, deepest[target], len(widths)), 1e290)
        if not deepest.any():
            return sizes
    raise _endless()


def _endless() -> GameError:
    return GameError(f"play can go on for over {MAX_DEPTH:,} moves", "Make every play end.")


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The ranges start .. start + length, one after another."""
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(ends[-1] if len(ends) else 0)


def unfold(graph: StateGraph, title: str, description: str = "", labels_differ: bool = False) -> Tree:
    """`labels_differ` promises that different lists of signals read differently."""
    return _Unfolding(graph).tree(title, description, labels_differ)


class _Views:
    """Every list of signals that one player can have had, as a trie. View 0 is the empty list."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.before = np.zeros(1, dtype=np.int32)
        self.signal = np.zeros(1, dtype=np.int32)
        self.newest = 0  # the first view of the deepest level

    def extend(self, views: Ints, signals: Ints) -> Ints:
        """The views that follow those of the deepest level after one more signal each."""
        count, kinds = len(self.before), len(self.words)
        keys = (views - self.newest) * kinds + signals
        if (space := (count - self.newest) * kinds) <= 8 * len(keys):  # a table beats sorting
            table = np.zeros(space, dtype=np.intp)
            table[keys] = 1
            distinct = np.flatnonzero(table)
            table[distinct] = np.arange(len(distinct))
            numbers = table[keys]
        else:
            distinct, numbers = np.unique(keys, return_inverse=True)
        self.before = np.concatenate([self.before, distinct // kinds + self.newest], dtype=np.int32)
        self.signal = np.concatenate([self.signal, distinct % kinds], dtype=np.int32)
        self.newest = count
        return numbers + count

    def label(self, view: int) -> str:
        heard = []
        while view:
            heard.append(self.words[self.signal.item(view)])
            view = self.before.item(view)
        return " ".join(filter(None, reversed(heard))) or "start"


class _Level(NamedTuple):
    """The nodes of one depth, in depth-first order."""

    node: Ints
    state: Ints
    views: list[Ints]


class _Sets(NamedTuple):
    """Information sets, with the first node of each and its state, and the owner's view there."""

    node: Ints
    state: Ints
    view: Ints


class _Unfolding:
    def __init__(self, graph: StateGraph) -> None:
        self.graph = graph
        sizes = subtree_sizes(graph.widths, graph.target)
        require_room(sizes[0], len(graph.players))
        self.first_edge = np.concatenate([[0], np.cumsum(graph.widths)])
        self.choice = ranges(np.zeros_like(graph.widths), graph.widths)
        # A child's number is its parent's, plus one, plus the nodes under its elder siblings.
        passed = np.concatenate([[0], np.cumsum(sizes[graph.target].astype(np.int64))])
        self.leap = 1 + passed[:-1] - np.repeat(passed[self.first_edge[:-1]], graph.widths)
        self.parent, self.edge, self.infoset, self.outcome = (
            np.full(int(sizes[0]), -1, dtype=np.int32) for _ in range(4)
        )
        self.views = [_Views(graph.words) for _ in graph.players]
        # Sets are numbered as they are found, after a set of chance for each state that might need one.
        self.lotteries = np.flatnonzero(graph.mover == CHANCE)
        self.first_draw = np.full(len(self.lotteries), len(self.parent))
        self.found = [_Sets(self.first_draw, self.lotteries, self.lotteries)]
        self.set_count = len(self.lotteries)

    def levels(self) -> Iterator[_Level]:
        """Each level's inner nodes. Until `tree` renumbers it, `edge` holds the position of an action."""
        graph, root = self.graph, np.zeros(1, dtype=np.intp)
        self.outcome[0] = graph.outcome[0]
        level = _Level(root, root, [root] * len(graph.players))
        done = 1
        while len(level.node):
            yield level
            widths = graph.widths[level.state]
            edges = ranges(self.first_edge[level.state], widths)
            above = np.repeat(np.arange(len(widths)), widths)
            parents, states = level.node[above], graph.target[edges].astype(np.intp)
            nodes = parents + self.leap[edges]
            self.parent[nodes], self.edge[nodes] = parents, self.choice[edges]
            self.outcome[nodes] = graph.outcome[states]
            done += len(nodes)
            report_progress(f"building {len(self.parent):,} nodes", done / len(self.parent))
            inner = np.flatnonzero(graph.widths[states])
            above, edges = above[inner], edges[inner]
            views = [
                trie.extend(seen[above], signals[edges])
                for trie, seen, signals in zip(self.views, level.views, graph.signals, strict=True)
            ]
            level = _Level(nodes[inner], states[inner], views)

    def find_sets(self, level: _Level) -> None:
        movers = self.graph.mover[level.state]
        for mover in (np.flatnonzero(np.bincount(movers - OVER)) + OVER).tolist():
            own = np.flatnonzero(movers == mover)
            nodes, states = level.node[own], level.state[own]
            if mover == CHANCE:
                self.infoset[nodes] = sets = np.searchsorted(self.lotteries, states)
                np.minimum.at(self.first_draw, sets, nodes)
            elif mover != OVER:
                trie = self.views[mover]
                views = level.views[mover][own] - trie.newest
                first = np.full(len(trie.before) - trie.newest, len(own))
                np.minimum.at(first, views, np.arange(len(own)))
                used = first < len(own)
                self.infoset[nodes] = (np.cumsum(used) + (self.set_count - 1))[views]
                first = first[used]
                self.found.append(_Sets(nodes[first], states[first], views[first] + trie.newest))
                self.set_count += len(first)

    def tree(self, title: str, description: str, labels_differ: bool) -> Tree:
        graph = self.graph
        for level in self.levels():
            self.find_sets(level)
        nodes, states, views = map(np.concatenate, zip(*self.found, strict=True))
        used = np.flatnonzero(nodes < len(self.parent))
        turn = graph.mover[states[used]] % (len(graph.players) + 1)  # chance comes last
        order = used[np.argsort(turn.astype(np.int64) * len(self.parent) + nodes[used])]
        states, views = frozen(states[order]), frozen(views[order])
        renumber = np.full(len(nodes) + 1, LEAF, dtype=np.int32)
        renumber[order] = np.arange(len(order))
        infoset = renumber[self.infoset]
        owner, widths = graph.mover[states], graph.widths[states]
        self.edge[1:] += (np.cumsum(widths, dtype=np.int32) - widths)[infoset[self.parent[1:]]]
        draws = states[owner == CHANCE]
        labels = _Labels(graph, self.first_edge, self.views, states, views)
        return Tree(
            players=graph.players,
            pool=graph.pool,
            title=title,
            description=description,
            parent=frozen(self.parent),
            edge=frozen(self.edge),
            infoset=frozen(infoset),
            outcome=frozen(self.outcome),
            owner=frozen(owner),
            widths=frozen(widths),
            infoset_names=LazySequence(len(order), labels.name),
            action_names=LazySequence(len(order), labels.actions),
            names_are_unique=labels_differ,
            outcomes=frozen(graph.outcomes).reshape(-1, len(graph.players)),
            odds=frozen(graph.odds[ranges(self.first_edge[draws], graph.widths[draws])]),
        )


class _Labels:
    """Makes a set's labels when they are asked for."""

    def __init__(
        self, graph: StateGraph, first_edge: Ints, tries: list[_Views], states: Ints, views: Ints
    ) -> None:
        self.words, self.mover, self.action = graph.words, graph.mover, graph.action
        self.first_edge, self.tries, self.states, self.views = first_edge, tries, states, views
        self.made: dict[int, tuple[str, ...]] = {}

    def name(self, infoset: int) -> str:
        mover = self.mover.item(self.states.item(infoset))
        if mover == CHANCE:
            return f"draw {infoset - self.first_draw + 1}"
        return self.tries[mover].label(self.views.item(infoset))

    @cached_property
    def first_draw(self) -> int:
        return int(np.count_nonzero(self.mover[self.states] != CHANCE))

    def actions(self, infoset: int) -> tuple[str, ...]:
        state = self.states.item(infoset)
        if state not in self.made:
            words = self.action[self.first_edge[state] : self.first_edge[state + 1]]
            self.made[state] = unique_labels(self.words[word] for word in words.tolist())
        return self.made[state]
