"""One approximate Nash equilibrium: by regret minimisation, or by another method where that fails."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from subgame.answers.answer import Target
from subgame.answers.request import Findings, Request
from subgame.base.budget import OutOfTime
from subgame.base.errors import GameError
from subgame.base.reasons import INTERRUPTED, kind_of
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.rounding import measured_regret
from subgame.nash.regret import ONE_ONLY, minimise_regret
from subgame.nash.two_players import LARGE_STRATEGIES, find_two_player

NO_GUARANTEE = (
    "Regret minimisation is only sure to converge for two players whose payoffs have a constant sum. "
    "The regret shown is measured, and nothing more is claimed."
)
_PIVOTED_SLOTS = 1_000  # so few that another method can take over
_ROUGH = Fraction(1, 1000)  # of the range: regret minimisation gets a large table this far sooner
_SHARE_FOR_PIVOTS = 0.25  # of the time


def find_approximate(game: FiniteGame, request: Request, findings: Findings) -> None:
    sure = len(game.players) == 1 or (len(game.players) == 2 and game.is_constant_sum)
    free = request.method is None and request.checkpoint is None and not request.tunes_regret
    if free and isinstance(game, Table) and _solved_as_large_table(game, request, findings):
        return
    may_switch = free and game.slot_count <= _PIVOTED_SLOTS
    budget = request.budget.share(0.5) if may_switch and not sure else request.budget
    if request.method == "sampled":
        from subgame.nash.sampled import find_sampled

        find_sampled(game, request, findings)
    else:
        minimise_regret(game, replace(request, budget=budget), findings)
    if may_switch and findings.stopped not in (ONE_ONLY, INTERRUPTED) and request.budget.remaining:
        _switch_method(game, request, findings)
    elif not sure:
        findings.notes.append(NO_GUARANTEE)


def _solved_as_large_table(table: Table, request: Request, findings: Findings) -> bool:
    """For two players with many strategies, dense linear algebra beats regret minimisation."""
    if len(table.players) != 2 or table.slot_count <= LARGE_STRATEGIES:
        return False
    from subgame.nash.large_tables import find_near_minimax
    from subgame.solvers.interior_point import is_nearly_constant_sum
    from subgame.solvers.lemke_howson import pivoted_equilibrium

    epsilon = request.epsilon
    assert epsilon is not None
    if is_nearly_constant_sum(table):
        if epsilon >= _ROUGH * table.payoff_range:
            return False
        other = Findings()
        if not find_near_minimax(table, epsilon, request.budget, other).reached and (
            kind_of(other.stopped) == "method"  # floats are blind here, as beside a few huge payoffs
        ):
            return False
        vars(findings).update(vars(other))
        return True
    findings.method = "Lemke–Howson pivoting"
    with suppress(OutOfTime):
        if found := pivoted_equilibrium(table, request.budget.share(_SHARE_FOR_PIVOTS)):
            first, second = found.plans
            findings.add(Profile(table, (*first[1:], *second[1:])), Target(epsilon, True, 0))
            findings.stopped = ONE_ONLY
    return bool(findings.profiles)


def _switch_method(game: FiniteGame, request: Request, findings: Findings) -> None:
    """What was asked for is an equilibrium, so try a method that does not depend on convergence."""
    other = Findings()
    with request.budget.guard() as stop:
        if len(game.players) == 2:
            find_two_player(game, replace(request, method="lp" if game.is_constant_sum else "lemke"), other)
        elif len(game.players) == 1:
            find_two_player(game, request, other)
        else:
            from subgame.nash.one_equilibrium import find_by_logit

            with suppress(GameError):  # too large, so what regret minimisation reached must do
                find_by_logit(game, request, other)
    assert request.epsilon is not None
    if other.profiles and measured_regret(other.profiles[0][0]) <= request.epsilon:
        findings.notes = [
            f"Regret minimisation did not reach {request.epsilon:.3g}, so this method took over."
        ]
        findings.method, findings.profiles = other.method, other.profiles[:1]
        findings.stopped, findings.tolerance = ONE_ONLY, request.epsilon
    if stop.reason == INTERRUPTED:
        findings.stopped = INTERRUPTED
