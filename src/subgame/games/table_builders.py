"""Building a table from arrays or from a payoff function."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Ints, frozen
from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.labels import counted, unique_labels
from subgame.base.limits import MAX_CELLS, MAX_PLAYERS
from subgame.games.assembler import payoff_list, player_labels
from subgame.games.decimals import pooled
from subgame.games.pool import Pool, PoolBuilder
from subgame.games.table import Table

_MANY_CELLS = 1_000  # from here on, an array's numbers become fractions only as they are needed


def check_shape(shape: Sequence[int]) -> None:
    if len(shape) > MAX_PLAYERS:
        raise GameError(f"a table has over {MAX_PLAYERS} players", "Use fewer.")
    if not shape or min(shape) < 1:
        raise GameError("a player has no strategies", "Give every player at least one.")
    if math.prod(shape) > MAX_CELLS:
        raise GameError(
            f"the table has {counted(math.prod(shape), 'cell')}, and the limit is {MAX_CELLS:,}",
            "Use fewer strategies, or write the game as a tree.",
        )


def assemble_table(
    players: Iterable[object],
    strategies: Iterable[Iterable[object]],
    cells: Any,
    pool: PoolBuilder | Pool,
    title: str = "",
    description: str = "",
) -> Table:
    """A Table from pool indexes laid out as [player, s1, ..., sn]."""
    return Table(
        players=player_labels(players),
        strategies=tuple(unique_labels(own) for own in strategies),
        cells=frozen(np.ascontiguousarray(cells)),
        pool=pool if isinstance(pool, Pool) else pool.finish(),
        title=title,
        description=description,
    )


def table_from_arrays(
    *payoffs: Any,
    players: Sequence[str] | None = None,
    strategies: Sequence[Sequence[object]] | None = None,
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> Table:
    """A table from one array of payoffs for each player.

    Args:
        *payoffs: For each player, an array indexed by the players' strategies in order. A float means the
            decimal that it prints as, and a string may be a fraction or a formula.
        players: The players' names.
        strategies: For each player, the names of their strategies.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the payoffs.

    Returns:
        The table.

    Examples:
        >>> subgame.table_from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]], strategies=[["C", "D"]] * 2).shape
        (2, 2)
    """
    arrays = [own if isinstance(own, np.ndarray) else np.array(own, dtype=object) for own in payoffs]
    if not arrays or any(own.shape != arrays[0].shape or own.ndim != len(arrays) for own in arrays):
        raise GameError(
            f"the payoff arrays have the shapes {[own.shape for own in arrays]}",
            "Give one array per player, all of one shape, with an axis per player.",
        )
    shape = arrays[0].shape
    check_shape(shape)
    names = [""] * len(shape) if players is None else players
    labels = [[""] * size for size in shape] if strategies is None else strategies
    if len(names) != len(shape) or tuple(map(len, labels)) != shape:
        raise GameError(f"the labels do not fit payoffs of shape {shape}", "Name every player and strategy.")
    if any(map(np.ma.is_masked, arrays)):
        raise GameError("some payoffs are masked", "Fill them in.")
    if arrays[0].size >= _MANY_CELLS and not parameters and (found := pooled(list(map(_typed, arrays)))):
        return assemble_table(names, labels, found[1].reshape(len(shape), *shape), Pool(found[0]), title)
    pool = PoolBuilder(parameters)
    cells = [_indexes(own, pool) for own in arrays]
    return assemble_table(names, labels, np.reshape(cells, (len(shape), *shape)), pool, title)


def _typed(payoffs: NDArray[Any]) -> NDArray[Any]:
    """Lists that hold nothing but floats are as good as an array of them."""
    plain = payoffs.dtype == object and set(map(type, payoffs.flat)) <= {float, np.float64}
    return payoffs.astype(np.float64) if plain else payoffs


def _indexes(payoffs: NDArray[Any], pool: PoolBuilder) -> Ints:
    if payoffs.dtype == object:
        return np.array(pool.add_all(payoffs.flat))
    distinct, positions = np.unique(np.asarray(payoffs).ravel(), return_inverse=True)
    return np.array(pool.add_all(distinct))[positions]


def table_from_function(
    strategies: Mapping[str, Iterable[Any]],
    payoffs: Callable[..., Iterable[object]],
    *,
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> Table:
    """A table from a function of the players' strategies.

    Args:
        strategies: For each player, their strategies.
        payoffs: Called with a strategy for each player; returns a payoff for each.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the payoffs.

    Returns:
        The table.

    Examples:
        >>> subgame.table_from_function({"A": range(3), "B": range(4)}, lambda a, b: (a * b, -a * b)).shape
        (3, 4)
    """
    choices = [list(itertools.islice(own, MAX_CELLS + 1)) for own in strategies.values()]
    shape = [len(own) for own in choices]
    check_shape(shape)
    pool = PoolBuilder(parameters)
    players, cells = list(strategies), []
    for profile in itertools.product(*choices):
        try:
            if len(paid := payoff_list(payoffs(*profile), players)) != len(players):
                raise GameError(f"the function returned {paid!r:.60}", "Return a payoff per player.")
            cells.append(pool.add_all(paid))
        except GameError as error:
            error.place = error.place or f"at {profile}"
            raise
        if len(cells) % 20_000 == 0:
            report_progress("filling the table", len(cells) / math.prod(shape))
    return assemble_table(strategies, choices, np.transpose(cells).reshape(len(shape), *shape), pool, title)
