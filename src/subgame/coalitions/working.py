"""The working behind each concept, as it is done by hand."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.coalitions.complaints import Level
from subgame.coalitions.core import veto_players
from subgame.games.coalitions import Coalition, CoalitionGame
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Equations, Grid, Heading, Paragraph
from subgame.render.words import abridged, listing, short_number

_BY_HAND = 4  # players; up to here, every order and every coalition is shown
_BY_SIZE = 12
_SHOWN = 40


def _proper_coalitions(game: CoalitionGame) -> list[Coalition]:
    """Smallest first: all of them in a small game, and otherwise those that are listed."""
    found = range(1, game.everyone) if len(game.players) <= _BY_HAND else game.listed.keys() - {game.everyone}
    return sorted(found, key=lambda own: (own.bit_count(), game.members(own)))


@dataclass(frozen=True)
class ShapleyStep(Step):
    game: CoalitionGame
    added: Sequence[Sequence[Any]]  # [player][number of others], in total
    value: Sequence[Fraction]

    def blocks(self) -> list[Block]:
        players, count = self.game.players, len(self.game.players)
        text = "The players arrive in a random order, and each is paid what they add to those already there."
        if count <= _BY_HAND:
            rows = [*self._orders(), ["Average", *map(short_number, self.value)]]
            table = Grid(["Order", *players], rows, row_labels=True)
        elif count <= _BY_SIZE:
            text += " Each place is equally likely. This is what a player adds there, on average:"
            rows = [
                [str(k + 1), *(short_number(Fraction(own[k], math.comb(count - 1, k))) for own in self.added)]
                for k in range(count)
            ]
            table = Grid(["Place", *players], [*rows, ["Average", *map(short_number, self.value)]], True)
        else:
            text += f" This is what each adds over all the {count}! orders; the value is the average."
            totals = (short_number(share * math.factorial(count)) for share in self.value)
            table = Grid(["Player", "Total"], list(zip(players, totals, strict=True)), row_labels=True)
        return [Heading("What each player adds"), Paragraph(text), table]

    def _orders(self) -> Iterator[list[str]]:
        game, players = self.game, range(len(self.game.players))
        for order in itertools.permutations(players):
            before = [sum(1 << k for k in order[: order.index(own)]) for own in players]
            gains = (game.worth(before[own] | 1 << own) - game.worth(before[own]) for own in players)
            yield [", ".join(game.players[k] for k in order), *map(short_number, gains)]


@dataclass(frozen=True)
class BanzhafStep(Step):
    game: CoalitionGame
    totals: Sequence[Fraction]

    def blocks(self) -> list[Block]:
        game, whole = self.game, sum(self.totals, Fraction())
        if game.is_vote:
            title, text = "Swings", "A swing is a winning coalition that would lose without the player."
        else:
            title, text = "Contributions", "A contribution is what a coalition would lose without the player."
        blocks: list[Block] = [Heading(title), Paragraph(text)]
        if len(game.players) <= _BY_HAND:
            players = range(len(game.players))
            losses = {
                own: [game.worth(own) - game.worth(own & ~(1 << k)) for k in players]
                for own in (*_proper_coalitions(game), game.everyone)
            }
            rows = [[game.name(own), *map(short_number, row)] for own, row in losses.items() if any(row)]
            rows.append(["Total", *map(short_number, self.totals)])
            blocks.append(Grid(["Coalition", *game.players], rows, row_labels=True))
        else:
            totals = list(zip(game.players, map(short_number, self.totals), strict=True))
            blocks.append(Grid(["Player", "Total"], totals, row_labels=True))
        return [
            *blocks,
            Paragraph(f"The index is each player's total, divided by their sum, {short_number(whole)}."),
        ]


@dataclass(frozen=True)
class CoreStep(Step):
    game: CoalitionGame
    corners: Sequence[Sequence[Fraction]]

    def blocks(self) -> list[Block]:
        game = self.game
        if game.is_vote:
            vetoes = [game.players[k] for k in veto_players(game)]
            text = "Those who can win without a player will not pay that player. So only a veto is paid. "
            text += f"A veto is held by {listing(vetoes)}." if vetoes else "Nobody has one."
            return [Heading("Vetoes"), Paragraph(text)]
        coalitions = _proper_coalitions(game)
        lines = [self._claim(game.everyone, "="), *(self._claim(own, "≥") for own in coalitions[:_SHOWN])]
        text = "Everything is shared out, and each coalition gets at least what it is worth alone:"
        blocks: list[Block] = [Heading("What the coalitions claim"), Paragraph(text), Equations(lines)]
        if len(lines) < game.everyone:
            blocks.append(Paragraph("The same goes for every other coalition."))
        if self.corners and len(game.players) <= _BY_HAND:
            tight = (
                [
                    game.name(own)
                    for own in coalitions
                    if sum(x[k] for k in game.members(own)) == game.worth(own)
                ]
                for x in self.corners
            )
            items = [f"Corner {k}: {', '.join(own)}" for k, own in enumerate(tight, 1)]
            blocks += [Paragraph("A corner is where enough of them get exactly their worth:"), Bullets(items)]
        return blocks

    def _claim(self, coalition: Coalition, sign: str) -> str:
        members = " + ".join(self.game.players[k] for k in self.game.members(coalition))
        return f"{members} {sign} {short_number(self.game.worth(coalition))}"


@dataclass(frozen=True)
class NucleolusStep(Step):
    game: CoalitionGame
    levels: Sequence[Level]
    allocation: Sequence[Fraction]

    def blocks(self) -> list[Block]:
        game = self.game
        text = (
            "A coalition's complaint is its worth less what its members get. Among the divisions that give "
            "each player at least what they get alone, make the largest complaint as small as it can "
            "be, then the next largest, and so on."
        )
        stuck: dict[Fraction, list[str]] = {}
        for level in self.levels:
            stuck.setdefault(level.excess, []).extend(map(game.name, level.weights))
        items = [
            f"The largest complaint{' left' * (k > 0)} can be brought down to {short_number(excess)}. "
            f"That settles what {abridged(names, 8)} get{'s' * (len(names) == 1)}."
            for k, (excess, names) in enumerate(stuck.items())
        ]
        blocks: list[Block] = [Heading("Complaints"), Paragraph(text), Bullets(items)]
        if len(game.players) <= _BY_HAND:
            paid = {
                own: sum(self.allocation[k] for k in game.members(own)) for own in _proper_coalitions(game)
            }
            rows = [
                [
                    game.name(own),
                    *map(short_number, (game.worth(own), paid[own], game.worth(own) - paid[own])),
                ]
                for own in sorted(paid, key=lambda own: paid[own] - game.worth(own))
            ]
            blocks.append(Grid(["Coalition", "Worth", "Gets", "Complaint"], rows, row_labels=True))
        return blocks
