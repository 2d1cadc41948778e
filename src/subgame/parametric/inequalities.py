"""Conditions of the form 'this formula is at least 0', and their simplification."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import Number
from subgame.exact.formulas import Term, quotient_text, sum_text
from subgame.exact.linear_programs import LinearProgram, Unbounded
from subgame.parametric.symbols import Symbolic

_UNIT = ((1, ""),)


class Inequality(NamedTuple):
    """top / bottom ≥ 0."""

    top: tuple[Term, ...]
    bottom: tuple[Term, ...]

    @classmethod
    def at_least_zero(cls, value: Symbolic) -> Inequality:
        top, bottom = (_primitive(terms) for terms in value.terms())
        return cls(top, bottom)

    @property
    def is_constant(self) -> bool:
        return not self.top or (self.bottom == _UNIT and not self.top[0][1])

    @property
    def opposite(self) -> Inequality:
        return Inequality(tuple((-c, letters) for c, letters in self.top), self.bottom)

    def row(self) -> dict[object, int]:
        """As a linear form in which each product of letters, or else the whole quotient, is an unknown."""
        if self.bottom == _UNIT:
            return {letters: c for c, letters in self.top}
        return {max(self, self.opposite): 1 if self > self.opposite else -1}

    def text(self, equal: bool = False) -> str:
        """In Python's syntax, with no minus signs where that can be: 'V >= C'."""
        if self.bottom != _UNIT:
            return f"{quotient_text(self.top, self.bottom)} {'==' if equal else '>='} 0"
        more = [(c, letters) for c, letters in self.top if c > 0]
        less = [(-c, letters) for c, letters in self.top if c < 0]
        left, right, symbol = (more, less, ">=") if self.top[0][0] > 0 else (less, more, "<=")
        symbol = "==" if equal else symbol
        if len(left) == 1 and not any(letters for _, letters in right):
            bound = quotient_text(right, [(left[0][0], "")])
            return f"{left[0][1]} {symbol} {bound}"
        return f"{sum_text(left)} {symbol} {sum_text(right)}"


def _primitive(terms: list[Term]) -> tuple[Term, ...]:
    divisor = math.gcd(*(c for c, _ in terms))
    return tuple((c // divisor, letters) for c, letters in terms)


def simplified(
    required: Iterable[Inequality],
    assumed: Sequence[Inequality],
    budget: Budget,
    strict: Sequence[Inequality] = (),
) -> tuple[str, ...] | None:
    """The conditions that the rest do not imply, or None if they cannot all hold.

    Those of `assumed` that are also in `strict` never hold with equality. Linear programming decides.
    It sees everything among linear conditions, and is safe among the others.
    """
    kept: dict[Inequality, None] = {}
    for inequality in required:
        if not inequality.is_constant:
            kept[inequality] = None
        elif inequality.top and inequality.top[0][0] < 0:
            return None
    if _least({}, [*kept, *assumed], budget) == math.inf:
        return None
    if any(_least(own.opposite.row(), [*kept, *assumed], budget) >= 0 for own in strict):
        return None
    for inequality in list(kept):
        if _least(inequality.row(), [*(k for k in kept if k != inequality), *assumed], budget) >= 0:
            del kept[inequality]
    given = {*kept, *assumed}
    texts = (max(k, k.opposite).text(equal=True) if k.opposite in given else k.text() for k in kept)
    return tuple(dict.fromkeys(texts))


def _least(objective: dict[object, int], constraints: list[Inequality], budget: Budget) -> Number:
    """The objective's minimum: infinite where there is no point, or no bound."""
    rows = [constraint.row() for constraint in constraints]
    keys = dict.fromkeys(["", *objective, *(key for row in rows for key in row)])
    unknowns = {key: j for j, key in enumerate(keys)}
    program = LinearProgram(len(unknowns), free=range(len(unknowns)))
    program.equal({unknowns[""]: 1}, 1)
    for row in rows:
        program.at_least({unknowns[key]: c for key, c in row.items()}, 0)
    try:
        best = program.maximize({unknowns[key]: -c for key, c in objective.items()}, budget)
    except Unbounded:
        return -math.inf
    return math.inf if best is None else -best.value
