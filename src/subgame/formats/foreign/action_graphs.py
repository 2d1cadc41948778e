"""Action-graph games, .agg and .bagg, as Gambit's manual defines them (Jiang, Leyton-Brown and Bhat)."""

from __future__ import annotations

import graphlib
import itertools
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Ints
from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.formats.foreign.number_lists import player_count, unlabelled
from subgame.formats.gambit_tokens import Tokens
from subgame.formats.warning import warn
from subgame.games.assembler import TreeAssembler, check_node_count
from subgame.games.finite import LEAF, FiniteGame
from subgame.games.pool import PoolBuilder
from subgame.games.table_builders import check_shape
from subgame.games.tree import Tree

MAX_COUNT = 10_000  # of action nodes, of function nodes, and of whatever else the file counts
MAX_NODE_VALUES = 100_000_000  # that one action node's configurations are worked out from
_MAX_VALUE = 10**18  # two of them still add up within 64 bits
_Values = NDArray[np.int64]


class _Function(NamedTuple):
    """`kind` is the manual's type. Only types 10 to 13 have a default and weights."""

    kind: int
    default: int = 0
    weights: tuple[int, ...] = ()


@dataclass
class _Graph:
    """Nodes below `actions` are action nodes, and the rest are `functions`."""

    actions: int
    neighbours: list[list[int]]
    functions: dict[int, _Function]

    def configurations(self, node: int, chosen: Ints) -> _Values:
        """The values of a node's neighbours, a row for each column of the players' `chosen` nodes."""
        needed = self._needed(self.neighbours[node])
        if (len(needed) + len(self.neighbours[node])) * chosen.shape[1] > MAX_NODE_VALUES:
            raise GameError(f"the payoffs of node {node} take too much memory to list", "Use fewer players.")
        values: dict[int, _Values] = {}
        for other in needed:
            values[other] = (
                (chosen == other).sum(0)
                if other < self.actions
                else self._value(other, values, chosen.shape[1])
            )
        columns = [values[other] for other in self.neighbours[node]]
        return np.array(columns, dtype=np.int64).reshape(len(columns), chosen.shape[1]).T

    def _needed(self, nodes: list[int]) -> list[int]:
        """These nodes and those that they are functions of, each after its arguments."""
        arguments, pending = dict[int, list[int]](), list(nodes)
        while pending:
            if (node := pending.pop()) not in arguments:
                arguments[node] = self.neighbours[node] if node in self.functions else []
                pending += arguments[node]
        try:
            return list(graphlib.TopologicalSorter(arguments).static_order())
        except graphlib.CycleError as error:
            raise GameError(
                f"function node {error.args[1][0]} depends on itself", "Break the cycle."
            ) from None

    def _value(self, node: int, values: dict[int, _Values], size: int) -> _Values:
        (kind, default, weights), inputs = self.functions[node], self.neighbours[node]
        found = np.full(size, len(self.neighbours) if kind in (2, 3) else default, dtype=np.int64)
        if kind % 10 >= 2:  # the neighbour that is written last wins
            for other in sorted(inputs, reverse=kind % 10 == 3):
                found[values[other] != 0] = weights[other] if weights else other
            return found
        for other in inputs:
            found += values[other] * (weights[other] if weights else 1)
            if np.abs(found).max() > _MAX_VALUE:
                raise GameError(f"the values of function node {node} are too large", "Use smaller weights.")
        return (found > 0).astype(np.int64) if kind % 10 else found


def read(text: str, *, bayesian: bool) -> FiniteGame:
    """A table; or, with types, a tree in which chance draws them and each player knows only their own."""
    tokens, pool = (
        Tokens(re.sub(r"#[^\r\n]*", "", text).replace("[", " [ ").replace("]", " ] ")),
        PoolBuilder(),
    )
    with tokens.locating():
        players = range(player_count(tokens))
        actions, functions = _count(tokens, "action nodes"), _count(tokens, "function nodes")
        types = [_count(tokens, "types") if bayesian else 1 for _ in players]
        priors = [[tokens.number("a probability") for _ in range(own)] for own in types if bayesian]
        sizes = [[_count(tokens, "actions") for _ in range(own)] for own in types]
        check_shape([sum(own) * all(own) for own in sizes])
        # A player's types' actions stand side by side, as if they were the strategies of one table.
        strategies = [[_node(tokens, actions) for _ in range(sum(own))] for own in sizes]
        cells = _payoffs(tokens, _graph(tokens, actions, functions), strategies, pool)
        if tokens.current:
            raise tokens.unexpected("the end of the file, after the payoffs of the last action node")
    return _tree(cells, pool, priors, sizes) if bayesian else unlabelled(cells, pool)


def _count(tokens: Tokens, what: str) -> int:
    if (count := tokens.whole(f"a count of {what}")) > MAX_COUNT:
        raise GameError(f"there are over {MAX_COUNT:,} {what}, the limit", "Use fewer.")
    return count


def _node(tokens: Tokens, nodes: int) -> int:
    if (node := tokens.whole("a node")) >= nodes:
        raise GameError(f"there is no node {node} that may stand here", f"Use a number below {nodes}.")
    return node


def _integer(tokens: Tokens, what: str) -> int:
    if not re.fullmatch("-?[0-9]{1,9}", tokens.current):
        raise tokens.unexpected(f"{what}, a whole number of up to 9 digits")
    return int(tokens.take())


