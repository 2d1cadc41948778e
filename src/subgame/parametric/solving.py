"""`solve` for a game with a parameter that is varied or unset."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.request import Request
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.tree import Tree
from subgame.parametric.conditions import Conditions, pure_conditions
from subgame.parametric.domain import domain_of
from subgame.parametric.equilibria import VariedAnswer, vary_equilibria
from subgame.parametric.plans import WITH_BELIEFS


def solve(game: FiniteGame, request: Request) -> VariedAnswer | Conditions:
    vary = request.vary
    _check(game, request)
    if vary is None and len(game.pool.unset) > 1 and request.concept not in WITH_BELIEFS:
        return pure_conditions(game, request)
    domain = domain_of(game, vary, request.budget)
    if request.pure or len(game.players) <= 2:
        return vary_equilibria(domain, request)
    answer = vary_equilibria(domain, replace(request, pure=True))
    return replace(answer, stopped=answer.stopped or _pure_only())


def _check(game: FiniteGame, request: Request) -> None:
    if isinstance(game, Tree) and not request.pure:
        game.require_perfect_recall(f"Split that information set, or ask for {option('pure')} equilibria.")


def _pure_only() -> str:
    return (
        f"with three or more players only pure equilibria are followed ({option('pure')} asks for just those)"
    )
