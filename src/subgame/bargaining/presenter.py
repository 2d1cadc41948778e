"""An answer for a bargaining problem, as a document."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.answers.allocations import value_piece
from subgame.base.expressions import Expression
from subgame.base.real_values import real_value
from subgame.render.document import Block, Grid, Math, Paragraph, Text, joined, pieces

if TYPE_CHECKING:
    from subgame.bargaining.answer import BargainingAnswer

TITLES = {
    "spne": "subgame-perfect equilibrium",
    "nash-bargaining": "Nash bargaining solution",
    "kalai-smorodinsky": "Kalai–Smorodinsky solution",
}
SHOWN_ROUNDS = 12


def answer_blocks(answer: BargainingAnswer) -> list[Block]:
    game, title = answer.game, TITLES[answer.concept]
    if not answer.allocations:
        return [game.heading(), Paragraph(f"The {title} was not found: {answer.stopped}.")]
    precision = "exact" if answer.exact else "approximate"
    if not answer.complete:
        summary = f"1 {title} ({precision}). Not complete: {answer.stopped}."
    else:
        summary = f"1 {title} (the only one; {precision})" if answer.offers else f"The {title} ({precision})"
    blocks: list[Block] = [game.heading(), Paragraph(summary)]
    if answer.assumed:
        blocks.append(
            Paragraph(("This assumes that ", *pieces(joined(map(Math, answer.assumed), " and ")), "."))
        )
    columns = [game.players, map(_with_decimal, answer.allocations[0])]
    columns += [map(_with_decimal, answer.utilities)] * bool(game.utilities)
    rows: list[Any] = list(zip(*columns, strict=True))
    blocks.append(Grid(["Player", "Share", "Utility"][: len(columns)], rows, row_labels=True))
    return [*blocks, *_offers(answer), *answer.closing_blocks()]


def _with_decimal(value: Any) -> Text:
    """A root, or a fraction that is hard to take in, is followed by its size."""
    hard = isinstance(value, Fraction) and 100 < value.denominator < 10**10 and abs(value) < 10**10
    if hard or (isinstance(value, Expression) and not value.names):
        return value_piece(value), f" ≈ {float(real_value(value, {})):.4g}"
    return value_piece(value)


def _offers(answer: BargainingAnswer) -> list[Block]:
    if not answer.offers:
        return []
    game, count = answer.game, len(answer.offers)
    names = ["1, 3, 5, …", "2, 4, 6, …"] if game.rounds is None else [str(k + 1) for k in range(count)]
    rows = [
        [name, game.players[k % 2], value_piece(offer), value_piece(kept)]
        for k, (name, (offer, kept)) in enumerate(zip(names[:SHOWN_ROUNDS], answer.offers, strict=False))
    ]
    text = "The first offer is accepted. In each round, the responder accepts this much or more:"
    more = [Paragraph(f"The other {count - SHOWN_ROUNDS:,} rounds are in the JSON.")] * (count > SHOWN_ROUNDS)
    return [Paragraph(text), Grid(["Round", "Proposer", "Offers", "Keeps"], rows, row_labels=True), *more]
