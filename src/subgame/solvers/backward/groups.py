"""Pure profiles of a tree in groups with equal payoffs, so that ties multiply a count instead of a list."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame
from subgame.games.profile import Profile
from subgame.solvers.backward.cases import TooMany

COUNTLESS = 10**1000  # counts stop here, or a long chain of ties would take quadratic time
MAX_WAYS = 200_000  # in one stage


class Way(NamedTuple):
    """Choices in a stage, and the groups that may follow at each exit. A choice of None is any action."""

    size: int
    choices: tuple[tuple[int, int | None], ...]
    allowed: Sequence[Sequence[Group]]
    taken: tuple[int, Group] | None = None  # the one group at one exit; lets many ways share `allowed`

    def following(self) -> Sequence[Sequence[Group]]:
        if self.taken is None:
            return self.allowed
        position, group = self.taken
        return [*self.allowed[:position], [group], *self.allowed[position + 1 :]]


@dataclass(slots=True, eq=False, repr=False)
class Group:
    """The `size` profiles of a subgame that pay `payoffs`. A leaf is a group of one, with no ways."""

    payoffs: Payoffs
    size: int = 1
    ways: list[Way] = field(default_factory=list)


_Part = TypeVar("_Part", Group, Way)


class Tally:
    """A search from the last stage to the first, which leaves the whole game's equilibria in `groups`."""

    def __init__(self, stages: Decomposition, budget: Budget) -> None:
        self.stages, self.budget = stages, budget
        self.widths: list[int] = stages.tree.widths.tolist()
        self.groups: list[Group] = []

    @property
    def count(self) -> int:
        return total(self.groups)

    def profile(self, group: Group, index: int = 0) -> Profile:
        """The group's equilibrium number `index`, which is read as a digit for every open choice."""
        chosen = [0] * self.stages.tree.infoset_count
        pending = [(group, index)]
        while pending:
            group, index = pending.pop()
            if not group.ways:
                continue
            way, index = _locate(group.ways, index)
            for infoset, choice in way.choices:
                if choice is None:
                    index, choice = divmod(index, self.widths[infoset])
                chosen[infoset] = choice
            for groups in way.following():
                index, own = divmod(index, total(groups)) if index else (0, 0)
                pending.append(_locate(groups, own))
        return Profile.from_choices(self.stages.tree, chosen)

    def profiles(self) -> Iterator[Profile]:
        return (self.profile(group, index) for group in self.groups for index in range(group.size))

    def _grouped(self, ways: Iterable[tuple[Payoffs, Way]]) -> list[Group]:
        listed = []
        for entry in ways:
            self.budget.check()
            listed.append(entry)
            if len(listed) > MAX_WAYS:
                raise TooMany
        if len(listed) == 1:  # the usual case, in which hashing fractions would take most of the time
            return [Group(paid, way.size, [way]) for paid, way in listed]
        by_payoffs: dict[Payoffs, list[Way]] = {}
        for paid, way in listed:
            by_payoffs.setdefault(paid, []).append(way)
        return [Group(paid, total(own), own) for paid, own in by_payoffs.items()]

    def _lottery(self, stage: TruncatedSubgame, exits: list[list[Group]]) -> list[Group]:
        """Adds one branch at a time, so that equal partial sums merge."""
        sums = [Group((ZERO,) * len(self.stages.tree.players))]
        for chance, groups in zip(self.stages.odds(stage), exits, strict=True):
            sums = self._grouped(
                (
                    tuple(x + chance * y for x, y in zip(before.payoffs, group.payoffs, strict=True)),
                    Way(times(before.size, group.size), (), [[before], [group]]),
                )
                for before, group in itertools.product(sums, groups)
            )
        return sums


def best_moves(
    infoset: int, mover: int, exits: list[list[Group]], untaken: list[list[Group]]
) -> Iterator[tuple[Payoffs, Way]]:
    """An action may lead to a group of `exits` if the others lead to `untaken` groups that pay no more."""
    floor = max(min(group.payoffs[mover] for group in groups) for groups in untaken)
    known: dict[Fraction, tuple[list[list[Group]], list[int]]] = {}
    for action, groups in enumerate(exits):
        for group in groups:
            if (worth := group.payoffs[mover]) < floor:
                continue
            if (entry := known.get(worth)) is None:
                allowed = [[other for other in own if other.payoffs[mover] <= worth] for own in untaken]
                entry = known[worth] = allowed, products_of_others([total(own) for own in allowed])
            size = times(group.size, entry[1][action])
            yield group.payoffs, Way(size, ((infoset, action),), entry[0], (action, group))


def times(first: int, second: int) -> int:
    return min(first * second, COUNTLESS)


def product(sizes: Iterable[int]) -> int:
    return functools.reduce(times, sizes, 1)


def products_of_others(sizes: list[int]) -> list[int]:
    before = itertools.accumulate(sizes[:-1], times, initial=1)
    after = list(itertools.accumulate(sizes[:0:-1], times, initial=1))
    return list(map(times, before, reversed(after)))


def total(parts: Iterable[Group | Way]) -> int:
    return min(sum(map(operator.attrgetter("size"), parts)), COUNTLESS)


def _locate(parts: Sequence[_Part], index: int) -> tuple[_Part, int]:
    """The part that holds the item `index` of them all, and its place there."""
    for part in parts:
        if index < part.size:
            return part, index
        index -= part.size
    raise IndexError(index)
