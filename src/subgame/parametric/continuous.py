"""`solve` for a game with continuous choices, in which a parameter may be varied over a range."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.request import Request
from subgame.base.expressions import parse_condition
from subgame.continuous import solving
from subgame.continuous.result import ContinuousAnswer
from subgame.games.continuous import ContinuousGame
from subgame.parametric.ranges import EVERYWHERE, parse_vary


def solve(game: ContinuousGame, request: Request) -> ContinuousAnswer:
    """The varied parameter becomes a letter, and its range an assumption."""
    if request.vary is not None:
        name, stretch = parse_vary(request.vary)
        pool = game.with_parameters(**{name: None}).pool
        if stretch and stretch != EVERYWHERE:
            pool = pool.assuming([*pool.assumptions, parse_condition(stretch.text(name))])
        game = replace(game, pool=pool)
    return solving.solve(game, request)
