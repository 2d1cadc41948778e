"""A game played within one population, or between a population for each player."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Ints
from subgame.base.errors import GameError
from subgame.base.numbers import ZERO
from subgame.base.voice import option
from subgame.exact.linear_algebra import Scalar
from subgame.games.game import Game
from subgame.games.table import Table

Tensor = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Population:
    """`payoffs[own strategy, first opponent's, ...]`; `meets` names the population of each opponent."""

    name: str
    strategies: tuple[str, ...]
    payoffs: Tensor
    meets: tuple[int, ...]

    def among(self, group: Sequence[int]) -> Tensor:
        """What each strategy earns against these opponents."""
        index: Any = (slice(None), *group)
        return self.payoffs[index]


@dataclass(frozen=True, eq=False)
class AnonymousPopulation(Population):
    """Only the number of opponents with each strategy matters: `payoffs[own strategy, places[numbers]]`."""

    places: Mapping[tuple[int, ...], int]

    def among(self, group: Sequence[int]) -> Tensor:
        met = Counter(group)
        return self.payoffs[:, self.places[tuple(met[k] for k in range(len(self.strategies)))]]


class Encounters(NamedTuple):
    """The groups that one may meet, as places of a state; the orders each comes in; `payoffs[group, own]`."""

    groups: Ints
    orders: Tensor
    payoffs: Tensor


@dataclass(frozen=True, eq=False)
class PopulationGame:
    """A state is one flat vector of shares, population after population. Payoffs include the assortment."""

    game: Game
    populations: tuple[Population, ...]
    assortment: Scalar = ZERO

    @property
    def single(self) -> bool:
        return len(self.populations) == 1

    @property
    def group_size(self) -> int:
        return len(self.populations[0].meets) + 1

    @cached_property
    def slices(self) -> tuple[slice, ...]:
        ends = itertools.accumulate((len(own.strategies) for own in self.populations), initial=0)
        return tuple(itertools.starmap(slice, itertools.pairwise(ends)))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """One for each place of a state: 'stag', or 'Row: stag' among several populations."""
        if self.single:
            return self.populations[0].strategies
        return tuple(f"{own.name}: {label}" for own in self.populations for label in own.strategies)

    @cached_property
    def encounters(self) -> tuple[Encounters, ...]:
        """For each population. Within a single one, the order of the opponents does not matter."""
        found = []
        for own in self.populations:
            count, opponents = len(own.strategies), len(own.meets)
            if self.single:
                listed = list(itertools.combinations_with_replacement(range(count), opponents))
                orders = [count_orders(group) for group in listed]
            else:
                listed = list(np.ndindex(own.payoffs.shape[1:]))
                orders = [1] * len(listed)
            groups = np.array(listed, dtype=np.int64)
            payoffs = (
                own.payoffs[(slice(None), *groups.T)].reshape(count, -1).T
                if isinstance(self.game, Table)
                else np.array(list(map(own.among, listed)))
            )
            starts = np.array([self.slices[k].start for k in own.meets], dtype=np.int64)
            found.append(Encounters(groups + starts, np.array(orders, dtype=object), payoffs))
        return tuple(found)

    def fitness(self, state: Sequence[Scalar]) -> list[Scalar]:
        """What each strategy earns on average, exactly."""
        shares = np.array(state, dtype=object)
        return [
            earned
            for groups, orders, payoffs in self.encounters
            for earned in (orders * shares[groups].prod(axis=1)) @ payoffs
        ]


def population_game_of(
    table: Table,
    assortment: Scalar = ZERO,
    populations: int | None = None,
    values: Sequence[Scalar] | None = None,
) -> PopulationGame:
    """One population if the table is symmetric, unless `populations` asks for one per player.

    `values` stands in for the table's pool, and may come from any ordered field.
    """
    players = len(table.players)
    if populations not in (None, 1, players):
        raise GameError(
            f"a game of {players} players cannot have {populations} populations", f"Choose 1 or {players}."
        )
    pool = np.empty(len(table.pool.formulas), dtype=object)
    pool[:] = table.values if values is None else values
    if populations in (None, 1) and (cells := _symmetric_cells(table, pool)) is not None:
        payoffs = _assorted(pool[cells], assortment)
        everyone = Population("population", table.strategies[0], payoffs, (0,) * (players - 1))
        return PopulationGame(table, (everyone,), assortment)
    if populations == 1:
        raise GameError(
            "this table is not symmetric, so its players cannot share one population",
            f"Leave out {option('populations')}, and each player gets a population.",
        )
    if assortment != 0:
        raise GameError(
            "assortment needs one population playing a symmetric table, and here each player has their own",
            f"Leave out {option('assortment')}.",
        )
    return PopulationGame(
        table,
        tuple(
            Population(
                name,
                table.strategies[k],
                np.moveaxis(pool[table.cells[k]], k, 0),
                tuple(other for other in range(players) if other != k),
            )
            for k, name in enumerate(table.players)
        ),
    )


def linear_matrix(population: Population) -> list[list[Scalar]] | None:
    """A matrix A with fitness Ax, up to a term that all strategies share; None if there is none."""
    payoffs: Any = population.payoffs
    opponents = len(population.meets)
    count = len(payoffs)
    if opponents == 0:
        return [[earned] * count for earned in payoffs]
    matrix = np.array([population.among([other] * opponents) for other in range(count)]).T
    if opponents > 1:
        for group in itertools.combinations_with_replacement(range(count), opponents):
            excess = population.among(group) * opponents - matrix[:, group].sum(axis=1)
            if any(entry != excess[0] for entry in excess):
                return None
    return matrix.tolist()


def count_orders(group: Sequence[int]) -> int:
    """In how many orders the members of a group can be drawn."""
    return math.factorial(len(group)) // math.prod(map(math.factorial, Counter(group).values()))


def _assorted(payoffs: Tensor, assortment: Scalar) -> Tensor:
    """With probability r everyone met is of one's own type: A'[i, j] = r A[i, i] + (1 - r) A[i, j]."""
    if assortment == 0:
        return payoffs
    alike = payoffs[(np.arange(len(payoffs)),) * payoffs.ndim]
    return alike.reshape(-1, *[1] * (payoffs.ndim - 1)) * assortment + payoffs * (1 - assortment)


def _symmetric_cells(table: Table, pool: Tensor) -> Ints | None:
    """The first player's cells if the table is symmetric.

    Strategies are matched by label if all players have the same ones, and only otherwise by place: the battle
    of the sexes does not become symmetric by listing its columns the other way round.
    """
    if len(set(table.shape)) > 1:
        return None
    labels, cells = table.strategies[0], table.cells
    if len(set(table.strategies)) > 1 and all(set(own) == set(labels) for own in table.strategies):
        orders = [[own.index(label) for label in labels] for own in table.strategies]
        cells = cells[np.ix_(range(len(orders)), *orders)]

    def same(these: Ints, those: Ints) -> bool:
        differ = these != those
        pairs = set(zip(these[differ].tolist(), those[differ].tolist(), strict=True))
        return all(pool[a] == pool[b] for a, b in pairs)

    first, others = cells[0], range(1, len(cells))
    alike = all(same(cells[k], first.swapaxes(0, k)) and same(first, first.swapaxes(1, k)) for k in others)
    return first if alike else None
