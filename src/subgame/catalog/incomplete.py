"""Sealed-bid auctions with independent private values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from subgame.base.numbers import ZERO
from subgame.catalog.family import Family, require_range
from subgame.games.bayesian import Bayesian, Decision, Draw, Positions
from subgame.games.tree import Tree


def first_price_auction(values: int = 3, bidders: int = 2) -> Tree:
    """Sealed bids; the highest wins and pays their own bid."""
    return _auction("First-price auction", values, bidders, range(values), max)


def second_price_auction(values: int = 3, bidders: int = 2) -> Tree:
    """Sealed bids; the highest wins and pays the second-highest (Vickrey, 1961)."""
    return _auction(
        "Second-price auction", values, bidders, range(1, values + 1), lambda bids: sorted(bids)[-2]
    )


def _auction(
    title: str, values: int, bidders: int, bids: range, price: Callable[[Sequence[int]], int]
) -> Tree:
    """Values from 1 up are equally likely, and a tie is settled by lot."""
    require_range("values", values, 1, 39)
    require_range("bidders", bidders, 2, 10)

    def payoffs(positions: Positions) -> list[Fraction]:
        made = [bids[k] for k in positions[bidders:]]
        top, paid = max(made), price(made)
        return [
            Fraction(positions[k] + 1 - paid, made.count(top)) if bid == top else ZERO
            for k, bid in enumerate(made)
        ]

    return Bayesian(
        players=[f"Bidder {k + 1}" for k in range(bidders)],
        draws=[Draw([f"value {value + 1}" for value in range(values)])] * bidders,
        moves=[Decision(k, [f"bid {bid}" for bid in bids], [k]) for k in range(bidders)],
        payoffs=payoffs,
    ).tree(f"{title}, values 1 to {values}", "", None)


GAMES: dict[str, Family] = {
    "first-price-auction": Family(
        first_price_auction, "First-price auction", "hidden", {"values": (1, 6), "bidders": (2, 3)}
    ),
    "second-price-auction": Family(
        second_price_auction, "Second-price auction", "hidden", {"values": (1, 6), "bidders": (2, 3)}
    ),
}
