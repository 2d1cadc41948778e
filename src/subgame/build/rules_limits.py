"""Finding out early that rules never end, or that their tree is too large to hold."""

from __future__ import annotations

import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from subgame.model.budget import report_progress
from subgame.model.errors import GameError
from subgame.model.limits import MAX_HISTORY, MAX_NODES, MAX_PLAY_BYTES

Moves = Callable[[Any], Sequence[Any]]
Play = Callable[[Any, Any], Any]

_GROUPS, _PLAYS_IN_A_GROUP, _PROBE_SECONDS = 10, 20, 2.0
_PROBE_DEPTH = 2_000  # deeper nodes are not counted, so that a probe ends even if play does not
_SURELY_OVER = 4


def check_long_play(states: Sequence[Any], history: Sequence[Any]) -> None:
    """`history[k]` leads from `states[k]` to `states[k + 1]`."""
    repeat = None
    with suppress(Exception):  # states need not be comparable
        recent = range(len(states) - 2, max(-1, len(states) - 1000), -1)
        repeat = next((k for k in recent if states[k] == states[-1]), None)
    if repeat is not None:
        loop = ", ".join(map(str, history[repeat:]))
        raise GameError(
            f"play never ends: the moves {loop[:200]} lead back to the same state", "Make every play end."
        )
    if len(history) > MAX_HISTORY or len(states) * _bytes(states[-1]) > MAX_PLAY_BYTES:
        raise GameError(f"play has not ended after {len(history):,} moves", "Make every play end.")


def _bytes(state: Any, levels: int = 3) -> int:
    """Roughly a state's size. One that holds its whole history makes a long play cost its length squared."""
    if isinstance(state, tuple | list):
        parts = state[:8]
    else:
        slots = getattr(state, "__slots__", ())
        fields = state if isinstance(state, dict) else getattr(state, "__dict__", {})
        parts = [*fields.values(), *(getattr(state, slot, None) for slot in slots)][:20]
    return sys.getsizeof(state) + (sum(_bytes(part, levels - 1) for part in parts) if levels else 0)


def check_tree_size(start: Any, moves: Moves, play: Play) -> None:
    """Estimates the number of nodes by random plays (Knuth, 1975), and counts them where that leaves doubt.

    The estimate is unbiased, so by Markov's inequality ten independent means all exceed four times the true
    size less than once in a million games.
    """
    try:
        means = _estimates(start, moves, play)
        sure = len(means) == _GROUPS and min(means) > _SURELY_OVER * MAX_NODES
        if not sure and (max(means) < MAX_NODES / 2 or _count(start, moves, play) <= MAX_NODES):
            return
    except Exception:  # the expansion will meet the same fault, and report it with its history
        return
    size = f"roughly {statistics.median(means):.0e} nodes or more".replace("e+0", "e").replace("e+", "e")
    raise GameError(
        f"the tree has {size if sure else 'too many nodes'}, and the limit is {MAX_NODES:,}",
        "Make the game smaller, or use a method that samples the rules instead of expanding them.",
    )


def _estimates(start: Any, moves: Moves, play: Play) -> list[float]:
    rng, means = random.Random(0), []
    for _ in range(_GROUPS):
        deadline, sizes = time.monotonic() + _PROBE_SECONDS / _GROUPS, [_probe(start, moves, play, rng)]
        while len(sizes) < _PLAYS_IN_A_GROUP and time.monotonic() < deadline:
            sizes.append(_probe(start, moves, play, rng))
        means.append(statistics.fmean(sizes))
    return means


def _probe(state: Any, moves: Moves, play: Play, rng: random.Random) -> float:
    """The size of a tree that branches everywhere as this one does along one random play."""
    level = total = 1.0
    for _ in range(_PROBE_DEPTH):
        if total > 1e60 or not (actions := moves(state)):
            break
        level *= len(actions)
        total += level
        state = play(state, rng.choice(actions))
    return total


def _count(start: Any, moves: Moves, play: Play) -> int:
    """The number of nodes, up to just over the limit."""
    count, due, stack = 1, 0, [(start, 0)]
    while stack and count <= MAX_NODES:
        state, depth = stack.pop()
        if actions := moves(state):
            count += len(actions)
            if depth < _PROBE_DEPTH:
                stack += [(play(state, action), depth + 1) for action in actions]
            if count > due:
                report_progress(f"counting the nodes: {count:,}")
                due += 50_000
    return count
