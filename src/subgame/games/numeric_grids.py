"""Finite games whose choices are evenly spaced numbers, and so may stand for choices from an interval."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from fractions import Fraction

from subgame.games.finite import FiniteGame

_LEAST_POINTS = 4
_SCANNED_SETS = 50  # of each player
_SCANNED_ACTIONS = 200
_NUMBERED = re.compile(r"((?:[^\W\d]+[ =])?)(-?[0-9]{1,12}(?:\.[0-9]{1,12}|/[1-9][0-9]{0,11})?)")


def grid_of(game: FiniteGame) -> tuple[str, Fraction, Fraction] | None:
    """The first player who chooses from a grid, and its ends.

    Strategies with no names are called 1, 2, 3 and so on, so those labels count only beside payoff formulas.
    """
    for player, name in enumerate(game.players):
        for infoset in game.infosets_of(player)[:_SCANNED_SETS]:
            labels = game.actions(infoset)
            points = _points([*itertools.islice(labels, _SCANNED_ACTIONS)])
            if points and (game.from_formulas or points[:2] != [1, 2]):
                return name, points[0], points[0] + (points[1] - points[0]) * (len(labels) - 1)
    return None


def _points(labels: Sequence[str]) -> list[Fraction]:
    matches = [found for label in labels if (found := _NUMBERED.fullmatch(label))]
    if len(matches) < max(len(labels), _LEAST_POINTS) or len({found[1] for found in matches}) > 1:
        return []
    points = [Fraction(found[2]) for found in matches]
    return points if len({b - a for a, b in itertools.pairwise(points)}) == 1 else []


def grid_note(game: FiniteGame) -> str | None:
    """The warning that goes with any answer for such a game."""
    if (grid := grid_of(game)) is None:
        return None
    name, low, high = grid[0], *sorted(grid[1:])
    return (
        "The choices are numbers on a grid, and this answer is for the grid. If the numbers between are "
        "allowed too, the answer may differ: write an interval, as in "
        f"'actions {name}: x in [{low}, {high}]'."
    )
