"""Random games whose payoffs are quadratic on each side of a line, against arithmetic in fractions."""

import itertools
from fractions import Fraction as F

from hypothesis import given, settings
from hypothesis import strategies as st

import subgame
from subgame.base.expressions import parse_symbolic
from subgame.continuous.finding import Finder

GRID = [F(k, 60) for k in range(61)]
COARSE = GRID[::5]

# a*own^2 + (b + c*other)*own + d, on each side of own = e*other + f
quadratics = st.tuples(st.integers(-3, 1), st.integers(-2, 3), st.integers(-3, 3), st.integers(0, 1))
payoffs = st.tuples(
    quadratics, quadratics, st.integers(-1, 1), st.sampled_from([F(0), F(1, 2), F(1)]), st.booleans()
)


def text(payoff, own, other):
    *sides, e, f, closed = payoff
    below, above = (f"({a})*{own}^2 + ({b} + ({c})*{other})*{own} + {d}" for a, b, c, d in sides)
    return f"{below} if {own} {'<=' if closed else '<'} ({e})*{other} + {f} else {above}"


def piece(quadratic, own, other):
    a, b, c, d = quadratic
    return a * own**2 + (b + c * other) * own + d


def pays(payoff, own, other):
    below, above, e, f, closed = payoff
    return piece(below if own < e * other + f or (closed and own == e * other + f) else above, own, other)


def supremum(payoff, other):
    below, above, e, f, _ = payoff
    cut = e * other + f
    values = [pays(payoff, own, other) for own in (0, 1, min(max(cut, 0), 1))]
    for side, low, high in ((below, 0, min(cut, 1)), (above, max(cut, 0), 1)):
        peak = [F(-side[1] - side[2] * other) / (2 * side[0])] if side[0] else []
        values += [piece(side, x, other) for x in (low, high, *peak) if low <= x <= high and low < high]
    return max(values)


def crossings(first, second):
    """Of the edges, the borders and the first-order conditions, each as p*x + q*y = r."""

    def lines(payoff):
        return [
            (1, 0, 0),
            (1, 0, 1),
            (1, -payoff[2], payoff[3]),
            *((2 * a, c, -b) for a, b, c, _ in payoff[:2]),
        ]

    for (p, q, r), (s, t, u) in itertools.combinations(
        [*lines(first), *((q, p, r) for p, q, r in lines(second))], 2
    ):
        if p * t != q * s:
            yield F(r * t - q * u) / (p * t - q * s), F(p * u - r * s) / (p * t - q * s)


def members(found, x, y):
    """Its point, or those of a continuum whose free values are among these."""
    for values in itertools.product({x, y}, repeat=len(found["free"])):
        names = dict(zip(found["free"], values, strict=True))
        if found["when"] is None or value(found["when"], names):
            yield tuple(value(found["play"][name], names) for name in "xy")


def value(formula, names):
    if "sqrt" in formula:
        return eval(formula, {"sqrt": lambda x: x**0.5}, names)
    return parse_symbolic(f"1 if {formula} else 0" if set(formula) & set("<=>") else formula).evaluate(names)


def check(first, second):
    game = subgame.continuous_game(
        {"A": "x in [0, 1]", "B": "y in [0, 1]"}, {"A": text(first, "x", "y"), "B": text(second, "y", "x")}
    )
    finder = Finder(game.model)
    finder.run()
    listed = [found.to_dict() for found in finder.equilibria]
    assert finder.gap is None
    for x, y in {
        point
        for found in listed
        for pair in zip(COARSE, COARSE[::-1], strict=True)
        for point in members(found, *pair)
    }:
        if isinstance(x, F) and isinstance(y, F):
            assert all(
                pays(first, z, y) <= pays(first, x, y) and pays(second, z, x) <= pays(second, y, x)
                for z in GRID
            )
    for x, y in {*itertools.product(COARSE, repeat=2), *crossings(first, second)}:
        if 0 <= x <= 1 and 0 <= y <= 1:
            stable = pays(first, x, y) == supremum(first, y) and pays(second, y, x) == supremum(second, x)
            assert sum((x, y) in set(members(found, x, y)) for found in listed) == stable, (x, y)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(payoffs, payoffs)
def test_the_list_has_each_equilibrium_once_and_nothing_else(first, second):
    check(first, second)
