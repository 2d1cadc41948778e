"""Logit quantal response equilibria on the principal branch: of a table, or of a tree in agent form."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.answers.answer import Remark
from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.errors import GameError, SolverFault
from subgame.base.numbers import ZERO, number_text, to_float
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.quantal import is_logit_response
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.logit import MAX_PRECISION, Branch, BranchLost, Point, trace_of
from subgame.solvers.logit_values import action_values

METHOD = "following the principal branch of logit quantal response"
FORKS = "Other branches split off from this one on the way, and were not followed."
_AGENTS = "Each information set responds on its own, to the payoffs expected once it is reached (agent form)."
_RETRACED_SLOTS = 100  # a larger game's branch is left where it first meets the precision
_RETRACED_UNTIL = 1e6


@dataclass(frozen=True)
class Precision(Remark):
    value: float

    heading = "Precision"

    def text(self) -> str:
        return number_text(self.value)

    def fields(self) -> Mapping[str, Any]:
        return {"precision": self.value}


@dataclass(frozen=True, eq=False)
class Response(Step):
    profile: Profile
    precision: float

    def blocks(self) -> list[Block]:
        from subgame.quantal.presenters.responses import response_blocks

        return list(response_blocks(self))


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    require_logit(game)
    if request.precision is not None:
        if request.precision < 0:
            raise GameError("the precision is negative", "Give 0 for even play, or more for better play.")
        if request.precision * (game.payoff_range or 1) > MAX_PRECISION / 10:
            raise GameError(
                f"the precision times the range of the payoffs is over {MAX_PRECISION / 10:g}",
                f"Give a smaller one, or ask for the limit with {option('concept', 'nash')} "
                f"{option('method', 'logit')}.",
            )
    return judged_answer(game, request, _find)


def require_logit(game: FiniteGame) -> None:
    if isinstance(game, Tree):
        game.require_perfect_recall(
            f"Split that information set, or solve with {option('concept', 'nash')} {option('pure')}."
        )
    if game.payoff_range and not 1e-280 < game.payoff_range < 1e280:
        raise GameError("the payoffs are beyond floating-point arithmetic", "Rescale them.")


def judged_response(branch: Branch, point: Point, precision: float) -> Profile:
    if not is_logit_response(profile := branch.profile(point), precision):
        raise SolverFault(f"{METHOD} gave a profile that is not a logit response at precision {precision:g}")
    return profile


def _find(game: FiniteGame, request: Request, findings: Findings) -> None:
    findings.method, findings.tolerance = METHOD, math.inf  # players err by design, so any regret passes
    findings.notes += [_AGENTS] * isinstance(game, Tree)
    wanted = _round_precisions(game) if request.precision is None else [request.precision]
    if not wanted[0] or not game.slot_count:
        findings.add(Profile.uniform(game), Precision(to_float(wanted.pop(0))))
    unique = request.precision is not None and _why_unique(game, request.precision)
    if wanted and game.slot_count:
        _follow(Branch(action_values(game), request.budget), wanted, not unique, request, findings)
    if request.precision is None:
        findings.stopped = (
            findings.stopped or f"these are points of one curve; {option('precision')} picks one"
        )
    elif unique:
        findings.notes.append(f"There is no other at this precision, because {unique}.")
        findings.complete = True
    else:
        findings.stopped = findings.stopped or "only the branch that starts from even play was followed"


def _follow(
    branch: Branch, wanted: list[Fraction], may_return: bool, request: Request, findings: Findings
) -> None:
    """Adds each point at which the branch passes a wanted precision, which it may do on its way back too."""
    unit = branch.values.unit
    targets = [(float(x * unit), float(x)) for x in wanted]
    last = targets[-1][0]
    retraced = may_return and branch.values.game.slot_count <= _RETRACED_SLOTS
    points: list[Point] = []
    shown: list[Point] = []
    try:
        for point in branch.points():
            passed = targets if point.tangent[-1] > 0 else targets[::-1]
            for target, precision in passed if points else ():
                if (points[-1].precision <= target) != (point.precision <= target):
                    found = branch.at_precision(points[-1], point, target)
                    findings.add(judged_response(branch, found, precision), Precision(precision))
                    shown = [*points, found]
            points.append(point)
            if point.precision > max(last, _RETRACED_UNTIL * retraced):
                break
    except BranchLost:
        if (furthest := max(point.precision for point in points)) <= last:
            findings.stopped = (
                f"rounding errors hide the branch beyond a precision of {furthest / float(unit):.3g}"
            )
    finally:
        findings.notes += [FORKS] * bool(shown and shown[-1].forks)
        if shown and request.explain:
            findings.steps.append(trace_of(branch, shown))
            if request.precision is not None:
                findings.steps += [Response(profile, targets[0][1]) for profile, _ in findings.profiles]


def _round_precisions(game: FiniteGame) -> list[Fraction]:
    """0, and then 1, 3, 10, 30 and so on, over the span in which play changes most."""
    first = -round(math.log10(game.payoff_range or 1))
    return [ZERO, *(digit * Fraction(10) ** power for power in range(first, first + 3) for digit in (1, 3))]


def _why_unique(game: FiniteGame, precision: Fraction) -> str | None:
    if not precision or not game.payoff_range:
        return "payoffs make no difference to play"
    if isinstance(game, Tree):
        return (
            "with perfect information each move is fixed by later ones"
            if game.is_perfect_information
            else None
        )
    assert isinstance(game, Table)
    if len(game.players) == 2 and game.is_constant_sum:
        return "in a constant-sum table it is the saddle point of a strictly concave-convex function"
    # A change d in the spread of a player's log-odds moves their mix by at most d/4 in total variation,
    # and so a gap between two payoffs of another player by at most d/4 times twice the range.
    if precision * game.payoff_range * (len(game.players) - 1) < 2:
        return "logit response is a contraction there"
    return None
