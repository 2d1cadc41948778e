"""What a lecturer says beside the equilibria of a game: credibility, efficiency, and the working."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import cast

from subgame.concepts.credibility import CredibilityCheck, ruled_out
from subgame.concepts.efficiency import outcomes_of
from subgame.concepts.pure import EACH_STANDS_FOR_MANY
from subgame.model.answer import Answer, Equilibrium, Remark
from subgame.model.budget import INTERRUPTED, Budget
from subgame.model.request import Request
from subgame.model.tree import Tree
from subgame.solvers.pareto import Payoffs

Comment = Callable[[Answer, Budget], Answer]

_JUDGED_NODES = 300_000  # equilibria times nodes
_MAX_NODES = 20_000
_MOST_SECONDS, _LEAST_SECONDS = 5.0, 0.5  # for each comment: the answer is in hand, and should not wait long


def with_commentary(answer: Answer, request: Request) -> Answer:
    """For Nash equilibria."""
    comments: list[Comment] = [_with_credibility, with_efficiency]
    if request.explain:
        from subgame.concepts.working import with_nash_working

        comments.append(with_nash_working)
    return commented(answer, request, comments)


def commented(answer: Answer, request: Request, comments: Sequence[Comment]) -> Answer:
    """A comment that runs out of time is left out. Payoffs that are formulas get none."""
    if answer.stopped == INTERRUPTED or not all(isinstance(x, Fraction) for x in answer.game.values):
        return answer
    for comment in comments:
        budget = Budget(min(_MOST_SECONDS, _LEAST_SECONDS + request.budget.remaining))
        with budget.guard() as stop:
            answer = comment(answer, budget)
        if stop.reason == INTERRUPTED:
            return replace(answer, complete=False, stopped=INTERRUPTED)
        if stop.reason and request.explain and comment is comments[-1]:
            answer = replace(
                answer, notes=(*answer.notes, "There was no time left to write out the working.")
            )
    return answer


def with_efficiency(answer: Answer, budget: Budget) -> Answer:
    game = answer.game
    if not (answer.equilibria and answer.exact) or len(game.players) < 2:
        return answer
    if (outcomes := outcomes_of(game, budget)) is None:
        return answer
    found = (_remarked(one, outcomes.efficiency(cast(Payoffs, one.payoffs))) for one in answer.equilibria)
    return replace(answer, equilibria=tuple(found))


def _with_credibility(answer: Answer, budget: Budget) -> Answer:
    tree = answer.game
    if not isinstance(tree, Tree) or not (answer.equilibria and answer.exact) or tree.node_count > _MAX_NODES:
        return answer
    if len(tree.subgame_roots) < 2 or tree.node_count * len(answer.equilibria) > _JUDGED_NODES:
        return answer
    check, notes = CredibilityCheck(tree, budget), []
    if answer.pure and EACH_STANDS_FOR_MANY not in answer.notes:
        judged = [(found, check.of_strategies(found.strategy)) for found in answer.equilibria]
    else:
        extreme = answer.complete and len(tree.players) <= 2
        judged = [check.of_plans(found, extreme) for found in answer.equilibria]
        if not all(verdict.settled for _, verdict in judged):
            notes.append(
                "'Not as listed': other actions, where a player's own earlier move keeps them from arriving, "
                "might make it subgame perfect. --concept spne decides."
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
                "A continuum may hold further subgame-perfect equilibria: --concept spne lists them."
            )
    equilibria = tuple(_remarked(found, verdict) for found, verdict in judged)
    return replace(answer, equilibria=equilibria, notes=(*answer.notes, *notes))


def _remarked(found: Equilibrium, remark: Remark) -> Equilibrium:
    return replace(found, remarks=(*found.remarks, remark))
