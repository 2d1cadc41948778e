"""The inner loops of counterfactual regret minimisation in sequence form. arrays.py explains the arrays.

One vector, `work`, holds each player's realisation plan. To update a player, their part of it is overwritten
with what each sequence earns against the others' plans; a sweep up their information sets turns that into
regrets and a new strategy, and a sweep down turns the strategy back into a plan.

Indexes are unsigned, which spares the test for a negative index and so lets the loops vectorise.
"""

from __future__ import annotations

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.compiled import kernel
from subgame.solvers.regret.arrays import TILE, Iterate, Payoffs, Tiling, Variant

_FAST = {"nnan", "ninf", "nsz", "contract"}  # no reordering of sums
_TINY = 1e-150  # keeps a discounted regret from sinking into slow, denormal numbers
index = np.uint64
Span = tuple[int, int]
Rule = tuple[float, float, float]


@kernel(fastmath=_FAST)
def _sparse_product(payoffs: Payoffs, part: int, plans: Floats, earned: Floats) -> None:
    """Column by column, so that the many sequences that are never played cost next to nothing."""
    starts, rows, values, others = payoffs.starts, payoffs.rows, payoffs.values, payoffs.others
    first, column, count = payoffs.columns[part, 0], payoffs.columns[part, 1], payoffs.columns[part, 2]
    for k in range(count):
        played = plans[index(column + k)]
        if played == 0.0:
            continue
        begin, end = starts[index(first + k)], starts[index(first + k + 1)]
        if others.shape[1] == 0:
            for entry in range(index(begin), index(end)):
                earned[rows[entry]] += values[entry] * played
        else:
            for entry in range(index(begin), index(end)):
                value = values[entry] * played
                for other in range(others.shape[1]):
                    value *= plans[others[entry, other]]
                earned[rows[entry]] += value


@kernel(fastmath=True)
def _dense_product(layout: Tiling, payoffs: Payoffs, player: int, plans: Floats, earned: Floats) -> None:
    """A table: the player's payoffs, own strategy first, times the distribution of the others' choices."""
    joint, size = payoffs.joint, 1
    joint[0] = 1.0
    for other in range(len(layout.parts)):
        if other != player:
            first = layout.parts[other, 2] + 1
            width = layout.parts[other, 3] - first
            for k in range(size - 1, -1, -1):
                before = joint[k]
                for action in range(width):
                    joint[index(k * width + action)] = before * plans[index(first + action)]
            size *= width
    first = layout.parts[player, 2] + 1
    for action in range(layout.parts[player, 3] - first):
        row, total = index((player * (layout.parts[player, 3] - first) + action) * size), 0.0
        for cell in range(index(size)):
            total += payoffs.values[row + cell] * joint[cell]
        earned[first + action] = total


@kernel
def _earnings(layout: Tiling, payoffs: Payoffs, part: int, plans: Floats, earned: Floats) -> None:
    """What each of the part's sequences collects at the leaves where it was the player's last move."""
    for slot in range(index(layout.parts[part, 2]), index(layout.parts[part, 3])):
        earned[slot] = 0.0
    if len(payoffs.joint):
        _dense_product(layout, payoffs, part, plans, earned)
    else:
        _sparse_product(payoffs, part, plans, earned)


