"""Stationary equilibria, and the answer that lists them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from subgame.answers.answer import Answer, Equilibrium
from subgame.base.records import as_json
from subgame.games.states import Stationary
from subgame.games.stochastic import StochasticGame
from subgame.judge.stochastic import Assessment
from subgame.render.document import Block
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style


@dataclass(frozen=True, eq=False, kw_only=True)
class StationaryEquilibrium(Equilibrium):
    """`strategy` is player → state → action → probability, and `values` is state → payoffs from there on.

    The regret is the largest in any state.
    """

    values: dict[str, tuple[Any, ...]]
    mixes: Stationary = field(repr=False)
    assessment: Assessment = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"values": as_json(self.values)}


def equilibrium_of(game: StochasticGame, mixes: Stationary, assessment: Assessment) -> StationaryEquilibrium:
    strategy = {
        name: {
            state.name: dict(zip(state.actions[player], own[player], strict=True))
            for state, own in zip(game.states, mixes, strict=True)
            if state.actions[player]
        }
        for player, name in enumerate(game.players)
    }
    values = {game.states[k].name: tuple(own[k] for own in assessment.values) for k in game.choices()}
    return StationaryEquilibrium(
        strategy, assessment.payoffs, assessment.regret, values=values, mixes=mixes, assessment=assessment
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MarkovAnswer(Answer):
    """Where no equilibrium was reached, `nearest` is the profile with the least regret so far."""

    game: StochasticGame
    equilibria: tuple[StationaryEquilibrium, ...] = ()
    nearest: StationaryEquilibrium | None = None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | ({"nearest": self.nearest.to_dict()} if self.nearest else {})

    def blocks(self) -> list[Block]:
        from subgame.stochastic.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.stochastic.presenter import equilibrium_pictures

        found = self.equilibria
        return equilibrium_pictures(self.game, found[style.equilibrium or 0]) if found else {}
