"""Alpha-beta over IntegerRules: the table and the stack that its kernel works on."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.budget import Budget
from subgame.games.rules_duel import Duel
from subgame.games.rules_integer import IntegerRules, State
from subgame.search import kernels
from subgame.search.kernels import WIN
from subgame.search.scores import Bounds, Repeats, Score, scored

TABLE_ENTRIES = 2**23  # 256 MiB
_FIRST_ENTRIES = 2**15
_CROWDING = 8  # positions looked at for each entry, before the table grows
_LONGEST_PLAY = 2_000
_SLICE = 100_000  # positions between looks at the clock
_LEAD = 2  # of a win, which pays 1 and -1


class CompiledSearch:
    """The table starts small, so that it stays in the processor's cache while it can."""

    method, first_work = "compiled alpha-beta search", 2_000

    def __init__(self, duel: Duel, rules: IntegerRules) -> None:
        self.duel, self.rules = duel, rules
        self._game = rules.compiled.hooks, rules.compiled.constants, bool(rules.claims_cells)
        self._table = _empty_table(min(_FIRST_ENTRIES, TABLE_ENTRIES))
        self._frames = np.zeros((_LONGEST_PLAY, kernels.FRAME), dtype=np.int64)
        self._ranks = np.zeros(kernels.MOST_MOVES, dtype=np.int64)
        self._keys = np.zeros((kernels.MOST_MOVES, 2), dtype=np.int64)
        self._registers = np.zeros(4, dtype=np.int64)

    @property
    def work(self) -> int:
        return int(self._registers[kernels.WORK])

    def bounds(self, state: State) -> Bounds:
        if self.duel.turn(state) is None:
            end = scored(self.duel.lead(state), 0)
            return Bounds(end, end)
        return Bounds.unknown(_LEAD)

    def test(self, state: State, target: Score, work: float, budget: Budget) -> Bounds | None:
        least = _least_reaching(target)
        own = 1 - least if state[2] else least  # the second player must keep the score below it
        if (value := self._run(state[:2], own, work, budget)) is None:
            return None
        low, high = Bounds.unknown(_LEAD)
        found = Bounds(_score(value), high) if value >= own else Bounds(low, _score(value))
        return found.seen_by(state[2])

    def choose(self, state: State, assured: Score, budget: Budget) -> Any:
        (move,) = self.choose_each(np.array([state[:2]]), state[2], assured, budget)
        return None if move < 0 else str(self.rules.label(int(move)))

    def choose_each(self, positions: Ints, mover: int, assured: Score, budget: Budget) -> Ints:
        """As `choose`, by number, for many positions that have the same mover."""
        target = _least_reaching(Bounds(assured, assured).seen_by(mover).low)
        moves, done = np.zeros(len(positions), dtype=np.int64), 0
        while done < len(positions):
            done += kernels.choose_each(*self._next_slice(_SLICE), positions[done:], target, moves[done:])
            budget.check()
            if done < len(positions):  # the slice ended in the middle of this one
                value = self._run(positions[done], target, math.inf, budget)
                moves[done] = self._registers[kernels.MOVE] if value is not None and value >= target else -1
                done += 1
        return moves

    def _run(self, position: Any, target: int, work: float, budget: Budget) -> int | None:
        self._frames[0, : kernels.TARGET + 1] = *position, target
        self._registers[kernels.DEPTH], until = 0, self.work + work
        while self.work < until:
            status = kernels.search(*self._next_slice(int(min(_SLICE, until - self.work))))
            if status == kernels.SETTLED:
                return int(self._registers[kernels.VALUE])
            if status == kernels.TOO_DEEP:
                raise Repeats
            budget.check(f"searching: {self.work:,} positions")
        return None

    def _next_slice(self, work: int) -> tuple[Any, ...]:
        entries = len(self._table) // kernels.ENTRY
        if self.work > _CROWDING * entries and entries < TABLE_ENTRIES:
            larger = _empty_table(min(4 * entries, TABLE_ENTRIES))
            kernels.rehash(self._table, larger)
            self._table = larger
        memory = self._table, self._frames, self._ranks, self._keys
        return *self._game, memory, self._registers, self.work + work


def _empty_table(entries: int) -> Ints:
    """Each bucket lies in one cache line of 64 bytes."""
    words = np.zeros(entries * kernels.ENTRY + 8, dtype=np.int64)
    start = -words.ctypes.data % 64 // 8
    return words[start : start + entries * kernels.ENTRY]


def _score(value: int) -> Score:
    return scored(_LEAD * int(np.sign(value)), WIN - abs(value))


def _least_reaching(target: Score) -> int:
    """On the kernel's scale, where 1 stands for any win."""
    lead, tempo = target
    if abs(lead) == _LEAD and math.isfinite(tempo):
        return int(tempo) + (WIN if lead > 0 else -WIN)
    return int(target > (0, 0))
