"""Null-window alpha-beta over IntegerRules. Scores are the mover's, on the scale of IntegerRules.WIN.

Where moves claim cells, a proof of a win comes with its carrier: the free cells that the winner needs. A
defence outside it loses in the same way, and is skipped (the mustplay of Hayward and others' Hex solvers).
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic

from subgame.base.arrays import Ints
from subgame.base.compiled import kernel
from subgame.games.rules_compiled import (
    AFTER,
    BOUNDS,
    LEGAL,
    ORDER,
    RESULT,
    SYMMETRY,
    call_after,
    call_bounds,
    call_legal,
    call_order,
    call_result,
    call_symmetry,
    mixed,
)
from subgame.games.rules_integer import IntegerRules

WIN = IntegerRules.WIN
MOST_MOVES = 64
PAUSED, SETTLED, TOO_DEEP = range(3)
# A frame of the stack. The moves, best first, follow these fields.
MINE, THEIRS, TARGET, FIRST_KEY, SECOND_KEY, BEST, CARRIER, UNTRIED, NEXT, STARTED, QUEUE = range(11)
FRAME = QUEUE + MOST_MOVES
DEPTH, WORK, VALUE, MOVE = range(4)  # the registers
# An entry of the table is a key, a packed word and a carrier. Two entries share a bucket.
ENTRY, _WORD, _CELLS = 4, 2, 3
_FIELD = 2**21 - 1
_HIGH, _EFFORT = 21, 42  # where the word's fields start; the lower bound comes first
_EVERY_CELL = -1


@intrinsic
def _prefetch(typing: Any, table: Any, at: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(fetch, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, to keep, and as data

    return types.void(table, at), generate


@kernel(_nrt=False)
def _bucket(table: Ints, first: int, second: int) -> int:
    return mixed(first, second) * 2 * ENTRY & len(table) - 1


@kernel(_nrt=False)
def _find(table: Ints, first: int, second: int) -> int:
    """Where the key's entry is, or else the complement of the place of the cheaper entry in its bucket."""
    at = _bucket(table, first, second)
    for own in (at, at + ENTRY):
        if table[own] == first and table[own + 1] == second and table[own + _WORD]:
            return own
    return ~(at if table[at + _WORD] < table[at + ENTRY + _WORD] else at + ENTRY)


@kernel(_nrt=False)
def _store(table: Ints, frame: Ints, value: int, carrier: int, work: int) -> None:
    at = _find(table, frame[FIRST_KEY], frame[SECOND_KEY])
    low, high, effort = -WIN, WIN, 64 - leading_zeros(work)
    if at < 0:
        at = ~at
        table[at], table[at + 1] = frame[FIRST_KEY], frame[SECOND_KEY]
    else:
        word = table[at + _WORD]
        low, high = (word & _FIELD) - WIN, (word >> _HIGH & _FIELD) - WIN
        effort = max(effort, word >> _EFFORT)
    if value >= frame[TARGET]:
        decisive, low = value > max(low, 0), max(low, value)
    else:
        decisive, high = value < min(high, 0), min(high, value)
    if decisive:
        table[at + _CELLS] = carrier
    table[at + _WORD] = low + WIN | high + WIN << _HIGH | effort << _EFFORT


@kernel(_nrt=False)
def rehash(old: Ints, new: Ints) -> None:
    for at in range(0, len(old), ENTRY):
        if old[at + _WORD]:
            place = ~_find(new, old[at], old[at + 1])
            for field in range(ENTRY):
                new[place + field] = old[at + field]


@kernel(_nrt=False)
def _earlier(value: int) -> int:
    """The score of the player who has just moved."""
    return 1 - value if value > 0 else -1 - value if value else 0


@kernel(_nrt=False)
def _opposed(target: int) -> int:
    """What the next mover must reach for the target to be missed."""
    return -target if target > 1 else 2 - target if target < 0 else 1 - target


@kernel(_nrt=False, inline="always")
def _key(hooks: Sequence[int], constants: Sequence[int], claims: bool, mine: int, theirs: int) -> Any:
    if hooks[SYMMETRY] and not claims:  # a carrier does not hold for a mirror image
        return call_symmetry(hooks[SYMMETRY], (mine, theirs, constants))
    return mine, theirs


@kernel(_nrt=False)
def _known_to_succeed(
    hooks: Sequence[int], constants: Sequence[int], claims: bool, table: Ints, frame: Ints, keys: Ints
) -> int:
    """A move that the table shows to reach the target, or -1. All the entries are fetched at once."""
    moves = frame[UNTRIED]
    while moves:
        move, moves = trailing_zeros(moves), moves & moves - 1
        mine, theirs = call_after(hooks[AFTER], (frame[MINE], frame[THEIRS], move, constants))
        keys[move, 0], keys[move, 1] = _key(hooks, constants, claims, mine, theirs)
        _prefetch(table, _bucket(table, keys[move, 0], keys[move, 1]))
    moves, opposed = frame[UNTRIED], _opposed(frame[TARGET])
    while moves:
        move, moves = trailing_zeros(moves), moves & moves - 1
        at = _find(table, keys[move, 0], keys[move, 1])
        if at >= 0 and (table[at + _WORD] >> _HIGH & _FIELD) - WIN < opposed:
            return move
    return -1


