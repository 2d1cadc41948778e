"""From tests of "does the score reach this?" to the score itself, for any prover."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from subgame.base.budget import Budget
from subgame.games.rules_duel import Lead
from subgame.search.scores import DRAW, Bounds, Prover, Score

_DEEP_SHARE = 16  # the work on the whole game, for each unit that goes into looking for a quick win


def narrow_value(prover: Prover, state: Any, known: Bounds, budget: Budget, deep: bool) -> Iterator[Bounds]:
    """The bounds after each round of work, until the lead is proved. Without `deep`, only wins can be found.

    A search to the end may lose its way where a quick win exists, so it takes turns with one that looks two
    moves further each time. Each round has twice the work, and the table remembers how far the last one got.
    """
    top, work, moves = prover.duel.top, prover.first_work, 2
    while known.lead is None:
        until = prover.work + work
        while (may_win := top != math.inf and top in (known.high[0], -known.low[0])) and prover.work < until:
            if known.lead is not None:
                break
            targets = [t for t in ((top, -moves), (-top, moves + 1)) if known.low < t <= known.high]
            if not targets:
                moves += 2
            elif found := prover.test(state, targets[0], until - prover.work, budget):
                known = known.within(found)
        yield known
        if not (deep or may_win):
            return
        until = prover.work + _DEEP_SHARE * work * deep
        while known.lead is None and prover.work < until:
            if found := prover.test(
                state, _between(known.low[0], known.high[0]), until - prover.work, budget
            ):
                yield (known := known.within(found))
        work *= 2


def _between(low: Lead, high: Lead) -> Score:
    if low <= 0 < high:
        return 0, 1
    if high == 0:
        return DRAW
    if high == math.inf:
        return low, math.inf
    if low == -math.inf:
        return high, -math.inf
    return Fraction(low + high) / 2, -math.inf


def narrow_length(prover: Prover, state: Any, known: Bounds, budget: Budget) -> Iterator[Bounds]:
    """Ever better bounds on a position whose lead is proved, until its length is too."""
    while not known.is_exact:
        lead, low, high = known.low[0], known.low[1], known.high[1]
        if not (found := prover.test(state, (lead, (low + high + 1) // 2), math.inf, budget)):
            return
        yield (known := known.within(found))
