"""Iterated dominance and rationalisability."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError, SolverFault
from subgame.base.limits import PRINTED_CELLS
from subgame.base.numbers import ONE, ZERO
from subgame.base.reasons import INTERRUPTED
from subgame.base.records import as_json
from subgame.base.voice import option
from subgame.dominance.orders import Orders
from subgame.dominance.rounds import Elimination, OtherOrder, Survivors
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form
from subgame.games.table import Table
from subgame.render.display import SCHEMA, Report, Step
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.solvers.dominance import Alive, Eliminator, Removal, everyone, own_matrix, without

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row


_OTHER_ORDERS = 3
_SECONDS_FOR_EXTRAS = 5.0


@dataclass(frozen=True, eq=False)
class Round(Step):
    """Round `number` makes these removals from the strategies that are still `alive`."""

    table: Table
    number: int
    alive: Alive
    removals: tuple[Removal, ...]

    def blocks(self) -> list[Block]:
        from subgame.dominance.presenter import round_blocks

        return round_blocks(self)


@dataclass(frozen=True, eq=False)
class Justification(Step):
    """For each surviving (player, strategy), a belief over the others' profiles that makes it best."""

    table: Table
    alive: Alive
    beliefs: dict[tuple[int, int], Sequence[Fraction]]

    def blocks(self) -> list[Block]:
        from subgame.dominance.presenter import justification_blocks

        return justification_blocks(self)


@dataclass(frozen=True, eq=False, repr=False)
class Dominance(Report):
    """`table` is the game, or a tree's reduced normal form. Round k takes k - 1 levels of mutual knowledge.

    `order_matters` is None where the search of other orders was cut short without finding another result.
    """

    game: FiniteGame
    table: Table
    weak: bool
    pure: bool
    rounds: tuple[tuple[Elimination, ...], ...]
    survivors: Survivors
    stopped: str | None = None
    order_matters: bool | None = False
    other_orders: tuple[OtherOrder, ...] = ()
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.dominance.presenter import dominance_blocks

        return dominance_blocks(self)

    def rows(self, by_label: bool = True) -> list[Row]:
        left = list(self.survivors.values())
        counts = {"rounds": len(self.rounds), "eliminated": sum(map(len, self.rounds))}
        survivors = {f"survivors_{k}": "; ".join(own) for k, own in enumerate(left, 1)}
        solved = all(len(own) == 1 for own in left)
        return [{**counts, "solved": solved, **survivors, "order_matters": self.order_matters}]

    def pictures(self, style: Style) -> Kinds:
        from subgame.dominance.presenter import dominance_pictures

        return dominance_pictures(self)

    @property
    def complete(self) -> bool:
        return self.stopped is None

    @property
    def rationalisable(self) -> Survivors | None:
        """With beliefs that may be correlated. None unless strict dominance by mixtures ran to its end."""
        return self.survivors if self.complete and not (self.weak or self.pure) else None

    def __repr__(self) -> str:
        return f"<Dominance: {len(self.rounds)} rounds leave {self.survivors}>"

    def to_dict(self) -> dict[str, Any]:
        rounds = [{"knowledge_depth": k, "eliminated": own} for k, own in enumerate(self.rounds)]
        document = {"schema": SCHEMA, "players": self.game.players, "weak": self.weak, "pure": self.pure}
        document |= {"complete": self.complete, "stopped": self.stopped, "rounds": rounds}
        names = ("survivors", "rationalisable", "order_matters", "other_orders", "notes")
        document |= {name: getattr(self, name) for name in names}
        return as_json(document | ({"steps": [step.render() for step in self.steps]} if self.steps else {}))


def iterate_dominance(game: FiniteGame, weak: bool, pure: bool, explain: bool, budget: Budget) -> Dominance:
    table = table_within(game, True, budget)
    eliminator, alive = Eliminator(table, budget, weak, pure), everyone(table)
    rounds: list[Round] = []
    with budget.guard() as stop:
        for removals in eliminator.rounds():
            judge_removals(table, alive, removals)
            rounds.append(Round(table, len(rounds) + 1, alive, removals))
            alive = without(alive, removals)
    named = tuple(_named(table, step.removals) for step in rounds)
    result = Dominance(game, table, weak, pure, named, _labels(table, alive), stop.reason)
    if explain:
        result = replace(result, steps=tuple(rounds))
    if stop.reason:
        return replace(result, order_matters=None if weak else False)
    eliminator.budget = Budget(min(_SECONDS_FOR_EXTRAS, budget.remaining + 0.1))
    if weak and rounds:
        return _with_other_orders(result, eliminator, alive)
    with eliminator.budget.guard() as stop:
        if explain and not (weak or pure) and math.prod(map(len, alive)) <= PRINTED_CELLS:
            result = replace(result, steps=(*rounds, _justification(table, alive, eliminator.budget)))
        result = replace(result, notes=tuple(_further(result, alive, eliminator.budget)))
    return replace(result, stopped=INTERRUPTED) if stop.reason == INTERRUPTED else result


