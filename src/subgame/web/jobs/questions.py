"""The analysis behind each view. The last few results are kept, so that another picture needs no solve."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from subgame.api.analysing import analyse, dominance
from subgame.api.evolving import evolve
from subgame.api.loading import as_finite
from subgame.api.solving import solve
from subgame.base.numbers import to_float
from subgame.concepts import CONCEPTS
from subgame.games.game import Game
from subgame.render.display import Report
from subgame.web.fields import Fields
from subgame.web.jobs.recent import Recent
from subgame.web.jobs.repeating import repeated_view

_APPROXIMATE = "approximate"
_REGRET = 1e-4  # of the payoff range

_results: Recent[Report] = Recent()


def result_of(game: Game, question: Fields) -> Report:
    key = question.key()
    result = _results.take(key) or _VIEWS[question.choice("view", _VIEWS)](game, question)
    _results.keep(key, result)
    return result


def _equilibria(game: Game, question: Fields, explain: bool = False) -> Report:
    concept = question.choice("concept", (*CONCEPTS, _APPROXIMATE))
    if concept != _APPROXIMATE:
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
