"""The real solutions of a few polynomial conditions, decided exactly by FLINT or else by Z3."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from flint import fmpz_mpoly_ctx, fmpz_mpoly_vec

from subgame.base.budget import Budget
from subgame.stochastic.conditions import Polynomial

_BASIS_LIMITS = (25, 150, 3_000)  # polynomials, terms and bits: FLINT cannot be interrupted
_SECONDS = 4.0  # for one question
_NEAR = Fraction(1, 10**9)
_DIGITS = 50


class Solution(NamedTuple):
    values: dict[int, Fraction]  # by variable
    exact: bool = True


class Solutions(NamedTuple):
    """`found` is all of them only where the `extent` is "finite"."""

    found: list[Solution]
    extent: Literal["finite", "continuum", "undecided"] = "finite"


class System(NamedTuple):
    unknowns: Sequence[int]
    zero: Sequence[Polynomial]
    at_most_zero: Sequence[Polynomial]
    positive: Sequence[Polynomial]

    def is_plainly_impossible(self) -> bool:
        """By a constant of the wrong sign, or by equations that have not even a complex solution."""
        if any(own.is_constant() for own in self.zero):
            return True
        if any(own.is_constant() and own.leading_coefficient() > 0 for own in self.at_most_zero):
            return True
        if len(self.zero) <= len(self.unknowns):
            return False
        integers = fmpz_mpoly_ctx.from_context(self.zero[0].context())
        whole = [integers.from_dict(_whole_terms(own)) for own in self.zero]
        basis, _ = fmpz_mpoly_vec(whole, integers).buchberger_naive(_BASIS_LIMITS)
        return any(own.is_constant() and not own.is_zero() for own in basis)

    def solve(self, budget: Budget) -> Solutions:
        """Of a system that is not plainly impossible. A continuum is given by one of its points."""
        if not self.unknowns:
            return Solutions([Solution({})])
        import z3

        solver, found = z3.Tactic("qfnra-nlsat").solver(), list[Solution]()
        solver.from_string(self._script())
        variables = [z3.Real(f"x{k}") for k in self.unknowns]
        while (verdict := _decide(solver, budget)) == z3.sat:
            model = solver.model()
            point = [model.eval(x, model_completion=True) for x in variables]
            near = [(x.approx(_DIGITS) if z3.is_algebraic_value(x) else x).as_fraction() for x in point]
            exact = not any(map(z3.is_algebraic_value, point))
            found.append(Solution(dict(zip(self.unknowns, near, strict=True)), exact))
            solver.add(z3.Or([x != value for x, value in zip(variables, point, strict=True)]))
            if len(found) > 1:  # a second one hints at a continuum, which has a point next to this one
                solver.push()
                for x, value in zip(variables, near, strict=True):
                    solver.add(x > z3.RealVal(value - _NEAR), x < z3.RealVal(value + _NEAR))
                if _decide(solver, budget) == z3.sat:
                    return Solutions(found[:1], "continuum")
                solver.pop()
            if len(found) > math.prod(max(1, int(own.total_degree())) for own in self.zero):  # Bézout
                return Solutions(found[:1], "continuum")
        return Solutions(found, "finite" if verdict == z3.unsat else "undecided")

    def _script(self) -> str:
        """In SMT-LIB, which is far quicker to write than Z3's Python objects."""
        signs = (("=", self.zero), ("<=", self.at_most_zero), (">", self.positive))
        claims = (f"(assert ({sign} {_text(own)} 0.0))" for sign, group in signs for own in group)
        return "".join([*(f"(declare-const x{k} Real)" for k in self.unknowns), *claims])


def _decide(solver: Any, budget: Budget) -> Any:
    budget.check()
    solver.set("timeout", int(1000 * min(_SECONDS, budget.remaining)) + 1)
    verdict = solver.check()
    if str(verdict) == "unknown":
        if "keyboard" in solver.reason_unknown():  # Z3 takes Ctrl-C for itself while it works
            raise KeyboardInterrupt
        budget.check()
    return verdict


def _whole_terms(polynomial: Polynomial) -> dict[tuple[int, ...], Any]:
    """Those of a positive multiple."""
    scale = math.lcm(*(int(x.q) for x in polynomial.coeffs()))
    return {powers: (x * scale).p for powers, x in polynomial.terms()}


def _text(polynomial: Polynomial) -> str:
    terms = []
    for powers, x in _whole_terms(polynomial).items():
        letters = "".join(f" x{k}" * int(power) for k, power in enumerate(powers))
        terms.append(f"(* 1.0 {f'(- {-x}.0)' if x < 0 else f'{x}.0'}{letters})")
    return f"(+ 0.0 {' '.join(terms)})"
