"""Mixed Nash equilibria of any number of players."""

from __future__ import annotations

from subgame.model.game import Game
from subgame.model.request import Findings, Request
from subgame.solvers.logit_limit import logit_limit


def find_many_player(game: Game, request: Request, findings: Findings) -> None:
    findings.method = "the limit of logit quantal response"
    findings.stopped = "this method finds one equilibrium"
    findings.add(logit_limit(game, request.budget, request.seed).profile)
