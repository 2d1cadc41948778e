"""Rest points of symmetric games of three or more players, where fitness is a polynomial in the shares.

Edges are solved by root isolation and triangles by a resultant, both exactly. Larger faces go to
`common_zeros`, which has its limits.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flint import fmpq_mpoly_ctx, fmpq_poly

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO, Number
from subgame.evolution.points import Continuum, Reason, RestPoint, Shares, Survey
from subgame.evolution.population_game import PopulationGame, count_orders
from subgame.evolution.stability import classify
from subgame.exact.algebraic import Algebraic, algebraic_roots
from subgame.exact.common_zeros import Form, positive_zeros
from subgame.exact.linear_algebra import Scalar, Vector, dot, plus, spread, subsets, support_of, times
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.exact.roots import Polynomial

# What the linearised game says for these reasons need not hold for the true one.
_ONLY_IF_LINEAR = {Reason.NOT_ISOLATED, Reason.CENTRE, Reason.CONSERVED, Reason.LYAPUNOV, Reason.UNDECIDED}
_SHEARS = range(8)
_HIGHEST_DEGREE = 14  # with three or more strategies in use; a resultant cannot be interrupted


def group_rest_points(population_game: PopulationGame, survey: Survey, budget: Budget) -> None:
    count = len(population_game.labels)
    for face in subsets(count):
        budget.check(f"rest points: {len(survey.points):,} so far")
        leads = _leads(population_game, face)
        if len(face) > 1 and all(lead == 0 for lead in leads):
            survey.add_continuum(Continuum(face, None))  # the pure states come first, in order
        elif (inside := _inside(leads, budget)) is None:
            names = ", ".join(population_game.labels[i] for i in face)
            survey.gap = (
                survey.gap or f"fitness is not linear, and some mixes could not be searched, such as {names}"
            )
        else:
            survey.points += [_judge(population_game, spread(mix, face, count), budget) for mix in inside]


def _leads(population_game: PopulationGame, face: Sequence[int]) -> list[Form]:
    """Each strategy's fitness less the last one's, as a form in the shares of the face."""
    ring = fmpq_mpoly_ctx.get(("x", len(face)), "lex")
    terms: list[dict[tuple[int, ...], Any]] = [{} for _ in face]
    for group, orders, paid in zip(*population_game.encounters[0], strict=True):
        powers = tuple(group.tolist().count(i) for i in face)
        if sum(powers) == len(group):
            for own, i in zip(terms, face, strict=True):
                own[powers] = to_flint(orders * (paid[i] - paid[face[-1]]))
    return [ring.from_dict(own) for own in terms]


def _has_one_sign(form: Form) -> bool:
    return len({coefficient > 0 for coefficient in form.coeffs()}) == 1


def _inside(leads: Sequence[Form], budget: Budget) -> list[Vector] | None:
    """The mixes of all the face's strategies at which they tie, or None if they cannot be listed."""
    if len(leads) == 1:
        return [[ONE]]
    if any(_has_one_sign(a - b) for a, b in itertools.combinations(leads, 2)):
        return []
    if len(leads) == 2:
        odds = algebraic_roots(_in_first_variable(leads[0]))
        return [[t / (t + 1), 1 / (t + 1)] for t in odds if t > 0]
    if leads[0].total_degree() > _HIGHEST_DEGREE:
        return None
    found = _inside_triangle(leads[0], leads[1], budget) if len(leads) == 3 else None
    return positive_zeros(leads[:-1], budget) if found is None else found


def _in_first_variable(form: Form, second_power: int | None = None) -> Polynomial:
    """The form with its other variables at 1; or only the terms with this power of the second."""
    total = fmpq_poly()
    for powers, coefficient in form.terms():
        if second_power in (None, powers[1]):
            total += fmpq_poly([0] * int(powers[0]) + [coefficient])
    return total


def _inside_triangle(first: Form, second: Form, budget: Budget) -> list[Vector] | None:
    """The common zeros (x, y, 1), found through t = x + shear y, for a shear that tells them apart."""
    shared = first.gcd(second)
    if not _has_one_sign(shared) or first == 0 or second == 0:
        return None  # perhaps a curve of rest points
    first, second = first / shared, second / shared
    if _has_one_sign(first) or _has_one_sign(second):
        return []
    t, y, z = first.context().gens()
    for shear in _SHEARS:
        pair = [form.compose(t - shear * y, y, z) for form in (first, second)]
        both = sorted(map(_in_second_variable, pair), key=len, reverse=True)
        linear = _linear_subresultant(*both)
        found: list[Vector] = []
        for root in algebraic_roots(_in_first_variable(pair[0].resultant(pair[1], 1))):
            budget.check()
            if root <= 0:
                continue
            common = _trimmed(list(map(root.at, linear)))
            if len(common) != 2 or all(root.at(own[0]) == 0 for own in both):
                common = _common_factor(*(_trimmed(list(map(root.at, own))) for own in both))
            if len(common) == 1:
                continue
            if (height := _only_root(common)) is None:
                break
            if height > 0 and (width := root - shear * height) > 0:
                found.append([weight / (width + height + 1) for weight in (width, height, 1)])
        else:
            return found
    return None


