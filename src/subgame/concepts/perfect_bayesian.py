"""Weak perfect Bayesian equilibria: Bayes' rule on the path of play, and any beliefs off it."""

from __future__ import annotations

from subgame.concepts.sequential import solve_with_beliefs
from subgame.model.answer import Answer
from subgame.model.game import Game
from subgame.model.request import Request


def solve(game: Game, request: Request) -> Answer:
    return solve_with_beliefs(game, request, weak=True)
