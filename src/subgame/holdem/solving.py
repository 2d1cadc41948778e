"""Solving a spot, or reopening its saved solution."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from subgame.answers.answer import Target
from subgame.answers.convergence import Convergence
from subgame.answers.request import Request
from subgame.base.errors import located
from subgame.base.reasons import INTERRUPTED
from subgame.formats.holdem_files import SpotFile
from subgame.games.holdem.runouts import Runouts
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strategy import SpotStrategy
from subgame.holdem.answer import SpotAnswer, SpotEquilibrium, Unlocked
from subgame.holdem.explanation import explanation
from subgame.holdem.running import Outcome, minimise_regret
from subgame.judge.holdem import measure
from subgame.nash.regret import why_stopped
from subgame.solvers.regret.schedule import Course

DEFAULT_SHARES = (0.005, 0.002, 0.0005)  # of the pot: the epsilon on the flop, the turn and the river
_METHOD = "discounted regret minimisation over every hand and card"


def solve(spot: Spot, request: Request) -> SpotAnswer:
    epsilon = request.epsilon and request.epsilon * (spot.pot if request.epsilon_is_share else 1)
    answer = _reopened(spot, epsilon) if spot.saved else None
    if answer is None:
        answer = _solved(spot, epsilon or DEFAULT_SHARES[spot.street] * spot.pot, request)
    return replace(answer, steps=(*explanation(answer), answer.run)) if request.explain else answer


def _solved(spot: Spot, epsilon: float, request: Request) -> SpotAnswer:
    runouts, unlocked = Runouts(spot), None
    runouts.require_room()
    outcome = minimise_regret(
        runouts, epsilon, request.budget.share(0.5 if spot.locks else 1), request.checkpoint
    )
    notes = ("The saved solution is rougher than was asked for, so the spot was solved afresh.",)
    if spot.locks and outcome.stop != INTERRUPTED:
        free = Runouts(replace(spot, lock_texts=()))
        path = request.checkpoint and request.checkpoint.with_name(f"{request.checkpoint.name}.unlocked")
        _, judged, _, stop = minimise_regret(free, epsilon, request.budget, path)
        unlocked = Unlocked(judged.payoffs, judged.gains, stop)
    return replace(_answer(outcome, epsilon, unlocked), notes=notes * bool(spot.saved))


def _reopened(spot: Spot, epsilon: float | None) -> SpotAnswer | None:
    """None if the saved solution is not as close as `epsilon`. The judge measures it anew."""
    assert spot.saved
    file, runouts = SpotFile(spot.saved, "solution"), Runouts(spot)
    fields = file.header()[1]
    if epsilon is not None and fields["regret"] > epsilon:
        return None
    runouts.require_room(learning=False)
    numbers = np.empty(runouts.size, np.float32)
    file.read_into([numbers])
    judged = measure(strategy := SpotStrategy(runouts, numbers))
    if not abs(max(judged.gains) - fields["regret"]) <= 1e-6 * spot.pot:
        with located(str(spot.saved)):
            raise file.refusal("is damaged: its strategy does not have the regret that it states")
    course = Course(fields["iterations"], history=[(done, regret) for done, regret in fields["history"]])
    unlocked = (free := fields["unlocked"]) and Unlocked(tuple(free[0]), tuple(free[1]))
    answer = _answer(
        Outcome(strategy, judged, course, "its run ended"), epsilon or fields["epsilon"], unlocked
    )
    return replace(answer, method=f"{_METHOD}, read from {spot.saved.name} and judged again")


def _answer(outcome: Outcome, epsilon: float, unlocked: Unlocked | None) -> SpotAnswer:
    strategy, judged, course, stop = outcome
    spot, regret = strategy.runouts.spot, max(judged.gains)
    target = Target(epsilon, regret <= epsilon, course.iterations)
    stopped = why_stopped(target, regret, stop)
    if target.reached and unlocked and unlocked.stop and max(unlocked.gains) > epsilon:
        stopped = unlocked.stop
    return SpotAnswer(
        game=spot,
        concept="nash",
        method=_METHOD,
        stopped=stopped,
        equilibria=(SpotEquilibrium(strategy, judged.payoffs, regret, (target,), judged=judged),),
        convergence=tuple({"iterations": done, "regret": measured} for done, measured in course.history),
        run=Convergence(tuple(course.history), epsilon),
        unlocked=unlocked,
    )
