"""How large the tree of some rules is, without building it."""

from __future__ import annotations

import random

from subgame.build.rules import Rules
from subgame.model.limits import MAX_HISTORY

_BEAM = 500


def seems_larger(rules: Rules, nodes: int) -> bool:
    """By stochastic enumeration: a random sample of each level stands for all of it."""
    chooser = random.Random(0)
    sample, each_stands_for, total = [rules.start()], 1.0, 1.0
    for _ in range(MAX_HISTORY):
        moves = [
            (state, action)
            for state in sample
            if rules.turn(state) is not None
            for action in rules.actions(state)
        ]
        total += each_stands_for * len(moves)
        if total > nodes or not moves:
            break
        if len(moves) > _BEAM:
            each_stands_for *= len(moves) / _BEAM
            moves = chooser.sample(moves, _BEAM)
        sample = [rules.play(state, action) for state, action in moves]
    return total > nodes