@kernel(_nrt=False)
def search(
    hooks: Sequence[int], constants: Sequence[int], claims: bool, memory: Any, registers: Ints, until: int
) -> int:
    """Goes on with the test in the first frame, until it is settled or the work done reaches `until`.

    The VALUE is then a lower bound if it reaches the target, as the MOVE shows, and otherwise an upper bound.
    """
    table, frames, ranks, keys = memory
    depth, work = registers[DEPTH], registers[WORK]
    while work < until and depth < len(frames) - 1:
        work += 1
        frame = frames[depth]
        mine, theirs, target = frame[MINE], frame[THEIRS], frame[TARGET]
        value, carrier, settled = 0, _EVERY_CELL, True
        moves = call_legal(hooks[LEGAL], (mine, theirs, constants))
        if not moves:
            value, carrier = call_result(hooks[RESULT], (mine, theirs, constants)), 0
            if abs(value) > 1:
                raise ValueError("result() must return 1, 0 or -1")
            value *= WIN
        else:
            low, high = 1 - WIN, WIN - 1
            if hooks[BOUNDS]:
                low, high = call_bounds(hooks[BOUNDS], (mine, theirs, constants))
                low, high = max(low, 1 - WIN), min(high, WIN - 1)
            if low < target <= high or not depth:
                first, second = _key(hooks, constants, claims, mine, theirs)
                frame[FIRST_KEY], frame[SECOND_KEY] = first, second
                at = _find(table, first, second)
                if at >= 0:
                    word = table[at + _WORD]
                    low, high = (word & _FIELD) - WIN, (word >> _HIGH & _FIELD) - WIN
                    carrier = table[at + _CELLS]
            value, settled = low if low >= target else high, depth > 0 and not low < target <= high
        if not settled:
            worth_trying = moves
            if not hooks[ORDER]:
                ranks[:] = 0
            else:
                worth_trying &= call_order(hooks[ORDER], (mine, theirs, moves, ranks, constants))
                if not worth_trying:
                    raise ValueError("order() must return at least one legal move")
            frame[BEST], frame[UNTRIED], frame[NEXT], frame[STARTED] = -WIN, worth_trying, QUEUE, work
            frame[CARRIER] = 0 if worth_trying == moves else _EVERY_CELL
            if worth_trying & worth_trying - 1:
                move = _known_to_succeed(hooks, constants, claims, table, frame, keys)
                if move >= 0:
                    ranks[move] = 2**62
            end = QUEUE
            while worth_trying:
                move, place = trailing_zeros(worth_trying), end
                while place > QUEUE and ranks[frame[place - 1]] < ranks[move]:
                    frame[place] = frame[place - 1]
                    place -= 1
                frame[place], end, worth_trying = move, end + 1, worth_trying & worth_trying - 1
        while settled:
            if not depth:
                registers[WORK], registers[VALUE] = work, value
                return SETTLED
            depth -= 1
            frame, value = frames[depth], _earlier(value)
            registers[MOVE] = move = frame[frame[NEXT] - 1]
            if value >= frame[TARGET]:
                carrier |= 1 << move
            else:
                if claims and value < 0:
                    frame[UNTRIED] &= carrier
                frame[BEST] = value = max(value, frame[BEST])
                frame[CARRIER] = carrier = carrier | frame[CARRIER]
                settled = not frame[UNTRIED]
            if settled:
                _store(table, frame, value, carrier, work - frame[STARTED] + 1)
        while not frame[UNTRIED] >> frame[frame[NEXT]] & 1:
            frame[NEXT] += 1
        move = frame[frame[NEXT]]
        frame[UNTRIED] ^= 1 << move
        frame[NEXT] += 1
        depth += 1
        following = call_after(hooks[AFTER], (frame[MINE], frame[THEIRS], move, constants))
        frames[depth, MINE], frames[depth, THEIRS] = following
        frames[depth, TARGET] = _opposed(frame[TARGET])
    registers[DEPTH], registers[WORK] = depth, work
    return PAUSED if work >= until else TOO_DEEP


@kernel(_nrt=False)
def choose_each(
    hooks: Sequence[int],
    constants: Sequence[int],
    claims: bool,
    memory: Any,
    registers: Ints,
    until: int,
    positions: Ints,
    target: int,
    moves: Ints,
) -> int:
    """A move that reaches the target, or -1, in each position. Returns how many were settled in time."""
    frames = memory[1]
    for k in range(len(positions)):
        frames[0, MINE], frames[0, THEIRS], frames[0, TARGET] = positions[k, 0], positions[k, 1], target
        registers[DEPTH] = 0
        if search(hooks, constants, claims, memory, registers, until) != SETTLED:
            return k
        moves[k] = registers[MOVE] if registers[VALUE] >= target else -1
    return len(positions)
