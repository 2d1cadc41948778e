"""An answer for a game of coalitions, as a document."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import ZERO, number_text
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import short_number

if TYPE_CHECKING:
    from subgame.coalitions.answer import CoalitionAnswer

TITLES = {"shapley": "Shapley value", "banzhaf": "Banzhaf index", "core": "core", "nucleolus": "nucleolus"}
_SHOWN = 100


def answer_blocks(answer: CoalitionAnswer) -> list[Block]:
    if answer.balanced:
        body = _empty_core(answer)
    elif not answer.allocations:
        body = [Paragraph(f"The {TITLES[answer.concept]} was not found: {answer.stopped}.")]
    else:
        body = _core(answer) if answer.concept == "core" else _allocation(answer)
    return [answer.game.heading(), *body, *answer.closing_blocks()]


def _allocation(answer: CoalitionAnswer) -> list[Block]:
    game, shares = answer.game, answer.allocations[0]
    title = "Shapley–Shubik index" if game.is_vote and answer.concept == "shapley" else TITLES[answer.concept]
    columns: dict[str, Sequence[str]] = {"Player": game.players}
    if game.is_vote:
        columns["Votes"] = [game.pool.text(k) for k in game.votes]
    columns["Share"] = list(map(short_number, shares))
    if any("/" in text for text in columns["Share"]) and max(map(abs, shares)) < 1e300:
        columns["About"] = [f"{float(share):.4g}" for share in shares]
    if answer.banzhaf_values:
        name = "Chance to decide" if game.is_vote else "Average contribution"
        columns[name] = list(map(short_number, answer.banzhaf_values))
    summary = f"The {title}, which shares out {short_number(sum(shares))} (exact)"
    return [
        Paragraph(summary),
        Grid(list(columns), list(zip(*columns.values(), strict=True)), row_labels=True),
    ]


def _core(answer: CoalitionAnswer) -> list[Block]:
    found = answer.allocations
    if not answer.complete:
        summary = f"The core is not empty: this allocation lies in it. Not complete: {answer.stopped}."
    elif len(found) == 1:
        summary = "The core is a single allocation (exact)"
    else:
        summary = f"The core has {counted(len(found), 'corner')}, and holds every mixture of them (exact)"
    rows = [[str(k), *map(short_number, own)] for k, own in enumerate(found[:_SHOWN], 1)]
    more = [Paragraph(f"The other {len(found) - _SHOWN:,} are in the JSON.")] * (len(found) > _SHOWN)
    return [Paragraph(summary), Grid(["#", *answer.game.players], rows, row_labels=True), *more]


def _empty_core(answer: CoalitionAnswer) -> list[Block]:
    game = answer.game
    rows = [
        [game.name(own), short_number(game.worth(own)), number_text(w)] for own, w in answer.balanced.items()
    ]
    claimed: Fraction = sum((w * game.worth(own) for own, w in answer.balanced.items()), ZERO)
    proof = (
        "Each player's weights add up to 1. So an allocation that gives each of these coalitions its worth "
        f"must hand out at least their weighted worths, {short_number(claimed)} in all, "
        f"but there is only {short_number(game.worth(game.everyone))}."
    )
    table = Grid(["Coalition", "Worth", "Weight"], rows, row_labels=True)
    return [Paragraph("The core is empty (proved)"), table, Paragraph(proof)]
