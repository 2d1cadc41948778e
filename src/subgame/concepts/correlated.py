"""The correlated or coarse correlated equilibrium that is best for an objective, exactly."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from subgame.build.forms import normal_form, strategy_counts
from subgame.concepts.behaviour import as_behaviour
from subgame.concepts.judged import SolverFault
from subgame.concepts.objectives import Objective, read_objective
from subgame.concepts.options import refuse_nash_options
from subgame.judge.correlation import Distribution, payoffs_and_regret
from subgame.model.answer import Answer, Equilibrium, Remark
from subgame.model.display import Step
from subgame.model.game import Game
from subgame.model.numbers import ZERO, number_json, number_text
from subgame.model.profile import Profile
from subgame.model.request import Request
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.solvers.correlation import Best, Polytope, check_size

_METHOD = "linear programming in exact arithmetic"
_WHOLE_PLANS = "The mediator recommends a whole plan before play starts: this is the normal-form notion."
OTHERS = "there are other equilibria, and none is better for the objective"


@dataclass(frozen=True)
class ObjectiveValue(Remark):
    value: Fraction

    heading = "Objective"

    def text(self) -> str:
        return number_text(self.value)

    def fields(self) -> Mapping[str, Any]:
        return {"objective_value": number_json(self.value)}


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrelatedEquilibrium(Equilibrium):
    """`distribution` is the equilibrium, without its zeros. `strategy` holds only each player's marginal."""

    distribution: Mapping[tuple[str, ...], Fraction]
    objective_value: Fraction

    def to_dict(self) -> dict[str, Any]:
        players = self.strategy.game.players
        cells = [
            {"strategies": dict(zip(players, cell, strict=True)), "probability": number_json(p)}
            for cell, p in self.distribution.items()
        ]
        return super().to_dict() | {"distribution": cells}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CorrelatedAnswer(Answer):
    """An equilibrium that is listed is proved optimal. `complete` means that the game has no other."""

    objective: str
    _table: Table | None = field(default=None)

    _shown_by = "many.correlated.answer_blocks"

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"objective": self.objective}


@dataclass(frozen=True, eq=False)
class Program(Step):
    """The linear program that was solved, with its optimum."""

    polytope: Polytope
    objective: Objective
    best: Best
    distribution: Distribution

    _shown_by = "many.correlated.program_blocks"


def solve(game: Game, request: Request) -> Answer:
    refuse_nash_options(request)
    if isinstance(game, Tree):
        game.require_perfect_recall("Split that information set, or ask for --concept nash --pure.")
        check_size(strategy_counts(game, reduced=True))
    table, wording, unique = None, request.objective or "maximise welfare", False
    equilibria: tuple[Equilibrium, ...] = ()
    steps: tuple[Step, ...] = ()
    with request.budget.guard() as stop:
        table = normal_form(game, reduced=True, budget=request.budget)
        objective = read_objective(request.objective, table)
        wording = objective.wording
        polytope = Polytope(table, request.concept != "correlated", request.budget)
        best = polytope.best([polytope.row(aim) for aim in objective.aims])
        distribution = {cell: p for cell, p in zip(polytope.cells, best.chances, strict=True) if p}
        program = Program(polytope, objective, best, distribution)
        equilibria, steps = (_judged(game, program),), (program,)
        unique = not polytope.has_other(best.chances)
    return CorrelatedAnswer(
        game=game,
        concept=request.concept,
        method=_METHOD + (" on the reduced normal form" if isinstance(game, Tree) else ""),
        equilibria=equilibria,
        complete=unique and not stop.reason,
        stopped=stop.reason or (None if unique else OTHERS),
        notes=(_WHOLE_PLANS,) if isinstance(game, Tree) else (),
        steps=steps if request.explain else (),
        objective=wording,
        _table=table,
    )


def _judged(game: Game, program: Program) -> CorrelatedEquilibrium:
    table, distribution, objective = program.polytope.table, program.distribution, program.objective
    payoffs, regret = payoffs_and_regret(table, distribution, program.polytope.coarse)
    reached = min(sum(p * aim[cell] for cell, p in distribution.items()) for aim in objective.aims)
    chances = distribution.values()
    if regret or sum(chances) != 1 or min(chances) < 0 or reached != program.best.value:
        raise SolverFault(f"{_METHOD} gave a distribution that the judge rejects")
    marginals = [[ZERO] * size for size in table.shape]
    named = {}
    for cell, p in distribution.items():
        named[tuple(own[s] for own, s in zip(table.strategies, cell, strict=True))] = p
        for own, strategy in zip(marginals, cell, strict=True):
            own[strategy] += p
    strategy_profile = as_behaviour(game)(Profile.from_mixes(table, marginals))
    value = objective.sign * program.best.value
    return CorrelatedEquilibrium(
        strategy_profile, payoffs, regret, (ObjectiveValue(value),), distribution=named, objective_value=value
    )
