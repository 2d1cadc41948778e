"""`solve` for a game with a parameter that is varied or unset."""

from __future__ import annotations

from dataclasses import replace

from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.request import Request
from subgame.model.tree import Tree
from subgame.parametric.conditions import Conditions, pure_conditions
from subgame.parametric.domain import domain_of
from subgame.parametric.equilibria import VariedAnswer, vary_equilibria

_PURE_ONLY = "with three or more players only pure equilibria are followed (--pure asks for just those)"


def solve(game: Game, request: Request, vary: str | None) -> VariedAnswer | Conditions:
    _check(game, request, vary)
    if vary is None and len(game.pool.unset) > 1:
        return pure_conditions(game, request)
    domain = domain_of(game, vary, request.budget)
    if request.pure or len(game.players) <= 2:
        return vary_equilibria(domain, request)
    answer = vary_equilibria(domain, replace(request, pure=True))
    return replace(answer, stopped=answer.stopped or _PURE_ONLY)


def _check(game: Game, request: Request, vary: str | None) -> None:
    name = vary.partition("=")[0].strip() if vary is not None else game.pool.unset[0]
    problem = f"{name} is varied" if vary is not None else f"{name} has no value"
    remedy = f"Fix it with --set {name}=VALUE, or try many values with subgame sweep."
    if request.concept not in ("nash", "spne"):
        raise GameError(f"{problem}, and only nash and spne are solved in letters", remedy)
    if request.method or request.epsilon is not None or request.checkpoint:
        raise GameError(f"{problem}, but --method, --epsilon and --checkpoint need numbers", remedy)
    if isinstance(game, Tree) and not request.pure:
        game.require_perfect_recall("Split that information set, or ask for --pure equilibria.")
