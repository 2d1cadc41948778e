"""A continuous game in SymPy's terms, which its solvers and its judge both read."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

import sympy

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Formula
from subgame.exact.symbolic.cases import Cases, Splitter, always, at, possible, symbols_of
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    all_of,
    both,
    compare,
    negation,
    symbols_in,
)
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.terms import symbol

if TYPE_CHECKING:
    from subgame.games.continuous import ContinuousGame, Variable

MAX_STATES = 200  # combinations of finite types

Rules = Mapping[str, Cases]  # for each move, a formula in what its mover knows


class State(NamedTuple):
    """One combination of the finite types."""

    chance: Expr
    values: dict[Expr, Expr]


class Model:
    """A named value, such as 'enter', is its position in `game.words`.

    `prover` knows the assumptions alone, and `within` adds the ranges of some types and moves.
    """

    def __init__(self, game: ContinuousGame) -> None:
        self.game = game
        self.letters = [symbol(name) for name in game.pool.unset]
        self._formulas: dict[str, Formula | None] = {**game.pool.parameters, **game.definitions}
        self._known = {word: always(sympy.Integer(k)) for k, word in enumerate(game.words)}
        self._faults: dict[str, list[tuple[Condition, str]]] = {}
        self._range: Condition = True
        self.prover = Prover(*(self._splitter().condition(one.term) for one in game.pool.assumptions))
        if self.prover.refutes(True):
            listed = ", ".join(map(str, game.pool.assumptions))
            raise GameError(
                f"the assumptions contradict one another: no values meet {listed}", "Drop or correct one."
            )
        self.domains: dict[str, Domain] = {}
        for variable in (*game.types, *game.moves):
            self.domains[variable.name] = self._domain(variable)
            self._range = both(self._range, self.domains[variable.name].condition)
        self.states = self._states()
        self.payoffs = tuple(
            self.cases(formula, f"the payoff of {name}")
            for name, formula in zip(game.players, game.payoffs, strict=True)
        )

    def within(self, names: Iterable[str]) -> Prover:
        return self.prover.given(all_of(self.domains[name].condition for name in names))

    @property
    def uniform(self) -> list[Domain]:
        """The types that are drawn from intervals."""
        return [self.domains[one.name] for one in self.game.types if one.interval]

    def cases(self, formula: Expression, what: str) -> Cases:
        """Refuses a formula that has no value at some point of the game."""
        splitter = self._splitter()
        cases = splitter.cases(formula.term)
        for when, why in splitter.faults:
            remedy = "Treat that case with 'if', or leave it out with 'assume' or with a range like (0, 1]."
            self._forbid(when, f"{what} is undefined{{}}: {why}", remedy)
        return possible(cases, self.prover.given(self._range))

    def value_text(self, name: str, value: Expr) -> str | None:
        """The word for this value of a type or a move, if it has one."""
        variable = next((x for x in (*self.game.types, *self.game.moves) if x.name == name), None)
        listed = zip(variable.values, self.domains[name].values, strict=True) if variable else ()
        return next((x.text for x, code in listed if code == value and x.text in self.game.words), None)

    def _splitter(self) -> Splitter:
        return Splitter(self._value, lambda name: self._faults.get(name, ()))

    def _value(self, name: str) -> Cases:
        if name not in self._known:
            if (formula := self._formulas.get(name)) is None:
                return always(symbol(name))
            splitter = self._splitter()
            self._known[name] = splitter.cases(formula.term if isinstance(formula, Expression) else formula)
            self._faults[name] = list(dict.fromkeys(splitter.faults))
        return self._known[name]

    def _forbid(self, when: Condition, cause: str, remedy: str) -> None:
        """`cause` has {} for the point."""
        with suppress(Undecided):
            witness = self.prover.given(self._range).witness(when)
            if witness is not None and (spot := Spot(witness, truly=True)).meets(when):
                named = sorted(symbols_in(when), key=str)
                point = ", ".join(f"{x} = {self._number_text(x, spot)}" for x in named)
                raise GameError(cause.replace("{}", f" at {point}" * bool(point)), remedy)

    def _number_text(self, x: Expr, spot: Spot) -> str:
        value = spot.witness.get(x, sympy.S.One)
        known = x.name in self.domains and self.value_text(x.name, value)
        return known or (str(value) if value.q < 10**9 else f"{float(value):.6g}")

    def _plain(self, formula: Expression, what: str) -> Expr:
        first, *others = self.cases(formula, what)
        if others:
            raise GameError(f"{what} has several cases", "Write it without if, min, max and abs.")
        return first.value

    def _domain(self, variable: Variable) -> Domain:
        x, what = symbol(variable.name), f"the range of {variable.name}"
        if (interval := variable.interval) is None:
            values = tuple(self._plain(value, what) for value in variable.values)
            for first, second in itertools.combinations(values, 2) if len(values) < MAX_STATES else ():
                remedy = "List each once, or keep them apart with 'assume'."
                self._forbid(compare(first, "==", second), f"{x} has a value twice{{}}", remedy)
            return Domain(x, values=values)
        low, high = (end and self._plain(end, what) for end in interval[:2])
        if low is not None and high is not None:
            strict = interval.open_low or interval.open_high or variable in self.game.types
            remedy = "Put the lower end first. If the ends are letters, order them with 'assume'."
            self._forbid(
                compare(low, ">=" if strict else ">", high),
                f"the interval {interval} of {x} is empty{{}}",
                remedy,
            )
        return Domain(x, low, high, interval.open_low, interval.open_high)

    def _states(self) -> list[State]:
        finite = [one for one in self.game.types if one.values]
        if (count := math.prod(len(one.values) for one in finite)) > MAX_STATES:
            raise GameError(f"the types have {count:,} combinations", f"Keep to {MAX_STATES}.")
        prior = self.game.prior and self.cases(self.game.prior, "the prior")
        states = []
        for drawn in itertools.product(*map(self._lottery, finite)):
            values = {symbol(one.name): value for one, (_, value) in zip(finite, drawn, strict=True)}
            weight = self._weight(prior, values) if prior else sympy.Mul(*(p for p, _ in drawn))
            self._forbid(
                compare(weight, "<" if weight.is_number else "<="),
                "a type's probability is not positive{}",
                "Correct it, or bound it with 'assume', as in: assume 0 < p < 1",
            )
            states += [State(weight, values)] * (weight != 0)
        if not states:
            raise GameError("the prior gives no weight to any types", "Correct it.")
        total = sympy.factor(sum(state.chance for state in states))
        return [State(chance / total, values) for chance, values in states]

    def _weight(self, prior: Cases, values: dict[Expr, Expr]) -> Expr:
        cases = possible(at(prior, values), self.prover)
        if len(cases) > 1 or symbols_of(cases) - set(self.letters):
            raise GameError("the prior must depend on the finite types alone", "Write it in those.")
        return cases[0].value

    def _lottery(self, variable: Variable) -> list[tuple[Expr, Expr]]:
        values, what = self.domains[variable.name].values, f"a probability of {variable.name}"
        odds = [self._plain(p, what) for p in variable.odds] or [sympy.Rational(1, len(values))] * len(values)
        cause = f"the probabilities of {variable.name} do not add up to 1{{}}"
        self._forbid(negation(compare(sum(odds), "==", 1)), cause, "Correct them.")
        return list(zip(odds, values, strict=True))
