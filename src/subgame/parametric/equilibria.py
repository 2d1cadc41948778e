"""Equilibria as formulas in one parameter."""

from __future__ import annotations

import importlib
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.concepts.judged import SolverFault, judged_answer
from subgame.concepts.nash import find_nash
from subgame.model.answer import Answer
from subgame.model.budget import Budget
from subgame.model.display import Step
from subgame.model.game import Game
from subgame.model.limits import MAX_LISTED
from subgame.model.numbers import ONE, ZERO
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request
from subgame.model.table import Table
from subgame.model.tree import EMPTY, Tree
from subgame.parametric.cells import Cell, Outcome
from subgame.parametric.domain import Domain, pass_on_stop, time_to_check
from subgame.parametric.formulas import Value, substituted, value_text
from subgame.parametric.regions import Region, Varied, first_gap
from subgame.solvers.dominance import Eliminator, everyone, without
from subgame.solvers.double_description import TooManyRays
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import sequence_form

_MAX_CORNERS = 100_000
_SHARE_FOR_A_POINT = 1 / 3  # of the time that is left


@dataclass(frozen=True, eq=False)
class VariedEquilibrium:
    """As an Equilibrium, with a formula wherever a number depends on the parameter."""

    strategy: Profile
    payoffs: tuple[Value, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "payoffs": [value_text(x) for x in self.payoffs],
            "regret": "0",
            "strategy": self.strategy.to_dict(),
        }


@dataclass(frozen=True)
class EquilibriumRegion(Region):
    """`continua` is as in an Answer. `steps` work through the value `stretch.sample`."""

    equilibria: tuple[VariedEquilibrium, ...]
    continua: tuple[tuple[int, ...], ...] = ()
    steps: tuple[Step, ...] = ()

    def _fields(self, game: Game, parameter: str) -> dict[str, Any]:
        document = {
            "equilibria": [found.to_dict() for found in self.equilibria],
            "continua": [list(span) for span in self.continua],
        }
        return document | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class VariedAnswer(Varied[EquilibriumRegion]):
    concept: str
    pure: bool
    method: str = "exact solving over rational functions"

    _shown_by = "parametric.equilibria.varied_answer_blocks"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"concept": self.concept, "pure": self.pure, "method": self.method}


def vary_equilibria(domain: Domain, request: Request) -> VariedAnswer:
    quiet = replace(request, explain=False)

    def analyse(value: Any) -> Outcome:
        """Ties can make one value far harder than all the rest, so it may take only a share of the time."""
        alone = isinstance(value, Fraction) and not domain.stretches[0].is_point
        budget = request.budget.share(_SHARE_FOR_A_POINT) if alone else request.budget
        answer = _solve(domain, value, replace(quiet, budget=budget))
        pass_on_stop(answer.stopped, request.budget)
        return _outcome(answer)

    found, stopped = domain.regions(analyse, request.budget)
    checking = replace(request, budget=time_to_check(request.budget, stopped))
    regions = tuple(_checked_region(domain, cell, checking) for cell in found)
    return VariedAnswer(
        game=domain.game,
        parameter=domain.name,
        regions=regions,
        stopped=stopped or first_gap(domain.name, regions),
        notes=domain.notes,
        concept=request.concept,
        pure=request.pure,
    )


def _solve(domain: Domain, value: Any, request: Request) -> Answer:
    """The judge passes every equilibrium: over an interval, it does so in formulas."""
    game = domain.at(value)
    if request.explain or _works_backwards(game, request.concept):
        module = "subgame_perfect" if request.concept == "spne" else "nash"
        answer = importlib.import_module(f"subgame.concepts.{module}").solve(game, request)
    elif request.pure:
        answer = judged_answer(game, request, _find_pure_in_table if isinstance(game, Table) else find_nash)
    elif isinstance(value, Fraction):
        answer = judged_answer(game, replace(request, method="enumerate"), find_nash)
    else:
        answer = judged_answer(game, request, _find_extreme)
    return answer


