"""Symmetric equilibria where the players choose from an interval, and may be as many as a letter says.

They are the equilibria of a game between two: one player, and a stand-in for all the others who wants only
to copy that player. So the solver and the judge of continuous games do the work, whatever the number.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from subgame.answers.answer import Answer, Equilibrium
from subgame.answers.request import Request
from subgame.base.expressions import NAME, formula_text, parse_symbolic
from subgame.base.numbers import DECIMAL
from subgame.continuous import solving
from subgame.continuous.notation import cases_math, when_math
from subgame.continuous.presenter import summary, trend_lines
from subgame.continuous.result import ContinuousAnswer, ContinuousEquilibrium
from subgame.formats import game_reader
from subgame.formats.game_writer import head_lines, parameter_lines
from subgame.games.alike import EACH, AlikeGame
from subgame.games.continuous import ContinuousGame
from subgame.render.display import Step
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style

_TOKEN = re.compile(rf"{DECIMAL}|{NAME}")
_SUM = re.compile(r"(?<![^\W\d])others\s*\(")


@dataclass(frozen=True, eq=False, kw_only=True)
class CommonChoice(Equilibrium):
    """`strategy` is {"each": {variable: value}}, and `payoffs` holds what each player gets."""

    variable: str
    paired: ContinuousEquilibrium

    @property
    def play(self) -> dict[str, Any]:
        return self.strategy[EACH]

    def to_dict(self) -> dict[str, Any]:
        both = self.paired.to_dict()
        play = {self.variable: both["play"][self.variable]}
        trends = {name: own for name, own in both["trends"].items() if name == self.variable}
        return both | {
            "payoffs": both["payoffs"][:1],
            "strategy": {EACH: play},
            "play": play,
            "trends": trends,
        }


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class IntervalAnswer(Answer):
    game: AlikeGame
    equilibria: tuple[CommonChoice, ...] = ()
    paired: ContinuousAnswer

    @property
    def exact(self) -> bool:
        return self.paired.exact

    def blocks(self) -> list[Block]:
        name, listed = self.game.variable, self.paired.equilibria
        worded = replace(self.paired, concept_title=self.concept_title, stopped=self.stopped)
        blocks: list[Block] = [self.game.heading(), Paragraph(summary(worded))]
        conditional = any(one.condition is not True for one in listed)
        rows = [
            [
                cases_math(one.model, one.path[name], name),
                cases_math(one.model, one.paid[0]),
                *["always" if one.condition is True else when_math(one.model, one.condition, one.free)]
                * conditional,
            ]
            for one in listed
        ]
        if rows:
            blocks.append(Grid([f"Each sets {name} to", "Each gets", *["When"] * conditional], rows))
        if len(listed) == 1 and (trends := list(trend_lines({name: listed[0].trends.get(name, {})}))):
            blocks.append(Bullets(trends))
        return blocks + self.closing_blocks()

    def pictures(self, style: Style) -> Kinds:
        """One player's reaction curve meets the diagonal at each equilibrium."""
        return {kind: paint for kind, paint in self.paired.pictures(style).items() if kind == "replies"}


@dataclass(frozen=True, eq=False)
class CopyingOthers(Step):
    """How one player's best reply, which `reply` works out, gives the symmetric equilibria."""

    variable: str
    theirs: str
    reply: tuple[Step, ...]

    def blocks(self) -> list[Block]:
        return [
            Heading("One player against all the others"),
            Paragraph(
                f"Let every other player choose {self.theirs}, and let one player choose {self.variable}."
            ),
            *(block for step in self.reply for block in step.blocks()),
            Paragraph(
                f"All play alike where that best reply is {self.theirs} itself, which gives the list above."
            ),
        ]


def solve_on_interval(game: AlikeGame, request: Request) -> IntervalAnswer:
    name, theirs = game.variable, f"{game.variable}_others"
    while theirs in game.pool.parameters:
        theirs += "_"
    paired = solving.solve(_with_stand_in(game, theirs), replace(request, concept="nash"))
    return IntervalAnswer(
        game=game,
        concept=request.concept,
        method=paired.method,
        stopped=paired.stopped,
        equilibria=tuple(
            CommonChoice(
                {EACH: {name: one.play[name]}}, one.payoffs[:1], one.regret, variable=name, paired=one
            )
            for one in paired.equilibria
        ),
        pure=True,
        steps=(CopyingOthers(name, theirs, paired.steps[:1]),) if request.explain else (),
        paired=replace(paired, optima=()),
    )


def _with_stand_in(game: AlikeGame, theirs: str) -> ContinuousGame:
    count = formula_text(game.count) if game.pool.unset else game.size
    lines = [
        *head_lines(game),
        "players: One player, The others",
        *parameter_lines(game),
        f"assume {count} >= 2",
        f"actions One player: {game.variable} in {game.interval}",
        f"actions The others: {theirs} in {game.interval}",
        f"payoff One player: {_summed(game.payoff.text, game.variable, theirs, f'({count} - 1)')}",
        f"payoff The others: -({theirs} - {game.variable})^2",
    ]
    paired = game_reader.read("\n".join(lines))
    assert isinstance(paired, ContinuousGame)
    return paired


def _summed(payoff: str, variable: str, theirs: str, others: str) -> str:
    """The payoff with each others(X) written as so many times X at the others' common choice."""
    while call := _SUM.search(payoff):
        end, depth = call.end(), 1
        while depth:
            depth, end = depth + (payoff[end] == "(") - (payoff[end] == ")"), end + 1
        inner = _TOKEN.sub(
            lambda token: theirs if token[0] == variable else token[0], payoff[call.end() : end - 1]
        )
        term = parse_symbolic(f"others({inner})").term[1]
        is_condition = isinstance(term, tuple) and term[0] == "chain" and len(term) == 2
        each = f"1 if {inner} else 0" if is_condition else inner
        payoff = f"{payoff[: call.start()]}({others}*({each})){payoff[end:]}"
    return payoff
