"""The choices that give the players the most in total."""

from __future__ import annotations

import sympy

from subgame.continuous.deviations import Agent
from subgame.continuous.search import Search
from subgame.exact.symbolic.cases import weighted
from subgame.exact.symbolic.prover import Prover
from subgame.games.continuous import ContinuousGame


def joint_optima(game: ContinuousGame, prover: Prover | None = None) -> Search:
    """Every profile that maximises the sum of the payoffs, in a game with no types."""
    model = game.model
    prover, domains = prover or model.prover, tuple(model.domains[move.name] for move in game.moves)
    choosing = prover.given(*(domain.condition for domain in domains))
    total = weighted(((sympy.S.One, payoff) for payoff in model.payoffs), choosing)
    return Search([Agent("everyone", domains, total)], prover).run()
