"""The analysis behind each view. The last few results are kept, so that another picture needs no solve."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

from subgame.api.analysing import analyse, dominance
from subgame.api.evolving import evolve
from subgame.api.loading import as_finite
from subgame.api.solving import solve
from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.base.numbers import to_float
from subgame.games.game import Game
from subgame.parametric.evolution import ASSORTMENT_NAMES
from subgame.render.display import Report
from subgame.web.fields import Fields
from subgame.web.jobs.offers import ASSORTMENT, Offer
from subgame.web.jobs.recent import Recent
from subgame.web.jobs.repeating import repeated_view
from subgame.web.jobs.sliders import usual_range
from subgame.web.voice import APPROXIMATE

_REGRET = 1e-4  # of the payoff range

_results: Recent[Report] = Recent()


def result_of(game: Game, question: Fields, offer: Offer) -> Report:
    key = question.key()
    result = _results.take(key) or _answer(game, _within(offer, question))
    _results.keep(key, result)
    return result


def _within(offer: Offer, question: Fields) -> Fields:
    """The question without the choices that were made for another game or concept, and do not apply."""
    varied = question.get("vary", "").partition("=")[0]
    applies = {"pure": offer.pure, "vary": varied in offer.varies}
    applies["assortment"] = offer.assortment and not (varied == ASSORTMENT and applies["vary"])
    kept = {name: value for name, value in question.values.items() if applies.get(name, True)}
    return Fields(kept | {"concept": offer.concept})


def _answer(game: Game, question: Fields) -> Report:
    """A parameter that is given no range gets the usual one, or else all for which the game is defined."""

    def varying(vary: str) -> Report:
        return _VIEWS[question.choice("view", _VIEWS)](game, Fields({**question.values, "vary": vary}))

    name, equals, ends = question.get("vary", "").partition("=")
    if name == ASSORTMENT:
        letter = min(ASSORTMENT_NAMES, key=lambda letter: (letter in game.pool.parameters, len(letter)))
        return varying(f"{letter}={ends or '0..1'}")
    if name and not equals and (usual := usual_range(_written_value(game, name, question))):
        with suppress(GameError):
            return varying(f"{name}={usual}")
    return varying(name + equals + ends)


def _written_value(game: Game, name: str, question: Fields) -> Fraction | None:
    """Whatever its slider says."""
    if not (setting := question.part("settings").part(name)).values:
        return game.parameters[name]
    return as_number(setting.get("default", "") or 0)


def _equilibria(game: Game, question: Fields, explain: bool = False) -> Report:
    if (concept := question.get("concept", "")) != APPROXIMATE:
        return solve(game, concept, pure=question.get("pure", False), explain=explain, **_common(question))
    game = as_finite(game)
    epsilon = float(f"{_REGRET * to_float(game.payoff_range or 1.0):.0e}")
    return solve(game, epsilon=epsilon, explain=True, time_limit=question.time_limit())


def _population(game: Game, question: Fields) -> Report:
    options = _common(question)
    options["assortment"] = question.get("assortment", "") or 0
    if options["vary"] or game.pool.unset or not question.get("start", ""):
        return evolve(game, **options)
    return evolve(game, start=question.get("start", ""), time="auto", **options)


def _common(question: Fields) -> dict[str, Any]:
    return {"vary": question.get("vary", "") or None, "time_limit": question.time_limit()}


_VIEWS: dict[str, Callable[[Game, Fields], Report]] = {
    "equilibria": _equilibria,
    "working": lambda game, question: _equilibria(game, question, explain=True),
    "dominance": lambda game, question: dominance(
        game, weak=question.get("weak", False), explain=True, **_common(question)
    ),
    "analysis": lambda game, question: analyse(game, time_limit=question.time_limit()),
    "population": _population,
    "repeated": repeated_view,
}
