"""A solution as it is at one point: who holds what, how they play it, and what it is worth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.base.arrays import Floats
from subgame.games.holdem.cards import cards_text
from subgame.games.holdem.lines import Point
from subgame.games.holdem.sizes import PLAYERS
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strategy import SpotStrategy
from subgame.games.holdem.strength import equities, opposing, unblocked
from subgame.judge.holdem import Pair, values_at
from subgame.judge.holdem_kernels import BEST, FOLLOW
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.render.rows import Row

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


@dataclass(frozen=True, eq=False)
class Holding:
    """One player's hands at a point. Values count from here on: chips that are in the pot are gone.

    Attributes:
        hands: Their names, like "AsKd".
        weight: The weight in the range, times the chance of the player's own actions so far.
        share: The chance of holding it, given all that has happened. The shares add up to 1.
        equity: Its share of the pot if nobody bet again. NaN if it cannot be held.
        value: The chips that it expects under the solution. NaN if it cannot be held.
    """

    hands: tuple[str, ...]
    weight: Floats
    share: Floats
    equity: Floats
    value: Floats

    def mean(self, values: Floats) -> Any:
        """Over the range. The last axis is the hands."""
        return np.nan_to_num(values) @ self.share


@dataclass(frozen=True, eq=False, repr=False)
class View(Report):
    """What `SpotAnswer.at` returns.

    Attributes:
        holdings: OOP's and IP's.
        strategy: By action and hand, the chances of the player who decides here.
        action_values: By action and hand, the chips to expect with best play afterwards.
        chance: That the players act as they did to get here, given the cards on the board.
    """

    game: Spot
    point: Point
    holdings: tuple[Holding, ...]
    strategy: Floats
    action_values: Floats
    chance: float

    def __repr__(self) -> str:
        return f"<View {self.point.where}>"

    @property
    def player(self) -> int | None:
        """Who decides here, if anyone."""
        return self.point.node.player

    @property
    def actions(self) -> tuple[str, ...]:
        return self.point.node.actions

    @property
    def pot(self) -> int:
        """With all the bets so far."""
        return self.game.pot + sum(self.point.node.paid)

    @cached_property
    def frequencies(self) -> dict[str, float]:
        """How often the whole range takes each action. Empty if play never comes here."""
        if self.player is None or not self.chance:
            return {}
        return dict(zip(self.actions, self.holdings[self.player].mean(self.strategy).tolist(), strict=True))

    def arrays(self) -> dict[str, Any]:
        """Everything by name, as in an exported .npz file."""
        found = {"actions": np.array(self.actions, str), "strategy": self.strategy}
        found["action_values"] = self.action_values
        for name, holding in zip(PLAYERS, self.holdings, strict=True):
            found |= {f"{name.lower()}_{field}": np.asarray(x) for field, x in vars(holding).items()}
        return found

    def rows(self, by_label: bool = True) -> Iterator[Row]:
        """One for each hand of either player that the board leaves."""
        for player, holding in enumerate(self.holdings):
            columns = {name: x for name, x in vars(holding).items() if name != "hands"}
            if player == self.player:
                columns |= dict(zip(self.actions, self.strategy, strict=True))
                columns |= {f"value of {a}": x for a, x in zip(self.actions, self.action_values, strict=True)}
            for k in np.flatnonzero(unblocked(self.game.hands[player], self.point.board)):
                numbers = {name: None if np.isnan(x[k]) else float(x[k]) for name, x in columns.items()}
                yield {"player": PLAYERS[player], "hand": holding.hands[k], **numbers}

    def summary(self) -> dict[str, Any]:
        """The figures for whole ranges."""
        return {
            "after": list(self.point.moves),
            "board": cards_text(self.point.board),
            "pot": self.pot,
            "player": None if self.player is None else PLAYERS[self.player],
            "chance": self.chance,
            "frequencies": self.frequencies,
            "equity": [float(own.mean(own.equity)) if self.chance else None for own in self.holdings],
            "values": [float(own.mean(own.value)) if self.chance else None for own in self.holdings],
        }

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **self.summary(), "hands": list(self.rows())}

    def blocks(self) -> list[Block]:
        from subgame.holdem.presenter import view_blocks

        return view_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.holdem.pictures import view_pictures

        return view_pictures(self)


def weights_at(strategy: SpotStrategy, point: Point) -> Pair:
    """Each player's weights, times the chances of their own actions on the way."""
    spot = strategy.runouts.spot
    weights = [
        own * unblocked(hands, point.board) for own, hands in zip(spot.weights, spot.hands, strict=True)
    ]
    for later in point.path[1:]:
        assert later.earlier
        if (node := later.earlier.node).player is not None:
            weights[node.player] *= strategy.mix(node, later.earlier.board)[node.children.index(later.node)]
    return weights


def view_of(strategy: SpotStrategy, point: Point, values: Pair | None = None) -> View:
    """`values` are the judge's for this point, if they are known."""
    spot, node = strategy.runouts.spot, point.node
    weights = weights_at(strategy, point)
    values = values or values_at(strategy, point, weights)
    holdings, action_values, deals = [], np.zeros((0, 0)), 0.0
    for player, own in enumerate(values):
        hands, against = spot.hands[player], (spot.hands[1 - player], weights[1 - player])
        met = opposing(hands, *against) * unblocked(hands, point.board)
        chips = own / np.where(met > 0, met, np.nan) + node.paid[player]
        deals = float(weights[player] @ met)
        share, names = weights[player] * met / (deals or 1), tuple(cards_text(h, "") for h in hands.tolist())
        equity = equities(hands, *against, point.board)
        holdings.append(Holding(names, weights[player], share, equity, chips[0, FOLLOW]))
        if player == node.player:
            action_values = chips[1:, BEST]
    mix = np.zeros((0, 0)) if node.player is None else strategy.mix(node, point.board)
    dealt = [own * unblocked(hands, point.board) for own, hands in zip(spot.weights, spot.hands, strict=True)]
    chance = deals and deals / float(dealt[0] @ opposing(*spot.hands, dealt[1]))
    return View(spot, point, tuple(holdings), mix, action_values, chance)
