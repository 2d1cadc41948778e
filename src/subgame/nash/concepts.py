"""Nash and subgame-perfect equilibria as users ask for them. Other topics call the searches beneath."""

from __future__ import annotations

from subgame.answers.finite import FiniteAnswer
from subgame.answers.payoffs_by_type import with_payoffs_by_type
from subgame.answers.request import Request
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.nash import solving


def nash(game: FiniteGame, request: Request) -> FiniteAnswer:
    if request.checkpoint and not solving.minimises_regret(request):
        raise GameError(
            "a checkpoint applies to regret minimisation", f"Add {option('epsilon')}, for Nash equilibria."
        )
    return with_payoffs_by_type(solving.solve(game, request))


def subgame_perfect(game: FiniteGame, request: Request) -> FiniteAnswer:
    from subgame.nash.subgame_perfect import solve

    return with_payoffs_by_type(solve(game, request))
