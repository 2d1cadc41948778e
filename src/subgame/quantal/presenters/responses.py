"""The working of logit quantal response."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from subgame.games.finite import FiniteGame
from subgame.games.table import Table
from subgame.judge.quantal import expected_payoffs
from subgame.render.document import Block, Grid, Heading, Paragraph

if TYPE_CHECKING:
    from subgame.quantal.response import Response


SHOWN_SLOTS = 80


def slot_header(game: FiniteGame) -> list[str]:
    return ["Player", "Strategy"] if isinstance(game, Table) else ["Player", "At", "Action"]


def slot_labels(game: FiniteGame) -> list[list[str]]:
    """The cells under `slot_header`, for each slot."""
    return [
        [name, *([] if isinstance(game, Table) else [game.infoset_label(k)]), action]
        for player, name in enumerate(game.players)
        for k in game.infosets_of(player)
        for action in game.actions(k)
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
