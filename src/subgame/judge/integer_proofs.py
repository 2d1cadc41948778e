"""The replay of a proof, for IntegerRules. It uses the rules alone, and none of their aids to search."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.budget import Budget
from subgame.base.compiled import kernel
from subgame.games.rules_compiled import AFTER, LEGAL, RESULT, call_after, call_legal, call_result, mixed
from subgame.games.rules_integer import IntegerRules, State
from subgame.judge.proofs import Promise, Replay, no_room

Strategy = Callable[[Ints, int], Ints]  # from positions and the number of moves so far, to a move in each

_WIDEST = 2**22  # moves at one depth, which take 40 bytes each


@kernel(_nrt=False)
def _look(
    hooks: Sequence[int], constants: Sequence[int], positions: Ints, moves: Ints, results: Ints
) -> None:
    for k in range(len(positions)):
        moves[k] = call_legal(hooks[LEGAL], (positions[k, 0], positions[k, 1], constants))
        if not moves[k]:
            results[k] = call_result(hooks[RESULT], (positions[k, 0], positions[k, 1], constants))


@kernel(_nrt=False)
def _advance(
    hooks: Sequence[int], constants: Sequence[int], positions: Ints, moves: Ints, places: Ints, after: Ints
) -> int:
    """Fills `after` with the positions that the moves lead to, each once. `places` is an empty hash table."""
    count = 0
    for k in range(len(positions)):
        move = 0
        while moves[k] >> move:
            if moves[k] >> move & 1:
                mine, theirs = call_after(hooks[AFTER], (positions[k, 0], positions[k, 1], move, constants))
                at = mixed(mine, theirs) % len(places)
                while places[at] >= 0 and (after[places[at], 0] != mine or after[places[at], 1] != theirs):
                    at = (at + 1) % len(places)
                if places[at] < 0:
                    places[at], after[count, 0], after[count, 1] = count, mine, theirs
                    count += 1
            move += 1
    return count


def replay(rules: IntegerRules, start: State, promise: Promise, strategy: Strategy, budget: Budget) -> Replay:
    done, level = Replay(promise), np.array([start[:2]], dtype=np.int64)
    game = rules.compiled.hooks, rules.compiled.constants
    with budget.guard() as stop:
        while True:
            budget.check(f"replaying the proof: {done.positions:,} positions")
            mover = (start[2] + done.depth) % 2
            moves, results = np.zeros((2, len(level)), dtype=np.int64)
            _look(*game, level, moves, results)
            leads = np.unique(results[moves == 0]) * (-2 if mover else 2)
            if not all(promise.is_kept(lead, done.depth) for lead in leads.tolist()):
                raise done.fault("falls short")
            done.positions += len(level)
            level, moves = level[moves != 0], moves[moves != 0]
            if not len(level):
                break
            if promise.gain and done.depth >= promise.moves:
                raise done.fault("has not won")
            if mover == promise.player:
                chosen = strategy(level, done.depth)
                if (chosen < 0).any() or not (moves := moves & 1 << chosen).all():
                    raise done.fault("has no legal move")
            if (count := int(np.unpackbits(moves.view(np.uint8)).sum())) > _WIDEST:
                raise no_room()
            after = np.empty((count, 2), dtype=np.int64)
            level = after[: _advance(*game, level, moves, np.full(2 * count + 1, -1, dtype=np.int32), after)]
            done.depth += 1
    done.stopped = stop.reason
    return done
