"""Choosing the trigger strategy of a stage game with continuous choices.

The punishment is the pure equilibrium that pays least in total. The cooperation maximises the sum of the
payoffs; where many profiles do, a few telling ones are tried, and Z3 is asked for an easier one.
"""

from __future__ import annotations

import itertools
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
import sympy

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import parse_symbolic
from subgame.base.voice import option
from subgame.continuous.agents import pure_equilibria
from subgame.continuous.optimum import joint_optima
from subgame.continuous.replies import best_payoff, supremum
from subgame.continuous.search import Search, Solution
from subgame.exact.symbolic.cases import Case, Cases, as_formula, at, compared, possible
from subgame.exact.symbolic.conditions import (
    ZERO,
    Condition,
    Expr,
    Point,
    Sign,
    all_of,
    both,
    compare,
    filled,
    parts_of,
)
from subgame.exact.symbolic.printing import text_of, tidy
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.stopping import attempt
from subgame.exact.symbolic.terms import parameter_values, rational, symbol, to_sympy
from subgame.games.continuous import ContinuousGame
from subgame.games.table import Table
from subgame.games.table_builders import table_from_arrays
from subgame.judge.continuous import better_choice
from subgame.repeated.formulas.even import anywhere, best_even_outcome, even_equilibria, total_payoff
from subgame.repeated.formulas.families import Families
from subgame.repeated.formulas.trigger import FormulaTrigger, Terms, least_patient, unbeaten
from subgame.repeated.machines import Roles
from subgame.repeated.questions import Actions, Questions, one_each

_SHORTCUT_SECONDS = 8
_NOT_PROVED_EASIEST = "Another outcome of the same total may need less patience than this one."
_OTHER = "the best other choice"


