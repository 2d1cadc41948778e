"""The most that one variable can make of a payoff, whether or not some value of it reaches that."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy

from subgame.continuous.deviations import borders
from subgame.exact.symbolic.algebra import Root, coefficients, reduced, roots, slope, with_terms_cancelled
from subgame.exact.symbolic.cases import Case, Cases, always, at, compared, merged, possible
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Point,
    any_of,
    both,
    compare,
    defined,
    filled,
    is_undefined,
    negation,
)
from subgame.exact.symbolic.domains import Domain, beside
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.regions import pinned, simplified
from subgame.games.continuous import ContinuousGame
from subgame.judge.continuous import better_choice


class Best(NamedTuple):
    """The supremum `value`, which may be infinite. `side` is 0 if `choice` reaches it.

    Otherwise it is approached from just above (1) or below (-1) the choice, which may be infinite too.
    """

    when: Condition
    value: Expr
    choice: Expr
    side: int = 0


def supremum(payoff: Cases, domain: Domain, prover: Prover) -> list[Best]:
    """For all values of the other letters, in cases that exclude one another. Proved, or else Undecided."""
    payoff = possible(payoff, prover.given(domain.condition))
    options = [x for x in dict.fromkeys(_options(payoff, domain)) if not prover.refutes(x.when)]
    options.sort(key=lambda x: bool(x.side))
    found = []
    for k, one in enumerate(options):
        beaten = (
            both(other.when, _beats(other.value, one.value, j < k))
            for j, other in enumerate(options)
            if j != k
        )
        if (when := simplified(both(one.when, negation(any_of(beaten))), prover)) is not False:
            found.append(Best(when, tidy(one.value), tidy(one.choice), one.side))
    if not prover.proves(any_of(x.when for x in found)) or not all(
        _is_bound(x, payoff, domain, prover) for x in found
    ):
        raise Undecided
    return found


def best_payoff(game: ContinuousGame, player: int, others: Point, prover: Prover | None = None) -> Cases:
    """The supremum of a player's payoff, when `others` gives a formula for each of the others' choices.

    It is for games of one stage and no types. May raise Undecided.
    """
    model = game.model
    own = [model.domains[move.name] for move in game.moves if move.player == player]
    fixed = {x: value for x, value in others.items() if x not in [domain.symbol for domain in own]}
    return highest(at(model.payoffs[player], fixed), own, prover or model.prover)


def highest(payoff: Cases, domains: Sequence[Domain], prover: Prover) -> Cases:
    """The supremum over several variables, taken one at a time from the last."""
    for k in reversed(range(len(domains))):
        if any(case.value.is_infinite for case in payoff):
            raise Undecided
        best = supremum(payoff, domains[k], prover.given(*(domain.condition for domain in domains[:k])))
        payoff = merged(Case(x.when, x.value) for x in best)
    return payoff


def _beats(first: Expr, second: Expr, on_ties: bool) -> Condition:
    if first.is_infinite or second.is_infinite:
        return bool(first.is_infinite and (on_ties or not second.is_infinite))
    return compare(first, ">=" if on_ties else ">", second)


def _options(payoff: Cases, domain: Domain) -> Iterator[Best]:
    x = domain.symbol
    edges = [
        root for part in borders([domain.condition, *(c.when for c in payoff)], x) for root in roots(part, x)
    ]
    level = [root for case in payoff for root in roots(slope(case.value, x), x)]
    for point, exists in [*level, *edges] or [Root(sympy.S.Zero)]:
        inside = both(exists, filled(domain.condition, {x: point}))
        yield from (Best(both(inside, when), value, point) for when, value in at(payoff, {x: point}))
    for when, value in () if domain.values else payoff:
        for side in (1, -1):
            for point, exists in [*edges, Root(side * sympy.oo)]:
                if (near := both(exists, beside(both(domain.condition, when), x, point, side))) is not False:
                    yield from (
                        Best(both(near, *more), limit, point, side)
                        for limit, *more in _limits(value, x, point, side)
                    )


def _limits(value: Expr, x: Expr, point: Expr, side: int) -> Iterator[tuple[Expr, Condition]]:
    """Those that are not minus infinity, each with where it holds."""
    value = reduced(value)
    if point.is_infinite and coefficients(sympy.expand(value), x):
        yield sympy.oo, beside(compare(side * slope(value, x), ">"), x, point, side)
        yield value.xreplace({x: 0}), beside(compare(slope(value, x), "=="), x, point, side)
    elif point.is_finite is not False and not is_undefined(there := value.xreplace({x: point})):
        regular = filled(defined(value), {x: point})
        yield there, regular
        if pins := pinned(singular := with_terms_cancelled(negation(regular))):  # as x/(x + y) at y = 0
            for limit, when in _limits(value.xreplace(pins), x, point.xreplace(pins), side):
                yield limit, both(when, singular)
    elif value.free_symbols | point.free_symbols <= {x}:
        limit = sympy.limit(value, x, point, "+" if side > 0 else "-")
        if limit == sympy.oo or (limit.is_number and limit.is_finite and not limit.has(sympy.Limit)):
            yield limit, True


def _is_bound(best: Best, payoff: Cases, domain: Domain, prover: Prover) -> bool:
    here = prover.given(best.when)
    if not best.side:
        return better_choice(payoff, [domain], {domain.symbol: best.choice}, here) is None
    above = best.value.is_infinite or here.given(domain.condition).refutes(
        compared(payoff, ">", always(best.value))
    )
    return bool(above)
