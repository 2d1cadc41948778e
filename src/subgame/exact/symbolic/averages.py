"""The expected value of a formula with cases, when one of its letters is uniform on an interval."""

from __future__ import annotations

import itertools

import sympy

from subgame.exact.symbolic.algebra import coefficients, factors, fraction, reduced
from subgame.exact.symbolic.cases import Case, Cases, neatened, symbols_of
from subgame.exact.symbolic.conditions import (
    ZERO,
    Expr,
    Sign,
    all_of,
    any_of,
    filled,
    negation,
    signs_within,
)
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover, Undecided

_MOST_CELLS = 300


def integral(formula: Expr, t: Expr, low: Expr, high: Expr) -> Expr:
    """Of a polynomial in t, or of a sum of powers of it."""
    total = sympy.S.Zero
    for term in sympy.Add.make_args(sympy.expand(formula)):
        weight, times = term.as_coeff_exponent(t)
        if weight.has(t) or not times.is_Rational or times < 0:
            raise Undecided(f"an average over {t} has no closed form here")
        total += weight * (high ** (times + 1) - low ** (times + 1)) / (times + 1)
    return total


def average(cases: Cases, domain: Domain, prover: Prover) -> Cases:
    """The cases must change where a linear formula in that letter vanishes, or else this is Undecided.

    The other letters fall into cells, in each of which those places keep their order.
    """
    t = domain.symbol
    if t not in symbols_of(cases):
        return cases
    sides = {side for when, _ in cases for sign in signs_within(when) for side in fraction(sign.formula)}
    cuts, fixed = list(domain.ends), set[Expr]()
    for part in {part for side in sides for part in factors(side)}:
        if len(terms := coefficients(part, t) or ()) not in (1, 2):
            raise Undecided(f"an average over {t} has no closed form here")
        fixed |= set(terms[-1:] if terms[-1].is_number else terms)
        cuts += [reduced(-terms[0] / terms[1])] if terms[1:] else []
    fixed |= {reduced(x - y) for x, y in itertools.combinations(cuts, 2)}
    parts = sorted({part for x in fixed for side in fraction(x) for part in factors(side)}, key=str)
    cells: list[Case] = []
    while (witness := prover.witness(negation(any_of(case.when for case in cells)))) is not None:
        if len(cells) > _MOST_CELLS:
            raise Undecided(f"an average over {t} has too many cases")
        spot = Spot(witness)
        signs = [Sign(part, sign) for part in parts if (sign := spot.sign(part))]
        value = reduced(_area(cases, domain, cuts, spot) / (cuts[1] - cuts[0]))
        cells.append(Case(all_of(signs), value))
    return neatened(tuple(cells), prover)


def _area(cases: Cases, domain: Domain, cuts: list[Expr], spot: Spot) -> Expr:
    t, total = domain.symbol, sympy.S.Zero
    inside = sorted((x for x in cuts if spot.meets(filled(domain.condition, {t: x}))), key=spot.value)
    for low, high in itertools.pairwise(inside):
        if spot.sign(high - low) != ZERO:
            middle = {t: (low + high) / 2}
            value = next(value for when, value in cases if spot.meets(filled(when, middle)))
            total += integral(value, t, low, high)
    return total
