"""A problem's quantities as SymPy's formulas, for one that has letters or utilities."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

import sympy

from subgame.bargaining.terms import Quantity, Terms
from subgame.base.errors import GameError
from subgame.exact.symbolic.conditions import compare, filled
from subgame.exact.symbolic.printing import expression_of, tidy
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.terms import parameter_values, rational, symbol, to_boolean, to_fraction, to_sympy
from subgame.games.bargaining import SHARE, BargainingGame

_INSTANCES, _TRIES = 4, 300
_SMOOTH = (sympy.Add, sympy.Mul, sympy.Pow, sympy.log, sympy.exp)


class LetterTerms(Terms):
    def __init__(self, game: BargainingGame) -> None:
        self.names = parameter_values(game.pool.parameters)
        self.prover = Prover(*(to_boolean(own, self.names) for own in game.pool.assumptions))
        if self.prover.refutes(True):
            raise GameError("the assumptions contradict one another", "Change or drop one.")
        self.x = sympy.Symbol(SHARE, positive=True)
        self.utilities = [to_sympy(own, {**self.names, SHARE: self.x}) for own in game.utilities] or [
            self.x
        ] * 2
        super().__init__(game)
        self.discounts = [sympy.S.Zero + own for own in self.discounts]

    def _values(self, game: BargainingGame) -> Sequence[Quantity]:
        values = [to_sympy(own, self.names) for own in game.pool.formulas]
        if any(own.has(sympy.zoo, sympy.nan) for own in values):
            raise GameError("a formula divides by zero", "Choose other values.")
        return values

    def proves(self, left: Quantity, relation: str, right: Quantity) -> bool:
        return self.prover.proves(compare(left, relation, right))

    def require(self, left: Quantity, relation: str, right: Quantity, cause: str, remedy: str) -> None:
        """What depends on the letters is assumed from here on."""
        condition = compare(left, relation, right)
        if (verdict := self.prover.decide(condition)) is False:
            raise GameError(cause, remedy)
        if verdict is None:
            self.prover = self.prover.given(condition)
            self.assumed.append(expression_of(condition))

    def larger(self, first: Quantity, second: Quantity) -> Quantity:
        ordered = self._ordered(first, second)
        return ordered[1] if ordered else sympy.Max(self._tidied(first), self._tidied(second), evaluate=False)

    def smaller(self, first: Quantity, second: Quantity) -> Quantity:
        ordered = self._ordered(first, second)
        return ordered[0] if ordered else sympy.Min(self._tidied(first), self._tidied(second), evaluate=False)

    def _ordered(self, first: Quantity, second: Quantity) -> tuple[Quantity, Quantity] | None:
        return next(((a, b) for a, b in ((first, second), (second, first)) if self.proves(a, "<=", b)), None)

    def utility(self, player: int, share: Quantity) -> Quantity:
        if isinstance(share, float):
            return self.game.utility(player, share)
        return self.utilities[player].xreplace({self.x: share})

    def result(self, quantity: Quantity) -> Any:
        if isinstance(quantity, float | Fraction):
            return quantity
        quantity = self._tidied(quantity)
        return to_fraction(quantity) if quantity.is_Rational else expression_of(quantity)

    def _tidied(self, formula: Quantity) -> Quantity:
        if formula.has(sympy.Max, sympy.Min) or not (formula.is_number or formula.is_rational_function()):
            return formula
        return self._in_positive_factors(tidy(formula))

    def _in_positive_factors(self, formula: Quantity) -> Quantity:
        """(1 - d2)/(1 - d1*d2), as books have it, for SymPy's (d2 - 1)/(d1*d2 - 1)."""
        factors = []
        for base, power in (own.as_base_exp() for own in sympy.Mul.make_args(formula)):
            flipped = base.is_Add and power.is_Integer and self.proves(base, "<=", 0)
            factors += [(-base) ** power, (-1) ** power] if flipped else [base**power]
        return sympy.Mul(*factors)

    def exponent(self, player: int) -> Quantity:
        """The a of a utility c·x^a, where both are positive; or None."""
        factor, power = sympy.expand_power_base(self.utilities[player]).as_independent(self.x, as_Add=False)
        base, exponent = sympy.powsimp(power).as_base_exp()
        if base != self.x or exponent.has(self.x):
            return None
        for part in (factor, exponent):
            self.require(
                0, "<", part, f"{self.game.players[player]}'s utility does not rise with x", "Correct it."
            )
        return exponent

    def is_regular(self, player: int, low: Quantity, high: Quantity, concave: bool) -> bool:
        """Whether the utility is proved to be smooth, rising and perhaps concave between these shares."""
        utility = self.utilities[player]
        if not all(own.is_Atom or isinstance(own, _SMOOTH) for own in sympy.preorder_traversal(utility)):
            return False
        x = symbol(SHARE)  # the prover must be told the sign that SymPy takes for granted
        slope = utility.diff(self.x).xreplace({self.x: x})
        inside = self.prover.given(compare(low, "<", x), compare(x, "<", high))
        divisors = (own.base for own in utility.atoms(sympy.Pow) if not own.exp.is_nonnegative)
        return (
            all(inside.proves(compare(own.xreplace({self.x: x}), "!=")) for own in divisors)
            and inside.proves(compare(slope, ">"))
            and (not concave or inside.proves(compare(slope.diff(x), "<=")))
        )

    def instances(self) -> Iterator[BargainingGame]:
        if not (letters := self.game.pool.unset):
            yield self.game
            return
        points, draw = list[dict[str, Any]](), random.Random(0)
        for _ in range(_TRIES):
            point = {name: Fraction(draw.randint(1, 19), draw.choice((20, 20, 2))) for name in letters}
            if filled(self.prover.assumed, {symbol(k): rational(x) for k, x in point.items()}) is True:
                points.append(point)
            if len(points) == _INSTANCES:
                break
        with suppress(Undecided):
            if not points and (found := self.prover.witness()) is not None:
                points.append({name: to_fraction(found.get(symbol(name), sympy.S.One)) for name in letters})
        for point in points:
            yield self.game.with_parameters(**point)
