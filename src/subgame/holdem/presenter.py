"""A solution in words and tables."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.games.holdem.cards import STREETS, cards_text, cell_name, chart_cell
from subgame.games.holdem.sizes import PLAYERS
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.holdem.answer import SpotAnswer
    from subgame.holdem.view import View

RARE = 1e-3  # so seldom does play come to a point that the regret says little about it
_HANDS_ONE_BY_ONE = 30
_LEAST_WEIGHT = 5e-4  # of the heaviest: a lighter row would show as 0


def chips(amount: float, pot: int) -> str:
    """To about a ten-thousandth of the pot."""
    digits = max(0, 4 - int(math.log10(pot)))
    return "" if math.isnan(amount) else f"{round(amount, digits) + 0.0:,.{digits}f}"


def percent(share: float) -> str:
    return "" if math.isnan(share) else f"{share:.1%}"


def answer_blocks(answer: SpotAnswer) -> list[Block]:
    shown = view_blocks(answer.at())
    return [answer.game.heading(), *verdict_blocks(answer), *shown, *answer.closing_blocks()]


def verdict_blocks(answer: SpotAnswer) -> list[Block]:
    spot, found = answer.game, answer.equilibria[0]
    after = counted(found.iterations or 0, "iteration")
    measured = f"regret {found.regret:.3g} chips, and exploitability {found.exploitability:.2g}% of the pot"
    if found.reached:
        locked = " of the locked spot" * bool(spot.locks)
        verdict = f"One approximate equilibrium{locked}, after {after}: {measured}. There may be others."
    else:
        verdict = f"Not solved: {answer.stopped}. After {after}, the strategy has {measured}."
    rows = [
        [name, chips(payoff, spot.pot), f"{gain:.3g}"]
        for name, payoff, gain in zip(PLAYERS, found.payoffs, found.gains, strict=True)
    ]
    grid = Grid(["Player", "Payoff from the start" if spot.line else "Payoff", "Could gain"], rows, True)
    return [Paragraph(verdict), grid, *_lock_blocks(answer)]


def _lock_blocks(answer: SpotAnswer) -> list[Block]:
    spot = answer.game
    if not spot.locks:
        return []
    rules = [
        f"{PLAYERS[lock.point.node.player or 0]}, {lock.point.where}: {lock.rule}" for lock in spot.locks
    ]
    blocks: list[Block] = [Heading("What the locks cost", 2), Bullets(rules)]
    if not (free := answer.unlocked):
        return [*blocks, Paragraph("The spot was not solved without them, so the cost is not known.")]
    header = ["Player", "Payoff unlocked", "Payoff locked", "Cost", *["Exact cost is in"] * (not spot.rake)]
    rows = []
    for name, before, after, leak in zip(
        PLAYERS, free.payoffs, answer.equilibria[0].payoffs, answer.leaks, strict=True
    ):
        bounds = f"{chips(leak.least, spot.pot)} to {chips(leak.most, spot.pot)}"
        rows.append([name, *(chips(x, spot.pot) for x in (before, after, leak.cost)), bounds][: len(header)])
    caveat = (
        f"Without the locks, the spot was solved to a regret of {max(free.gains):.3g}. With them, both "
        "players know of the locks, and every other hand and decision has adjusted."
    )
    raked = " With rake, another equilibrium may give another cost." * bool(spot.rake)
    return [*blocks, Grid(header, rows, row_labels=True), Paragraph(caveat + raked)]


def situation(view: View) -> str:
    """Who is to do what."""
    node = view.point.node
    if node.player is not None:
        return f"{PLAYERS[node.player]} to act" + f", with {node.to_call:,} to call" * bool(node.to_call)
    if node.folder is not None:
        return f"{PLAYERS[node.folder]} has folded"
    return f"the {STREETS[node.street + 1]} is to come" if node.sequel else "showdown"


def caution(view: View) -> str:
    """What to say of a point that the solution avoids."""
    if not view.chance:
        return "Play never comes here, so there are no ranges to show."
    if view.chance >= RARE:
        return ""
    return (
        f"The solution comes here in under {RARE:.1%} of hands, so its regret says little about this point: "
        "take the ranges and the strategy as rough."
    )


def view_blocks(view: View) -> list[Block]:
    point, pot = view.point, view.game.pot
    blocks: list[Block] = [Heading(f"{point.where[0].upper()}{point.where[1:]}: {situation(view)}", 2)]
    reached = f" The solution plays this way in {percent(view.chance)} of hands." * (
        bool(point.earlier) and view.chance >= RARE
    )
    blocks.append(
        Paragraph(f"Board {cards_text(point.board)}, pot {view.pot:,}.{reached} {caution(view)}".strip())
    )
    if not view.chance:
        return blocks
    ranges = [
        [name, f"{own.weight.sum():.4g}", percent(own.mean(own.equity)), chips(own.mean(own.value), pot)]
        for name, own in zip(PLAYERS, view.holdings, strict=True)
    ]
    blocks.append(Grid(["Range", "Weight", "Equity", "Value from here"], ranges, row_labels=True))
    if view.player is not None:
        blocks += _hand_blocks(view, view.player)
    onward = view.actions or ("a card",) * bool(point.node.sequel)
    if onward:
        blocks.append(Paragraph(f"To go on, add {listing(onward, 'or')} to {option('after')}."))
    return blocks


def _hand_blocks(view: View, player: int) -> list[Block]:
    own, pot = view.holdings[player], view.game.pot
    held = np.flatnonzero((own.share > 0) & (own.weight >= _LEAST_WEIGHT * own.weight.max()))
    groups: dict[str, list[int]] = {}
    for k in held.tolist():
        high, low = view.game.hands[player][k].tolist()
        name = own.hands[k] if len(held) <= _HANDS_ONE_BY_ONE else cell_name(*chart_cell((high, low)))
        groups.setdefault(name, []).append(k)
    rows = []
    for name, hands in {"All": np.flatnonzero(own.share).tolist(), **groups}.items():
        shares = own.share[hands] / own.share[hands].sum()
        figures = [f"{own.weight[hands].sum():.4g}", percent(own.equity[hands] @ shares)]
        mix = map(percent, view.strategy[:, hands] @ shares)
        rows.append([name, *figures, chips(own.value[hands] @ shares, pot), *mix])
    grid = Grid(
        [f"{PLAYERS[player]} holds", "Weight", "Equity", "Value", *view.actions], rows, row_labels=True
    )
    merged = f"A row is the mean over its suits. {option('export', 'hands.csv')} writes every hand."
    return [grid, *[Paragraph(merged)] * (len(held) > _HANDS_ONE_BY_ONE)]
