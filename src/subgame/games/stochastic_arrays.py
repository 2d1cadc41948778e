"""Building a game that loops from arrays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located
from subgame.base.expressions import Formula, as_formula
from subgame.base.labels import find_label, unique_labels
from subgame.base.limits import MAX_CELLS
from subgame.base.numbers import as_integers, common_denominator
from subgame.games.assembler import lottery, player_labels
from subgame.games.pool import PoolBuilder
from subgame.games.states import Draw, Outcome, State
from subgame.games.stochastic import StochasticGame, check_discount, check_state_count
from subgame.games.table_builders import check_shape

_FLOAT_ERROR = Fraction(1, 10**12)


def stochastic_game(
    payoffs: Sequence[Any],
    transitions: Sequence[Any],
    discount: object,
    *,
    players: Sequence[str] | None = None,
    states: Sequence[str] | None = None,
    actions: Sequence[Sequence[object]] | None = None,
    start: str | int = 0,
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> StochasticGame:
    """A game that loops, from arrays. States may differ in their numbers of actions.

    Args:
        payoffs: For each state, an array indexed by the player and then by every player's action.
        transitions: For each state, an array of probabilities indexed by every player's action and then by
            the next state. Floats that miss a total of 1 by under 1e-12 are made to meet it.
        discount: One factor in [0, 1), or one for each player.
        players: The players' names.
        states: The states' names.
        actions: For each player, the names of their actions. A state with fewer uses the first ones.
        start: The first state, by name or by position from 0.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the numbers.

    Returns:
        The game, for the concept "markov".

    Examples:
        >>> dilemma = [[[3, 0], [5, 1]], [[3, 5], [0, 1]]]
        >>> game = subgame.stochastic_game([dilemma], [[[[1], [1]], [[1], [1]]]], "9/10")
        >>> subgame.solve(game, "markov").equilibria[0].payoffs
        (Fraction(10, 1), Fraction(10, 1))
    """
    check_state_count(count := len(payoffs))
    names = unique_labels([""] * count if states is None else states, "state {}")
    if not 0 < count == len(transitions) == len(names):
        raise GameError("the payoffs, transitions and names differ in length", "Give one of each per state.")
    arrays = [(_array(paid), _array(odds)) for paid, odds in zip(payoffs, transitions, strict=True)]
    who = player_labels([""] * (arrays[0][0].ndim - 1) if players is None else players)
    for name, (paid, odds) in zip(names, arrays, strict=True):
        with located(name):
            _check_shapes(paid.shape, odds.shape, len(who), count)
    if sum(np.count_nonzero(odds) for _, odds in arrays) > MAX_CELLS:
        raise GameError(
            f"there are over {MAX_CELLS:,} transitions, the limit", "Use fewer states or actions."
        )
    most = np.max([paid.shape[1:] for paid, _ in arrays], axis=0).tolist()
    labels = list(map(unique_labels, [[""] * size for size in most] if actions is None else actions))
    if list(map(len, labels)) != most:
        raise GameError("the names do not fit the actions", f"Give the players this many names: {most}.")
    pool, built = PoolBuilder(parameters), list[State]()
    for name, (paid, odds) in zip(names, arrays, strict=True):
        report_progress("building the states", len(built) / count)
        with located(name):
            rows = zip(paid.reshape(len(who), -1).T.tolist(), odds.reshape(-1, count), strict=True)
            outcomes = tuple(Outcome(pool.add_all(own), _draw(row, pool)) for own, row in rows)
        own_labels = tuple(own[:size] for own, size in zip(labels, paid.shape[1:], strict=True))
        built.append(State(name, own_labels, outcomes))
    first = find_label(start, names, "state") if isinstance(start, str) else start
    if first not in range(count):
        raise GameError(f"there is no state {start}", "States count from 0; or give a name.")
    factors = discount_indexes(np.ravel(_array(discount)).tolist(), len(who), pool)
    opening = ((int(first), pool.add(1)),)
    return StochasticGame(
        players=who, states=tuple(built), discounts=factors, start=opening, pool=pool.finish(), title=title
    )


def discount_indexes(given: Sequence[object], players: int, pool: PoolBuilder) -> tuple[int, ...]:
    if len(given) not in (1, players):
        raise GameError(f"there are {len(given)} discount factors", "Give one, or one for each player.")
    for factor in map(as_formula, given):
        if isinstance(factor, Fraction):
            check_discount(factor)
    return pool.add_all(given) * (players // len(given))


def _array(given: Any) -> Any:
    return given if isinstance(given, np.ndarray) else np.array(given, dtype=object)


def _check_shapes(paid: tuple[int, ...], odds: tuple[int, ...], players: int, states: int) -> None:
    if len(paid) != players + 1 or paid[0] != players or odds != (*paid[1:], states):
        raise GameError(
            f"the payoffs have the shape {paid}, and the transitions {odds}",
            "Index payoffs by [player, action, action, ...] and transitions by [action, action, ..., state].",
        )
    check_shape(paid[1:])


def _draw(row: Any, pool: PoolBuilder) -> Draw:
    targets = np.flatnonzero(row != 0).tolist()
    odds: list[Formula] = list(map(as_formula, row[targets].tolist()))
    numbers = [x for x in odds if isinstance(x, Fraction)]
    whole = as_integers(numbers)
    missing = 1 - Fraction(sum(whole), common_denominator(numbers))
    if len(numbers) == len(odds) and abs(missing) < _FLOAT_ERROR and min(whole) >= 0:
        largest = whole.index(max(whole))
        odds[largest] = numbers[largest] + missing
    else:
        odds = lottery(odds)
    return tuple(zip(targets, pool.add_all(odds), strict=True))
