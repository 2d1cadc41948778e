"""One `solve` for every concept."""

from __future__ import annotations

import importlib
import math
import os
from pathlib import Path
from typing import Any

from subgame.api.loading import Source, as_game, open_source
from subgame.concepts.nash import REGRET_METHODS
from subgame.concepts.payoffs_by_type import with_payoffs_by_type
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError, did_you_mean
from subgame.model.expressions import as_number
from subgame.model.game import Game
from subgame.model.request import Request

__all__ = ["solve"]

# The module of subgame.concepts whose `solve(game, request)` answers each concept.
CONCEPTS = {
    "nash": "nash",
    "spne": "subgame_perfect",
    "pbe": "perfect_bayesian",
    "sequential": "sequential",
    "perfect": "trembling_hand",
    "intuitive": "intuitive",
    "correlated": "correlated",
    "coarse-correlated": "correlated",
    "qre": "quantal_response",
}


def solve(
    game: Source,
    concept: str = "nash",
    *,
    pure: bool = False,
    explain: bool = False,
    epsilon: float | None = None,
    method: str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    vary: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    seed: int = 0,
    objective: str | None = None,
    precision: object = None,
) -> Any:
    """The equilibria of a game, each checked by the judge. docs/python.md describes the options.

    At the time limit (None for no limit) or on Ctrl-C, the answer holds what had been found.
    """
    request = Request(
        concept=concept.lower(),
        pure=pure,
        explain=explain,
        epsilon=None if epsilon is None else float(epsilon),
        method=method and method.lower(),
        checkpoint=None if checkpoint is None else Path(checkpoint),
        seed=seed,
        objective=objective,
        precision=None if precision is None else as_number(precision),
        budget=Budget(time_limit),
    )
    _check(request)
    source = open_source(game, {})
    if not isinstance(source, Game) and vary is None:
        if request.method == "sampled":
            from subgame.concepts import sampled

            return sampled.solve_rules(source, request)
        from subgame.concepts import positions

        if answer := positions.solve_rules(source, request):
            return answer
    loaded = as_game(source)
    if vary is not None or loaded.pool.unset:
        from subgame.parametric import solving

        return solving.solve(loaded, request, vary)
    answer = importlib.import_module(f"subgame.concepts.{CONCEPTS[request.concept]}").solve(loaded, request)
    return with_payoffs_by_type(answer) if request.concept in ("nash", "spne") else answer


def _check(request: Request) -> None:
    if request.concept not in CONCEPTS:
        raise GameError(f"there is no concept '{request.concept}'", did_you_mean(request.concept, CONCEPTS))
    if request.epsilon is not None and not 0 < request.epsilon < math.inf:
        raise GameError(f"epsilon is {request.epsilon}", "Give a positive number, or leave it out.")
    minimising = request.method in REGRET_METHODS or (request.method is None and request.epsilon is not None)
    if request.checkpoint and not (minimising and request.concept == "nash"):
        raise GameError("a checkpoint applies to regret minimisation", "Add --epsilon, for Nash equilibria.")
    if request.objective is not None and not request.concept.endswith("correlated"):
        raise GameError("an objective applies to correlated equilibria", "Add --concept correlated.")
    if request.precision is not None and request.concept != "qre":
        raise GameError("a precision applies to quantal response", "Add --concept qre.")
