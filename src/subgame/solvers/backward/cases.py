"""What the backward solvers record of their work, and how they give up."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from subgame.build.stages import Payoffs

RECORDED_CASES = 24  # per stage; a reader is not helped by more


class TooMany(Exception):
    """A subgame has more equilibria than the caller allowed for."""


class Case(NamedTuple):
    """If the exits of a stage pay `given`, then `play` is an equilibrium of it, and pays `payoffs`."""

    given: tuple[Payoffs, ...]
    play: tuple[Fraction, ...]  # a probability for each slot of the stage's own game
    payoffs: Payoffs


Record = dict[int, dict[Case, None]]  # the root of each stage, with its cases in the order they were found


def note(record: Record, root: int, case: Case) -> None:
    cases = record.setdefault(root, {})
    if len(cases) <= RECORDED_CASES:
        cases[case] = None
