"""Games that loop: states, discounting, and random moves from one state to the next (Shapley, 1953)."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from subgame.base.errors import GameError, located
from subgame.base.expressions import Expression
from subgame.base.labels import counted
from subgame.base.numbers import number_text, to_float
from subgame.games.game import Game
from subgame.games.states import END, MAX_STATES, SHOWN_STATES, Draw, State
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class StochasticGame(Game):
    """Payoffs are discounted sums, the first period in full. `discounts` has a pool index for each player."""

    states: tuple[State, ...]
    discounts: tuple[int, ...]
    start: Draw

    kind = "stochastic"
    noun = "a game that loops"

    @cached_property
    def exact_numbers(self) -> Sequence[Fraction]:
        """The values of the pool, once those that depend on parameters have been checked."""
        values, formulas = self.pool.values, self.pool.formulas
        for index in self.discounts:
            check_discount(values[index])
        lettered = {k for k, formula in enumerate(formulas) if isinstance(formula, Expression)}
        draws = ((f"in '{own.name}'", x.draw) for own in self.states for x in own.outcomes if lettered)
        for place, draw in (("at the start", self.start), *draws):
            if any(k in lettered for _, k in draw):
                with located(place):
                    _check_odds([values[k] for _, k in draw])
        return values

    @cached_property
    def float_numbers(self) -> Sequence[float]:
        return list(map(to_float, self.exact_numbers))

    def factors(self, player: int, numbers: Sequence[Any]) -> list[Any]:
        """By state, what the player's value there is multiplied by on the way in; and 0 for END, last."""
        discount = numbers[self.discounts[player]]
        return [*(discount if state.opens_period else discount**0 for state in self.states), discount * 0]

    @cached_property
    def value_scale(self) -> float:
        """A bound on the size of the values, to within the number of moves in a period."""
        numbers = self.float_numbers
        largest = max(abs(numbers[k]) for own in self.states for x in own.outcomes for k in x.payoffs)
        return largest / to_float(1 - max(self.exact_numbers[k] for k in self.discounts))

    @property
    def is_constant_sum(self) -> bool:
        """Whether every payoff adds up to 0, under one discount factor. Other constants are not tried."""
        numbers = self.exact_numbers
        return len({numbers[k] for k in self.discounts}) == 1 and not any(
            sum(numbers[k] for k in outcome.payoffs) for state in self.states for outcome in state.outcomes
        )

    def choices(self) -> list[int]:
        """The states worth showing: all but the draws and the payments within a period."""
        return [k for k, state in enumerate(self.states) if state.opens_period or state.movers]

    def discount_text(self) -> str:
        texts = [self.pool.text(k) for k in self.discounts]
        return ", ".join(texts if len(set(texts)) > 1 else texts[:1])

    def draw_text(self, draw: Draw) -> str:
        names = ["end" if target == END else self.states[target].name for target, _ in draw]
        if len(draw) == 1:
            return names[0]
        return ", ".join(f"{name} ({self.pool.text(k)})" for name, (_, k) in zip(names, draw, strict=True))

    def size_words(self) -> list[str]:
        return [counted(len(self.choices()), "state"), f"discount {self.discount_text()}"]

    def facts(self) -> dict[str, Any]:
        names = [self.states[k].name for k in self.choices()]
        discounts = [self.pool.text(k) for k in self.discounts]
        return {
            "form": self.kind,
            "states": names,
            "discounts": discounts,
            "start": self.draw_text(self.start),
        }

    def fact_rows(self) -> list[list[str]]:
        return [["Start", self.draw_text(self.start)]]

    def blocks(self) -> list[Block]:
        blocks = super().blocks()
        if len(self.states) > SHOWN_STATES or max(len(state.outcomes) for state in self.states) > 100:
            return [*blocks, Paragraph("Its states are too many or too large to show.")]
        for state in self.states:
            texts = [
                ", ".join(map(self.pool.text, own.payoffs))
                + f" then {self.draw_text(own.draw)}" * bool(own.draw)
                for own in state.outcomes
            ]
            blocks += [Heading(state.name), self.grid(state, texts)]
        return blocks

    def grid(self, state: State, cells: Sequence[str]) -> Grid:
        """A state's table, with this text for each outcome."""
        names, labels = [self.players[k] for k in state.movers], [state.actions[k] for k in state.movers]
        if len(names) != 2:
            rows = [[*own, cell] for own, cell in zip(itertools.product(*labels), cells, strict=True)]
            return Grid([*names, "Payoffs"], rows)
        width = len(labels[1])
        rows = [[own, *cells[k * width : (k + 1) * width]] for k, own in enumerate(labels[0])]
        return Grid([" \\ ".join(names), *labels[1]], rows, row_labels=True)

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.state_graph import graph_picture

        return {"states": lambda: graph_picture(self)}


def check_discount(discount: Fraction) -> None:
    if not 0 <= discount < 1:
        raise GameError(
            f"the discount factor is {number_text(discount)[:40]}",
            "Give one from 0 up to but not including 1, such as 9/10, so that endless play has a value.",
        )


def _check_odds(odds: Sequence[Fraction]) -> None:
    if min(odds) < 0 or sum(odds) != 1:
        raise GameError(
            f"the probabilities of the next states are {', '.join(map(number_text, odds[:8]))[:100]}",
            "Make them at least 0 and add up to 1.",
        )


def check_state_count(count: int) -> None:
    if count > MAX_STATES:
        raise GameError(f"the game has over {MAX_STATES:,} states, the limit", "Use fewer.")
