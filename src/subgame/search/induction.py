"""Backward induction over positions: each is solved once, however many histories lead to it."""

from __future__ import annotations

from subgame.base.budget import Budget
from subgame.games.decomposition import Payoffs, expectation
from subgame.games.finite import CHANCE
from subgame.games.positions import Positions

COUNTED_EQUILIBRIA = 10**18


class PositionInduction:
    """`best` holds every best action of each position, given that the first is taken at all later ones.

    `ties_matter` says that some tie changes another player's payoff. If none does, `values` are those of
    every subgame-perfect equilibrium, and there are `count` pure ones (or more, at COUNTED_EQUILIBRIA).
    """

    def __init__(self, positions: Positions, budget: Budget) -> None:
        size = len(positions.states)
        self.values: list[Payoffs] = [()] * size
        self.best: list[list[int]] = [[]] * size
        self.ties_matter = False
        counts = [1] * size
        for done, position in enumerate(reversed(positions.order)):
            if done % 64 == 0:
                budget.check("solving positions", done / size)
            mover, targets = positions.movers[position], positions.targets[position]
            later = [self.values[target] for target in targets]
            if mover is None:
                self.values[position] = positions.paid[position]
            elif mover == CHANCE:
                self.values[position] = expectation(positions.odds[position], later)
            else:
                self._choose(position, mover, later)
            counts[position] = len(self.best[position]) or 1
            for target in targets:
                counts[position] = min(counts[position] * counts[target], COUNTED_EQUILIBRIA)
        self.count = counts[0]

    def _choose(self, position: int, mover: int, later: list[Payoffs]) -> None:
        distinct = {id(row): row for row in later}  # few, and comparing fractions is the slow part
        most = max(row[mover] for row in distinct.values())
        tied = {key: row for key, row in distinct.items() if row[mover] == most}
        self.best[position] = [action for action, row in enumerate(later) if id(row) in tied]
        self.values[position] = chosen = later[self.best[position][0]]
        self.ties_matter = self.ties_matter or any(row != chosen for row in tied.values())
