"""Every subgame-perfect equilibrium in pure strategies: counted first, and listed only on demand.

All that a stage needs to know of a later subgame is what it pays. So each subgame's equilibria are kept in
groups with equal payoffs, and ties multiply a count instead of a list. This is backward induction (Kuhn,
1953) with every tie kept. It needs neither perfect recall nor any particular number of players.
"""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeVar, cast

from subgame.build.stages import Payoffs, Stage, Stages
from subgame.judge.responses import payoffs as expected_payoffs
from subgame.model.budget import Budget
from subgame.model.game import CHANCE
from subgame.model.numbers import ONE, ZERO
from subgame.model.profile import Profile
from subgame.solvers.backward.cases import RECORDED_CASES, Case, Record, TooMany, note
from subgame.solvers.pure_nash import tree_equilibria

COUNTLESS = 10**1000  # counts stop here, or a long chain of ties would take quadratic time
_MAX_WAYS = 200_000  # in one stage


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
    """The `size` equilibria of a subgame that pay `payoffs`. A leaf is a group of one, with no ways."""

    payoffs: Payoffs
    size: int = 1
    ways: list[Way] = field(default_factory=list)


_Part = TypeVar("_Part", Group, Way)


class PureInduction:
    """With `narrow`, one group is kept of each subgame: quick, but it may miss some equilibria or all."""

    def __init__(
        self, stages: Stages, budget: Budget, record: Record | None = None, narrow: bool = False
    ) -> None:
        self.stages, self.budget, self.record = stages, budget, record
        self.widths: list[int] = stages.tree.widths.tolist()
        solved = {leaf: [Group(paid)] for leaf, paid in stages.paid.items()}
        for done, stage in enumerate(stages.backwards):
            budget.check("solving subgames" if done % 1024 == 0 else "", done / len(stages.backwards))
            exits = [solved.pop(node) for node in stage.exits]
            solved[stage.root] = self._solve(stage, exits)[: 1 if narrow else None] if all(exits) else []
        self.groups = solved[0]
        self.count = _total(self.groups)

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
                index, own = divmod(index, _total(groups)) if index else (0, 0)
                pending.append(_locate(groups, own))
        return Profile.from_choices(self.stages.tree, chosen)

    def profiles(self) -> Iterator[Profile]:
        return (self.profile(group, index) for group in self.groups for index in range(group.size))

    def _solve(self, stage: Stage, exits: list[list[Group]]) -> list[Group]:
        if stage.mover == CHANCE:
            return self._lottery(stage, exits)
        ways = (
            self._game(stage, exits) if stage.mover is None else _move(stage.infosets[0], stage.mover, exits)
        )
        groups = self._grouped(ways)
        if self.record is not None:
            self._note(self.record, stage, groups)
        return groups

    def _grouped(self, ways: Iterable[tuple[Payoffs, Way]]) -> list[Group]:
        listed = []
        for entry in ways:
            self.budget.check()
            listed.append(entry)
            if len(listed) > _MAX_WAYS:
                raise TooMany
        if len(listed) == 1:  # the usual case, in which hashing fractions would take most of the time
            return [Group(paid, way.size, [way]) for paid, way in listed]
        by_payoffs: dict[Payoffs, list[Way]] = {}
        for paid, way in listed:
            by_payoffs.setdefault(paid, []).append(way)
        return [Group(paid, _total(own), own) for paid, own in by_payoffs.items()]

    def _lottery(self, stage: Stage, exits: list[list[Group]]) -> list[Group]:
        """Adds one branch at a time, so that equal partial sums merge."""
        sums = [Group((ZERO,) * len(self.stages.tree.players))]
        for chance, groups in zip(self.stages.odds(stage), exits, strict=True):
            sums = self._grouped(
                (
                    tuple(x + chance * y for x, y in zip(before.payoffs, group.payoffs, strict=True)),
                    Way(_times(before.size, group.size), (), [[before], [group]]),
                )
                for before, group in itertools.product(sums, groups)
            )
        if self.record is not None:
            for after in itertools.islice(itertools.product(*exits), RECORDED_CASES + 1):
                given = tuple(group.payoffs for group in after)
                note(self.record, stage.root, Case(given, (), self.stages.lottery(stage, given)))
        return sums

    def _game(self, stage: Stage, exits: list[list[Group]]) -> Iterator[tuple[Payoffs, Way]]:
        """The pure Nash equilibria of the stage, for each way in which its exits can be paid."""
        if math.prod(map(len, exits)) > _MAX_WAYS:
            raise TooMany
        for after in itertools.product(*exits):
            game = self.stages.game(stage, [group.payoffs for group in after])
            allowed, size = [[group] for group in after], _product(group.size for group in after)
            for plans in tree_equilibria(game, self.budget):
                choices = tuple(zip(stage.infosets, itertools.chain(*plans), strict=True))
                free = _product(self.widths[infoset] for infoset, choice in choices if choice is None)
                paid = expected_payoffs(Profile.from_choices(game, (choice or 0 for _, choice in choices)))
                yield cast(Payoffs, paid), Way(_times(size, free), choices, allowed)

    def _note(self, record: Record, stage: Stage, groups: list[Group]) -> None:
        cases = (
            Case(
                tuple(later.payoffs for later in after),
                tuple(ONE if a == (c or 0) else ZERO for k, c in way.choices for a in range(self.widths[k])),
                group.payoffs,
            )
            for group in groups
            for way in group.ways
            for after in itertools.product(*way.following())
        )
        for case in itertools.islice(cases, RECORDED_CASES + 1):
            note(record, stage.root, case)


def _move(infoset: int, mover: int, exits: list[list[Group]]) -> Iterator[tuple[Payoffs, Way]]:
    """An action can be taken, with a given sequel, if no other action's sequel pays the mover more."""
    if all(len(groups) == 1 and groups[0].size == 1 for groups in exits):  # no ties later on: the usual case
        worths = [groups[0].payoffs[mover] for groups in exits]
        most = max(worths)
        for action, worth in enumerate(worths):
            if worth is most or worth == most:
                yield exits[action][0].payoffs, Way(1, ((infoset, action),), exits)
        return
    floor = max(min(group.payoffs[mover] for group in groups) for groups in exits)
    known: dict[Fraction, tuple[list[list[Group]], list[int]]] = {}
    for action, groups in enumerate(exits):
        for group in groups:
            if (worth := group.payoffs[mover]) < floor:
                continue
            if (entry := known.get(worth)) is None:
                allowed = [[other for other in own if other.payoffs[mover] <= worth] for own in exits]
                entry = known[worth] = allowed, _products_of_others([_total(own) for own in allowed])
            size = _times(group.size, entry[1][action])
            yield group.payoffs, Way(size, ((infoset, action),), entry[0], (action, group))


def _times(first: int, second: int) -> int:
    return min(first * second, COUNTLESS)


def _product(sizes: Iterable[int]) -> int:
    return functools.reduce(_times, sizes, 1)


def _products_of_others(sizes: list[int]) -> list[int]:
    before = itertools.accumulate(sizes[:-1], _times, initial=1)
    after = list(itertools.accumulate(sizes[:0:-1], _times, initial=1))
    return list(map(_times, before, reversed(after)))


def _total(parts: Iterable[Group | Way]) -> int:
    return min(sum(map(operator.attrgetter("size"), parts)), COUNTLESS)


def _locate(parts: Sequence[_Part], index: int) -> tuple[_Part, int]:
    """The part that holds the item `index` of them all, and its place there."""
    for part in parts:
        if index < part.size:
            return part, index
        index -= part.size
    raise IndexError(index)
