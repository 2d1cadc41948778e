"""Cutting a range into the regions on which an analysis gives one answer.

This is a cylindrical decomposition in one variable (Collins, 1975), built lazily from the polynomials that
the analysis consults, as in parametric search (Megiddo, 1979). Nothing is inferred from samples.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from subgame.base.budget import Budget
from subgame.exact.formulas import settled, substituted, upright
from subgame.exact.rational_functions import IntervalProbe, number_at
from subgame.exact.roots import Point, between
from subgame.parametric.ranges import Stretch


class Outcome(NamedTuple):
    """What an analysis found, in nested tuples. Outcomes with equal `essence` are the same answer."""

    found: Any
    essence: Hashable


# Takes the parameter's value: a Fraction, or a Varying number.
Analysis = Callable[[Any], Outcome]


@dataclass(frozen=True)
class Cell:
    stretch: Stretch
    outcome: Outcome

    @property
    def found(self) -> Any:
        return upright(self.outcome.found, self.stretch.sample)


def cells(name: str, whole: Stretch, analyse: Analysis, budget: Budget) -> Iterator[Cell]:
    """Points and open intervals that cover the range, from left to right."""
    waiting: list[Stretch | Cell] = [whole]
    if not whole.is_point:
        waiting = [
            *([Stretch.at(whole.high)] if whole.high is not None and whole.high_included else []),
            Stretch(whole.low, whole.high),
            *([Stretch.at(whole.low)] if whole.low is not None and whole.low_included else []),
        ]
    while waiting:
        gap = waiting.pop()
        if isinstance(gap, Cell):
            yield gap
            continue
        budget.check(f"solving for {gap.text(name)}")
        if gap.is_point:
            yield Cell(gap, settled(analyse(number_at(gap.sample)), name))
            continue
        probe = IntervalProbe(between(gap.low, gap.high))
        outcome = settled(analyse(probe.parameter()), name)
        low, high = probe.reach(gap.low, gap.high)
        if high is not None and high != gap.high:
            waiting += [Stretch(high, gap.high), Stretch.at(high)]
        waiting.append(Cell(Stretch(low, high), outcome))
        if low is not None and low != gap.low:
            waiting += [Stretch.at(low), Stretch(gap.low, low)]


def merged(name: str, pieces: Iterable[Cell]) -> list[Cell]:
    """Neighbours with the same answer, joined. A point that fits both sides goes to the left."""
    regions: list[Cell] = []
    for cell in pieces:
        if regions and (union := _union(name, regions[-1], cell)):
            regions[-1] = union
        else:
            regions.append(cell)
    return regions


def _union(name: str, left: Cell, right: Cell) -> Cell | None:
    if not left.stretch.meets(right.stretch):
        return None
    if right.stretch.is_point:
        same = _holds_at(name, left.outcome, right.stretch.sample, right.outcome)
    elif left.stretch.is_point:
        same = _holds_at(name, right.outcome, left.stretch.sample, left.outcome)
    else:
        same = left.outcome.essence == right.outcome.essence
    kept = right if left.stretch.is_point else left
    return replace(kept, stretch=left.stretch.joined(right.stretch)) if same else None


def _holds_at(name: str, formulas: Outcome, point: Point, there: Outcome) -> bool:
    try:
        return bool(settled(substituted(formulas.essence, number_at(point)), name) == there.essence)
    except ZeroDivisionError:
        return False
