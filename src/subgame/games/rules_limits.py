"""Finding out early that rules never end, or that their tree is too large to hold."""

from __future__ import annotations

import itertools
import random
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.limits import MAX_ACTIONS, MAX_HISTORY, MAX_NODES, MAX_PLAY_BYTES
from subgame.base.voice import option

Moves = Callable[[Any], Sequence[Any]]
Play = Callable[[Any, Any], Any]

_BEAM, _SEEDS = 500, range(1, 6)
_PROBE_DEPTH = 2_000  # deeper nodes are not counted, so that a probe ends even if play does not
_SURELY_OVER = 3
_MERGED_WIDTH = 3_000
_SAMPLED_PLAYS, _SAMPLED_LINES = 30, 50_000
_BYTES_OF_AN_ACTION = 40


def check_long_play(states: Sequence[Any], history: Sequence[Any], actions: int) -> None:
    """`history[k]` leads from `states[k]` to `states[k + 1]`. The last state has `actions` actions."""
    repeat = None
    with suppress(Exception):  # states need not be comparable
        recent = range(len(states) - 2, max(-1, len(states) - 1000), -1)
        repeat = next((k for k in recent if states[k] == states[-1]), None)
    if repeat is not None:
        loop = ", ".join(map(str, history[repeat:]))
        raise GameError(
            f"play never ends: the moves {loop[:200]} lead back to the same state", "Make every play end."
        )
    held = len(states) * (bytes_of(states[-1]) + actions * _BYTES_OF_AN_ACTION)
    if len(history) > MAX_HISTORY or held > MAX_PLAY_BYTES:
        raise GameError(f"play has not ended after {len(history):,} moves", "Make every play end.")


def bytes_of(state: Any, levels: int = 3) -> int:
    """Roughly a state's size. One that holds its whole history makes a long play cost its length squared."""
    if isinstance(state, tuple | list):
        parts = state[:8]
    else:
        slots = getattr(state, "__slots__", ())
        fields = state if isinstance(state, dict) else getattr(state, "__dict__", {})
        parts = [*fields.values(), *(getattr(state, slot, None) for slot in slots)][:20]
    return sys.getsizeof(state) + (sum(bytes_of(part, levels - 1) for part in parts) if levels else 0)


def is_too_large(start: Any, moves: Moves, play: Play) -> bool:
    """Estimates the number of nodes, and counts them where several estimates leave any doubt."""
    try:
        if estimated_nodes(start, moves, play, MAX_NODES) < MAX_NODES / 2:
            return False
        far_over = _SURELY_OVER * MAX_NODES
        if all(estimated_nodes(start, moves, play, far_over, seed) > far_over for seed in _SEEDS):
            return True
        return _count(start, moves, play) > MAX_NODES
    except Exception:  # the expansion will meet the same fault, and report it with its history
        return False


def merged_count(start: Any, moves: Moves, play: Play, key: Callable[[Any], Hashable]) -> int | None:
    """The number of nodes, up to just over the limit, if few positions share each depth. Otherwise None."""
    level, count = {key(start): (start, 1)}, 1
    with suppress(Exception):
        for _ in range(_PROBE_DEPTH):
            following: dict[Hashable, tuple[Any, int]] = {}
            for state, histories in level.values():
                for after in (play(state, action) for action in moves(state)):
                    name = key(after)
                    following[name] = after, histories + following.get(name, (after, 0))[1]
                    count += histories
                if len(following) > _MERGED_WIDTH:
                    return None
            if not (level := following) or count > MAX_NODES:
                return count
    return None


def too_large_remedy(rules: Any) -> str:
    """Sampling is advised only if it can cope: an iteration tries every line of play of one player."""
    chooser, lines = random.Random(0), 0.0
    with suppress(Exception):
        for _ in range(_SAMPLED_PLAYS):
            state, own = rules.start(), dict[Any, float]()
            for _ in range(_PROBE_DEPTH):
                if (turn := rules.turn(state)) is None:
                    break
                actions = list(itertools.islice(rules.actions(state), MAX_ACTIONS))
                own[turn] = own.get(turn, 1.0) * (1 if turn == "chance" else len(actions))
                state = rules.play(state, chooser.choice(actions))
            if (lines := lines + max(own.values()) / _SAMPLED_PLAYS) > _SAMPLED_LINES:
                return "Make the game smaller. Each player moves so often that sampling cannot cope either."
    return f"Make the game smaller, or solve it with {option('method', 'sampled')}, which needs no tree."


def estimated_nodes(start: Any, moves: Moves, play: Play, enough: float, seed: int = 0) -> float:
    """By stochastic enumeration: a random sample of each level stands for all of it. Stops past `enough`."""
    chooser = random.Random(seed)
    sample, each_stands_for, total = [start], 1.0, 1.0
    for _ in range(_PROBE_DEPTH):
        level: list[tuple[Any, Any]] = []
        for state in sample:
            level += [(state, action) for action in moves(state)]
            if total + each_stands_for * len(level) > enough:
                break
        total += each_stands_for * len(level)
        if total > enough or not level:
            break
        if len(level) > _BEAM:
            each_stands_for *= len(level) / _BEAM
            level = chooser.sample(level, _BEAM)
        sample = [play(state, action) for state, action in level]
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
