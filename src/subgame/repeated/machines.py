"""The classic strategies of a repeated table, as small automata."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple


class Machine(NamedTuple):
    """It means to defect in state 0. `after(state, it defected, another did)` is its next state."""

    start: int
    after: Callable[[int, bool, bool], int]

    def defection(self, state: int, noise: Fraction) -> Fraction:
        """The probability that it defects, when a move comes out the other way with probability `noise`."""
        return noise if state else 1 - noise


MACHINES = {
    "tit-for-tat": Machine(1, lambda state, own, other: int(not other)),
    "grim": Machine(1, lambda state, own, other: int(bool(state) and not own and not other)),
    "win-stay-lose-shift": Machine(1, lambda state, own, other: int(own == other)),
    "tit-for-two-tats": Machine(2, lambda state, own, other: max(state - 1, 0) if other else 2),
    "suspicious-tit-for-tat": Machine(0, lambda state, own, other: int(not other)),
    "always-cooperate": Machine(1, lambda state, own, other: 1),
    "always-defect": Machine(0, lambda state, own, other: 0),
}


class Roles(NamedTuple):
    """For each player, the position of the action that cooperates and of the one that defects."""

    cooperate: Sequence[int]
    defect: Sequence[int]


def next_state(machine: Machine, state: int, seat: int, defected: Sequence[bool]) -> int:
    others = any(did for k, did in enumerate(defected) if k != seat)
    return machine.after(state, defected[seat], others)
