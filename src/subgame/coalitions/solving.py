"""The four concepts for a game of coalitions. Nothing enters an answer until the judge has passed it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault
from subgame.base.limits import MAX_LISTED
from subgame.base.reasons import Reason
from subgame.base.voice import option
from subgame.coalitions import complaints, core, power
from subgame.coalitions.answer import CoalitionAnswer
from subgame.coalitions.working import BanzhafStep, CoreStep, NucleolusStep, ShapleyStep
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.coalitions import CoalitionGame
from subgame.games.game import why_in_letters
from subgame.judge import coalitions as judge


def solve(game: CoalitionGame, request: Request) -> CoalitionAnswer:
    if game.pool.unset:
        problem, remedy = why_in_letters(game, None)
        raise GameError(f"{problem}, but coalitions are solved in numbers", remedy)
    method, find = _CONCEPTS[request.concept]
    answer = CoalitionAnswer(
        game=game, concept=request.concept, method=method, stopped=None, notes=_notes(game)
    )
    with request.budget.guard() as stop:
        answer = find(answer, request.budget)
    return replace(answer, stopped=stop.reason or answer.stopped, steps=answer.steps * request.explain)


def _notes(game: CoalitionGame) -> tuple[str, ...]:
    if game.is_vote or game.everyone in game.listed:
        return ()
    return (
        "The coalition of all the players is not listed, so it is worth 0, and that is what is shared out.",
    )


def _require(passed: bool, what: str) -> None:
    if not passed:
        raise SolverFault(f"the judge rejects {what}")


def _shapley(answer: CoalitionAnswer, budget: Budget) -> CoalitionAnswer:
    game = answer.game
    added = power.contributions(game, budget)
    value = tuple(power.shapley_value(added))
    _require(judge.is_shapley_value(game, value), "the Shapley value")
    return replace(answer, allocations=(value,), steps=(ShapleyStep(game, added, value),))


def _banzhaf(answer: CoalitionAnswer, budget: Budget) -> CoalitionAnswer:
    game = answer.game
    totals = [Fraction(sum(own)) for own in power.contributions(game, budget)]
    values = tuple(own / 2 ** (len(totals) - 1) for own in totals)
    _require(judge.is_banzhaf_value(game, values), "the Banzhaf index")
    if not (whole := sum(totals)):
        raise GameError(
            "what the players add to coalitions comes to 0 in all, so there are no shares of 1",
            f"Use {option('concept', 'shapley')}.",
        )
    shares = tuple(own / whole for own in totals)
    return replace(answer, allocations=(shares,), banzhaf_values=values, steps=(BanzhafStep(game, totals),))


def _core(answer: CoalitionAnswer, budget: Budget) -> CoalitionAnswer:
    game = answer.game
    inside, weights = core.existence(game, budget)
    if game.is_vote:
        answer = replace(answer, method="looking for players with a veto")
    if inside is None:
        _require(judge.proves_core_empty(game, weights), "the proof that the core is empty")
        return replace(answer, balanced=weights, steps=(CoreStep(game, ()),))
    _require(judge.in_core(game, inside), "an allocation in the core")
    with budget.guard() as stop:
        try:
            found = tuple(core.corners(game, budget))
            for corner in found:
                budget.check()
                _require(judge.in_core(game, corner), "a corner of the core")
            return replace(answer, allocations=found, steps=(CoreStep(game, found),))
        except TooManyRays:
            stop.reason = Reason(f"listing its corners takes more than {MAX_LISTED:,} of them")
    return replace(answer, allocations=(inside,), stopped=stop.reason)


def _nucleolus(answer: CoalitionAnswer, budget: Budget) -> CoalitionAnswer:
    game = answer.game
    allocation, levels = complaints.nucleolus(game, budget)
    _require(judge.is_nucleolus(game, allocation, budget), "the nucleolus")
    note = "It lies in the core." if judge.in_core(game, allocation) else "The core is empty."
    step = NucleolusStep(game, levels, allocation)
    return replace(answer, allocations=(allocation,), notes=(*answer.notes, note), steps=(step,))


_CONCEPTS: dict[str, tuple[str, Callable[[CoalitionAnswer, Budget], CoalitionAnswer]]] = {
    "shapley": ("adding up contributions by size of coalition", _shapley),
    "banzhaf": ("adding up contributions to every coalition", _banzhaf),
    "core": ("exact linear programming, and the double description method for any corners", _core),
    "nucleolus": ("a sequence of exact linear programs, checked by Kohlberg's test", _nucleolus),
}
