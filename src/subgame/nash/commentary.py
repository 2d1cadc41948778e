"""What a lecturer says beside the equilibria of a game: credibility, efficiency, and the working."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import cast

from subgame.answers.answer import Remark
from subgame.answers.credibility import CredibilityCheck, ruled_out
from subgame.answers.efficiency import outcomes_of
from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.limits import PRINTED_CELLS
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.nash.pure import Representatives
from subgame.solvers.pareto import Payoffs

Comment = Callable[[FiniteAnswer, Budget], FiniteAnswer]

_JUDGED_NODES = 300_000  # equilibria times nodes
_MAX_NODES = 20_000
_MOST_SECONDS, _LEAST_SECONDS = 5.0, 0.5  # for each comment: the answer is in hand, and should not wait long


def with_commentary(answer: FiniteAnswer, request: Request) -> FiniteAnswer:
    """For Nash equilibria."""
    comments: list[Comment] = [_with_credibility, with_efficiency]
    game = answer.game
    if (
        isinstance(game, Table)
        and len(game.players) > 2
        and math.prod(game.shape) <= PRINTED_CELLS
        and not answer.exact
    ):
        from subgame.nash.surds import with_surds

        comments.append(with_surds)
    if request.explain:
        from subgame.nash.working import with_nash_working

        comments.append(with_nash_working)
    return commented(answer, request, comments)


def commented(answer: FiniteAnswer, request: Request, comments: Sequence[Comment]) -> FiniteAnswer:
    """A comment that runs out of time is left out. Payoffs that are formulas get none."""
    if answer.stopped == INTERRUPTED or not answer.game.pool.is_rational:
        return answer
    for comment in comments:
        budget = Budget(min(_MOST_SECONDS, _LEAST_SECONDS + request.budget.remaining))
        with budget.guard() as stop:
            answer = comment(answer, budget)
        if stop.reason == INTERRUPTED:
            return replace(answer, stopped=INTERRUPTED)
        if stop.reason and request.explain and comment is comments[-1]:
            answer = replace(
                answer, notes=(*answer.notes, "There was no time left to write out the working.")
            )
    return answer


def with_efficiency(answer: FiniteAnswer, budget: Budget) -> FiniteAnswer:
    game = answer.game
    if not (answer.equilibria and answer.exact) or len(game.players) < 2:
        return answer
    if (outcomes := outcomes_of(game, budget)) is None:
        return answer
    found = (_remarked(one, outcomes.efficiency(cast(Payoffs, one.payoffs))) for one in answer.equilibria)
    return replace(answer, equilibria=tuple(found))


def _with_credibility(answer: FiniteAnswer, budget: Budget) -> FiniteAnswer:
    tree = answer.game
    if not isinstance(tree, Tree) or not (answer.equilibria and answer.exact) or tree.node_count > _MAX_NODES:
        return answer
    if len(tree.subgame_roots) < 2 or tree.node_count * len(answer.equilibria) > _JUDGED_NODES:
        return answer
    check, notes = CredibilityCheck(tree, budget), []
    if answer.pure and not any(isinstance(note, Representatives) for note in answer.notes):
        judged = [(found, check.of_strategies(found.strategy)) for found in answer.equilibria]
    else:
        extreme = answer.complete and len(tree.players) <= 2
        judged = [check.of_plans(found, extreme) for found in answer.equilibria]
        if not all(verdict.settled for _, verdict in judged):
            notes.append(
                "'Not as listed': other actions, where a player's own earlier move keeps them from arriving, "
                f"might make it subgame perfect. {option('concept', 'spne')} decides."
            )
        elif not answer.pure and any(
            verdict.threat and any(ruled_out(one.strategy)) for one, verdict in judged
        ):
            notes.append(
                "Where a player's own earlier move keeps them from arriving, any action gives the same Nash "
                "equilibrium. The one listed makes it subgame perfect if any does."
            )
        if answer.continua:
            notes.append(
                f"A continuum may hold further subgame-perfect equilibria: {option('concept', 'spne')} "
                "lists them."
            )
    equilibria = tuple(_remarked(found, verdict) for found, verdict in judged)
    return replace(answer, equilibria=equilibria, notes=(*answer.notes, *notes))


def _remarked(found: FiniteEquilibrium, remark: Remark) -> FiniteEquilibrium:
    return replace(found, remarks=(*found.remarks, remark))
