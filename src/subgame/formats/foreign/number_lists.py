"""Tables that are nothing but numbers: GameTracer's and QuantEcon's .gam, and the input of lrsnash."""

from __future__ import annotations

import math

import numpy as np

from subgame.base.arrays import Ints
from subgame.formats.gambit_tokens import Tokens
from subgame.formats.nfg import listed_payoffs
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape


def read_gam(text: str) -> Table:
    """A block for each player, in which the first player's strategy changes fastest."""
    tokens, pool = Tokens(text), PoolBuilder()
    with tokens.locating():
        shape = [tokens.whole("a count of strategies") for _ in range(player_count(tokens))]
        check_shape(shape)
        blocks = listed_payoffs(tokens, pool, len(shape), math.prod(shape)).reshape(len(shape), -1)
        return unlabelled(np.stack([block.reshape(shape, order="F") for block in blocks]), pool)


def read_lrsnash(text: str) -> Table:
    """The two sizes, and then each player's matrix, row by row."""
    tokens, pool = Tokens(text), PoolBuilder()
    with tokens.locating():
        check_shape(shape := [tokens.whole("the number of rows"), tokens.whole("the number of columns")])
        return unlabelled(listed_payoffs(tokens, pool, 2, math.prod(shape)).reshape(2, *shape), pool)


def player_count(tokens: Tokens) -> int:
    players = tokens.whole("the number of players")
    check_shape([1] * min(players, 1000))
    return players


def unlabelled(cells: Ints, pool: PoolBuilder) -> Table:
    players = ["Row", "Column"] if len(cells) == 2 else [""] * len(cells)
    return assemble_table(players, [[""] * size for size in cells.shape[1:]], cells, pool)