class ContinuousStage:
    def __init__(self, game: ContinuousGame) -> None:
        if game.types or len(game.stages) > 1:
            raise GameError(
                "a repeated stage game must have simultaneous moves and no types",
                "Drop the 'types' lines and each 'sees'.",
            )
        self.game, self.model, self.prover = game, game.model, game.model.prover
        self.players = range(len(game.players))
        self.own = [[symbol(move.name) for move in game.moves if move.player == k] for k in self.players]
        self._families = Families(game, self.own)
        self._one_move_each = all(len(own) == 1 for own in self.own)
        self.notes: list[str] = []
        self._plays: dict[FormulaTrigger, tuple[Point, Point]] = {}
        self._chosen: FormulaTrigger | None = None

    def trigger(self, asked: Questions) -> FormulaTrigger | None:
        cooperate, punish = self._named(asked.cooperate, "cooperate"), self._named(asked.punish, "punish")
        threats = [punish] if punish else self._punishments()
        found = []
        for threat in threats:
            if cooperate:
                found.append(self._trigger(cooperate, threat))
            elif best := self._cooperation_against(threat):
                found.append(best)
            if found and found[-1].provided is True and found[-1].binding is not None:
                found = found[-1:]
                break
        self._chosen = next((one for one in found if not _is_knife_edge(one.provided)), None)
        return self._chosen

    def finite(self) -> tuple[Table, Any, Roles | None]:
        """Strategies that only tell cooperating from anything else need three actions for each player.

        Nobody but a lone deviator takes the third, so it pays the best of all other choices against the rest.
        """
        if (chosen := self._chosen) is None:
            raise GameError(
                "it is unclear what cooperating means here", f"Say it with {option('cooperate', 'A,B')}."
            )
        plays, size = self._plays[chosen], len(self.players)
        paid = np.full((size, *[3] * size), sympy.S.Zero, dtype=object)
        for cell in itertools.product(range(2), repeat=size):
            point = {x: plays[cell[k]][x] for k in self.players for x in self.own[k]}
            for k in self.players:
                if len(self.own[k]) != 1 or chosen.cooperate[k] == chosen.punish[k]:
                    raise GameError(
                        "other strategies need one choice for each player, which differs in the punishment",
                        "Write the game as a table.",
                    )
                paid[k, *cell] = self._formula(at(self.model.payoffs[k], point), chosen.prover)
                if not cell[k]:
                    paid[k, *cell[:k], 2, *cell[k + 1 :]] = self._best_other(k, point, chosen.prover)
        labels = [[*pair, _OTHER] for pair in zip(chosen.cooperate, chosen.punish, strict=True)]
        zeros = np.zeros(paid.shape, dtype=int)
        table = table_from_arrays(*zeros, players=self.game.players, strategies=labels, title=self.game.title)
        return table, paid, Roles([0] * size, [1] * size)

    def _best_other(self, player: int, point: Point, prover: Prover) -> Expr:
        x = self.own[player][0]
        payoff = at(self.model.payoffs[player], {y: value for y, value in point.items() if y != x})
        apart = tuple(
            Case(both(when, compare(x, side, point[x])), value) for when, value in payoff for side in "<>"
        )
        best = supremum(apart, self.model.domains[x.name], prover)
        if any(one.value.is_infinite for one in best):
            raise GameError("a deviation can gain without bound", "Bound the choices, as in [0, 10].")
        return self._formula(tuple(Case(one.when, one.value) for one in best), prover)

    def _named(self, given: Actions | None, flag: str) -> Solution | None:
        """A value for each move, or one for all. It may be a formula in the game's letters."""
        if given is None:
            return None
        values = parameter_values(self.game.pool.parameters)
        values |= {word: rational(k) for k, word in enumerate(self.game.words)}
        point = {}
        with located(option(flag)):
            for move, text in zip(self.game.moves, one_each(given, len(self.game.moves)), strict=True):
                formula = parse_symbolic(str(text))
                if unknown := [name for name in formula.names if name not in values]:
                    raise GameError(
                        f"{unknown[0]} is no parameter", did_you_mean(unknown[0], values, "parameters")
                    )
                point[symbol(move.name)] = value = to_sympy(formula, values)
                if self.prover.refutes(filled(self.model.domains[move.name].condition, point)):
                    raise GameError(
                        f"{move.name} cannot be {text_of(value)}", f"Keep to {move.range_text()}."
                    )
        return Solution(
            point, all_of(filled(domain.condition, point) for domain in self.model.domains.values())
        )

    def _found(self, search: Search, what: str, flag: str) -> list[Solution]:
        if search.gap and not search.solutions:
            raise GameError(
                f"the {what} of the stage game were not found, as {search.gap}",
                f"Name one with {option(flag, 'A,B')}.",
            )
        self.notes += [f"The stage game may have other {what}, as {search.gap}."] * bool(search.gap)
        return search.solutions

    def _equilibria(self) -> list[Solution]:
        """All the pure ones. If that takes long, those in which everyone chooses alike will do."""
        with attempt(_SHORTCUT_SECONDS):
            return self._found(pure_equilibria(self.game), "pure equilibria", "punish")
        if self._one_move_each and (found := even_equilibria(self.model)):
            self.notes.append(
                "The punishment is a symmetric equilibrium. The search for others was too slow."
            )
            return found
        return self._found(pure_equilibria(self.game), "pure equilibria", "punish")

    def _punishments(self) -> list[Solution]:
        """The harshest first. Continua, such as flooding a market, count only if there is nothing else."""
        found = self._equilibria()
        left = [one for one in found if not one.free] or [
            x for one in found for x in self._families.some_point(one)
        ]
        ordered: list[Solution] = []
        while left:
            ordered.append(unbeaten(left, lambda one: -self._total(one), self.prover)[0])
            left.remove(ordered[-1])
        return ordered

    def _total(self, one: Solution) -> Expr:
        return sum(
            self._formula(at(paid, one.point), self.prover.given(one.when)) for paid in self.model.payoffs
        )

    def _formula(self, cases: Cases, prover: Prover) -> Expr:
        return as_formula(tuple(Case(when, tidy(value)) for when, value in possible(cases, prover)))

    def _words(self, point: Point) -> tuple[str, ...]:
        def value(x: Expr) -> str:
            return f"{x} = {self.model.value_text(x.name, point[x]) or text_of(tidy(point[x]))}"

        return tuple(" and ".join(map(value, own)) or "no move" for own in self.own)

    def _trigger(self, target: Solution, threat: Solution) -> FormulaTrigger:
        when = both(target.when, threat.when)
        prover, terms = self.prover.given(when), []
        for k, payoff in enumerate(self.model.payoffs):
            reward, punished = (self._formula(at(payoff, one.point), prover) for one in (target, threat))
            reply = self._formula(best_payoff(self.game, k, threat.point, prover), prover)
            terms.append(Terms(reward, *self._temptation(k, target.point, prover), punished, reply))
        found = FormulaTrigger(
            self._words(target.point), self._words(threat.point), tuple(terms), self.prover, when
        )
        self._plays[found] = target.point, threat.point
        return found

    def _temptation(self, player: int, point: Point, prover: Prover) -> tuple[Expr, str | None]:
        if len(self.own[player]) != 1:
            return self._formula(best_payoff(self.game, player, point, prover), prover), None
        x = self.own[player][0]
        payoff = at(self.model.payoffs[player], {y: value for y, value in point.items() if y != x})
        best = supremum(payoff, self.model.domains[x.name], prover)
        how = (
            ("=", "just above", "just below")[best[0].side]
            if best[0].choice.is_finite is not False
            else "near"
        )
        choice = self.model.value_text(x.name, best[0].choice) or text_of(best[0].choice)
        value = self._formula(tuple(Case(one.when, one.value) for one in best), prover)
        return value, f"{x} {how} {choice}" if len(best) == 1 else None

    def _better(self, target: Solution, threat: Solution) -> Condition:
        """That both exist, and everyone prefers the target."""
        gains = (compared(at(paid, target.point), ">", at(paid, threat.point)) for paid in self.model.payoffs)
        return both(target.when, threat.when, *gains)

    @cached_property
    def _optima(self) -> list[Solution]:
        return self._found(joint_optima(self.game), "best outcomes", "cooperate")

    def _cooperation_against(self, threat: Solution) -> FormulaTrigger | None:
        return (self._evenly_against(threat) if self._one_move_each else None) or self._best_against(threat)

    def _evenly_against(self, threat: Solution) -> FormulaTrigger | None:
        """The best outcome in which all choose alike, unless another is better, or as good and easier.

        That is far quicker than listing all the best outcomes, where the payoffs have many cases.
        """
        found = None
        with suppress(Undecided), attempt(_SHORTCUT_SECONDS):
            prover, whole = self.prover.given(threat.when), anywhere(self.model)
            total, domains = total_payoff(self.model, prover), list(self.model.domains.values())
            useful = (
                x for x in best_even_outcome(self.model, prover) if prover.proves(self._better(x, threat))
            )
            if (even := next(useful, None)) is None or better_choice(total, domains, even.point, prover):
                return None
            found = self._trigger(even, threat)
            rivals = both(self._better(whole, threat), compared(total, "==", at(total, even.point)))
            return None if self._families.has_easier(Solution(whole.point, rivals), threat, found) else found
        self.notes += [_NOT_PROVED_EASIEST] * bool(found)
        return found

    def _best_against(self, threat: Solution) -> FormulaTrigger | None:
        useful = [Solution(one.point, self._better(one, threat)) for one in self._optima]
        useful = [one for one in useful if not self.prover.refutes(one.when)]
        tried: list[FormulaTrigger] = []
        for source in (self._families.even, self._families.turning_points, self._families.closing_in):
            points = (x for one in useful for x in (source(one, threat) if one.free else [one] * (not tried)))
            tried += [self._trigger(x, threat) for x in points if not self.prover.refutes(x.when)]
            best = least_patient(tried, self.prover)
            with suppress(Undecided):
                if best and not any(
                    self._families.has_easier(one, threat, best) for one in useful if one.free
                ):
                    return best
        if best:
            self.notes.append(_NOT_PROVED_EASIEST)
        elif useful:
            raise Undecided
        return best


def _is_knife_edge(condition: Condition) -> bool:
    """Whether it holds only where two formulas happen to be equal, as two firms' costs may."""
    return any(isinstance(part, Sign) and part.signs == ZERO for part in parts_of(condition, True))
