"""Solving at one value of the parameter, which may be a formula that stands for a whole interval."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.budget import Budget
from subgame.base.limits import MAX_LISTED
from subgame.base.numbers import ZERO
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.nash import solving as nash
from subgame.nash import subgame_perfect
from subgame.nash.solving import find_nash
from subgame.parametric.domain import Domain
from subgame.parametric.plans import WITH_BELIEFS, works_backwards
from subgame.parametric.remarks import pure_equilibrium_cells
from subgame.solvers.dominance import Eliminator, everyone, without
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import sequence_form

_MAX_CORNERS = 100_000


def solve_at(domain: Domain, value: Any, request: Request) -> FiniteAnswer:
    """The judge passes every equilibrium: over an interval, it does so in formulas."""
    solve = _with_beliefs if request.concept in WITH_BELIEFS else _without_beliefs
    return solve(domain.at(value), request)


def _with_beliefs(game: FiniteGame, request: Request) -> FiniteAnswer:
    from subgame.beliefs import intuitive
    from subgame.beliefs.assessed import Shortlist
    from subgame.beliefs.sequential import BeliefSearch

    if request.concept == "intuitive":
        return intuitive.solve(game, request, _without_beliefs)
    shortlist = Shortlist(game, request, weak=request.concept == "pbe")
    if isinstance(game, Tree) and not game.is_perfect_information:
        return shortlist.answer(BeliefSearch(game, shortlist, _without_beliefs).run)
    return _without_beliefs(game, replace(request, concept="spne" if isinstance(game, Tree) else "nash"))


def _without_beliefs(game: FiniteGame, request: Request) -> FiniteAnswer:
    if request.explain or works_backwards(game, request.concept):
        return (subgame_perfect.solve if request.concept == "spne" else nash.solve)(game, request)
    if request.pure:
        return judged_answer(game, request, _find_pure_in_table if isinstance(game, Table) else find_nash)
    if all(isinstance(x, Fraction) for x in game.values):
        return judged_answer(game, replace(request, method="enumerate"), find_nash)
    return judged_answer(game, request, _find_extreme)


def _find_pure_in_table(table: FiniteGame, request: Request, findings: Findings) -> None:
    assert isinstance(table, Table)
    stable = pure_equilibrium_cells(table)
    for cell in np.argwhere(stable)[:MAX_LISTED].tolist():
        findings.add(Profile.from_choices(table, cell))
    findings.complete = True
    findings.stopped = "there are too many to list" if stable.sum() > MAX_LISTED else None


def _find_extreme(game: FiniteGame, request: Request, findings: Findings) -> None:
    smaller, kept = _undominated(game, request.budget)
    form = sequence_form(smaller)
    try:
        pairs, findings.continua = extreme_equilibria(form, request.budget, _MAX_CORNERS)
    except TooManyRays:
        findings.stopped = "the game has too many vertices to list its equilibria"
        return
    for first, second in pairs:
        chances = dict(zip(kept, form.profile(first, second).listed, strict=True))
        findings.add(Profile(game, tuple(chances.get(slot, ZERO) for slot in range(game.slot_count))))
    findings.complete = True


def _undominated(game: FiniteGame, budget: Budget) -> tuple[FiniteGame, Sequence[int]]:
    """A table without the strategies that no equilibrium can use, and the slots that it keeps."""
    if not isinstance(game, Table):
        return game, range(game.slot_count)
    alive = without(everyone(game), itertools.chain(*Eliminator(game, budget, pure=True).rounds()))
    strategies = tuple(
        tuple(names[s] for s in own) for names, own in zip(game.strategies, alive, strict=True)
    )
    smaller = replace(game, strategies=strategies, cells=game.cells[np.ix_(range(len(alive)), *alive)])
    return smaller, [game.slots(player)[s] for player, own in enumerate(alive) for s in own]
