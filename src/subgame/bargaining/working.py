"""The working behind an answer for a bargaining problem."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from subgame.answers.allocations import value_piece
from subgame.bargaining.presenter import SHOWN_ROUNDS
from subgame.games.bargaining import BargainingGame
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Equations, Heading, Paragraph, Piece, Text


@dataclass(frozen=True)
class OffersStep(Step):
    """By round, the share now that is as good to the responder as refusing and staying, and the offer."""

    game: BargainingGame
    waiting: Sequence[Any]
    offers: Sequence[Any]
    outside: Sequence[Any]

    def blocks(self) -> list[Block]:
        rule = "A proposer offers just what refusing is worth: less is refused, and more is wasted."
        if self.game.rounds is None:
            items = [self._round(0, "In odd rounds"), self._round(1, "In even rounds")]
            return [
                Heading("Two offers that answer each other"),
                Paragraph(rule),
                *self._equations(),
                Bullets(items),
            ]
        order = range(len(self.offers))[::-1]
        half = SHOWN_ROUNDS // 2
        shown = order if len(order) <= SHOWN_ROUNDS else [*order[:half], None, *order[-half:]]
        items = ["And so on." if now is None else self._round(now, f"In round {now + 1}") for now in shown]
        return [Heading("Back from the last round"), Paragraph(rule), Bullets(items)]

    def _equations(self) -> list[Block]:
        game, lines = self.game, []
        first, second = game.players
        pie, discounts = (
            _factor(game.pool.text(game.pie)),
            [_factor(game.pool.text(k)) for k in game.discounts],
        )
        for responder in (1, 0):
            now, later = f"y{responder + 1}", f"({pie} - y{2 - responder})"
            outside, u = game.pool.text(game.outside[responder]), f"u{responder + 1}"
            if game.utilities:
                now, later, outside = f"{u}({now})", u + later, f"{u}({outside})"
            staying = f"{discounts[responder]}·{later}"
            lines.append(f"{now} = {f'max({outside}, {staying})' if self.outside[responder] else staying}")
        text = f"The game repeats every two rounds. Let y2 be the offer to {second}, and y1 that to {first}"
        text += "; u1 and u2 are the utilities" * bool(game.utilities)
        return [
            Paragraph(f"{text}. Whoever refuses makes the other offer, one round later:"),
            Equations(lines),
        ]

    def _round(self, now: int, opening: str) -> Text:
        proposer, responder = self.game.players[now % 2], self.game.players[1 - now % 2]
        text: list[Piece] = [f"{opening}, refusing "]
        if self.game.rounds is not None and now + 1 == len(self.offers):
            text.append(f"and staying leaves {responder} with nothing")
        else:
            text += [
                f"and proposing next round is as good to {responder} as ",
                value_piece(self.waiting[now]),
                " now",
            ]
        if outside := self.outside[1 - now % 2]:
            text += [", and walking out gives ", value_piece(outside)]
        return (*text, f". So {proposer} offers ", value_piece(self.offers[now]), ".")


def _factor(text: str) -> str:
    return text if text.isalnum() else f"({text})"


@dataclass(frozen=True)
class DivisionStep(Step):
    """`threat` and `ideal` are utilities. `equation` is None where shares are their own utilities."""

    game: BargainingGame
    nash: bool
    threat: Sequence[Any]
    ideal: Sequence[Any]
    surplus: Any
    equation: Any
    share: Any

    def blocks(self) -> list[Block]:
        items: list[Text] = [
            ("With no agreement the utilities are ", *_pair(self.threat), ". A gain is what lies above that.")
        ]
        if self.nash:
            title, rule = "The largest product of gains", "The product is largest where its derivative is 0:"
        else:
            title, rule = (
                "Equal parts of the ideal gains",
                "Each gets the same part of their ideal gain where:",
            )
            items.append(
                ("If the other gains nothing, they can reach ", *_pair(self.ideal), ": their ideals.")
            )
        if self.equation is None:
            reason = (
                "Their product is largest when they are equal"
                if self.nash
                else "The ideal gains are equal too"
            )
            items.append(
                (
                    "The gains in shares add up to ",
                    value_piece(self.surplus),
                    f". {reason}, so each gains half.",
                )
            )
            return [Heading(title), Bullets(items)]
        lines: list[Text] = [(value_piece(self.equation), " = 0"), ("x = ", value_piece(self.share))]
        naming = f"Let x be {self.game.players[0]}'s share. {rule}"
        return [Heading(title), Bullets(items), Paragraph(naming), Equations(lines)]


def _pair(values: Sequence[Any]) -> tuple[Piece, ...]:
    return value_piece(values[0]), " and ", value_piece(values[1])
