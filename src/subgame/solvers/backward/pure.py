"""Every subgame-perfect equilibrium in pure strategies: counted first, and listed only on demand.

All that a stage needs to know of a later subgame is what it pays. So each subgame's equilibria are kept in
groups with equal payoffs. This is backward induction (Kuhn, 1953) with every tie kept. It needs neither
perfect recall nor any particular number of players.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import cast

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.judge.responses import payoffs as expected_payoffs
from subgame.solvers.backward.cases import RECORDED_CASES, Case, Record, TooMany, note
from subgame.solvers.backward.groups import MAX_WAYS, Group, Tally, Way, best_moves, product, times
from subgame.solvers.pure_nash import tree_equilibria


class PureInduction(Tally):
    """With `narrow`, one group is kept of each subgame: quick, but it may miss some equilibria or all."""

    def __init__(
        self, stages: Decomposition, budget: Budget, record: Record | None = None, narrow: bool = False
    ) -> None:
        super().__init__(stages, budget)
        self.record = record
        solved = {leaf: [Group(paid)] for leaf, paid in stages.paid.items()}
        for done, stage in enumerate(stages.backwards):
            budget.check("solving subgames" if done % 1024 == 0 else "", done / len(stages.backwards))
            exits = [solved.pop(node) for node in stage.exits]
            solved[stage.root] = self._solve(stage, exits)[: 1 if narrow else None] if all(exits) else []
        self.groups = solved[0]

    def _solve(self, stage: TruncatedSubgame, exits: list[list[Group]]) -> list[Group]:
        if stage.mover == CHANCE:
            if self.record is not None:
                self._note_lottery(self.record, stage, exits)
            return self._lottery(stage, exits)
        ways = (
            self._game(stage, exits) if stage.mover is None else _move(stage.infosets[0], stage.mover, exits)
        )
        groups = self._grouped(ways)
        if self.record is not None:
            self._note(self.record, stage, groups)
        return groups

    def _game(self, stage: TruncatedSubgame, exits: list[list[Group]]) -> Iterator[tuple[Payoffs, Way]]:
        """The pure Nash equilibria of the stage, for each way in which its exits can be paid."""
        if math.prod(map(len, exits)) > MAX_WAYS:
            raise TooMany
        for after in itertools.product(*exits):
            game = self.stages.game(stage, [group.payoffs for group in after])
            allowed, size = [[group] for group in after], product(group.size for group in after)
            for plans in tree_equilibria(game, self.budget):
                choices = tuple(zip(stage.infosets, itertools.chain(*plans), strict=True))
                free = product(self.widths[infoset] for infoset, choice in choices if choice is None)
                paid = expected_payoffs(Profile.from_choices(game, (choice or 0 for _, choice in choices)))
                yield cast(Payoffs, paid), Way(times(size, free), choices, allowed)

    def _note_lottery(self, record: Record, stage: TruncatedSubgame, exits: list[list[Group]]) -> None:
        for after in itertools.islice(itertools.product(*exits), RECORDED_CASES + 1):
            given = tuple(group.payoffs for group in after)
            note(record, stage.root, Case(given, (), self.stages.lottery(stage, given)))

    def _note(self, record: Record, stage: TruncatedSubgame, groups: list[Group]) -> None:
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
    yield from best_moves(infoset, mover, exits, exits)
