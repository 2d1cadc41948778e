"""The judge of a bid function that all bidders use. It tries every bid for every value."""

from __future__ import annotations

from subgame.exact.symbolic.algebra import reduced, slope
from subgame.exact.symbolic.averages import integral
from subgame.exact.symbolic.conditions import Expr, both, compare, defined, filled, negation
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_auction import RIVAL_BID, RIVAL_VALUE, Auction


def interim_payoff(auction: Auction, rule: Expr, bid: Expr, beaten: Expr) -> Expr:
    """What a bid pays on average, if it beats the rivals whose values are below `beaten`."""
    v, t, (low, high) = auction.value.symbol, RIVAL_VALUE, auction.value.ends
    bids = {auction.bid.symbol: bid, RIVAL_BID: rule.xreplace({v: t})}
    density = slope(auction.highest_below(t), t)
    won = integral(auction.win.xreplace(bids) * density, t, low, beaten)
    return won + integral(auction.lose.xreplace(bids) * density, t, beaten, high)


def expected_payoff(auction: Auction, rule: Expr) -> Expr:
    v, (low, high) = auction.value.symbol, auction.value.ends
    return reduced(integral(interim_payoff(auction, rule, rule, v), v, low, high) / (high - low))


def objection(auction: Auction, rule: Expr, prover: Prover) -> str | None:
    """Why it is no equilibrium for all to bid by this rule, or None if it is one. May raise Undecided.

    The rule must rise with the value, so that ties have no weight. Any bid is then the bid of some value,
    or else above or below all of those.
    """
    value, x = auction.value, auction.bid.symbol
    v, z, (low, high) = value.symbol, symbol("posed value"), value.ends
    here = prover.given(value.condition)
    if here.witness(negation(both(defined(rule), filled(auction.bid.condition, {x: rule})))) is not None:
        return "the bid is not always within its range"
    rising = both(defined(rule, smooth=True), compare(slope(rule, v), ">"))
    if prover.given(value.interior).witness(negation(rising)) is not None:
        return "the bid does not rise with the value"
    now = interim_payoff(auction, rule, rule, v)
    for bid, beaten, when in (
        (rule.xreplace({v: z}), z, value.at({v: z}).condition),
        (x, high, compare(x, ">", rule.xreplace({v: high}))),
        (x, low, compare(x, "<", rule.xreplace({v: low}))),
    ):
        gain = reduced(interim_payoff(auction, rule, bid, beaten) - now)
        if here.witness(both(when, filled(auction.bid.condition, {x: bid}), compare(gain, ">"))) is not None:
            return "some value gains by another bid"
    return None