def _in_second_variable(form: Form) -> list[Polynomial]:
    """The coefficients, highest power first, each a polynomial in the first variable."""
    return [_in_first_variable(form, power) for power in range(int(form.degrees()[1]), -1, -1)]


def _linear_subresultant(first: list[Polynomial], second: list[Polynomial]) -> list[Polynomial]:
    """A linear polynomial that vanishes wherever both do, or [] if their sequence (Collins, 1967) has none.

    It spares Euclid's algorithm, which is slow at a root of high degree.
    """
    lead = scale = fmpq_poly(1)
    while len(second) > 2:
        drop, rest = len(first) - len(second), first
        for _ in range(drop + 1):
            pairs = itertools.zip_longest(rest[1:], second[1:], fillvalue=0)
            rest = [second[0] * own - rest[0] * other for own, other in pairs]
        first, second = second, [own / (lead * scale**drop) for own in _trimmed(rest)]
        lead, scale = first[0], first[0] ** drop * scale / scale**drop
    return second if len(second) == 2 else []


def _trimmed(coefficients: Sequence[Scalar]) -> list[Scalar]:
    return list(itertools.dropwhile(lambda entry: entry == 0, coefficients))


def _common_factor(first: list[Scalar], second: list[Scalar]) -> list[Scalar]:
    """Euclid's algorithm."""
    while second:
        while len(first) >= len(second):
            padded = second + [0] * (len(first) - len(second))
            first = _trimmed(plus(first, -first[0] / second[0], padded))
        first, second = second, first
    return first


def _only_root(coefficients: Sequence[Scalar]) -> Scalar | None:
    """The root, if the polynomial is a power of a linear one."""
    degree = len(coefficients) - 1
    root = -coefficients[1] / (degree * coefficients[0])
    terms = (coefficients[0] * math.comb(degree, k) * math.prod([-root] * k) for k in range(degree + 1))
    return root if list(terms) == list(coefficients) else None


def _judge(population_game: PopulationGame, shares: Shares, budget: Budget) -> RestPoint:
    """Judge the two-player game in which all other players are drawn from the rest point itself.

    It has the same fitness there and, up to a positive factor, the same derivatives.
    """
    population = population_game.populations[0]
    count, unit = len(shares), sum(shares)
    groups = list(itertools.combinations_with_replacement(support_of(shares), population_game.group_size - 2))
    chances = [
        math.prod(shares[i] ** k for i, k in Counter(own).items()) * count_orders(own) for own in groups
    ]
    paid = [[population.among((j, *group)) for group in groups] for j in range(count)]
    matrix = [
        [unit * _total([p * earned[i] for p, earned in zip(chances, column, strict=True)]) for column in paid]
        for i in range(count)
    ]
    point = classify(matrix, shares, budget)
    if point.reason in _ONLY_IF_LINEAR:
        point = _by_signs(population_game, point)
    if point.mutant is not None and point.stable is not False:
        move = plus(point.mutant, -1, shares)
        if dot(move, times(matrix, move)) == 0:
            point = replace(point, ess=None, mutant=None)
    mutant = None if point.mutant is None or point.reason is Reason.PUSHED_AWAY else _numbers(point.mutant)
    return replace(point, shares=_numbers(shares), fitness=_numbers(point.fitness), mutant=mutant)


def _by_signs(population_game: PopulationGame, point: RestPoint) -> RestPoint:
    """Follow the edges through the point along which the derivatives say nothing."""
    support = support_of(point.shares)
    best = [i for i, earned in enumerate(point.fitness) if earned == point.fitness[support[0]]]
    for edge in itertools.combinations(best, 2):
        if set(support) <= set(edge):
            for rising, falling in (edge, edge[::-1]):
                if point.shares[falling] != 0:
                    odds = point.shares[rising] / point.shares[falling]
                    if (
                        _sign_just_above(
                            _in_first_variable(_leads(population_game, (rising, falling))[0]), odds
                        )
                        >= 0
                    ):
                        return replace(point, reason=Reason.PUSHED_AWAY)
    if len(best) == 2:
        return replace(point, ess=True, reason=Reason.PULLED_BACK, mutant=None)
    return replace(point, reason=Reason.UNDECIDED)


def _sign_just_above(polynomial: Polynomial, place: Scalar) -> int:
    """The sign of the first derivative that is not zero there."""
    while polynomial != 0:
        value = ZERO
        for coefficient in reversed(polynomial.coeffs()):
            value = value * place + to_fraction(coefficient)
        if value != 0:
            return 1 if value > 0 else -1
        polynomial = polynomial.derivative()
    return 0


def _numbers(values: Vector) -> tuple[Number, ...]:
    return tuple(value.number() if isinstance(value, Algebraic) else value for value in values)


def _total(terms: Sequence[Scalar]) -> Scalar:
    """By halves, since an algebraic number is worked out by recursion through the sums that made it."""
    half = len(terms) // 2
    return _total(terms[:half]) + _total(terms[half:]) if half else terms[0]