def _bracketed(tokens: Tokens, count: int, what: str) -> tuple[int, ...]:
    tokens.expect("[")
    found = tuple(_integer(tokens, what) for _ in range(count))
    tokens.expect("]")
    return found


def _graph(tokens: Tokens, actions: int, functions: int) -> _Graph:
    nodes = actions + functions
    neighbours = [[_node(tokens, nodes) for _ in range(_count(tokens, "neighbours"))] for _ in range(nodes)]
    graph = _Graph(actions, neighbours, {})
    for node in range(actions, nodes):
        if (kind := tokens.whole("a function's type")) not in (0, 1, 2, 3, 10, 11, 12, 13):
            raise GameError(f"there is no function of type {kind}", "Use 0 to 3, or 10 to 13.")
        if kind >= 10 and max(neighbours[node], default=0) >= actions:
            raise GameError(f"function node {node} has a neighbour with no weight", "List only action nodes.")
        graph.functions[node] = (
            _Function(kind, _integer(tokens, "a default"), _bracketed(tokens, actions, "a weight"))
            if kind >= 10
            else _Function(kind)
        )
    if any(function.kind == 10 and function.default for function in graph.functions.values()):
        warn("a sum's default was added once, as Gambit's manual says; Gambit adds it once for each player")
    return graph


def _payoffs(tokens: Tokens, graph: _Graph, strategies: list[list[int]], pool: PoolBuilder) -> Ints:
    """Pool indexes, as [player, s1, ..., sn]."""
    shape = [len(own) for own in strategies]
    chosen = np.empty((len(shape), math.prod(shape)), dtype=np.int32)
    for player, own in enumerate(strategies):
        chosen[player].reshape(-1, len(own), math.prod(shape[player + 1 :]))[:] = np.array(own)[:, None]
    cells = np.empty_like(chosen)
    for node in range(graph.actions):
        report_progress("listing the payoffs", node / graph.actions)
        paid = [(k, chosen[k] == node) for k, own in enumerate(strategies) if node in own]
        profiles = np.flatnonzero(np.any([where for _, where in paid], axis=0)) if paid else np.arange(0)
        found = graph.configurations(node, chosen[:, profiles]) if paid else np.empty((0, 0), np.int64)
        distinct, which = np.unique(found, axis=0, return_inverse=True)
        texts = _node_payoffs(tokens, node, len(graph.neighbours[node]), distinct.tolist())
        indexes = np.array(pool.add_all(texts), dtype=np.int32)[which.ravel()]
        for player, where in paid:
            cells[player, where] = indexes[where[profiles]]
    return cells.reshape(len(shape), *shape)


def _node_payoffs(tokens: Tokens, node: int, width: int, configurations: list[list[int]]) -> list[str]:
    """A payoff for each of the configurations that can occur, which are in lexicographic order."""
    if (kind := tokens.whole(f"the type of node {node}'s payoffs")) == 0:
        return [
            tokens.number(f"one of node {node}'s {len(configurations):,} payoffs") for _ in configurations
        ]
    if kind != 1:
        raise GameError(
            f"node {node} has payoffs of type {kind}", "Use 0 or 1, and check the count before it."
        )
    given: dict[tuple[int, ...], str] = {}
    for _ in range(tokens.whole("a count of configurations")):
        if (key := _bracketed(tokens, width, "a neighbour's value")) in given:
            raise GameError(f"node {node} has two payoffs at {list(key)[:20]}", "Keep one.")
        given[key] = tokens.number("a payoff")
    for configuration in configurations:
        if tuple(configuration) not in given:
            raise GameError(f"node {node} has no payoff at {configuration[:20]}, which can occur", "Add it.")
    return [given[tuple(configuration)] for configuration in configurations]


def _tree(cells: Ints, pool: PoolBuilder, priors: list[list[str]], sizes: list[list[int]]) -> Tree:
    check_node_count(cells[0].size)
    tree, numbers = TreeAssembler([""] * len(sizes)), pool.finish().formulas
    names = [[f"type {k + 1}" for k in range(len(own))] for own in sizes]
    draws = list(map(tree.chance, names, priors))
    moves = [
        [tree.infoset(player, [""] * size, name) for name, size in zip(names[player], own, strict=True)]
        for player, own in enumerate(sizes)
    ]
    starts = [list(itertools.accumulate(own, initial=0)) for own in sizes]

    def nodes(types: tuple[int, ...], profile: tuple[int, ...]) -> Iterator[tuple[int, int]]:
        if (player := len(types)) < len(sizes):
            if len(sizes[player]) > 1:
                yield draws[player], -1
            for drawn in range(len(sizes[player])):
                yield from nodes((*types, drawn), profile)
        elif (player := len(profile)) < len(sizes):
            yield moves[player][types[player]], -1
            for strategy in range(*starts[player][types[player] : types[player] + 2]):
                yield from nodes(types, (*profile, strategy))
        else:
            yield LEAF, tree.outcome([numbers[own[profile]] for own in cells])

    for infoset, outcome in nodes((), ()):
        tree.node(infoset, outcome)
        if tree.node_count % 20_000 == 0:
            report_progress(f"building the tree: {tree.node_count:,} nodes")
    return tree.finish()