def _works_backwards(game: Game, concept: str) -> bool:
    """Without proper subgames, the subgame-perfect equilibria are the Nash equilibria."""
    return concept == "spne" and isinstance(game, Tree) and len(game.subgame_roots) > 1


def _find_pure_in_table(table: Game, request: Request, findings: Findings) -> None:
    """Ranking all the payoffs, as is best for numbers, would cut the range wherever any two cross."""
    assert isinstance(table, Table)
    stable = np.ones(table.shape, dtype=bool)
    for player, payoffs in enumerate(table.payoffs):
        request.budget.check()
        stable &= payoffs == payoffs.max(axis=player, keepdims=True)
    for cell in np.argwhere(stable)[:MAX_LISTED].tolist():
        findings.add(Profile.from_choices(table, cell))
    findings.complete = True
    findings.stopped = "there are too many to list" if stable.sum() > MAX_LISTED else None


def _find_extreme(game: Game, request: Request, findings: Findings) -> None:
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


def _undominated(game: Game, budget: Budget) -> tuple[Game, Sequence[int]]:
    """A table without the strategies that no equilibrium can use, and the slots that it keeps."""
    if not isinstance(game, Table):
        return game, range(game.slot_count)
    alive = without(everyone(game), itertools.chain(*Eliminator(game, budget, pure=True).rounds()))
    strategies = tuple(
        tuple(names[s] for s in own) for names, own in zip(game.strategies, alive, strict=True)
    )
    smaller = replace(game, strategies=strategies, cells=game.cells[np.ix_(range(len(alive)), *alive)])
    return smaller, [game.slots(player)[s] for player, own in enumerate(alive) for s in own]


def _outcome(answer: Answer) -> Outcome:
    listed: list[Any] = [(tuple(found.strategy.listed), found.payoffs) for found in answer.equilibria]
    keys = [(_identity(answer, chances), payoffs) for chances, payoffs in listed]
    continua = frozenset(frozenset(keys[k] for k in span) for span in answer.continua)
    essence = (len(keys), frozenset(keys), continua, answer.stopped)
    return Outcome((tuple(listed), answer.continua, answer.stopped), essence)


def _identity(answer: Answer, chances: tuple[Any, ...]) -> tuple[Any, ...]:
    """Mixed Nash equilibria of a tree are realization plans: a move that its owner rules out is arbitrary."""
    tree = answer.game
    if answer.pure or _works_backwards(tree, answer.concept) or not isinstance(tree, Tree):
        return chances
    weights = {EMPTY: ONE}
    for infoset, before in enumerate(tree.parent_slots.tolist()):
        weights.update((slot, weights[before] * chances[slot]) for slot in tree.slots(infoset))
    return tuple(weights.values())


def _purest_first(region: EquilibriumRegion) -> EquilibriumRegion:
    mixing = [sum(p not in (0, 1) for p in found.strategy.listed) for found in region.equilibria]
    order = sorted(range(len(mixing)), key=mixing.__getitem__)
    place = {old: new for new, old in enumerate(order)}
    continua = sorted(tuple(sorted(place[k] for k in span)) for span in region.continua)
    return replace(region, equilibria=tuple(region.equilibria[k] for k in order), continua=tuple(continua))


def _checked_region(domain: Domain, cell: Cell, request: Request) -> EquilibriumRegion:
    """Sets the formulas against a direct solve at one point, which also gives the working."""
    listed, continua, stopped = cell.found
    equilibria = tuple(VariedEquilibrium(Profile(domain.game, chances), paid) for chances, paid in listed)
    region = _purest_first(EquilibriumRegion(cell.stretch, equilibria, continua, stopped=stopped))
    sample = cell.stretch.sample
    if region.stopped or not isinstance(sample, Fraction) or (cell.stretch.is_point and not request.explain):
        return region
    with request.budget.guard():
        request.budget.check()
        direct = _solve(domain, sample, request)
        pass_on_stop(direct.stopped, request.budget)
        if direct.complete and _outcome(direct).essence != substituted(cell.outcome.essence, sample):
            raise SolverFault(f"the formulas differ from a direct solve at {domain.name} = {sample}")
        return replace(region, steps=direct.steps)
    return region
