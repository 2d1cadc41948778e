"""Monte Carlo tree search (UCT: Kocsis and Szepesvári, 2006), for positions that cannot be proved in time."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from subgame.base.budget import Budget
from subgame.games.rules_duel import Duel
from subgame.games.rules_integer import IntegerRules

METHOD = "Monte Carlo tree search"
_MOST_NODES = 500_000
_LONGEST_PLAYOUT = 1_000  # moves; a longer one counts as a draw
_EXPLORATION = 1.2


class Estimate(NamedTuple):
    """`mean` is the mover's average result in the playouts, from -1 for a loss to 1 for a win."""

    playouts: int
    mean: float


@dataclass(slots=True)
class _Node:
    """`total` is for the player who made the move. `choice` is its place among their actions."""

    choice: int
    visits: int = 0
    total: float = 0.0
    children: list[_Node] | None = None


def estimates(duel: Duel, state: Any, choices: Sequence[int], budget: Budget, seed: int) -> list[Estimate]:
    """One for each of these places among the actions, from as many playouts as the time allows."""
    if isinstance(duel.rules, IntegerRules):
        from subgame.search.tree_search_kernels import compiled_playouts

        found = compiled_playouts(duel.rules, state, choices, budget, seed)
    else:
        found = _playouts(duel, state, choices, budget, random.Random(seed))
    return [Estimate(visits, total / (visits or 1)) for visits, total in found]


def _playouts(
    duel: Duel, start: Any, choices: Sequence[int], budget: Budget, chooser: random.Random
) -> list[tuple[int, float]]:
    first, nodes = [_Node(choice) for choice in choices], 0
    root = _Node(0, children=chooser.sample(first, len(first)))
    while not root.visits or budget.remaining:
        node, state, path = root, start, []
        while (turn := duel.turn(state)) is not None and (node.visits or node is root):
            actions = duel.actions(state)
            if node.children is None:
                if (nodes := nodes + len(actions)) > _MOST_NODES:
                    break
                node.children = [
                    _Node(choice) for choice in chooser.sample(range(len(actions)), len(actions))
                ]
            node = _most_urgent(node.children, math.log(node.visits + 1))
            path.append((node, turn))
            state = duel.play(state, actions[node.choice])
        result = _playout(duel, state, chooser)
        root.visits += 1
        for node, turn in path:
            node.visits, node.total = node.visits + 1, node.total + (-result if turn else result)
    return [(node.visits, node.total) for node in first]


def _most_urgent(children: Sequence[_Node], spread: float) -> _Node:
    return max(
        children,
        key=lambda own: (
            own.total / own.visits + _EXPLORATION * math.sqrt(spread / own.visits) if own.visits else math.inf
        ),
    )


def _playout(duel: Duel, state: Any, chooser: random.Random) -> int:
    """1, 0 or -1 for the first player, after random moves."""
    if quick := getattr(duel.rules, "playout", None):
        state = quick(state, chooser, _LONGEST_PLAYOUT)
    else:
        for _ in range(_LONGEST_PLAYOUT):
            if duel.turn(state) is None:
                break
            state = duel.play(state, chooser.choice(duel.actions(state)))
    lead = duel.lead(state) if duel.turn(state) is None else 0
    return (lead > 0) - (lead < 0)
