"""The coach of hold'em: what each action is worth against the solution, and what the mistakes cost."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from subgame.base.labels import counted
from subgame.games.holdem.spot import Spot
from subgame.holdem.presenter import RARE, chips, percent
from subgame.holdem.view import View
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block, Grid, Heading, Paragraph

# A solution is approximate, so an action that it uses this often, or that loses so little, is no mistake.
_IN_USE, _SLIGHT = 0.1, 0.005  # a chance, and a share of the pot
_LISTED = 10


@dataclass(frozen=True, eq=False)
class Advice(Report):
    """For one hand at one point: each action's chance in the solution, and its value with best play after."""

    hand: str
    where: str
    pot: int
    equity: float
    actions: tuple[str, ...]
    chances: tuple[float, ...]
    values: tuple[float, ...]
    rare: bool

    @classmethod
    def of(cls, view: View, hand: int) -> Advice:
        own = view.holdings[view.player or 0]
        mix, values = (tuple(numbers[:, hand].tolist()) for numbers in (view.strategy, view.action_values))
        facts = own.hands[hand], view.point.where, view.pot, float(own.equity[hand])
        return cls(*facts, view.actions, mix, values, view.chance < RARE)

    def blocks(self) -> list[Block]:
        rows = [
            [action, percent(chance), chips(value, self.pot), chips(max(self.values) - value, self.pot)]
            for action, chance, value in zip(self.actions, self.chances, self.values, strict=True)
        ]
        rough = " The solution seldom comes here, so these figures are rough." * self.rare
        return [
            Paragraph(f"{self.hand} has {percent(self.equity)} equity against the other range.{rough}"),
            Grid(["Action", "The solution", "Value from here", "Cost"], rows, row_labels=True),
        ]

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **vars(self)}


@dataclass(frozen=True)
class Decision:
    hand: int  # its number in the match
    advice: Advice
    chosen: int

    @property
    def cost(self) -> float:
        return max(self.advice.values) - self.advice.values[self.chosen]

    @property
    def is_mistake(self) -> bool:
        return self.advice.chances[self.chosen] < _IN_USE and self.cost > _SLIGHT * self.advice.pot

    @property
    def action(self) -> str:
        return self.advice.actions[self.chosen]

    @property
    def best(self) -> str:
        return self.advice.actions[self.advice.values.index(max(self.advice.values))]

    @property
    def remark(self) -> str:
        cost, chance = chips(self.cost, self.advice.pot), self.advice.chances[self.chosen]
        if self.is_mistake:
            return f"Coach: a mistake, which costs {cost} beside {self.best}."
        if chance < _IN_USE:
            return f"Coach: the solution seldom does that, but it costs only {cost}."
        return f"Coach: good. The solution does that {chance:.0%} of the time."


@dataclass(frozen=True, eq=False)
class SpotReview(Report):
    """`results` has the chips of each hand, which count the pot that was there at the start."""

    game: Spot
    results: tuple[float, ...]
    decisions: tuple[Decision, ...]
    stopped: str | None = None

    @property
    def mistakes(self) -> list[Decision]:
        """From the dearest down."""
        return sorted((one for one in self.decisions if one.is_mistake), key=lambda one: -one.cost)

    @property
    def cost(self) -> float:
        return math.fsum(one.cost for one in self.mistakes)

    def blocks(self) -> list[Block]:
        pot, mistakes = self.game.pot, self.mistakes
        summary = (
            f"Chips: {sum(self.results):+,.10g}, which counts the pot that each hand started with. In "
            f"{counted(len(self.decisions), 'decision')} you made {counted(len(mistakes), 'mistake')}"
            + f", at an expected cost of {chips(self.cost, pot)}"
            * bool(mistakes)
        )
        rows = [
            [str(one.hand), one.advice.hand, one.advice.where, one.action, one.best, chips(one.cost, pot)]
            for one in mistakes[:_LISTED]
        ]
        grid = Grid(["Hand", "Cards", "Point", "You chose", "Best", "Cost"], rows)
        heading = Heading(f"{counted(len(self.results), 'hand')} against the solution", 2)
        return [heading, Paragraph(f"{summary}."), *[grid] * bool(rows)]

    def to_dict(self) -> dict[str, Any]:
        mistakes = [
            {"hand": one.hand, "cards": one.advice.hand, "point": one.advice.where}
            | {"action": one.action, "best": one.best, "cost": one.cost}
            for one in self.mistakes
        ]
        totals = {"hands": len(self.results), "chips": sum(self.results), "decisions": len(self.decisions)}
        return {"schema": SCHEMA, **totals, "cost": self.cost, "mistakes": mistakes, "stopped": self.stopped}
