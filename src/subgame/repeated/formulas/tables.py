"""Choosing the trigger strategy of a table in letters. Only what is proved for all their values is used."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.exact.symbolic.conditions import Condition, Expr, all_of, any_of, both, compare
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import parameter_values, to_boolean, to_sympy
from subgame.games.automaton import Cell
from subgame.games.table import Table
from subgame.repeated.formulas.trigger import FormulaTrigger, Terms, largest, least_patient, unbeaten
from subgame.repeated.machines import Roles
from subgame.repeated.questions import Questions, cell_named

MAX_CELLS = 400


class TableStage:
    """`paid[player, *cell]` is a formula. `roles` are known once a trigger strategy is found."""

    def __init__(self, table: Table) -> None:
        if table.cells[0].size > MAX_CELLS:
            raise GameError(
                f"a table in letters is repeated with up to {MAX_CELLS} cells",
                f"Give the letters values with {option('set', table.pool.unset[0] + '=VALUE')}.",
            )
        self.table, self.players = table, range(len(table.players))
        self.values = parameter_values(table.pool.parameters)
        self.prover = Prover(*(to_boolean(condition, self.values) for condition in table.pool.assumptions))
        self.roles: Roles | None = None
        self.notes: list[str] = []
        if self.prover.refutes(True):
            raise GameError("the assumptions contradict one another", "Drop or correct one.")

    @cached_property
    def paid(self) -> Any:
        formulas = [to_sympy(formula, self.values) for formula in self.table.pool.formulas]
        return np.array(formulas, dtype=object)[self.table.cells]

    def finite(self) -> tuple[Table, Any, Roles | None]:
        """What a strategy is tested on: the actions, their payoffs, and what cooperating means."""
        return self.table, self.paid, self.roles

    def trigger(self, asked: Questions) -> FormulaTrigger | None:
        """As in a table of numbers, and among equal totals the one that needs least patience."""
        cooperate, punish = (cell_named(self.table, getattr(asked, x), x) for x in ("cooperate", "punish"))
        cells = list(np.ndindex(*self.table.shape))
        punishments = (
            [punish] if punish else [cell for cell in cells if self.prover.proves(self._stable(cell))]
        )
        pairs = {}
        for threat in punishments:
            better = (
                [cooperate] if cooperate else [x for x in cells if self.prover.proves(self._above(x, threat))]
            )
            if better:
                pairs[threat] = better
        if not pairs:
            self._require_nothing_open(
                [punish] if punish else cells, [cooperate] if cooperate else cells, punish
            )
            return None
        threat = unbeaten(pairs, lambda cell: -self._total(cell), self.prover)[0]
        best = [x for x in pairs[threat] if not any(self._outdone(x, other) for other in pairs[threat])]
        triggers = {self._trigger(cell, threat): cell for cell in best}
        if chosen := least_patient(list(triggers), self.prover):
            self.roles = self._roles(triggers[chosen], threat)
        return chosen

    def _total(self, cell: Cell) -> Expr:
        return sum(self.paid[:, *cell])

    def _outdone(self, cell: Cell, other: Cell) -> bool:
        return self.prover.proves(compare(self._total(other), ">", self._total(cell)))

    def _options(self, cell: Cell, player: int) -> list[Expr]:
        return list(self.paid[player, *cell[:player], :, *cell[player + 1 :]])

    def _stable(self, cell: Cell) -> Condition:
        return all_of(
            compare(self.paid[k, *cell], ">=", x) for k in self.players for x in self._options(cell, k)
        )

    def _above(self, cell: Cell, floor: Cell) -> Condition:
        return all_of(compare(self.paid[k, *cell], ">", self.paid[k, *floor]) for k in self.players)

    def _require_nothing_open(self, threats: list[Cell], targets: list[Cell], given: Cell | None) -> None:
        for threat in threats:
            if not self.prover.refutes(stable := True if given else self._stable(threat)):
                better = any_of(self._above(cell, threat) for cell in targets)
                if not self.prover.refutes(both(stable, better)):
                    raise GameError(
                        "which outcome to keep up, or which to punish with, depends on the letters",
                        "Order them in the file, as in 'assume T > R > P > S', or name both with "
                        f"{option('cooperate', 'A,B')} and {option('punish', 'A,B')}.",
                    )

    def _deviations(self, cell: Cell, player: int) -> list[int]:
        """The other actions that may be the best."""
        options = self._options(cell, player)
        return unbeaten(
            (k for k in range(len(options)) if k != cell[player]), options.__getitem__, self.prover
        )

    def _trigger(self, cell: Cell, threat: Cell) -> FormulaTrigger:
        terms, labels = [], self.table.strategies
        for k in self.players:
            actions, options = self._deviations(cell, k), self._options(cell, k)
            temptation = largest([options[a] for a in actions or [cell[k]]], self.prover)
            deviation = " or ".join(labels[k][action] for action in actions) or None
            reply = largest(self._options(threat, k), self.prover)
            terms.append(Terms(self.paid[k, *cell], temptation, deviation, self.paid[k, *threat], reply))
        cooperation, punishment = (tuple(labels[k][x[k]] for k in self.players) for x in (cell, threat))
        return FormulaTrigger(cooperation, punishment, tuple(terms), self.prover)

    def _roles(self, cell: Cell, threat: Cell) -> Roles:
        """To defect is to punish, if that is another action, or else to deviate."""
        others = (
            [threat[k]] if threat[k] != cell[k] else [*self._deviations(cell, k), cell[k]]
            for k in self.players
        )
        return Roles(cell, [actions[0] for actions in others])
