"""The arrays that the kernels work on.

Every sequence (an action of a player, or a player's empty sequence) has a *place* in one flat vector. A
*tile* is up to TILE information sets of one depth and width, stored action by action, so that one vector
instruction serves several sets. A *part* is a share of one player's sets that no other set leads to or
follows: its places are one range, which begins with a copy of the empty sequence. Parts of one player can be
updated side by side.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Floats, Ints

Indexes = NDArray[np.unsignedinteger[Any]]
TILE = 256


class Tiling(NamedTuple):
    tiles: Indexes  # rows of: first place, first set, number of sets, width; shallow tiles first
    parents: Indexes  # per set: the place of the sequence that leads to it
    parts: Ints  # rows of: first tile, end tile, first place, end place


class Payoffs(NamedTuple):
    """The operator from the others' plans to what each sequence of a part earns, scaled to at most 1.

    For a tree, each part has a sparse matrix whose columns are the places of the next player. A table has
    only `values`, its payoffs with the owner's strategy as the first axis, and `joint`.
    """

    columns: Ints  # per part: where its `starts` begin, the place of its first column, its number of columns
    starts: Indexes  # per column: its first entry
    rows: Indexes  # per entry
    values: Floats  # per entry: payoff times chance
    others: Indexes  # [entry, player]: the places of the third and further players
    joint: Floats  # scratch space for the distribution of the others' choices


class Iterate(NamedTuple):
    """Vectors over places."""

    work: Floats  # the current realisation plans
    regrets: Floats
    strategy: Floats
    summed: Floats  # the weighted sum of all plans so far


class Variant(NamedTuple):
    """With r the new regret and R the stored one, iteration t does three things.

    R becomes R + r, then its positive entries are multiplied by tᵅ/(tᵅ+1) and its negative ones by
    tᵝ/(tᵝ+1). Play is in proportion to [R + optimism·r]⁺. The plan enters the average with weight tᵞ.
    """

    alpha: float  # either may be inf, to keep all, or -inf, to keep nothing
    beta: float
    optimism: float
    gamma: float
