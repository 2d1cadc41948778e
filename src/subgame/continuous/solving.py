"""`solve` for a game with continuous choices."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.reasons import INTERRUPTED, Reason
from subgame.base.voice import option
from subgame.continuous import commentary
from subgame.continuous.finding import Finder
from subgame.continuous.result import ContinuousAnswer
from subgame.exact.symbolic.stopping import stoppable
from subgame.games.continuous import ContinuousGame

_GRACE_SECONDS = 2.0  # to judge what was found before a stop


def solve(game: ContinuousGame, request: Request) -> ContinuousAnswer:
    game.require_no_beliefs()
    budget, finder = request.budget, None
    with budget.guard() as stop, stoppable(budget):
        finder = Finder(game.model)
        finder.run()
    if finder and stop.reason:
        with (grace := Budget(_GRACE_SECONDS)).guard(), stoppable(grace):
            finder.list_found()
    answer = ContinuousAnswer(
        game=game,
        concept=request.concept,
        method=_method(game, finder),
        stopped=stop.reason or _gap(game, request, finder),
        equilibria=tuple(finder.equilibria) if finder else (),
        pure=True,
    )
    if finder is None or stop.reason:
        return answer
    # The list stands by now. A stop from here on only shortens what is said about it.
    with budget.guard() as stop, stoppable(budget):
        for commented in commentary.additions(answer, finder):
            answer = commented
        if request.explain:
            from subgame.continuous.working import steps

            for step in steps(answer, finder):
                answer = replace(answer, steps=(*answer.steps, step))
    if stop.reason == INTERRUPTED:
        return replace(answer, stopped=INTERRUPTED)
    cut = f"The comments and the working are cut short, as {stop.reason}."
    return replace(answer, notes=(*answer.notes, cut)) if stop.reason else answer


def _gap(game: ContinuousGame, request: Request, finder: Finder | None) -> str | None:
    if finder and finder.gap:
        numbers = f"with numbers from {option('set')}, equilibria are also sought numerically"
        return Reason(finder.gap, remedy=numbers if game.pool.unset and finder.wants_numbers else "")
    if len(game.stages) > 1 and request.concept == "nash":
        cause = "only the subgame-perfect ones were sought, and others may rest on empty threats"
        return Reason(cause, remedy=f"{option('concept', 'spne')} asks for just those")
    return None


def _method(game: ContinuousGame, finder: Finder | None) -> str:
    if finder and finder.auction:
        return "the first-order condition for a bid function, then a proof that no bid does better"
    method = "first-order conditions, corners and kinks, with every deviation judged"
    if finder and any(isinstance(found.regret, float) for found in finder.equilibria):
        method = "best replies in floats, with the regret from a fine search of each range"
    return f"backward induction; {method}" if len(game.stages) > 1 else method
