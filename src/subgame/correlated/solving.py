"""The correlated or coarse correlated equilibrium that is best for an objective, exactly."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.answers.answer import Remark
from subgame.answers.behaviour import as_behaviour
from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium
from subgame.answers.request import Request
from subgame.base.errors import SolverFault
from subgame.base.numbers import ZERO, number_json, number_text
from subgame.base.voice import option
from subgame.correlated.objectives import OTHERS, Objective, read_objective
from subgame.correlated.polytope import Best, Polytope, check_size
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form, strategy_counts
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.correlation import Distribution, payoffs_and_regret
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.render.words import mix_text

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row


_METHOD = "linear programming in exact arithmetic"
_WHOLE_PLANS = "The mediator recommends a whole plan before play starts: this is the normal-form notion."


@dataclass(frozen=True)
class ObjectiveValue(Remark):
    value: Fraction

    heading = "Objective"

    def text(self) -> str:
        return number_text(self.value)

    def fields(self) -> Mapping[str, Any]:
        return {"objective_value": number_json(self.value)}


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrelatedEquilibrium(FiniteEquilibrium):
    """`distribution` is the equilibrium, without its zeros. `strategy` holds only each player's marginal."""

    distribution: Mapping[tuple[str, ...], Fraction]
    objective_value: Fraction

    def columns(self, by_label: bool) -> Row:
        joint = self.distribution
        cells = ["; ".join(cell) if len(joint) == 1 else f"({'; '.join(cell)})" for cell in joint]
        return {"distribution": mix_text(cells, list(joint.values()))}

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | self.lottery_json()

    def lottery_json(self) -> dict[str, Any]:
        players = self.strategy.game.players
        cells = [
            {"strategies": dict(zip(players, cell, strict=True)), "probability": number_json(p)}
            for cell, p in self.distribution.items()
        ]
        return {"distribution": cells}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CorrelatedAnswer(FiniteAnswer):
    """An equilibrium that is listed is proved optimal. `complete` means that the game has no other."""

    equilibria: tuple[CorrelatedEquilibrium, ...] = ()
    objective: str
    _table: Table | None = field(default=None)

    def blocks(self) -> list[Block]:
        from subgame.correlated.presenter import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.answers.pictures.equilibria import caption_of
        from subgame.correlated.presenter import distribution_picture

        if not self.equilibria:
            return super().pictures(style)
        return {
            "table": lambda: distribution_picture(
                self.game, self.equilibria[0].distribution, caption_of(self, 0)
            )
        }

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"objective": self.objective}


@dataclass(frozen=True, eq=False)
class Program(Step):
    """The linear program that was solved, with its optimum."""

    polytope: Polytope
    objective: Objective
    best: Best
    distribution: Distribution

    def blocks(self) -> list[Block]:
        from subgame.correlated.presenter import program_blocks

        return program_blocks(self)


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    if isinstance(game, Tree):
        game.require_perfect_recall(
            f"Split that information set, or ask for {option('concept', 'nash')} {option('pure')}."
        )
        check_size(strategy_counts(game, reduced=True))
    table, wording, unique = None, request.objective or "maximise welfare", False
    equilibria: tuple[CorrelatedEquilibrium, ...] = ()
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
        stopped=stop.reason or (None if unique else OTHERS),
        notes=(_WHOLE_PLANS,) if isinstance(game, Tree) else (),
        steps=steps if request.explain else (),
        objective=wording,
        _table=table,
    )


def _judged(game: FiniteGame, program: Program) -> CorrelatedEquilibrium:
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
