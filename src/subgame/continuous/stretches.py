"""An answer in one letter, as stretches of that letter's values."""

from __future__ import annotations

import itertools
from dataclasses import replace

from subgame.continuous.deviations import borders
from subgame.continuous.result import ContinuousAnswer, Region
from subgame.exact.symbolic.algebra import roots
from subgame.exact.symbolic.conditions import Condition, both
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.prover import Undecided


def regions_of(answer: ContinuousAnswer) -> tuple[Region, ...]:
    """From the left. This is Undecided unless each equilibrium holds on whole stretches."""
    model = answer.game.model
    letter, conditions = model.letters[0], [found.condition for found in answer.equilibria]
    parts = [x for x in borders([model.prover.assumed, *conditions], letter) if x.free_symbols == {letter}]
    ends = [None, *sorted({root.value for part in parts for root in roots(part, letter)}, key=float), None]
    spans = []
    for low, high in itertools.pairwise(ends):
        spans += [Domain(letter, low, high, True, True), *[Domain(letter, high, high)] * (high is not None)]
    regions: list[Region] = []
    for span in (span for span in spans if not model.prover.refutes(span.condition)):
        held = tuple(k for k, when in enumerate(conditions) if _holds(answer, k, when, span))
        last = regions[-1] if regions else None
        if (
            last
            and last.equilibria == held
            and last.span.high == span.low
            and last.span.open_high != span.open_low
        ):
            span = replace(regions.pop().span, high=span.high, open_high=span.open_high)
        regions.append(Region(span, held))
    return tuple(regions)


def _holds(answer: ContinuousAnswer, k: int, when: Condition, span: Domain) -> bool:
    prover = answer.game.model.prover
    if prover.refutes(both(when, span.condition)):
        return False
    if span.low == span.high is not None or prover.given(span.condition).proves(when):
        return True
    if answer.equilibria[k].free and not borders([when], span.symbol):
        return True
    raise Undecided
