"""Iterated dominance for every value of a parameter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.dominance.elimination import Round, judge_removals
from subgame.dominance.rounds import Survivors
from subgame.exact.formulas import Value, value_text
from subgame.games.finite import FiniteGame
from subgame.games.table import Table
from subgame.parametric.cells import Cell, Outcome, merged
from subgame.parametric.domain import Domain, domain_of, time_to_check
from subgame.parametric.ranges import Stretch
from subgame.parametric.regions import Region, Varied
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.dominance import Eliminator, Removal, everyone, without

Rounds = Sequence[Sequence[Removal]]


class Dominator(NamedTuple):
    """A pure or mixed strategy that does better on all of `stretch`."""

    stretch: Stretch
    by: dict[str, Value]
    strict: bool


class VariedElimination(NamedTuple):
    """The stretches of `dominators` cover the region: no one strategy need dominate throughout."""

    player: str
    strategy: str
    dominators: tuple[Dominator, ...]

    def to_dict(self, parameter: str) -> dict[str, Any]:
        dominators = [
            stretch.to_dict(parameter) | {"by": {s: value_text(p) for s, p in by.items()}, "strict": strict}
            for stretch, by, strict in self.dominators
        ]
        return self._asdict() | {"dominators": dominators}


@dataclass(frozen=True)
class DominanceRegion(Region):
    """The same strategies go in the same rounds. `steps` work through the value `stretch.sample`."""

    rounds: tuple[tuple[VariedElimination, ...], ...]
    survivors: Survivors
    steps: tuple[Step, ...] = ()

    def _stretches(self) -> list[Stretch]:
        return [self.stretch, *(d.stretch for own in self.rounds for one in own for d in one.dominators)]

    def _fields(self, game: FiniteGame, parameter: str) -> dict[str, Any]:
        return {
            "rounds": [
                {"knowledge_depth": depth, "eliminated": [one.to_dict(parameter) for one in own]}
                for depth, own in enumerate(self.rounds)
            ],
            "survivors": {player: list(own) for player, own in self.survivors.items()},
        } | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class VariedDominance(Varied[DominanceRegion]):
    weak: bool
    pure: bool

    def blocks(self) -> list[Block]:
        from subgame.parametric.presenters.dominance import varied_dominance_blocks

        return varied_dominance_blocks(self)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"weak": self.weak, "pure": self.pure}


def vary_dominance(
    game: FiniteGame, vary: str | None, budget: Budget, *, weak: bool, pure: bool, explain: bool
) -> VariedDominance:
    original = domain_of(game, vary, budget)
    domain = original.tabled(budget, reduced=True)

    def analyse(value: Any) -> Outcome:
        rounds = tuple(step.removals for step in _eliminate(domain.at(value), weak, pure, budget))
        return Outcome(rounds, rounds)

    found, stopped = domain.regions(analyse, budget)
    checking, regions = time_to_check(budget, stopped), []
    for run in _runs(found):
        region = _region(domain, run)
        if isinstance(sample := region.stretch.sample, Fraction):
            with checking.guard():
                checking.check()
                steps = _eliminate(domain.at(sample), weak, pure, checking)
                if _gone([step.removals for step in steps]) != _gone(run[0].found):
                    raise SolverFault(f"the rounds differ from a direct run at {domain.name} = {sample}")
                region = replace(region, steps=steps if explain else ())
        regions.append(region)
    return VariedDominance(
        game=original.game,
        parameter=domain.name,
        regions=tuple(regions),
        stopped=stopped,
        notes=domain.notes,
        weak=weak,
        pure=pure,
    )


def _eliminate(table: Table, weak: bool, pure: bool, budget: Budget) -> tuple[Round, ...]:
    alive = everyone(table)
    steps: list[Round] = []
    for removals in Eliminator(table, budget, weak, pure).rounds():
        judge_removals(table, alive, removals)
        steps.append(Round(table, len(steps) + 1, alive, removals))
        alive = without(alive, removals)
    return tuple(steps)


def _gone(rounds: Rounds) -> list[list[tuple[int, int]]]:
    return [[(one.player, one.strategy) for one in own] for own in rounds]


def _runs(cells: Sequence[Cell]) -> Iterator[Sequence[Cell]]:
    """Neighbours that differ only in what dominates."""
    start = 0
    for end, cell in enumerate(cells, 1):
        after = cells[end] if end < len(cells) else None
        if not (after and cell.stretch.meets(after.stretch) and _gone(after.found) == _gone(cell.found)):
            yield cells[start:end]
            start = end


def _region(domain: Domain, run: Sequence[Cell]) -> DominanceRegion:
    table: Any = domain.game
    rounds: Rounds = run[0].found

    def elimination(depth: int, position: int) -> VariedElimination:
        removals = [cell.outcome.found[depth][position] for cell in run]
        pieces = (Cell(cell.stretch, Outcome(one, one)) for cell, one in zip(run, removals, strict=True))
        names = table.strategies[removals[0].player]
        dominators = tuple(
            Dominator(piece.stretch, {names[t]: p for t, p in piece.found.by}, piece.found.strict)
            for piece in merged(domain.name, pieces)
        )
        return VariedElimination(table.players[removals[0].player], names[removals[0].strategy], dominators)

    alive = without(everyone(table), (one for own in rounds for one in own))
    return DominanceRegion(
        run[0].stretch.joined(run[-1].stretch),
        tuple(tuple(elimination(depth, k) for k in range(len(own))) for depth, own in enumerate(rounds)),
        {name: tuple(table.strategies[k][s] for s in alive[k]) for k, name in enumerate(table.players)},
    )
