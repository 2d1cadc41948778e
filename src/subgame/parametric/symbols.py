"""Rational functions of several unset parameters, which have no order."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq_mpoly_ctx

from subgame.base import expressions
from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Formula
from subgame.exact.formulas import Term, power_text, quotient_text
from subgame.exact.linear_systems import to_flint
from subgame.games.pool import Pool

_MAX_TERMS = 5_000  # of a power, once it is multiplied out


class Undecided(Exception):
    """A formula compares values that depend on the parameters."""


class Symbolic:
    """A quotient of FLINT's polynomials in lowest terms. `letters` names their variables."""

    def __init__(self, top: Any, bottom: Any, letters: Sequence[str]) -> None:
        if bottom.is_zero():
            raise ZeroDivisionError
        common = top.gcd(bottom) * bottom.leading_coefficient()
        self.top, self.bottom, self.letters = top / common, bottom / common, letters

    def like(self, value: Any) -> Symbolic:
        if isinstance(value, Symbolic):
            return value
        constant = self.top.context().constant
        return Symbolic(constant(to_flint(value)), constant(1), self.letters)

    def __add__(self, other: Any) -> Symbolic:
        other = self.like(other)
        top = self.top * other.bottom + other.top * self.bottom
        return Symbolic(top, self.bottom * other.bottom, self.letters)

    def __mul__(self, other: Any) -> Symbolic:
        other = self.like(other)
        return Symbolic(self.top * other.top, self.bottom * other.bottom, self.letters)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> Symbolic:
        return self + other * -1

    def __rsub__(self, other: Any) -> Symbolic:
        return self * -1 + other

    def __truediv__(self, other: Any) -> Symbolic:
        return self * self.like(other) ** -1

    def __rtruediv__(self, other: Any) -> Symbolic:
        return self**-1 * other

    def __pow__(self, exponent: int) -> Symbolic:
        top, bottom = (self.top, self.bottom) if exponent >= 0 else (self.bottom, self.top)
        if math.comb(max(len(top), len(bottom)) + abs(exponent) - 1, abs(exponent)) > _MAX_TERMS:
            raise Undecided
        return Symbolic(top ** abs(exponent), bottom ** abs(exponent), self.letters)

    def _undecided(self, *_: object) -> Any:
        raise Undecided

    __lt__ = __le__ = __gt__ = __ge__ = __eq__ = __ne__ = __abs__ = _undecided

    def terms(self) -> tuple[list[Term], list[Term]]:
        """Of the numerator and the denominator, with whole coefficients that share no factor."""
        coefficients = [*self.top.coeffs(), *self.bottom.coeffs()]
        scale = math.lcm(*(int(c.q) for c in coefficients))
        top, bottom = (
            [(int((c * scale).p), self._product(powers)) for powers, c in part.terms()]
            for part in (self.top, self.bottom)
        )
        return top, bottom

    def _product(self, powers: Sequence[int]) -> str:
        return "*".join(power_text(name, int(k)) for name, k in zip(self.letters, powers, strict=True) if k)

    def __str__(self) -> str:
        return quotient_text(*self.terms())


def symbolic_values(pool: Pool) -> list[Symbolic]:
    """The pool in its unset parameters. A formula that is not rational, like max(V, C), is one more."""
    letters = list(pool.unset)
    while True:
        context = fmpq_mpoly_ctx.get(("x", len(letters)), "deglex")
        symbols = [Symbolic(generator, context.constant(1), letters) for generator in context.gens()]
        known: dict[str, Any] = dict(zip(letters, symbols, strict=True))
        try:
            for name, formula in pool.parameters.items():
                if formula is not None:
                    known[name] = _value(formula, known)
            return [symbols[0].like(_value(formula, known)) for formula in pool.formulas]
        except _NewLetter as letter:
            letters.append(str(letter))


class _NewLetter(Exception):
    """Its text is a formula that needs a variable of its own."""


def _value(formula: Formula, known: Mapping[str, Any]) -> Any:
    if not isinstance(formula, Expression):
        return formula
    try:
        return formula.evaluate(known)
    except ZeroDivisionError:
        raise GameError(f"{formula} divides by zero", "Correct the denominator.") from None
    except (Undecided, GameError):
        if not any(isinstance(known[name], Symbolic) for name in formula.names):
            raise
    if (text := _python_text(formula.term, known)) not in known:
        raise _NewLetter(text)
    return known[text]


def _python_text(term: expressions.Term, known: Mapping[str, Any]) -> str:
    """Bracketed unless it is a name, a whole number or a call."""
    if isinstance(term, Fraction | str):
        text = str(known[term] if isinstance(term, str) else term)
        return text if text.isidentifier() or text.isdigit() else f"({text})"
    kind, first, *rest = term
    if kind in ("chain", "compare"):
        tail = "".join(f" {symbol} {_python_text(part, known)}" for symbol, part in rest)
        return f"({_python_text(first, known)}{tail})"
    parts = [_python_text(part, known) for part in (first, *rest)]
    if kind in ("and", "or"):
        return f" {kind} ".join(parts)
    if kind == "if":
        return f"({parts[1]} if {parts[0]} else {parts[2]})"
    return f"({parts[0]}**{parts[1]})" if kind == "^" else f"{kind}({', '.join(parts)})"
