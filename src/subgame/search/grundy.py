"""Sprague–Grundy values: every heap plays like a heap of Nim, and a sum is lost when their XOR is 0."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import SolverFault
from subgame.games.rules_duel import Duel
from subgame.games.rules_heaps import Heaps, takes_from
from subgame.judge.heaps import first_false_value
from subgame.search.retrograde import Exact
from subgame.search.scores import Bounds, Score, scored

METHOD = "Sprague–Grundy values"
_MOST_VALUES = 5_000_000
_SOUGHT_PERIOD = 20_000  # how far beyond the largest heap a period is looked for
_LEAD = 2  # of a win, which pays 1 and -1


@dataclass(frozen=True)
class GrundyValues:
    """The value of each size of heap. From `start` on they repeat with the `period`, unless that is 0."""

    takes: Sequence[int] | None
    listed: Sequence[int] = ()
    start: int = 0
    period: int = 0

    def __getitem__(self, stones: int) -> int:
        if self.takes is None:
            return stones
        if stones >= len(self.listed):
            stones = self.start + (stones - self.start) % self.period
        return self.listed[stones]

    def total(self, heaps: Sequence[int]) -> int:
        return functools.reduce(operator.xor, map(self.__getitem__, heaps), 0)


def grundy_values(takes: Sequence[int] | None, largest: int, budget: Budget) -> GrundyValues:
    """A value depends only on the last few, so they repeat as soon as a run of that length does."""
    if takes is None:
        return GrundyValues(None)
    values: list[int] = []
    reach, mark, period = takes[-1], takes[-1], 0
    while not period and len(values) <= largest + _SOUGHT_PERIOD:
        if (size := len(values)) % 256 == 0:
            budget.check(f"finding Sprague–Grundy values: {size:,} so far")
        if size > _MOST_VALUES:
            raise OutOfTime(f"the values of the first {_MOST_VALUES:,} heaps show no period", "memory")
        options = {values[size - take] for take in takes_from(size, takes)}
        values.append(next(value for value in itertools.count() if value not in options))
        if size >= mark and values[-1] == values[mark - 1] and values[-reach:] == values[mark - reach : mark]:
            period = size + 1 - mark
        elif size + 1 == 2 * mark:  # Brent's way to find a cycle
            mark *= 2
    start = mark - reach
    while period and start and values[start - 1] == values[start - 1 + period]:
        start -= 1
    if (wrong := first_false_value(takes, values, start, period, budget)) is not None:
        raise SolverFault(f"the Sprague–Grundy value of a heap of {wrong} is wrong")
    return GrundyValues(takes, values, start, period)


class Grundy(Exact):
    """The length is known for Nim, and for one heap from which 1 up to some number may be taken."""

    method, work = METHOD, 0

    def __init__(self, duel: Duel, rules: Heaps, values: GrundyValues) -> None:
        self.duel, self.rules, self.values = duel, rules, values

    def bounds(self, state: Any) -> Bounds:
        heaps, takes = self.rules.heaps(state), self.rules.takes
        turn = self.duel.turn(state)
        if turn is None:
            return Bounds(end := scored(self.duel.lead(state), 0), end)
        wins, live = bool(self.values.total(heaps)), [x for x in heaps if not takes or x >= takes[0]]
        if takes is None or (takes[-1] == len(takes) and max(heaps) <= takes[-1]):
            # The loser can always take one stone in such a way that the only winning replies take one too.
            least = most = sum(heaps) + wins * (1 - max((take for _, take in self.winning(heaps)), default=0))
        elif len(live) == 1 and takes[-1] == len(takes):
            least = most = 2 * (live[0] // (takes[-1] + 1)) + wins
        else:
            least, most = 1, sum(stones // takes[0] for stones in live)
        lead = _LEAD if wins != turn else -_LEAD
        return Bounds(*sorted((scored(lead, least), scored(lead, most))))

    def winning(self, heaps: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each heap's place with a number of stones whose removal brings the XOR to 0."""
        total, takes = self.values.total(heaps), self.rules.takes
        for place, stones in enumerate(heaps if total else ()):
            wanted = self.values[stones] ^ total
            if takes is not None:
                yield from (
                    (place, x) for x in takes_from(stones, takes) if self.values[stones - x] == wanted
                )
            elif wanted < stones:
                yield place, stones - wanted

    def candidates(self, state: Any) -> list[Any]:
        """The winning moves, the largest first; or in a lost position, one that holds out."""
        heaps, takes = self.rules.heaps(state), self.rules.takes
        if not (moves := sorted(self.winning(heaps), key=lambda move: -move[1])):
            least = takes[0] if takes else 1
            live = (place for place, stones in enumerate(heaps) if stones >= least)
            moves = [(min(live, key=lambda place: heaps[place] & -heaps[place]), least)]
        return [self.rules.taking(*move) for move in moves]

    def choose(self, state: Any, assured: Score, budget: Budget) -> Any:
        return self.candidates(state)[0]
