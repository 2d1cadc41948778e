"""Guesses at strategies that are functions of a private type from an interval."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import sympy

from subgame.exact.symbolic.algebra import coefficients, fraction, reduced, roots, slope, solutions
from subgame.exact.symbolic.averages import integral
from subgame.exact.symbolic.cases import always
from subgame.exact.symbolic.conditions import Expr
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_auction import RIVAL_BID, RIVAL_VALUE, Auction
from subgame.games.continuous_model import Model, Rules
from subgame.judge.continuous_auctions import expected_payoff, interim_payoff

_MOST_GUESSES = 8


def bid_functions(auction: Auction) -> Iterator[Expr]:
    """Polynomials under which no value gains, to first order, by bidding as if it were another."""
    v, z, (low, high) = auction.value.symbol, symbol("posed value"), auction.value.ends

    def condition(rule: Expr) -> Expr:
        return slope(interim_payoff(auction, rule, rule.xreplace({v: z}), z), z).xreplace({z: v})

    bids = (auction.bid.symbol, RIVAL_BID)
    if any(slope(outcome, x).has(*bids) for outcome in (auction.win, auction.lose) for x in bids):
        k = sympy.Dummy("k", real=True)
        line = low + k * (v - low)
        yield from (tidy(line.xreplace({k: x.value})) for x in roots(condition(line).xreplace({v: high}), k))
        return
    for degree in (1, len(auction.values)):
        weights = sympy.symbols(f"c:{degree + 1}", cls=sympy.Dummy, real=True)
        rule = sympy.Add(*(c * (v - low) ** k for k, c in enumerate(weights)))
        equations = [x for x in coefficients(fraction(condition(rule))[0], v) or () if x != 0]
        for point in solutions(equations, list(weights)):
            # Where the constant is left open, the lowest value cannot win, and so bids the least that it may.
            least = (auction.bid.low or sympy.S.Zero).xreplace({v: low})
            if not (guess := rule.xreplace(point).xreplace({weights[0]: least})).has(*weights):
                yield tidy(guess)


def revenue(auction: Auction, rule: Expr) -> Expr:
    """What the bidders pay on average, or None unless each gets their value, if they win, less a payment."""
    v = auction.value.symbol
    if (paying := reduced(v - auction.win)).has(v) or auction.lose.has(v) or paying.has(RIVAL_VALUE):
        return None
    payments = Auction(auction.values, auction.bids, paying, -auction.lose)
    return tidy(len(auction.values) * expected_payoff(payments, rule))


def linear_rules(model: Model) -> Iterator[Rules]:
    """Rules that are linear in each mover's types, and meet the first-order conditions for all of them."""
    game, types = model.game, [domain.symbol for domain in model.uniform]
    guess, weights = {}, []
    for move in game.moves:
        terms = [1, *(t for t in types if t.name in move.knows)]
        weights += (own := [sympy.Dummy("c", real=True) for _ in terms])
        guess[symbol(move.name)] = sympy.Add(*(c * term for c, term in zip(own, terms, strict=True)))
    for pieces in itertools.islice(itertools.product(*model.payoffs), _MOST_GUESSES):
        equations = []
        for move in game.moves:
            rise = slope(pieces[move.player or 0].value, symbol(move.name)).xreplace(guess)
            for domain in (d for d in model.uniform if d.symbol.name not in move.knows):
                rise = integral(rise, domain.symbol, *domain.ends)
            parts = [fraction(rise)[0]]
            for t in types:
                parts = [c for part in parts for c in coefficients(part, t) or (sympy.S.One,)]
            equations += [part for part in parts if part != 0]
        for point in solutions(equations, weights) if equations else ():
            rules = {x.name: tidy(rule.xreplace(point)) for x, rule in guess.items()}
            if not any(rule.has(*weights) for rule in rules.values()):
                yield {name: always(rule) for name, rule in rules.items()}
