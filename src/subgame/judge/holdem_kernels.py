"""The judge's walk over one street's betting on one board, with a number of 64 bits for every hand.

A row of `nodes` is a node. Rows of `reach` and `values` are nodes too, counted from `first`. `values` has
two layers: what the hero's hands get by following the strategy, and by replying best.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from subgame.base.compiled import kernel
from subgame.games.holdem.cards import DECK
from subgame.games.holdem.runouts import LANES
from subgame.games.holdem.strength import add_margins

# The columns of `nodes`. LINK numbers a close among the street's, and LOCK is a row of `fixed`, or -1.
ROLE, CHILD, ACTIONS, SLOT, LINK, LOCK = range(6)
HERO, VILLAIN, FOLD, SHOWDOWN, DEAL = range(5)
FOLLOW, BEST = range(2)


@kernel(_nrt=False)
def _read_mix(node: Any, numbers: Any, width: int, places: Any, fixed: Any, mix: Any) -> None:
    """Fill `mix` by action and hand. `numbers` are one player's on this board. NaN in `fixed` is free."""
    actions, hands = node[ACTIONS], len(places)
    totals = mix[len(mix) - 1]
    for h in range(hands):
        totals[h] = 0.0
    for a in range(actions):
        start = node[SLOT] * width + a * LANES
        for h in range(hands):
            place = np.int64(places[h])
            at = np.uint64(start + (place & -LANES) * actions + (place & LANES - 1))
            mix[a, h] = numbers[at] if place >= 0 and actions > 1 else 0.0
            totals[h] += mix[a, h]
    for a in range(actions):
        for h in range(hands):
            mix[a, h] = mix[a, h] / totals[h] if totals[h] > 0 else 1 / actions
        for h in range(hands if node[LOCK] >= 0 else 0):
            if fixed[node[LOCK] + a, h] >= 0:
                mix[a, h] = fixed[node[LOCK] + a, h]


@kernel(_nrt=False)
def descend(
    nodes: Any, first: int, last: int, numbers: Any, width: int, places: Any, fixed: Any, mix: Any, reach: Any
) -> None:
    """From the villain's reach at the start of a round, in row 0, to that at all of its nodes."""
    for n in range(first, last):
        node, row = nodes[n], n - first
        if node[ROLE] == VILLAIN:
            _read_mix(node, numbers, width, places, fixed, mix)
        for a in range(node[ACTIONS]):
            child, chooses = node[CHILD] + a - first, node[ROLE] == VILLAIN
            for h in range(len(places)):
                reach[child, h] = reach[row, h] * (mix[a, h] if chooses else 1.0)


@kernel(_nrt=False)
def _set_met(own: Any, others: Any, twins: Any, reach: Any, payoff: float, sums: Any, values: Any) -> None:
    """To each hand, the payoff times the reach of all the hands that share no card with it."""
    for card in range(DECK):
        sums[card] = 0.0
    total = 0.0
    for j in range(len(others)):
        total += reach[j]
        sums[np.uint64(others[j, 0])] += reach[j]
        sums[np.uint64(others[j, 1])] += reach[j]
    for h in range(len(own)):
        twice = reach[np.uint64(twins[h])] if twins[h] >= 0 else 0.0
        values[h] = payoff * (total - sums[np.uint64(own[h, 0])] - sums[np.uint64(own[h, 1])] + twice)


@kernel(_nrt=False)
def ascend(
    nodes: Any,
    first: int,
    last: int,
    numbers: Any,
    width: int,
    places: Any,
    fixed: Any,
    mix: Any,
    reach: Any,
    payoffs: Any,
    cards: Any,
    later: Any,
    values: Any,
) -> None:
    """From the ends of a round back to its start. `later` has the values of closes before the river.

    An ending pays its first payoff, plus its second for a win and less that for a loss.
    """
    own, others, twins, own_ranked, others_ranked, sums = cards
    hands = len(own)
    for n in range(last - 1, first - 1, -1):
        node, follow, best = nodes[n], values[n - first, FOLLOW], values[n - first, BEST]
        if node[ROLE] == DEAL:
            for h in range(hands):
                follow[h], best[h] = later[node[LINK], FOLLOW, h], later[node[LINK], BEST, h]
        elif node[ROLE] >= FOLD:
            _set_met(own, others, twins, reach[n - first], payoffs[n, 0], sums, follow)
            if node[ROLE] == SHOWDOWN:
                add_margins(own_ranked, others_ranked, reach[n - first], payoffs[n, 1], sums, follow)
            for h in range(hands):
                best[h] = follow[h]
        else:
            chooses = node[ROLE] == HERO
            if chooses:
                _read_mix(node, numbers, width, places, fixed, mix)
            for h in range(hands):
                follow[h], best[h] = 0.0, -np.inf if chooses else 0.0
            for a in range(node[ACTIONS]):
                after = values[node[CHILD] + a - first]
                for h in range(hands):
                    follow[h] += after[FOLLOW, h] * (mix[a, h] if chooses else 1.0)
                    best[h] = max(best[h], after[BEST, h]) if chooses else best[h] + after[BEST, h]
            for h in range(hands if chooses and node[LOCK] >= 0 else 0):
                if fixed[node[LOCK], h] >= 0:
                    best[h] = 0.0
                    for a in range(node[ACTIONS]):
                        best[h] += mix[a, h] * values[node[CHILD] + a - first, BEST, h]


@kernel(_nrt=False)
def add_river(
    nodes: Any,
    bounds: Any,
    own: Any,
    other: Any,
    payoffs: Any,
    cards: Any,
    arriving: Any,
    mix: Any,
    reach: Any,
    values: Any,
    totals: Any,
) -> None:
    """Walk the rounds one at a time, so that each stays in the cache, and add their values to `totals`."""
    numbers, width, places, fixed = own
    other_numbers, other_width, other_places, other_fixed = other
    for k in range(len(bounds) - 1):
        first, last = bounds[k], bounds[k + 1]
        for h in range(len(other_places)):
            reach[0, h] = arriving[k, h] if other_places[h] >= 0 else 0.0
        descend(nodes, first, last, other_numbers, other_width, other_places, other_fixed, mix, reach)
        ascend(nodes, first, last, numbers, width, places, fixed, mix, reach, payoffs, cards, totals, values)
        for layer in (FOLLOW, BEST):
            for h in range(len(places)):
                totals[k, layer, h] += values[0, layer, h] if places[h] >= 0 else 0.0
