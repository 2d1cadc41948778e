"""Many hands of fixed strategies, move by move, in compiled code."""

from __future__ import annotations

from typing import Any

import numpy as np

from subgame.base.compiled import kernel

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_UNIT = 2.0**-53


@kernel
def _scramble(x: Any) -> Any:
    """The output function of SplitMix64 (Steele, Lea and Flood, 2014)."""
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@kernel
def play_hands(
    first_child: Any, child: Any, threshold: Any, is_chance: Any, deal_key: Any, mix_key: Any, ends: Any
) -> None:
    """Fill `ends` with the leaf of each hand. `threshold` holds the running total of each move's odds.

    A hand's deal depends only on `deal_key` and the hand's position, so deals can be mirrored.
    """
    mixing = mix_key
    for hand in range(len(ends)):
        dealing = _scramble(deal_key + np.uint64(hand) * _GAMMA)
        node = 0
        while first_child[node] < first_child[node + 1]:
            if is_chance[node]:
                dealing += _GAMMA
                bits = _scramble(dealing)
            else:
                mixing += _GAMMA
                bits = _scramble(mixing)
            draw = np.int64(bits >> np.uint64(11)) * _UNIT
            move = np.int64(first_child[node])
            for option in range(first_child[node], first_child[node + 1] - 1):
                move += draw >= threshold[option]
            node = child[move]
        ends[hand] = node
