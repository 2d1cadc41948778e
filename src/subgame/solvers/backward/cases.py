"""What the backward solvers record of their work, how they give up, and the order of their results."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from subgame.games.decomposition import Payoffs
from subgame.games.profile import Profile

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


def purest_first(profile: Profile) -> tuple[int, bytes]:
    """A sort key: pure profiles first, and then in the game's own order of actions.

    It compares no two probabilities, which is slow when they are formulas.
    """
    certain, mixed, unused = range(3)
    kinds = bytes(unused if not p else certain if p == 1 else mixed for p in profile.listed)
    return kinds.count(mixed), kinds
