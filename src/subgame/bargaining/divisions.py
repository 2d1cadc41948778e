"""The solutions of Nash (1950) and of Kalai and Smorodinsky (1975), for players with utilities.

Floats find the first player's share. A formula for it is kept only if it is proved to solve the equation.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import sympy

from subgame.bargaining.letters import LetterTerms
from subgame.bargaining.terms import Quantity, crossing
from subgame.base.errors import GameError
from subgame.exact.symbolic.stopping import attempt
from subgame.exact.symbolic.terms import rational
from subgame.games.game import why_in_letters
from subgame.judge.bargaining import gains

_SECONDS = 5.0  # for SymPy's search for a formula
_LONGEST = 60  # operations in a formula that is worth reading
_GRID = 2_000


class Division(NamedTuple):
    """The first player's share, the formula in it that is 0 there, and whether no other share can be one."""

    share: Quantity
    equation: Quantity
    unique: bool


def divide(terms: LetterTerms, nash: bool) -> Division:
    x, (first, second), pie = terms.x, terms.outside, terms.pie
    low, high = first, pie - second
    own = terms.utility(0, x) - terms.utility(0, first)
    other = terms.utility(1, pie - x) - terms.utility(1, second)
    if nash:
        equation = own.diff(x) * other + own * other.diff(x)
    else:
        equation = own / own.xreplace({x: high}) - other / other.xreplace({x: low})
    a, b = terms.exponent(0), terms.exponent(1)
    if None not in (a, b) and first == second == 0 and (nash or a == b):
        return Division(pie * a / (a + b), equation, True)
    ranges = ((low, high), (second, pie - first))
    unique = all(own == 1 or terms.is_regular(k, *ranges[k], nash) for k, own in enumerate((a, b)))
    if terms.game.pool.unset:
        for root in _roots(equation, x) if unique else ():
            inside = terms.proves(low, "<=", root) and terms.proves(root, "<=", high)
            if inside and terms.proves(equation.xreplace({x: root}), "==", 0):
                return Division(root, equation, True)
        problem, remedy = why_in_letters(terms.game, None)
        raise GameError(f"{problem}, and no formula was found for these utilities", remedy)
    near = _nash_share(terms, equation) if nash else _proportional_share(terms)
    for root in _candidates(near, equation, x):
        close = abs(root.evalf() - near) <= 1e-10 * float(pie)
        if close and terms.proves(equation.xreplace({x: root}), "==", 0):
            return Division(root, equation, unique)
    return Division(near, equation, unique)


def _candidates(near: float, equation: Quantity, x: Quantity) -> Iterator[Quantity]:
    yield rational(Fraction(near).limit_denominator(10_000))
    yield from _roots(equation, x)


def _roots(equation: Quantity, x: Quantity) -> list[Quantity]:
    """Those that can be written with roots, logarithms and exponentials. Some may be false."""
    found = []
    with attempt(_SECONDS), suppress(NotImplementedError, ValueError, TypeError):
        found = sympy.solve(equation, x, check=False, simplify=False, cubics=False, quartics=False)
    readable = (sympy.Add, sympy.Mul, sympy.Pow, sympy.log, sympy.exp, sympy.Symbol, sympy.Rational)
    return [
        root
        for root in found
        if all(isinstance(own, readable) or own is sympy.E for own in sympy.preorder_traversal(root))
        and root.count_ops() <= _LONGEST
        and root.is_real is not False
    ]


def _bounds(terms: LetterTerms) -> tuple[float, float]:
    return float(terms.outside[0]), float(terms.pie - terms.outside[1])


def _nash_share(terms: LetterTerms, slope: Quantity) -> float:
    """The best point of a grid, and then where the product stops rising."""
    low, high = _bounds(terms)
    grid = [low + (high - low) * k / _GRID for k in range(_GRID + 1)]
    products = [own * other for own, other in (gains(terms.game, share) for share in grid)]
    best = min(max(products.index(max(products)), 1), _GRID - 1)
    return crossing(lambda share: -float(slope.xreplace({terms.x: share})), grid[best - 1], grid[best + 1])


def _proportional_share(terms: LetterTerms) -> float:
    game, (low, high) = terms.game, _bounds(terms)
    most = gains(game, high)[0], gains(game, low)[1]
    return crossing(lambda x: gains(game, x)[0] * most[1] - gains(game, x)[1] * most[0], low, high)
