"""The working of logit quantal response."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from subgame.concepts.quantal_response import Response
from subgame.judge.quantal import expected_payoffs
from subgame.judge.responses import regret
from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.model.profile import Profile
from subgame.model.table import Table
from subgame.show.document import Block, Grid, Heading, Paragraph
from subgame.solvers.logit import Trace

T = TypeVar("T")

_SHOWN_POINTS = 10
SHOWN_SLOTS = 80


def evenly(items: Sequence[T], most: int = _SHOWN_POINTS) -> list[T]:
    """At most so many, the first and the last among them."""
    return [items[k] for k in sorted({round(j * (len(items) - 1) / (most - 1)) for j in range(most)})]


def slot_header(game: Game) -> list[str]:
    return ["Player", "Strategy"] if isinstance(game, Table) else ["Player", "At", "Action"]


def slot_labels(game: Game) -> list[list[str]]:
    """The cells under `slot_header`, for each slot."""
    return [
        [name, *([] if isinstance(game, Table) else [game.infoset_label(k)]), action]
        for player, name in enumerate(game.players)
        for k in game.infosets_of(player)
        for action in game.actions(k)
    ]


def trace_blocks(trace: Trace) -> Iterator[Block]:
    game = trace.path[0][1].game
    yield Heading("Following the logit branch")
    yield Paragraph(
        "At precision λ, each action is played in proportion to exp(λ × its expected payoff). At λ = 0 "
        "play is even, and as λ grows it tends to a Nash equilibrium. "
        f"The curve of solutions was followed for {counted(len(trace.path) - 1, 'step')}."
    )
    if not trace.principal:
        yield Paragraph(
            "Here the start was tilted, or small stakes were scaled up, to make the curve easier to follow. "
            "That changes the points on the way, but the end is still a Nash equilibrium."
        )
    points = [(_precision_text(precision), profile) for precision, profile in evenly(trace.path)]
    points += [("limit", trace.end)] if trace.end else []
    small = game.slot_count <= 12
    rows = [[name, *(_mixes(profile) if small else []), _regret_text(profile)] for name, profile in points]
    yield Grid(["λ", *game.players * small, "Regret"], rows)
    if small:
        yield Paragraph("Probabilities are in the order of the game's actions.")
    if trace.end:
        yield Paragraph(
            "For the limit, the actions that were fading out are dropped, and Newton's method makes "
            "each player indifferent among the rest."
            + " Fractions close to the result proved to be an equilibrium exactly."
            * trace.end.exact
        )


def _precision_text(precision: Fraction) -> str:
    if not precision or 1e-300 < abs(precision) < 1e300:
        return f"{float(precision):.4g}"
    return f"{Decimal(precision.numerator) / precision.denominator:.3e}"


def _regret_text(profile: Profile) -> str:
    return f"{float(regret(profile)):.3g}" if profile.game.payoff_range < 1e300 else ""


def _mixes(profile: Profile) -> list[str]:
    game = profile.game
    return [
        "; ".join(", ".join(f"{float(p):.3f}" for p in profile.mix(k)) for k in game.infosets_of(player))
        for player in range(len(game.players))
    ]


def response_blocks(response: Response) -> Iterator[Block]:
    profile, precision = response.profile, response.precision
    game = profile.game
    if game.slot_count > SHOWN_SLOTS:
        return
    yield Heading(f"Why this is a logit response at λ = {precision:.6g}")
    yield Paragraph(
        "Each action's probability is its share of the weights, which are exp(λ × (payoff - best payoff))."
    )
    labels, rows = slot_labels(game), []
    for infoset, earned in expected_payoffs(profile):
        for slot, x in zip(game.slots(infoset), earned, strict=True):
            weight = math.exp(precision * (x - max(earned)))
            rows.append([*labels[slot], *(f"{y:.6g}" for y in (x, weight, profile.floats[slot]))])
    yield Grid([*slot_header(game), "Expected payoff", "Weight", "Probability"], rows)
