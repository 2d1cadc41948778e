"""Every pure Nash equilibrium of a game with perfect information, counted without trying the strategies.

Where play goes, a profile must be an equilibrium of what follows. Below a move that is not taken, all that
matters is the most that the mover could get there, so those profiles are grouped by that one number.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame
from subgame.games.finite import CHANCE, EMPTY
from subgame.solvers.backward.groups import (
    Group,
    Tally,
    Way,
    best_moves,
    product,
    products_of_others,
    times,
    total,
)


class _Subgame(NamedTuple):
    anything: Group  # all its profiles; the payoffs mean nothing
    equilibria: list[Group]
    # For each player who moved earlier, all its profiles by that player's best payoff, in every coordinate.
    tempting: dict[int, list[Group]]


class PureNashCount(Tally):
    def __init__(self, stages: Decomposition, budget: Budget) -> None:
        super().__init__(stages, budget)
        tree = stages.tree
        players = range(len(tree.players))
        self._nothing = (ZERO,) * len(players)
        last = [tree.last_slots(player).tolist() for player in players]
        solved = {
            leaf: _Subgame(
                Group(self._nothing), [Group(paid)], {k: [Group((paid[k],) * len(paid))] for k in players}
            )
            for leaf, paid in stages.paid.items()
        }
        for done, stage in enumerate(stages.backwards):
            budget.check("counting equilibria", done / len(stages.backwards))
            exits = [solved.pop(node) for node in stage.exits]
            solved[stage.root] = _Subgame(
                self._anything(stage, exits),
                self._equilibria(stage, exits),
                {k: self._tempting(stage, exits, k) for k in players if last[k][stage.root] != EMPTY},
            )
        self.groups = solved[0].equilibria

    def _anything(self, stage: TruncatedSubgame, exits: list[_Subgame]) -> Group:
        size = product([*(self.widths[k] for k in stage.infosets), *(part.anything.size for part in exits)])
        way = Way(size, tuple((k, None) for k in stage.infosets), [[part.anything] for part in exits])
        return Group(self._nothing, size, [way])

    def _equilibria(self, stage: TruncatedSubgame, exits: list[_Subgame]) -> list[Group]:
        assert stage.mover is not None
        if stage.mover == CHANCE:
            branches = zip(self.stages.odds(stage), exits, strict=True)
            return self._lottery(stage, [part.equilibria if p else [part.anything] for p, part in branches])
        taken, untaken = [part.equilibria for part in exits], [part.tempting[stage.mover] for part in exits]
        return self._grouped(best_moves(stage.infosets[0], stage.mover, taken, untaken))

    def _tempting(self, stage: TruncatedSubgame, exits: list[_Subgame], player: int) -> list[Group]:
        later = [part.tempting[player] for part in exits]
        if stage.mover == CHANCE:
            return self._lottery(stage, later)
        if stage.mover == player:
            return self._grouped(_own_move(stage.infosets[0], later))
        free = [[part.anything] for part in exits]
        others = products_of_others([part.anything.size for part in exits])
        return self._grouped(
            (group.payoffs, Way(times(group.size, others[a]), ((stage.infosets[0], a),), free, (a, group)))
            for a, groups in enumerate(later)
            for group in groups
        )


def _own_move(infoset: int, later: list[list[Group]]) -> Iterator[tuple[Payoffs, Way]]:
    """The player could take the best action, whichever the profile names. A tie counts for the first."""
    for action, groups in enumerate(later):
        for group in groups:
            best = group.payoffs[0]
            allowed = [
                *([other for other in own if other.payoffs[0] < best] for own in later[:action]),
                [group],
                *([other for other in own if other.payoffs[0] <= best] for own in later[action + 1 :]),
            ]
            if size := product([len(later), *map(total, allowed)]):
                yield group.payoffs, Way(size, ((infoset, None),), allowed)
