"""Working back from the ends, for games whose positions repeat. Endless play is a draw."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Hashable
from typing import Any

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import number_text
from subgame.games.positions import MAX_MOVES, MAX_POSITIONS
from subgame.games.rules_duel import Duel, Lead
from subgame.search.scores import Bounds, Score, scored

LISTING_BYTES = 1_000_000_000
_ENTRY_BYTES = 150  # beside the position itself
_OVER = 2  # in place of a mover


class TooManyPositions(Exception):
    """They would not fit in the memory that a search may use."""


class Exact:
    """A prover that knows every score without searching."""

    duel: Duel
    first_work = 0

    def bounds(self, state: Any) -> Bounds:
        raise NotImplementedError

    def test(self, state: Any, target: Score, work: float, budget: Budget) -> Bounds | None:
        return None

    def choose(self, state: Any, assured: Score, budget: Budget) -> Any:
        duel, mover = self.duel, self.duel.turn(state) or 0
        return max(duel.actions(state), key=lambda own: self.bounds(duel.play(state, own)).seen_by(mover))


class Retrograde(Exact):
    """Call `solve` first. If its time runs out, another call goes on from there."""

    method = "working back from the ends"

    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        self._most = min(MAX_POSITIONS, LISTING_BYTES // (_ENTRY_BYTES + duel.survey.key_bytes))
        self._numbers: dict[Hashable, int] = {duel.key(duel.start): 0}
        self._states = [duel.start]
        self._movers, self._widths, self._targets = bytearray(), array("i"), array("i")
        self._endings: dict[Lead, list[int]] = defaultdict(list)
        self._leads: list[Lead] = []
        self._lengths = array("i")

    @property
    def work(self) -> int:
        return len(self._states)

    def bounds(self, state: Any) -> Bounds:
        number = self._numbers[self.duel.key(state)]
        score = scored(self._leads[number], self._lengths[number])
        return Bounds(score, score)

    def census(self) -> dict[tuple[int, int], int]:
        """For each winner and number of moves to the end, how many positions there are."""
        counts: dict[tuple[int, int], int] = defaultdict(int)
        for lead, length in zip(self._leads, self._lengths, strict=True):
            if lead:
                counts[int(lead < 0), length] += 1
        return counts

    def solve(self, budget: Budget) -> None:
        self._list(budget)
        targets = np.frombuffer(self._targets, dtype=np.int32)
        sources = np.repeat(np.arange(self.work, dtype=np.int32), self._widths)[np.argsort(targets)]
        starts = [0, *np.cumsum(np.bincount(targets, minlength=self.work)).tolist()]
        self._leads, self._lengths = [0] * self.work, array("i", bytes(4 * self.work))
        for winner in (0, 1):
            self._attract(winner, sources.data, starts, budget)
        if self.duel.total and self._can_be_endless(sources.data, starts):
            raise GameError(
                f"endless play pays 0 to each player, but payoffs add up to {number_text(self.duel.total)}",
                f"Subtract {number_text(self.duel.total / 2)} from every payoff, so that a draw pays 0.",
            )

    def _list(self, budget: Budget) -> None:
        duel, numbers, states = self.duel, self._numbers, self._states
        key, play = duel.key, duel.play
        while (done := len(self._movers)) < len(states):
            if done % 64 == 0:
                budget.check(f"listing positions: {len(states):,} so far")
            if len(states) > self._most or len(self._targets) > MAX_MOVES:
                raise TooManyPositions
            state, targets = states[done], []
            if (turn := duel.turn(state)) is None:
                self._endings[duel.lead(state)].append(done)
            else:
                for action in duel.actions(state):
                    after = play(state, action)
                    targets.append(number := numbers.setdefault(key(after), len(states)))
                    if number == len(states):
                        states.append(after)
            states[done] = None
            self._targets.extend(targets)
            self._widths.append(len(targets))
            self._movers.append(_OVER if turn is None else turn)

    def _attract(self, winner: int, sources: Any, starts: list[int], budget: Budget) -> None:
        """From the winner's best endings to their least good, and in each class from the end backwards.

        The winner's position is won with its first won move, and the loser's with their last.
        """
        movers, leads, lengths, escapes = self._movers, self._leads, self._lengths, self._widths[:]
        for lead in sorted((x for x in self._endings if x and (x < 0) == winner), reverse=not winner):
            won = list(self._endings[lead])
            for position in won:
                leads[position] = lead
            for done, position in enumerate(won):  # which grows as we go
                if done % 1024 == 0:
                    budget.check(f"working back: {lengths[position]:,} moves from the end")
                for before in sources[starts[position] : starts[position + 1]]:
                    if not leads[before]:
                        escapes[before] -= 1
                        if movers[before] == winner or not escapes[before]:
                            leads[before], lengths[before] = lead, lengths[position] + 1
                            won.append(before)

    def _can_be_endless(self, sources: Any, starts: list[int]) -> bool:
        open_moves = self._widths[:]
        ending = [position for own in self._endings.values() for position in own]
        for position in ending:
            for before in sources[starts[position] : starts[position + 1]]:
                open_moves[before] -= 1
                if not open_moves[before]:
                    ending.append(before)
        return len(ending) < self.work
