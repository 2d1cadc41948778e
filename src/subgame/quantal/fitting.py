"""The precision of logit quantal response that makes observed choices likeliest."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.quantal.likelihood import END, Likelihood
from subgame.quantal.response import FORKS, judged_response, require_logit
from subgame.render.display import SCHEMA, Report, Step
from subgame.render.document import Block
from subgame.solvers.logit import Branch
from subgame.solvers.logit_values import action_values

Estimate = Literal["interior", "zero", "infinite", "unidentified"]

_NEAR_THE_END = 1e6
_FINEST_GAP = 100 / END  # of the payoff range; a smaller one still matters at the branch's end


@dataclass(frozen=True, eq=False)
class Climb(Step):
    """Precision and log-likelihood along the branch. The interval keeps those that reach `floor`."""

    path: tuple[tuple[float, float], ...]
    peak: int
    floor: float

    def blocks(self) -> list[Block]:
        from subgame.quantal.presenters.fits import climb_blocks

        return list(climb_blocks(self))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(Report):
    """`precision` is inf where the Nash limit fits best, and None where the data say nothing about it.

    `stopped` says why the branch was not searched to its end, if it was not.
    """

    game: FiniteGame
    estimate: Estimate
    precision: float | None
    interval: tuple[float, float]
    confidence: float
    standard_error: float | None
    log_likelihood: float
    strategy: Profile
    observations: float
    stopped: str | None
    notes: tuple[str, ...]
    steps: tuple[Step, ...]
    _counts: tuple[float, ...]

    def blocks(self) -> list[Block]:
        from subgame.quantal.presenters.fits import fit_blocks

        return list(fit_blocks(self))

    def __repr__(self) -> str:
        return f"<Fit: precision {self.precision}, from {self.interval[0]:g} to {self.interval[1]:g}>"

    @property
    def complete(self) -> bool:
        return self.stopped is None

    @property
    def _yardsticks(self) -> tuple[float, float]:
        """The log-likelihoods of even play and of the observed shares themselves, which no model beats."""
        moves = [[self._counts[slot] for slot in self.game.slots(k)] for k in range(self.game.infoset_count)]
        even = -sum(sum(own) * math.log(len(own)) for own in moves)
        return even, sum(n * math.log(n / sum(own)) for own in moves for n in own if n)

    def to_dict(self) -> dict[str, Any]:
        even, saturated = self._yardsticks
        document = {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "estimate": self.estimate,
            "precision": _finite(self.precision),
            "interval": [_finite(end) for end in self.interval],
            "confidence": self.confidence,
            "standard_error": self.standard_error,
            "log_likelihood": self.log_likelihood,
            "log_likelihood_even": even,
            "log_likelihood_saturated": saturated,
            "observations": self.observations,
            "counts": Profile(self.game, np.array(self._counts)).to_dict(),
            "strategy": self.strategy.to_dict(),
            "complete": self.complete,
            "stopped": self.stopped,
            "notes": list(self.notes),
        }
        return document | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


def _finite(value: float | None) -> float | None:
    return None if value == math.inf else value


def fit_counts(
    game: FiniteGame,
    counts: Sequence[Fraction],
    confidence: float,
    budget: Budget,
    explain: bool,
    notes: list[str],
) -> Fit:
    require_logit(game)
    branch = Branch(action_values(game), budget)
    unit = float(branch.values.unit)
    likelihood = Likelihood(branch, np.array(counts, dtype=np.float64))
    with budget.guard() as stop:
        likelihood.walk()
    if not (points := likelihood.points):
        raise GameError(f"nothing was fitted: {stop.reason}", "Allow more time.")
    peak = likelihood.peak()
    best, top = points[peak], likelihood.height(points[peak])
    floor = top - NormalDist().inv_cdf((1 - confidence) / 2) ** 2 / 2
    spans = likelihood.above(min(floor, top), refine=False)
    with budget.guard() as late:
        spans = likelihood.above(min(floor, top), refine=not stop.reason)
    stopped = stop.reason or late.reason or _why_short(likelihood, unit)

    estimate: Estimate = "interior" if peak else "zero"
    if not stopped and likelihood.is_flat():
        estimate = "unidentified"
    elif not stopped and peak == len(points) - 1:
        estimate = "infinite"
    precision = max(0.0, best.precision) / unit if peak else 0.0
    error = likelihood.standard_error(best) if estimate == "interior" and not stopped else None
    if len(spans) > 1:
        parts = ", ".join(f"{low / unit:.4g} to {high / unit:.4g}" for low, high in spans)
        notes = [*notes, f"The likelihood has several peaks, and the interval spans them: {parts}."]
    path = tuple((point.precision / unit, likelihood.height(point)) for point in points)
    return Fit(
        game=game,
        estimate=estimate,
        precision={"unidentified": None, "infinite": math.inf}.get(estimate, precision),
        interval=(spans[0][0] / unit, spans[-1][1] / unit),
        confidence=confidence,
        standard_error=error and error / unit,
        log_likelihood=top,
        strategy=judged_response(branch, best, precision),
        observations=float(sum(counts)),
        stopped=stopped,
        notes=(*notes, *[FORKS] * any(point.forks for point in points if point.precision < _NEAR_THE_END)),
        steps=(Climb(path, peak, floor),) if explain else (),
        _counts=tuple(map(float, counts)),
    )


def _why_short(likelihood: Likelihood, unit: float) -> str | None:
    game, furthest = likelihood.branch.values.game, likelihood.points[-1].precision
    if likelihood.lost and furthest < _NEAR_THE_END:
        return f"rounding errors hide the branch beyond a precision of {furthest / unit:.3g}"
    if furthest >= _NEAR_THE_END:
        rows = game.leaf_payoffs.rows if isinstance(game, Tree) else [game.values]
        paid = sorted({x for row in rows for x in row})
        if any(b - a < _FINEST_GAP * game.payoff_range for a, b in itertools.pairwise(paid)):
            return f"payoffs are so close that play may change beyond a precision of {furthest / unit:.3g}"
    return None