def table_within(game: FiniteGame, reduced: bool, budget: Budget) -> Table:
    try:
        return normal_form(game, reduced, budget)
    except OutOfTime as error:
        raise GameError(f"{error} while making the normal form", f"Raise {option('time-limit')}.") from None


def judge_removals(table: Table, alive: Alive, removals: Sequence[Removal]) -> None:
    """Sets each claim against the definition."""
    for player, own in itertools.groupby(removals, key=lambda removal: removal.player):
        rows = dict(zip(alive[player], own_matrix(table.integer_payoffs, player, alive), strict=True))
        for _, strategy, by, strict in own:
            margins = (rows[by[0][0]] if len(by) == 1 else sum(p * rows[t] for t, p in by)) - rows[strategy]
            mixture = sum(p for _, p in by) == 1 and min(p for _, p in by) > 0
            if not (mixture and margins.min() >= 0 and margins.max() > 0 and (margins.min() > 0) == strict):
                raise SolverFault(f"{table.strategies[player][strategy]} is not dominated as claimed")


def _named(table: Table, removals: Iterable[Removal]) -> tuple[Elimination, ...]:
    names = table.strategies
    return tuple(
        Elimination(table.players[k], names[k][s], {names[k][t]: p for t, p in by}, strict)
        for k, s, by, strict in removals
    )


def _labels(table: Table, alive: Alive) -> Survivors:
    return {name: tuple(table.strategies[k][s] for s in alive[k]) for k, name in enumerate(table.players)}


def _with_other_orders(result: Dominance, eliminator: Eliminator, alive: Alive) -> Dominance:
    table, orders = result.table, Orders(eliminator)
    with eliminator.budget.guard() as stop:
        orders.search()

    def outcomes(left: Alive) -> set[tuple[int, ...]]:
        return set(zip(*(own[np.ix_(*left)].ravel().tolist() for own in table.payoff_ranks), strict=True))

    ours = outcomes(alive)
    others = sorted((end for end in orders.ends if end != alive), key=lambda end: outcomes(end) == ours)
    notes = []
    if others and orders.exhausted and outcomes(others[0]) == ours:
        notes.append("Every order leaves the same payoffs.")
    return replace(
        result,
        stopped=INTERRUPTED if stop.reason == INTERRUPTED else None,
        order_matters=True if others else False if orders.exhausted else None,
        other_orders=tuple(
            OtherOrder(tuple(_named(table, removals) for removals in orders.ends[end]), _labels(table, end))
            for end in others[:_OTHER_ORDERS]
        ),
        notes=tuple(notes),
    )


def _justification(table: Table, alive: Alive, budget: Budget) -> Justification:
    beliefs: dict[tuple[int, int], Sequence[Fraction]] = {}
    for player, own in enumerate(alive):
        payoffs = own_matrix(table.integer_payoffs, player, alive)
        for row, strategy in zip(payoffs, own, strict=True):
            if len(certain := np.flatnonzero(row == payoffs.max(axis=0))):
                beliefs[player, strategy] = [ONE if k == certain[0] else ZERO for k in range(len(row))]
            else:
                from subgame.solvers.guarantees import security

                beliefs[player, strategy] = security(payoffs - row, budget).belief
    return Justification(table, alive, beliefs)


def _further(result: Dominance, alive: Alive, budget: Budget) -> Iterable[str]:
    """What another kind of dominance, or of belief, would change."""
    table = result.table
    if len(alive) > 2 and result.rationalisable:
        ranks = (own_matrix(table.payoff_ranks, player, alive) for player in range(len(alive)))
        if all((own == own.max(axis=0)).any(axis=1).all() for own in ranks):
            yield "Each is a best reply to a pure profile of survivors, so independent beliefs suffice."
        else:
            yield "Beliefs about the others may be correlated here. Independent beliefs may leave fewer."
    if not result.weak and (left := Eliminator(table, budget, weak=True, pure=True).dominated(alive)):
        first = _named(table, left)[0]
        yield (
            f"Among the survivors, {first.player}'s '{first.strategy}' is weakly dominated by "
            f"'{next(iter(first.by))}'; {option('weak')} removes such strategies too."
        )
