"""The working of following a logit branch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from subgame.base.labels import counted
from subgame.games.profile import Profile
from subgame.judge.responses import regret
from subgame.render.document import Block, Grid, Heading, Paragraph

if TYPE_CHECKING:
    from subgame.solvers.logit import Trace


T = TypeVar("T")
_SHOWN_POINTS = 10


def evenly(items: Sequence[T], most: int = _SHOWN_POINTS) -> list[T]:
    """At most so many, the first and the last among them."""
    return [items[k] for k in sorted({round(j * (len(items) - 1) / (most - 1)) for j in range(most)})]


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
