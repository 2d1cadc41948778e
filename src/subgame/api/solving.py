"""One `solve` for every concept."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

from subgame.answers.answer import Answer
from subgame.answers.request import Request
from subgame.api.loading import Source, open_source
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.numbers import to_float
from subgame.base.options import count_option
from subgame.base.voice import option
from subgame.concepts import concept_named, concepts_for


def solve(
    game: Source,
    concept: str | None = "nash",
    *,
    pure: bool = False,
    explain: bool = False,
    epsilon: float | Fraction | str | None = None,
    method: str | None = None,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
    vary: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    seed: int = 0,
    objective: str | None = None,
    precision: object = None,
    iterations: int | None = None,
    update_rule: Mapping[str, object] | str | None = None,
) -> Answer:
    """The equilibria of a game, each checked by a judge that knows no solver.

    Args:
        game: A game, or anything that `load` takes.
        concept: The solution concept, such as "nash", "spne", "sequential" or "correlated". None picks the
            first that applies to the kind of game.
        pure: List only equilibria in pure strategies.
        explain: Record the working in the result's `steps`.
        epsilon: Ask for one profile whose regret is at most this. In hold'em, "0.3%" is of the pot.
        method: Use this method instead of choosing one.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.
        vary: A parameter and its range, like "K=0..1". The result then has `regions`.
        checkpoint: A file in which regret minimisation is saved, and from which it resumes.
        seed: For the methods that sample.
        objective: What a correlated equilibrium should maximise, like "welfare" or "min u1".
        precision: The λ of logit quantal response.
        iterations: Run regret minimisation for exactly this many or, with `epsilon`, for at most this many.
        update_rule: Its parameters alpha, beta, gamma and optimism, like {"alpha": 2} or "alpha=2, beta=0".

    Returns:
        An Answer. It is `complete` only when it is proved that nothing is missing.

    Examples:
        >>> answer = subgame.solve("entry", "spne", pure=True)
        >>> answer.complete, len(answer.equilibria)
        (True, 2)
    """
    budget, source = Budget(time_limit), open_source(game, {})
    chosen = concepts_for(source.kind)[0] if concept is None else concept_named(concept)
    request = Request(
        concept=chosen.name,
        pure=bool(pure),
        explain=explain,
        epsilon=None if epsilon is None else _epsilon(epsilon),
        epsilon_is_share=isinstance(epsilon, str) and "%" in epsilon,
        method=method.lower() if method else None,
        checkpoint=None if checkpoint is None else Path(checkpoint),
        seed=seed,
        objective=objective,
        precision=None if precision is None else as_number(precision),
        vary=vary,
        iterations=None if iterations is None else count_option(option("iterations"), iterations),
        update_rule=update_rule,
        budget=budget,
    )
    return chosen.solve(source, request)


def _epsilon(given: float | Fraction | str) -> float:
    with located(option("epsilon")):
        epsilon = given if isinstance(given, float) else to_float(as_number(given))
    if not 0 < epsilon < math.inf:
        raise GameError(f"epsilon is {given}", "Give a positive number, or leave it out.")
    return epsilon
