"""Monte Carlo tree search over IntegerRules. Moves that their `order` rules out are never tried."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from subgame.base.arrays import Ints
from subgame.base.budget import Budget
from subgame.base.compiled import kernel
from subgame.games.rules_compiled import (
    AFTER,
    LEGAL,
    ORDER,
    RESULT,
    call_after,
    call_legal,
    call_order,
    call_result,
    mixed,
)
from subgame.games.rules_integer import IntegerRules, State

_NODES = 2_000_000  # 96 MB
_NODES_A_SECOND = 2_000_000
_LONGEST_PLAYOUT = 1_000  # moves; a longer one counts as a draw
_EXPLORATION = 1.0
_BATCH = 100
_MOVE, _PARENT, _FIRST_CHILD, _CHILDREN, _VISITS, _TOTAL = range(6)  # _TOTAL is for the player who moved
_USED, _SEED = range(2)


def compiled_playouts(
    rules: IntegerRules, state: State, choices: Sequence[int], budget: Budget, seed: int
) -> list[tuple[int, float]]:
    """The playouts and the total result of each of these places among the legal moves."""
    game, legal = rules.compiled, rules.compiled.call("legal", *state[:2])
    moves = [move for move in range(legal.bit_length()) if legal >> move & 1]
    size = int(min(_NODES, 1_000 + _NODES_A_SECOND * budget.remaining))
    nodes, first = np.zeros((size, 6), dtype=np.int64), slice(1, len(choices) + 1)
    nodes[0, _FIRST_CHILD], nodes[0, _CHILDREN] = 1, len(choices)
    nodes[first, _MOVE] = [moves[choice] for choice in choices]
    registers, ranks = np.array([first.stop, seed % 2**62]), np.zeros(64, dtype=np.int64)
    pruning = 0 if rules.claims_cells else game.hooks[ORDER]  # where cells are claimed, it only sorts
    while not nodes[0, _VISITS] or budget.remaining:
        _grow(game.hooks, game.constants, pruning, state[:2], nodes, ranks, registers)
    return [(visits, total) for visits, total in nodes[first, _VISITS:].tolist()]


@kernel(_nrt=False)
def _most_urgent(nodes: Ints, node: int) -> int:
    best, highest, spread = 0, -math.inf, math.log(nodes[node, _VISITS] + 1)
    for child in range(nodes[node, _FIRST_CHILD], nodes[node, _FIRST_CHILD] + nodes[node, _CHILDREN]):
        visits = nodes[child, _VISITS]
        if not visits:
            return child
        urgency = nodes[child, _TOTAL] / visits + _EXPLORATION * math.sqrt(spread / visits)
        if urgency > highest:
            best, highest = child, urgency
    return best


@kernel(_nrt=False)
def _any_of(moves: int, registers: Ints) -> int:
    count, rest = 0, moves
    while rest:
        count, rest = count + 1, rest & rest - 1
    registers[_SEED] += 1
    for _ in range(mixed(registers[_SEED], 0) * count >> 31):
        moves &= moves - 1
    return trailing_zeros(moves)


@kernel(_nrt=False)
def _grow(
    hooks: Sequence[int],
    constants: Sequence[int],
    pruning: int,
    start: tuple[int, int],
    nodes: Ints,
    ranks: Ints,
    registers: Ints,
) -> None:
    for _ in range(_BATCH):
        (mine, theirs), node, result = start, 0, 0
        while nodes[node, _CHILDREN]:
            node = _most_urgent(nodes, node)
            mine, theirs = call_after(hooks[AFTER], (mine, theirs, nodes[node, _MOVE], constants))
        for played in range(_LONGEST_PLAYOUT):
            moves = call_legal(hooks[LEGAL], (mine, theirs, constants))
            if not moves:
                result = call_result(hooks[RESULT], (mine, theirs, constants)) * (1 if played % 2 else -1)
                break
            if pruning:
                moves = moves & call_order(pruning, (mine, theirs, moves, ranks, constants)) or moves
            if not played and nodes[node, _VISITS] and registers[_USED] + 64 < len(nodes):
                nodes[node, _FIRST_CHILD], rest = registers[_USED], moves
                while rest:
                    child = registers[_USED]
                    nodes[child, _MOVE], nodes[child, _PARENT] = trailing_zeros(rest), node
                    nodes[node, _CHILDREN] += 1
                    registers[_USED], rest = child + 1, rest & rest - 1
            mine, theirs = call_after(hooks[AFTER], (mine, theirs, _any_of(moves, registers), constants))
        while node:
            nodes[node, _VISITS] += 1
            nodes[node, _TOTAL] += result
            node, result = nodes[node, _PARENT], -result
        nodes[0, _VISITS] += 1
