"""`check` for a mediator's lottery: who would disobey, and when."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget
from subgame.base.records import as_json
from subgame.formats.lotteries import read_lottery
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form
from subgame.games.table import Table
from subgame.judge.correlation import Advice, advice, payoffs_and_regret
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing, payoffs_text, short_number


class Obedience(NamedTuple):
    """What a player expects once told a strategy: from `obeying`, and from the best `alternative`."""

    player: str
    told: str
    probability: Fraction
    obeying: Fraction
    alternative: str
    instead: Fraction


@dataclass(frozen=True, eq=False, kw_only=True)
class LotteryVerdict(Judgement):
    """A gain is that of the best rule for disobeying. `coarse` says that no fixed strategy beats obeying."""

    obedience: tuple[Obedience, ...]
    coarse: bool

    @property
    def disobeying(self) -> tuple[Obedience, ...]:
        return tuple(one for one in self.obedience if one.instead > one.obeying)

    def blocks(self) -> list[Block]:
        verdict = "A correlated equilibrium: everyone obeys."
        if self.disobeying:
            who = listing(dict.fromkeys(one.player for one in self.disobeying))
            verdict = f"Not a correlated equilibrium: {who} would disobey. " + (
                "It is a coarse one, since nobody gains by ignoring the mediator altogether."
                if self.coarse
                else "Nor is it a coarse one."
            )
        rows = [
            [
                *(one.player, one.told, short_number(one.probability), short_number(one.obeying)),
                f"{one.alternative}: {short_number(one.instead)}",
                "no" if one.instead > one.obeying else "yes",
            ]
            for one in self.obedience
        ]
        return [
            self.game.heading(),
            Paragraph(verdict),
            Grid(["Player", "Told", "How often", "Obeying pays", "Best alternative", "Obeys"], rows),
            Paragraph(f"Payoffs if all obey: {payoffs_text(self.payoffs)}"),
            *map(Paragraph, self.notes),
        ]

    def to_dict(self) -> dict[str, Any]:
        verdicts = {"correlated": not self.disobeying, "coarse_correlated": self.coarse}
        return super().to_dict() | verdicts | {"disobeying": as_json(self.disobeying)}


def check_lottery(game: FiniteGame, proposal: Proposal, budget: Budget) -> LotteryVerdict:
    """In a tree the mediator recommends whole plans: the strategies of the reduced normal form."""
    table = normal_form(game, reduced=True, budget=budget)
    lottery = read_lottery(table, proposal.entry["distribution"])
    heard = [list(advice(table, lottery, player, coarse=False)) for player in range(len(table.players))]
    payoffs, coarse_regret = payoffs_and_regret(table, lottery, coarse=True)
    return LotteryVerdict(
        game=game,
        payoffs=payoffs,
        gains=tuple(sum(one.gain for one in own) for own in heard),
        notes=proposal.notes,
        obedience=tuple(_obedience(table, one) for own in heard for one in own),
        coarse=not coarse_regret,
    )


def _obedience(table: Table, heard: Advice) -> Obedience:
    player, told, chance, obeying, instead = heard
    assert told is not None
    names = table.strategies[player]
    rival = max((k for k in range(len(names)) if k != told), key=instead.__getitem__, default=told)
    return Obedience(
        table.players[player], names[told], chance, obeying / chance, names[rival], instead[rival] / chance
    )
