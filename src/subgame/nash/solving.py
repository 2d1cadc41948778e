"""Nash equilibria: which method suits the game and the request."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import to_float
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.nash.commentary import with_commentary
from subgame.nash.pure import find_pure
from subgame.nash.two_players import LARGE_STRATEGIES, TWO_PLAYER_METHODS, find_two_player

REGRET_METHODS = ("cfr", "cfr+", "dcfr", "pcfr+", "pdcfr+", "sampled")
MANY_PLAYER_METHODS = ("logit", "polynomial")
METHODS = (*TWO_PLAYER_METHODS, *MANY_PLAYER_METHODS, *REGRET_METHODS)

_LARGE_SLOTS = 1_000  # of a tree
_EXACT_NODES = 1_000_000  # beyond this, the linear program alone would fill a laptop's memory
_SHARE_FOR_EXACT = 0.8  # of the time
_FLOAT_SHARE = 1e-9  # of the range: the regret to aim for where floats stand in for an exact answer
# Hopeful guesses at the seconds that a tree of n actions takes: times n² for its linear program, and n³ for
# Lemke's method.
_LP_SECONDS, _LEMKE_SECONDS = 3e-8, 5e-9


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    return with_commentary(judged_answer(game, request, _find_for_user), request)


def _find_for_user(game: FiniteGame, request: Request, findings: Findings) -> None:
    """Other concepts build on exact equilibria, but a user is glad of an approximate one."""
    chosen = request.pure or request.method is not None or request.epsilon is not None
    if chosen or request.tunes_regret or len(game.players) != 2 or not game.pool.is_rational:
        find_nash(game, request, findings, or_nearest=True)
    elif isinstance(game, Table) and game.slot_count > LARGE_STRATEGIES:
        _find_in_large_table(game, request, findings)
    elif isinstance(game, Tree) and _is_large(game):
        _find_in_large_tree(game, request, findings)
    else:
        find_nash(game, request, findings)


def check_method(request: Request) -> None:
    if request.method is not None and request.method not in METHODS:
        raise GameError(f"there is no method '{request.method}'", did_you_mean(request.method, METHODS))
    if request.pure and (request.method or request.epsilon is not None):
        raise GameError(
            f"{option('pure')} is exact and has one method",
            f"Leave out {option('method')} and {option('epsilon')}.",
        )
    if request.tunes_regret and (request.pure or request.method not in (None, *REGRET_METHODS)):
        raise GameError(
            f"{option('iterations')} and {option('update-rule')} apply to regret minimisation",
            f"Leave out {option('pure' if request.pure else 'method')}.",
        )
    if request.update_rule is not None and request.method == "sampled":
        raise GameError("sampling has one update rule", f"Leave out {option('update-rule')}.")


def minimises_regret(request: Request) -> bool:
    if request.method is None:
        return request.epsilon is not None or request.tunes_regret
    return request.method in REGRET_METHODS


def find_nash(game: FiniteGame, request: Request, findings: Findings, or_nearest: bool = False) -> None:
    """`or_nearest` is for callers that show the remarks: see `find_many_player`."""
    check_method(request)
    if request.pure:
        find_pure(game, request, findings)
        return
    if isinstance(game, Tree):
        game.require_perfect_recall(f"Split that information set, or ask for {option('pure')} equilibria.")
    if minimises_regret(request):
        from subgame.nash.approximate import find_approximate

        find_approximate(game, request, findings)
    elif request.method in TWO_PLAYER_METHODS or (request.method is None and len(game.players) <= 2):
        find_two_player(game, request, findings)
    else:
        from subgame.nash.many_players import find_many_player

        find_many_player(game, request, findings, or_nearest)


def _is_large(tree: Tree) -> bool:
    return tree.slot_count > _LARGE_SLOTS and not tree.is_perfect_information and tree.has_perfect_recall


def _find_in_large_table(table: Table, request: Request, findings: Findings) -> None:
    """With a constant sum, floats come first, and show what an exact answer would cost."""
    from subgame.nash.large_tables import find_near_minimax, seconds_to_be_exact
    from subgame.solvers.interior_point import is_nearly_constant_sum

    if not is_nearly_constant_sum(table) or table.payoff_range > 1e300:
        find_two_player(table, request, findings)
        return
    epsilon = _FLOAT_SHARE * (to_float(table.payoff_range) or 1.0)
    find_near_minimax(table, epsilon, request.budget, findings)
    if findings.stopped == INTERRUPTED:
        return
    if not _found_exactly(table, request, findings, seconds_to_be_exact(findings.profiles[0][0]), 1):
        findings.notes.append(_too_large("lp" if table.is_constant_sum else "enumerate"))


def _find_in_large_tree(tree: Tree, request: Request, findings: Findings) -> None:
    """An exact equilibrium if there is time for it; a close one is better than none."""
    size = tree.slot_count
    seconds = _LP_SECONDS * size**2 if tree.is_constant_sum else _LEMKE_SECONDS * size**3
    if tree.node_count <= _EXACT_NODES and _found_exactly(tree, request, findings, seconds, _SHARE_FOR_EXACT):
        return
    from subgame.nash.approximate import find_approximate
    from subgame.nash.regret import DEFAULT_SHARE

    findings.notes.append(_too_large("lp" if tree.is_constant_sum else "lemke"))
    epsilon = DEFAULT_SHARE * (to_float(tree.payoff_range) or 1.0)
    find_approximate(tree, replace(request, epsilon=epsilon), findings)


def _found_exactly(game: FiniteGame, request: Request, findings: Findings, cost: float, share: float) -> bool:
    """If `cost` seconds fit the time limit, try for exact equilibria, which replace what was in hand."""
    if cost > share * request.budget.seconds:
        return False
    exact, budget = Findings(), request.budget.share(share)
    with budget.guard() as stop:
        find_two_player(game, replace(request, budget=budget), exact)
    if exact.profiles:
        vars(findings).update(vars(exact), stopped=stop.reason or exact.stopped)
    if stop.reason == INTERRUPTED:
        findings.method = findings.method or exact.method
        raise KeyboardInterrupt
    return bool(exact.profiles)


def _too_large(exact_method: str) -> str:
    insisting = f"{option('method', exact_method)} {option('time-limit', 'inf')}"
    return (
        f"The game is too large for an exact answer in this time. {option('epsilon', 'E')} goes straight to "
        f"an approximate one; {insisting} insists on an exact one."
    )
