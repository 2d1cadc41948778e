"""The solution of some equations that passes through a given point, as formulas in the other letters.

This is Wu's elimination by pseudo-remainders. The point picks one factor of each, so nothing branches.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import sympy

from subgame.exact.symbolic.algebra import coefficients, factors, kernels, reduced, roots, solutions
from subgame.exact.symbolic.conditions import ZERO, Expr, is_undefined
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.printing import tidy


class NoClosedForm(Exception):
    """The solution is no formula in roots, logarithms and exponentials, or none was found."""


def branches(equations: Sequence[Expr], unknowns: Sequence[Expr], spot: Spot) -> list[dict[Expr, Expr]]:
    """Each gives every unknown a formula. One that the equations leave free stands for itself."""
    equations = _vanishing(equations, unknowns, spot)
    if any(not _is_root(k) for e in equations for k in _kernels_in(e, unknowns)):
        found = solutions(equations, [x for x in reversed(unknowns) if any(e.has(x) for e in equations)])
    else:
        found = [_algebraic(equations, list(unknowns), spot)]
    points = [{x: tidy(point.get(x, x)) for x in unknowns} for point in found]
    points = [point for point in points if _is_explicit(point)]
    if not points:
        raise NoClosedForm
    return points


def _is_explicit(point: dict[Expr, Expr]) -> bool:
    bound = [x for x, value in point.items() if value != x]
    return not any(is_undefined(value) or value.has(*bound) for value in point.values())


def _is_root(kernel: Expr) -> bool:
    return bool(kernel.is_Pow and kernel.exp.is_Rational)


def _kernels_in(formula: Expr, unknowns: Sequence[Expr]) -> Iterable[Expr]:
    for kernel in kernels(formula):
        if kernel.has(*unknowns):
            yield kernel
            yield from (inner for part in kernel.args for inner in _kernels_in(part, unknowns))


def _vanishing(equations: Iterable[Expr], unknowns: Sequence[Expr], spot: Spot) -> list[Expr]:
    """Of each, the simplest factor that holds an unknown and is zero at the spot."""
    found = []
    for equation in equations:
        zeros = [part for part in factors(equation) if part.has(*unknowns) and spot.sign(part) == ZERO]
        found += [min(zeros, key=sympy.count_ops)] if zeros else []
    return list(dict.fromkeys(found))


def _algebraic(equations: list[Expr], unknowns: list[Expr], spot: Spot) -> dict[Expr, Expr]:
    """Each root of an unknown becomes one more unknown, with the equation that defines it."""
    names: dict[Expr, Expr] = {}
    while radicals := [k for e in equations for k in kernels(e) if k.has(*unknowns, *names)]:
        base = min(radicals, key=sympy.default_sort_key).base
        degree = sympy.ilcm(1, *(k.exp.q for k in radicals if k.base == base))
        name = sympy.Dummy("r", real=True)
        names[name] = (base ** sympy.Rational(1, degree)).xreplace(names)
        spot = spot.with_value(name, names[name])
        powers = {
            p for e in equations for p in e.atoms(sympy.Pow) if p.base == base and (p.exp * degree).is_Integer
        }
        swaps = {p: name ** (p.exp * degree) for p in powers if not p.exp.is_Integer}
        equations = [*(e.xreplace(swaps) for e in equations), name**degree - base]
    everything = [*names, *unknowns]
    point = _triangular(_vanishing(equations, everything, spot), everything, spot)
    return {x: value.xreplace(names) for x, value in point.items()}


def _triangular(equations: list[Expr], unknowns: list[Expr], spot: Spot) -> dict[Expr, Expr]:
    present = [x for x in reversed(unknowns) if any(e.has(x) for e in equations)]
    if not present:
        return {}
    x = min(present, key=lambda x: min(_rank(e, x)[:2] for e in equations if e.has(x)))
    while True:
        pivot, *others = sorted((e for e in equations if e.has(x)), key=lambda e: _rank(e, x))
        rest, terms = [e for e in equations if not e.has(x)], _terms(pivot, x)
        if spot.sign(terms[-1]) == ZERO:
            lower = sympy.Add(*(c * x**k for k, c in enumerate(terms[:-1])))
            equations = [*rest, *others, *_vanishing([terms[-1], lower], unknowns, spot)]
        elif others:
            equations = [*rest, pivot, *_vanishing((_remainder(e, terms, x) for e in others), unknowns, spot)]
        else:
            break
        if not any(e.has(x) for e in equations):
            return _triangular(equations, unknowns, spot)
    point = _triangular(rest, [y for y in unknowns if y != x], spot)
    for root in roots(pivot.xreplace(point), x):
        if spot.sign(x - root.value) == ZERO:
            return point | {x: root.value}
    raise NoClosedForm


def _terms(equation: Expr, x: Expr) -> tuple[Expr, ...]:
    if (terms := coefficients(equation, x)) is None:
        raise NoClosedForm
    return terms


def _rank(equation: Expr, x: Expr) -> tuple[int, bool, int]:
    terms = _terms(equation, x)
    return len(terms), not terms[-1].is_number, len(equation.args)


def _remainder(equation: Expr, pivot: tuple[Expr, ...], x: Expr) -> Expr:
    terms = list(_terms(equation, x))
    while len(terms) >= len(pivot):
        shifted = [0] * (len(terms) - len(pivot)) + list(pivot)
        terms = [reduced(c * pivot[-1] - terms[-1] * d) for c, d in zip(terms[:-1], shifted, strict=False)]
    return sympy.Add(*(c * x**k for k, c in enumerate(terms)))