@kernel(fastmath=_FAST)
def _sweep_up(layout: Tiling, part: int, state: Iterate, rule: Rule, value: Floats, total: Floats) -> None:
    tiles, parents = layout.tiles, layout.parents
    work, regrets, strategy = state.work, state.regrets, state.strategy
    keep_gains, keep_losses, optimism = rule
    for tile in range(layout.parts[part, 1] - 1, layout.parts[part, 0] - 1, -1):
        first, sets, count, width = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2], tiles[tile, 3]
        for k in range(count):
            value[k] = strategy[first + k] * work[first + k]
            total[k] = 0.0
        for row in range(first + count, first + count * width, count):
            for k in range(count):
                value[k] += strategy[row + k] * work[row + k]
        for row in range(first, first + count * width, count):
            for k in range(count):
                gain = work[row + k] - value[k]
                regret = regrets[row + k] + gain
                regret = max(regret, 0.0) * keep_gains + min(regret, -_TINY) * keep_losses
                regrets[row + k] = regret
                wanted = max(regret + optimism * gain, 0.0)
                strategy[row + k] = wanted
                total[k] += wanted
        for k in range(count):
            work[parents[sets + k]] += value[k]
        for k in range(count):
            idle = total[k] < _TINY
            value[k] = 1.0 / width if idle else 0.0
            total[k] = 0.0 if idle else 1.0 / total[k]
        for row in range(first, first + count * width, count):
            for k in range(count):
                strategy[row + k] = strategy[row + k] * total[k] + value[k]


@kernel(fastmath=_FAST)
def _sweep_down(layout: Tiling, part: int, state: Iterate, weight: float, reach: Floats) -> None:
    tiles, parents = layout.tiles, layout.parents
    work, strategy, summed = state.work, state.strategy, state.summed
    work[layout.parts[part, 2]] = 1.0
    summed[layout.parts[part, 2]] += weight
    for tile in range(layout.parts[part, 0], layout.parts[part, 1]):
        first, sets, count, width = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2], tiles[tile, 3]
        for k in range(count):
            reach[k] = work[parents[sets + k]]
        for row in range(first, first + count * width, count):
            for k in range(count):
                played = strategy[row + k] * reach[k]
                work[row + k] = played
                summed[row + k] += weight * played


@kernel
def start(layout: Tiling, state: Iterate) -> None:
    """Uniform strategies, and their plans."""
    tiles = layout.tiles
    for tile in range(len(tiles)):
        for place in range(tiles[tile, 0], tiles[tile, 0] + tiles[tile, 2] * tiles[tile, 3]):
            state.strategy[place] = 1.0 / tiles[tile, 3]
    for part in range(len(layout.parts)):
        _sweep_down(layout, part, state, 0.0, np.empty(TILE))


@kernel
def _kept(t: float, power: float) -> float:
    if np.isinf(power):
        return 1.0 if power > 0 else 0.0
    return 1.0 / (1.0 + t**-power)


@kernel
def iterate(
    layout: Tiling, payoffs: Payoffs, state: Iterate, variant: Variant, steps: Span, parts: Span
) -> None:
    """Run the iterations in the range `steps`, each of which updates the range `parts` in turn."""
    value, total = np.empty(TILE), np.empty(TILE)
    for step in range(steps[0], steps[1]):
        t = step + 1.0
        rule = _kept(t, variant.alpha), _kept(t, variant.beta), variant.optimism
        for part in range(parts[0], parts[1]):
            _earnings(layout, payoffs, part, state.work, state.work)
            _sweep_up(layout, part, state, rule, value, total)
            _sweep_down(layout, part, state, t**variant.gamma, value)


@kernel(fastmath=_FAST)
def gain(layout: Tiling, payoffs: Payoffs, plans: Floats, earned: Floats, part: int) -> float:
    """What a best response to `plans` adds within one part. `earned` is scratch space."""
    tiles, parents, best = layout.tiles, layout.parents, np.empty(TILE)
    _earnings(layout, payoffs, part, plans, earned)
    current = 0.0
    for slot in range(index(layout.parts[part, 2]), index(layout.parts[part, 3])):
        current += plans[slot] * earned[slot]
    for tile in range(layout.parts[part, 1] - 1, layout.parts[part, 0] - 1, -1):
        first, sets, count, width = tiles[tile, 0], tiles[tile, 1], tiles[tile, 2], tiles[tile, 3]
        for k in range(count):
            best[k] = earned[first + k]
        for row in range(first + count, first + count * width, count):
            for k in range(count):
                best[k] = max(best[k], earned[row + k])
        for k in range(count):
            earned[parents[sets + k]] += best[k]
    return earned[layout.parts[part, 2]] - current
