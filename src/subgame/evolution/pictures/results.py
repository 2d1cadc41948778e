"""The pictures of a population and of learning. The first kind is the one drawn by default."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.evolution.pictures.shares import shares_chart
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.regret_chart import regret_chart
from subgame.render.pictures.scene import brief_number, framed, tiled

if TYPE_CHECKING:
    from subgame.evolution.learning import Learning
    from subgame.evolution.outcome import Evolution


def evolution_pictures(result: Evolution) -> Kinds:
    from subgame.evolution.pictures.phase_line import phase_line
    from subgame.evolution.pictures.portrait import fits_a_plane, portrait

    title, series = result.game.title, result.trajectory
    gap = f"Not complete: {result.stopped}." if result.stopped else ""
    caption = (
        f"Assortment {brief_number(result.population_game.assortment)}."
        if result.population_game.assortment
        else ""
    )
    kinds: Kinds = {}
    if not result.only_ess and result.phase_line:
        parts = [shares_chart(series)] if series else []
        kinds["population"] = lambda: Picture(
            framed(tiled([phase_line(result), *parts], gap=24), "Phase line", title, caption, alert=gap)
        )
    elif not result.only_ess and fits_a_plane(result):
        kinds["population"] = lambda: Picture(
            framed(portrait(result), "Population", title, caption, alert=gap)
        )
    if series is not None:
        kinds["shares"] = lambda: Picture(framed(shares_chart(series), "Shares over time", title, caption))
    if not kinds:
        raise GameError(
            "the flow can be drawn for all rest points of two or three strategies, or two populations of two",
            f"Add {option('start')} to draw the shares over time.",
        )
    return kinds


def learning_pictures(result: Learning) -> Kinds:
    series, title, caption = result.series, result.game.title, f"Learning rule: {result.rule}."
    regrets = list(zip(series.times, series.regret or (), strict=False))
    return {
        "shares": lambda: Picture(framed(shares_chart(series), "Play over time", title, caption)),
        "regret": lambda: Picture(framed(regret_chart(regrets, "round"), "Regret", title, caption)),
    }
