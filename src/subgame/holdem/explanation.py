"""The arithmetic behind a bet, which is that of Kuhn poker: pot odds, bluffs and indifference."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from subgame.games.holdem.cards import RIVER
from subgame.games.holdem.sizes import PLAYERS
from subgame.holdem.presenter import chips, percent
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph

if TYPE_CHECKING:
    from subgame.holdem.answer import SpotAnswer
    from subgame.holdem.view import View

_USED = 0.01  # of the range: a rarer bet is not explained
_MIXED = 0.05  # a hand mixes if it takes two actions at least this often
_LISTED = 8


@dataclass(frozen=True)
class BetStep(Step):
    """One bet or raise: the point before it, and the point after."""

    before: View
    after: View

    def blocks(self) -> list[Block]:
        before, after = self.before, self.after
        bettor = before.player or 0
        names = PLAYERS[bettor], PLAYERS[1 - bettor]
        call, risk = after.point.node.to_call, after.pot - before.pot
        final = before.game.rake.net(after.pot + call)
        won = before.game.rake.net(before.pot + before.point.node.to_call) - before.point.node.to_call
        bets = after.holdings[bettor]
        bluffs = float(bets.share[bets.equity < 0.5].sum())
        facts = [
            f"Pot odds. {names[1]} pays {call:,} for a pot of {final:,.6g}, so a call that ends the betting "
            f"needs {call:,}/{final:,.6g} = {percent(call / final)} equity.",
            f"Bluffs. If every bet were either the nuts or nothing, that same {percent(call / final)} of "
            f"bluffs would leave a bluff-catcher indifferent. Here {percent(bluffs)} of the bets are bluffs, "
            f"in that they have under half the equity against {names[1]}'s range.",
            f"Defence. {names[0]} risks {risk:,} to win {won:,.6g}, so a bet with nothing breaks even if "
            f"{names[1]} goes on {won:,.6g}/{won + risk:,.6g} = {percent(won / (won + risk))} of the time. "
            f"Here {names[1]} goes on {percent(1 - after.frequencies['fold'])} of the time.",
        ]
        gaps = "ranges have hands in between, a hand blocks some of the other's, and a check can win too"
        if after.point.node.street < RIVER:
            gaps = f"cards are to come, so a bluff can improve; {gaps}"
        return [
            Heading(f"{names[0]}'s {after.point.move}, {before.point.where}", 3),
            Paragraph(
                "In Kuhn poker, a bet of 1 into 2 offers pot odds of 1/4. So a quarter of the bets are "
                "bluffs, and a bluff is called two times in three. The same sums apply here."
            ),
            Bullets(facts),
            Paragraph(f"The solution need not match those sums, since {gaps}."),
        ]


@dataclass(frozen=True)
class IndifferenceStep(Step):
    view: View

    def blocks(self) -> list[Block]:
        view, player = self.view, self.view.player or 0
        own, name = view.holdings[player], PLAYERS[player]
        heading = Heading(f"Which of {name}'s hands are indifferent, {view.point.where}", 3)
        mixing = np.flatnonzero(((view.strategy >= _MIXED).sum(axis=0) > 1) & (own.share > 0))
        if not len(mixing):
            return [
                heading,
                Paragraph(f"None mixes: no hand takes a second action {_MIXED:.0%} of the time."),
            ]
        rows = []
        for k in sorted(mixing.tolist(), key=lambda k: -own.share[k] * (1 - view.strategy[:, k].max()))[
            :_LISTED
        ]:
            choices = zip(view.action_values[:, k], view.strategy[:, k], strict=True)
            rows.append([own.hands[k], *(f"{chips(x, view.game.pot)} ({p:.0%})" for x, p in choices)])
        text = (
            "A hand mixes only between actions of the same value, as the queen does when it faces a bet in "
            f"Kuhn poker. Here {percent(own.share[mixing].sum())} of {name}'s range mixes. These hands mix "
            "most, and each action has its value and its chance. A gap between the values of actions in use "
            "is what the iterations have left."
        )
        return [heading, Paragraph(text), Grid(["Hand", *view.actions], rows, row_labels=True)]


def explanation(answer: SpotAnswer) -> list[Step]:
    """Of the bet that is faced at the point shown, or else of the commonest bet there or after a check.

    Nothing for a strategy that missed its target, which need not obey these sums.
    """
    if not answer.reached or not (view := answer.at()).frequencies:
        return []
    if view.point.node.to_call and view.point.earlier:
        return _steps(answer.view(view.point.earlier), view)
    before = view
    while before.frequencies:
        shares = list(before.frequencies.values())
        if max(shares[1:], default=0) >= _USED:
            return _steps(before, answer.view(before.point.acted(shares.index(max(shares[1:]), 1))))
        before = answer.view(before.point.acted(0))
    return [IndifferenceStep(view)]


def _steps(before: View, after: View) -> list[Step]:
    return [BetStep(before, after), IndifferenceStep(before), IndifferenceStep(after)]
