"""The positions of a game whose players see everything: a graph in which many histories share a state."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.base.labels import unique_labels
from subgame.base.limits import MAX_ACTIONS, MAX_HISTORY, MAX_PLAY_BYTES
from subgame.games.assembler import lottery, payoff_list, player_labels
from subgame.games.decomposition import Payoffs
from subgame.games.finite import CHANCE
from subgame.games.rules import Rules, chance_branches, mover

MAX_POSITIONS = 2_000_000
MAX_MOVES = 30_000_000
COUNTED_NODES = 10**18  # counts stop here, or a long game would take quadratic time and memory
_POSITIONS_WITHOUT_MERGING = 20_000


class _Unsuited(Exception):
    """The game is better served by its tree."""


class TooLargeToList(GameError):
    """The positions would not fit in memory, and still less would the tree."""


@dataclass(eq=False, repr=False)
class Positions:
    """Position 0 is the start. `movers` holds a player, CHANCE, or None where the game is over."""

    players: tuple[str, ...]
    states: list[Any]
    movers: list[int | None] = field(default_factory=list)
    actions: list[list[Any]] = field(default_factory=list)
    targets: list[list[int]] = field(default_factory=list)
    odds: dict[int, list[Fraction]] = field(default_factory=dict)
    paid: dict[int, Payoffs] = field(default_factory=dict)
    forgetful: bool = False  # players know the position, and the rules do not say that they know the history

    @cached_property
    def order(self) -> list[int]:
        """Every position before those that follow it. Positions on or after a cycle are missing."""
        waiting = [0] * len(self.states)
        for target in itertools.chain(*self.targets):
            waiting[target] += 1
        order = [] if waiting[0] else [0]
        for position in order:
            for target in self.targets[position]:
                waiting[target] -= 1
                if not waiting[target]:
                    order.append(target)
        return order

    @cached_property
    def histories(self) -> list[int]:
        """How many lead to each position, up to COUNTED_NODES."""
        counts = [1] + [0] * (len(self.states) - 1)
        for position in self.order:
            counts[position] = min(counts[position], COUNTED_NODES)
            for target in self.targets[position]:
                counts[target] += counts[position]
        return counts

    @property
    def node_count(self) -> int:
        return min(sum(self.histories), COUNTED_NODES)

    def labels_of(self, player: int) -> dict[str, int]:
        """The positions at which a player moves, by their states as text."""
        own = [k for k, mover in enumerate(self.movers) if mover == player]
        return dict(zip(unique_labels(self.states[k] for k in own), own, strict=True))

    def strategy_digits(self, player: int) -> float:
        """The logarithm of the player's number of strategies; a lower bound past COUNTED_NODES."""
        moves = zip(self.movers, self.histories, self.targets, strict=True)
        return sum(count * math.log10(len(targets)) for who, count, targets in moves if who == player)


def explore(rules: Rules, budget: Budget) -> Positions | None:
    """None if something is hidden or histories never merge, or if the rules have a fault.

    Expanding the tree then finds that fault again, and can say which moves lead to it.
    """
    try:
        found = _Exploration(rules, budget).run()
    except (TooLargeToList, OutOfTime, MemoryError):
        raise
    except Exception:
        return None
    return found if len(found.order) == len(found.states) else None


class _Exploration:
    def __init__(self, rules: Rules, budget: Budget) -> None:
        self.rules, self.budget = rules, budget
        self.found = Positions(player_labels(rules.players), [rules.start()])
        self.numbers = {self.found.states[0]: 0}
        self.knowledge: set[tuple[int, Any]] = set()
        self.rows: dict[tuple[object, ...], Payoffs] = {}

    def run(self) -> Positions:
        states = self.found.states
        moves = depth = last_at_depth = 0
        for position, state in enumerate(states):  # which grows as we go, so that the search is breadth first
            if position % 64 == 0:
                self.budget.check(f"finding positions: {len(states):,} so far")
                if depth > MAX_HISTORY or len(states) * len(repr(state)) > MAX_PLAY_BYTES // 4:
                    raise _Unsuited  # play may never end
            moves += self.add(position, state)
            if position == last_at_depth:
                depth, last_at_depth = depth + 1, len(states) - 1
            if moves < len(states) > _POSITIONS_WITHOUT_MERGING:
                raise _Unsuited
            if len(states) > MAX_POSITIONS or moves > MAX_MOVES:
                raise TooLargeToList(
                    f"the game has more than {MAX_POSITIONS:,} positions or {MAX_MOVES:,} moves between them",
                    "Make it smaller, make symmetric positions one state, and see that every play ends.",
                )
        return self.found

    def add(self, position: int, state: Any) -> int:
        """Returns the number of moves from the state."""
        rules, found, turn = self.rules, self.found, mover(self.rules, state)
        actions: list[Any] = []
        if turn is None:
            found.paid[position] = self.payoffs(state)
        elif isinstance(turn, str):
            branches = chance_branches(rules, state)
            actions, found.odds[position] = list(branches), list(map(as_number, lottery(branches.values())))
        else:
            self.require_seen(turn, state)
            actions = list(itertools.islice(rules.actions(state), MAX_ACTIONS + 1))
        if turn is not None and not 0 < len(actions) <= MAX_ACTIONS:
            raise _Unsuited
        targets = []
        for action in actions:
            after = rules.play(state, action)
            targets.append(self.numbers.setdefault(after, len(found.states)))
            if targets[-1] == len(found.states):
                found.states.append(after)
        found.movers.append(CHANCE if isinstance(turn, str) else turn)
        found.actions.append(actions)
        found.targets.append(targets)
        return len(actions)

    def require_seen(self, player: int, state: Any) -> None:
        if (knowledge := self.rules.knows(state)) is not None:
            if (player, knowledge) in self.knowledge:
                raise _Unsuited
            self.knowledge.add((player, knowledge))
            self.found.forgetful = True

    def payoffs(self, state: Any) -> Payoffs:
        paid = payoff_list(self.rules.payoffs(state), self.found.players)
        if len(paid) != len(self.found.players):
            raise _Unsuited
        if paid not in self.rows:
            self.rows[paid] = tuple(map(as_number, paid))
        return self.rows[paid]
