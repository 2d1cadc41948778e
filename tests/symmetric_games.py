"""Symmetric tables for the tests of populations."""

import numpy as np
from hypothesis import strategies as st

import subgame


def symmetric(matrix):
    payoffs = np.array(matrix, dtype=object)
    return subgame.table_from_arrays(payoffs, payoffs.T)


def circulant(row):
    return [[row[(j - i) % len(row)] for j in range(len(row))] for i in range(len(row))]


def in_groups(players, strategies, payoff):
    """`payoff(own, others)` is what one player earns."""
    return subgame.table_from_function(
        {f"P{k}": strategies for k in range(players)},
        lambda *played: [payoff(own, played[:k] + played[k + 1 :]) for k, own in enumerate(played)],
    )


def matrices(most=4, entries=None, fewest=1):
    """Small entries, so that ties are common."""
    entries = st.integers(-2, 2) if entries is None else entries
    return st.integers(fewest, most).flatmap(
        lambda n: st.lists(st.lists(entries, min_size=n, max_size=n), min_size=n, max_size=n)
    )
