"""Bounds on a score, in words."""

from __future__ import annotations

import math
from collections.abc import Sequence

from subgame.base.labels import counted
from subgame.games.rules_duel import Duel
from subgame.render.words import payoffs_text, short_number
from subgame.search.scores import Bounds
from subgame.search.tree_search import Estimate


def moves_text(count: int) -> str:
    return f"{count:,} move{'s' * (count != 1)}"


def outcome_text(bounds: Bounds, names: Sequence[str], length: bool = True) -> str:
    """'X wins in 9 moves', 'a draw', 'O cannot win'. A name may be 'you'."""
    for player, name in enumerate(names):
        if bounds.seen_by(player).low[0] > 0:
            return f"{name} win{'s' * (name != 'you')}{_length_text(bounds) if length else ''}"
    if bounds.lead == 0:
        return "a draw"
    for player, name in enumerate(names):
        if bounds.seen_by(player).high[0] <= 0:
            return f"{name} cannot force a win"
    return "not proved"


def _length_text(bounds: Bounds) -> str:
    if bounds.lead is None:
        return ""
    least, most = bounds.lengths
    if least == most:
        return f" in {moves_text(most)}" if most else ""
    return f" within {moves_text(most)}" if least <= 2 else f" in {least:,} to {moves_text(most)}"


def payoff_text(duel: Duel, bounds: Bounds) -> str:
    return "" if bounds.lead is None else payoffs_text(duel.payoffs(bounds.lead))


def limits_text(duel: Duel, bounds: Bounds) -> str:
    """What an unfinished search has shown about the position."""
    facts = []
    if duel.total is not None and math.inf not in (-bounds.low[0], bounds.high[0]):
        low, high = (short_number(duel.payoffs(score[0])[0]) for score in bounds)
        facts.append(f"{duel.players[0]} gets between {low} and {high}.")
    for player, name in enumerate(duel.players):
        (least, _), (most, tempo) = bounds.seen_by(player)
        if duel.total is not None and least != -math.inf and bounds.seen_by(player).high[0] == math.inf:
            facts.append(f"{name} gets at least {short_number((duel.total + least) / 2)}.")
        if most == duel.top != math.inf and tempo < -1:
            facts.append(f"{name} cannot force the highest payoff within {counted(int(-tempo) - 1, 'move')}.")
    return " ".join(facts)


def estimate_text(estimate: Estimate | None) -> str:
    if not estimate or not estimate.playouts:
        return ""
    return f"{(estimate.mean + 1) / 2:.0%} in {counted(estimate.playouts, 'playout')}"
