"""Symmetric auctions with uniform values, known by what their payoffs do and not by how they are written."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from subgame.exact.symbolic.cases import Cases, at
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Sign,
    all_of,
    any_of,
    both,
    compare,
    rewritten,
    signs_within,
)
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_model import Model

RIVAL_BID, RIVAL_VALUE = symbol("rival bid"), symbol("rival value")


@dataclass(frozen=True)
class Auction:
    """Ties aside, a bidder gets `win` by outbidding the highest rival, and `lose` otherwise.

    Both are in the first bidder's value and bid and in RIVAL_BID; with two bidders, in RIVAL_VALUE too.
    """

    values: tuple[Domain, ...]
    bids: tuple[Domain, ...]
    win: Expr
    lose: Expr

    @property
    def value(self) -> Domain:
        return self.values[0]

    @property
    def bid(self) -> Domain:
        return self.bids[0]

    def highest_below(self, t: Expr) -> Expr:
        """The chance that every rival's value is below t."""
        low, high = self.value.ends
        return ((t - low) / (high - low)) ** (len(self.values) - 1)


def auction_of(model: Model) -> Auction | None:
    """The game as an auction, if it is proved to be one. May raise Undecided."""
    game, count = model.game, len(model.game.players)
    types, moves = (sorted(listed, key=lambda x: x.player or 0) for listed in (game.types, game.moves))
    for listed in (types, moves):
        if (
            count < 2
            or [x.player for x in listed] != list(range(count))
            or not all(x.interval for x in listed)
        ):
            return None
    if any(move.knows != {own.name} for move, own in zip(moves, types, strict=True)):
        return None
    values, bids = (tuple(model.domains[x.name] for x in listed) for listed in (types, moves))
    swaps = [_swap(values, k) | _swap(bids, k) for k in range(count)]
    if any((values[k].at(swaps[k]), bids[k].at(swaps[k])) != (values[0], bids[0]) for k in range(count)):
        return None
    prover, own = model.within(model.domains), bids[0].symbol
    payoffs = [at(payoff, swap) for payoff, swap in zip(model.payoffs, swaps, strict=True)]
    rivals = [bid.symbol for bid in bids[1:]]
    outcomes = [_outcome(payoffs, own, relation, rivals, prover) for relation in "><"]
    if None in outcomes:
        return None
    win, lose = (x.xreplace({values[1].symbol: RIVAL_VALUE} if count == 2 else {}) for x in outcomes)
    if (win.free_symbols | lose.free_symbols) & {domain.symbol for domain in (*values[1:], *bids[1:])}:
        return None
    return Auction(values, bids, win, lose) if win != lose else None


def _swap(domains: tuple[Domain, ...], k: int) -> dict[Expr, Expr]:
    return {domains[0].symbol: domains[k].symbol, domains[k].symbol: domains[0].symbol}


def _outcome(payoffs: list[Cases], own: Expr, relation: str, rivals: list[Expr], prover: Prover) -> Expr:
    """The one formula that pays all whose bids stand in this relation to the highest rival's, or None."""
    formula = None
    for top in rivals:
        order = both(compare(own, relation, top), all_of(compare(top, ">", x) for x in rivals if x != top))
        order = both(order, all_of(compare(own, ">", x) for x in rivals if relation == ">"))
        if formula is None:
            if (witness := prover.witness(order)) is None:
                return None
            value = next(value for when, value in payoffs[0] if Spot(witness).meets(when))
            formula = value.xreplace({top: RIVAL_BID})
        wanted = formula.xreplace({RIVAL_BID: top})
        cases = (case for payoff in payoffs for case in payoff if case.value != wanted)
        settle = partial(_settled, {sign.formula: sign.signs for sign in signs_within(order)})
        other = any_of(both(rewritten(when, settle), compare(value, "!=", wanted)) for when, value in cases)
        if not prover.refutes(both(order, other)):
            return None
    return formula


def _settled(known: dict[Expr, int], sign: Sign) -> Condition:
    """Most comparisons are those of the order itself, and need no prover."""
    return bool(known[sign.formula] & sign.signs) if sign.formula in known else sign
