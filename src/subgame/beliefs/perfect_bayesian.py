"""Weak perfect Bayesian equilibria: Bayes' rule on the path of play, and any beliefs off it."""

from __future__ import annotations

from subgame.answers.finite import FiniteAnswer
from subgame.answers.request import Request
from subgame.beliefs.sequential import solve_with_beliefs
from subgame.games.finite import FiniteGame


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    return solve_with_beliefs(game, request, weak=True)
