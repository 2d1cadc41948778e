"""The removals of iterated dominance, by name."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

Survivors = dict[str, tuple[str, ...]]


class Elimination(NamedTuple):
    """`by` gives the probabilities of the dominating strategy, pure or mixed."""

    player: str
    strategy: str
    by: dict[str, Fraction]
    strict: bool


class OtherOrder(NamedTuple):
    rounds: tuple[tuple[Elimination, ...], ...]
    survivors: Survivors
