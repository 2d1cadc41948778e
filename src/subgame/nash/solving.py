"""Nash equilibria: which method suits the game and the request."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.budget import OutOfTime
from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.tree import Tree
from subgame.nash.commentary import with_commentary
from subgame.nash.pure import find_pure
from subgame.nash.two_players import TWO_PLAYER_METHODS, find_two_player

REGRET_METHODS = ("cfr", "cfr+", "dcfr", "pcfr+", "pdcfr+", "sampled")
MANY_PLAYER_METHODS = ("logit", "polynomial")
METHODS = (*TWO_PLAYER_METHODS, *MANY_PLAYER_METHODS, *REGRET_METHODS)

_LARGE_SLOTS, _LARGE_STRATEGIES = 1_000, 100
_EXACT_NODES = 1_000_000  # beyond this, the linear program alone would fill a laptop's memory
_SHARE_FOR_EXACT = 0.8  # of the time


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    return with_commentary(judged_answer(game, request, _find_for_user), request)


def _find_for_user(game: FiniteGame, request: Request, findings: Findings) -> None:
    """Other concepts build on exact equilibria, but a user is glad of an approximate one."""
    chosen = request.pure or request.method is not None or request.epsilon is not None
    if not chosen and _is_large_constant_sum(game):
        _find_exact_or_near(game, request, findings)
    else:
        find_nash(game, request, findings, or_nearest=True)


def check_method(request: Request) -> None:
    if request.method is not None and request.method not in METHODS:
        raise GameError(f"there is no method '{request.method}'", did_you_mean(request.method, METHODS))
    if request.pure and (request.method or request.epsilon is not None):
        raise GameError(
            f"{option('pure')} is exact and has one method",
            f"Leave out {option('method')} and {option('epsilon')}.",
        )


def find_nash(game: FiniteGame, request: Request, findings: Findings, or_nearest: bool = False) -> None:
    """`or_nearest` is for callers that show the remarks: see `find_many_player`."""
    check_method(request)
    if request.pure:
        find_pure(game, request, findings)
        return
    if isinstance(game, Tree):
        game.require_perfect_recall(f"Split that information set, or ask for {option('pure')} equilibria.")
    if request.method in REGRET_METHODS or (request.epsilon is not None and request.method is None):
        from subgame.nash.approximate import find_approximate

        find_approximate(game, request, findings)
    elif request.method in TWO_PLAYER_METHODS or (request.method is None and len(game.players) <= 2):
        find_two_player(game, request, findings)
    else:
        from subgame.nash.many_players import find_many_player

        find_many_player(game, request, findings, or_nearest)


def _is_large_constant_sum(game: FiniteGame) -> bool:
    if isinstance(game, Tree):
        large = game.slot_count > _LARGE_SLOTS and not game.is_perfect_information and game.has_perfect_recall
    else:
        large = game.slot_count > _LARGE_STRATEGIES
    return large and len(game.players) == 2 and game.is_constant_sum


def _find_exact_or_near(game: FiniteGame, request: Request, findings: Findings) -> None:
    """An exact equilibrium if there is time for it; a close one is better than none."""
    if not isinstance(game, Tree) or game.node_count <= _EXACT_NODES:
        with suppress(OutOfTime):
            find_two_player(game, replace(request, budget=request.budget.share(_SHARE_FOR_EXACT)), findings)
            return
    from subgame.nash.approximate import find_approximate
    from subgame.nash.regret import DEFAULT_SHARE

    findings.notes.append(
        f"The game is too large for an exact answer in this time. {option('epsilon', 'E')} goes straight to "
        "an approximate "
        f"one; {option('method', 'lp')} {option('time-limit', 'inf')} insists on an exact one."
    )
    epsilon = DEFAULT_SHARE * (to_float(game.payoff_range) or 1.0)
    find_approximate(game, replace(request, epsilon=epsilon), findings)
