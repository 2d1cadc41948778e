"""Sealed-bid auctions in which values are uniform and any bid may be made."""

from __future__ import annotations

from fractions import Fraction

from subgame.base.errors import GameError
from subgame.catalog.family import Family, require_range
from subgame.formats.game_reader import read
from subgame.games.game import Game

MOST_BIDDERS = 20


def _auction(title: str, bidders: int, top: Fraction, win: str, lose: str) -> Game:
    """`win` and `lose` are formulas in {value}, {bid} and {rival}. A tie goes to the first of those in it."""
    require_range("bidders", bidders, 2, MOST_BIDDERS)
    if top <= 0:
        raise GameError(f"top is {top}", "The highest value must be positive.")
    numbers = range(1, bidders + 1)
    lines = [f"title: {title}", f"players: {', '.join(f'Bidder {k}' for k in numbers)}", f"let top = {top}"]
    for k in numbers:
        earlier, later = [f"b{j}" for j in numbers if j < k], [f"b{j}" for j in numbers if j > k]
        wins = " and ".join([*(f"b{k} > {x}" for x in earlier), *(f"b{k} >= {x}" for x in later)])
        rivals = ", ".join([*earlier, *later])
        names = {"value": f"v{k}", "bid": f"b{k}", "rival": f"max({rivals})" if bidders > 2 else rivals}
        lines += [f"types Bidder {k}: v{k} uniform [0, top]", f"actions Bidder {k}: b{k} in [0, inf)"]
        lines.append(f"payoff Bidder {k}: {win.format(**names)} if {wins} else {lose.format(**names)}")
    return read("\n".join(lines))


def first_price(bidders: int = 2, top: Fraction = Fraction(1)) -> Game:
    """The highest bidder wins and pays their bid. Values are uniform from 0 to the top."""
    return _auction("First-price auction, uniform values", bidders, top, "{value} - {bid}", "0")


def second_price(bidders: int = 2, top: Fraction = Fraction(1)) -> Game:
    """The highest bidder wins and pays the next bid. Values are uniform from 0 to the top."""
    return _auction("Second-price auction, uniform values", bidders, top, "{value} - {rival}", "0")


def all_pay(bidders: int = 2, top: Fraction = Fraction(1)) -> Game:
    """The highest bidder wins, and all pay their bids. Values are uniform from 0 to the top."""
    return _auction("All-pay auction, uniform values", bidders, top, "{value} - {bid}", "-{bid}")


_SIZES = {"bidders": (2, 8)}
GAMES: dict[str, Family] = {
    "uniform-first-price": Family(first_price, "First-price auction, uniform values", "continuous", _SIZES),
    "uniform-second-price": Family(
        second_price, "Second-price auction, uniform values", "continuous", _SIZES
    ),
    "uniform-all-pay": Family(all_pay, "All-pay auction, uniform values", "continuous", _SIZES),
}
