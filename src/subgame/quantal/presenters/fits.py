"""A fit of logit quantal response to observed choices."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from subgame.base.voice import option
from subgame.quantal.presenters.responses import SHOWN_SLOTS, slot_header, slot_labels
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.solvers.logit_presenter import evenly

if TYPE_CHECKING:
    from subgame.quantal.fitting import Climb, Fit


_FAR_BELOW = 10  # times the drop that bounds the interval


def fit_blocks(fit: Fit) -> Iterator[Block]:
    even, saturated = fit._yardsticks
    yield fit.game.heading()
    yield Paragraph(f"Logit quantal response fitted to {_count(fit.observations)} choices: {_estimate(fit)}")
    if fit.stopped:
        yield Paragraph(f"Not complete: {fit.stopped}. This is the best fit up to there.")
    yield from _shares(fit)
    yield Paragraph(
        f"Log-likelihood {fit.log_likelihood + 0.0:.2f}, against {even:.2f} for even play and "
        f"{saturated:.2f} for the observed shares themselves."
    )
    yield from map(Paragraph, fit.notes)
    yield Paragraph(
        "Method: maximum likelihood along the principal branch. The interval is by likelihood ratio, and "
        "treats the choices as independent."
    )
    for step in fit.steps:
        yield from step.blocks()


def _estimate(fit: Fit) -> str:
    low, high = fit.interval
    span = f"{low:.4g} to {high:.4g}" if high < math.inf else f"{low:.4g} and above"
    interval = f"{100 * fit.confidence:g}% confidence interval {span}"
    if fit.estimate == "unidentified":
        return "every precision λ fits these choices equally well, so they say nothing about it."
    if fit.estimate == "infinite":
        return f"λ is infinite, for the Nash equilibrium at the end of the branch fits best; {interval}."
    if fit.estimate == "zero":
        return f"precision λ = 0, for even play fits best; {interval}."
    error = f" (standard error {fit.standard_error:.3g})" if fit.standard_error else ""
    return f"precision λ = {fit.precision:.4g}{error}, {interval}."


def _count(count: float) -> str:
    return f"{count:,.2f}".rstrip("0").rstrip(".")


def _shares(fit: Fit) -> Iterator[Block]:
    game, counts = fit.game, fit._counts
    labels, rows = slot_labels(game), []
    for infoset in range(game.infoset_count):
        total = sum(counts[slot] for slot in game.slots(infoset))
        for slot in game.slots(infoset) if total or game.slot_count <= SHOWN_SLOTS else ():
            observed = f"{counts[slot] / total:.3f}" if total else ""
            rows.append([*labels[slot], _count(counts[slot]), observed, f"{fit.strategy.floats[slot]:.3f}"])
    yield Grid([*slot_header(game), "Count", "Observed", "Fitted"], rows[:SHOWN_SLOTS])
    if min(len(rows), SHOWN_SLOTS) < game.slot_count:
        yield Paragraph(f"{option('json')} lists all {game.slot_count:,} actions.")


def climb_blocks(climb: Climb) -> Iterator[Block]:
    top = climb.path[climb.peak][1]
    yield Heading("The likelihood along the branch")
    yield Paragraph(
        "Each precision λ gives every action a probability. The log-likelihood is the sum, over the "
        "actions, of count × ln(probability). The branch was followed from λ = 0, and each peak was found as "
        "a zero of the slope."
    )
    heights = [height for _, height in climb.path]
    near = [k for k, height in enumerate(heights) if height > top - _FAR_BELOW * (top - climb.floor)]
    changing = [k for k in near if not k or abs(heights[k] - heights[k - 1]) > 0.01] or near
    rows = [
        [f"{climb.path[k][0]:.4g}", f"{heights[k]:.3f}", _standing(climb, k)]
        for k in sorted({0, climb.peak, len(heights) - 1, *evenly(changing or [0])})
    ]
    yield Grid(["λ", "Log-likelihood", "In the interval"], rows)
    yield Paragraph(
        f"The interval holds every λ whose log-likelihood is at least {climb.floor:.3f}. That is "
        f"{top - climb.floor:.3f} below the best: half the quantile of χ² with one degree of freedom."
    )


def _standing(climb: Climb, position: int) -> str:
    return "best" if position == climb.peak else "yes" if climb.path[position][1] >= climb.floor else "no"
