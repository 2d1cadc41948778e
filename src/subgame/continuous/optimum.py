"""The choices that give the players the most in total."""

from __future__ import annotations

from contextlib import suppress

import sympy

from subgame.continuous.deviations import Agent
from subgame.continuous.replies import highest
from subgame.continuous.search import Search
from subgame.exact.symbolic.cases import compared, weighted
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.stopping import attempt
from subgame.games.continuous import ContinuousGame

_SECONDS = 10.0


def joint_optima(game: ContinuousGame, prover: Prover | None = None) -> Search:
    """Every profile that maximises the sum of the payoffs, in a game with no types."""
    model = game.model
    prover, domains = prover or model.prover, tuple(model.domains[move.name] for move in game.moves)
    choosing = prover.given(*(domain.condition for domain in domains))
    total = weighted(((sympy.S.One, payoff) for payoff in model.payoffs), choosing)
    search = Search([Agent("everyone", domains, total)], prover)
    if len(total) > 2:  # among many kinks, it is quicker to find the largest total first
        with suppress(Undecided), attempt(_SECONDS):
            most = highest(total, domains, prover)
            search.required = compared(
                total, ">=", tuple(case for case in most if not case.value.is_infinite)
            )
    return search.run()
