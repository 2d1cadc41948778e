"""From any game or result to its picture."""

from __future__ import annotations

from typing import Any

from subgame.judge.verdict import Verdict
from subgame.model.answer import Answer, Equilibrium
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.profile import Profile
from subgame.show.pictures.games import Style
from subgame.show.pictures.picture import Picture
from subgame.show.pictures.results import (
    Kinds,
    answer_kinds,
    dominance_kinds,
    evolution_kinds,
    game_kinds,
    learning_kinds,
)
from subgame.show.pictures.scene import framed
from subgame.show.pictures.sweep_map import sweep_map
from subgame.show.pictures.time_charts import chips_chart

KINDS = (
    "tree",
    "table",
    "dominance",
    "replies",
    "poker",
    "regret",
    "parameter",
    "population",
    "shares",
    "map",
    "chips",
)


def kinds_of(subject: Any, style: Style, equilibrium: int | None = None, column: str | None = None) -> Kinds:
    """The pictures that can be had, the default first; none if this is not something to draw."""
    if isinstance(subject, Answer):
        return answer_kinds(subject, equilibrium, style)
    if equilibrium is not None:
        raise GameError("there are no equilibria here to pick from", "Draw the answer of solve.")
    if isinstance(subject, Game):
        return game_kinds(subject, style)
    if isinstance(subject, Profile | Equilibrium | Verdict):
        profile = subject if isinstance(subject, Profile) else subject.strategy
        return game_kinds(profile.game, style, profile)
    # By name, since importing every kind of result would load every solver.
    match type(subject).__name__:
        case "Dominance":
            return dominance_kinds(subject)
        case "Evolution":
            return evolution_kinds(subject)
        case "Learning":
            return learning_kinds(subject)
        case "Review":
            return {"chips": lambda: Picture(framed(chips_chart(subject), "Chips", subject.game.title))}
        case "Sweep":
            axes = {axis.name: axis.values for axis in subject.axes}
            return {"map": lambda: Picture(sweep_map(axes, subject.rows(), column))}
        case "VariedAnswer":
            from subgame.show.pictures.parameter_plot import equilibria_plot

            return {"parameter": lambda: Picture(equilibria_plot(subject))}
        case "VariedEvolution":
            from subgame.show.pictures.parameter_plot import rest_points_plot

            return {"parameter": lambda: Picture(rest_points_plot(subject))}
    return {}
