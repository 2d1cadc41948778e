"""Judges Sprague–Grundy values against their definition."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.budget import Budget


def first_false_value(
    takes: Sequence[int], values: Sequence[int], start: int, period: int, budget: Budget
) -> int | None:
    """A size of heap whose value is not the least that no move reaches, or at which the period fails.

    The period holds for ever if it holds for as many sizes in a row as the largest move takes.
    """
    for size, value in enumerate(values):
        budget.check()
        reached = {values[size - take] for take in takes if take <= size}
        if value < 0 or value in reached or not reached.issuperset(range(value)):
            return size
    for size in range(start, start + max(takes)) if period else ():
        if size + period >= len(values) or values[size] != values[size + period]:
            return size
    return None
