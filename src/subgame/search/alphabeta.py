"""Null-window alpha-beta over rules in Python, with a table of positions of bounded size."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from subgame.base.budget import Budget
from subgame.games.rules_duel import Duel
from subgame.search.scores import Bounds, Repeats, Score, earlier, scored

TABLE_BYTES = 400_000_000
_ENTRY_BYTES = 250  # beside the position itself
_LONGEST_PLAY = 2_000


class _Table:
    """When the newer half is full, the older is forgotten. What is looked up moves to the newer."""

    def __init__(self, entries: int) -> None:
        self._half = max(1, entries // 2)
        self._newer: dict[Hashable, Bounds] = {}
        self._older: dict[Hashable, Bounds] = {}

    def __len__(self) -> int:
        return len(self._newer) + len(self._older)

    def get(self, key: Hashable) -> Bounds | None:
        if (found := self._newer.get(key)) is None and (found := self._older.get(key)) is not None:
            self.put(key, found)
        return found

    def put(self, key: Hashable, bounds: Bounds) -> None:
        if len(self._newer) >= self._half:
            self._older, self._newer = self._newer, {}
        self._newer[key] = bounds


@dataclass(slots=True)
class _Frame:
    """`best` is the bound that the moves tried so far give; `untried` has the most promising last."""

    state: Any
    key: Hashable
    mover: int
    target: Score
    untried: list[Any]
    started: int
    best: Score | None = None
    action: Any = None
    succeeded: bool = False


class AlphaBeta:
    """Moves that have settled much work elsewhere are tried first (Schaeffer's history heuristic)."""

    method, first_work = "alpha-beta search", 100

    def __init__(self, duel: Duel) -> None:
        self.duel, self.work = duel, 0
        self.table = _Table(TABLE_BYTES // (_ENTRY_BYTES + duel.survey.key_bytes))
        self._unknown = Bounds.unknown(duel.top)
        self._history: tuple[dict[Any, int], ...] = defaultdict(int), defaultdict(int)

    def bounds(self, state: Any) -> Bounds:
        if (known := self.table.get(key := self.duel.key(state))) is not None:
            return known
        if self.duel.turn(state) is not None:
            return self._unknown
        end = scored(self.duel.lead(state), 0)
        self.table.put(key, known := Bounds(end, end))
        return known

    def test(self, state: Any, target: Score, work: float, budget: Budget) -> Bounds | None:
        known = self.bounds(state)
        if not known.low < target <= known.high:
            return known
        root = self._search(state, target, work, budget)
        return self._record(root) if root else None

    def choose(self, state: Any, assured: Score, budget: Budget) -> Any:
        target = (assured[0], assured[1] + 1) if self.duel.turn(state) else assured
        root = self._search(state, target, math.inf, budget)
        return root.action if root and root.succeeded else None

    def _search(self, state: Any, target: Score, work: float, budget: Budget) -> _Frame | None:
        """The first player tries to reach the target, and the second to stay below it."""
        duel, until, due = self.duel, self.work + work, self.work
        runs_out = abs(target[0]) == duel.top and math.isfinite(target[1])  # so that repeating does no harm
        stack = [self._enter(state, target)]
        path = {stack[0].key}
        while True:
            frame = stack[-1]
            if frame.succeeded or not frame.untried:
                bounds = self._record(stack.pop())
                if not stack:
                    return frame
                path.discard(frame.key)
                self._take(stack[-1], bounds)
                continue
            if self.work > due:
                budget.check(f"searching: {self.work:,} positions")
                if self.work > until:
                    return None
                due = self.work + 200
            frame.action = frame.untried.pop()
            after, later = duel.play(frame.state, frame.action), earlier(frame.target, -1)
            known = self.bounds(after)
            if not known.low < later <= known.high:
                self._take(frame, known)
                continue
            stack.append(child := self._enter(after, later))
            if (child.key in path and not runs_out) or len(stack) > _LONGEST_PLAY:
                raise Repeats
            path.add(child.key)

    def _enter(self, state: Any, target: Score) -> _Frame:
        """Looks at every move first, since an ending or the table may settle the matter at once."""
        duel, later = self.duel, earlier(target, -1)
        frame = _Frame(state, duel.key(state), duel.turn(state) or 0, target, [], self.work)
        history = self._history[frame.mover]
        for action in sorted(duel.actions(state), key=lambda own: -history.get(_name(own), 0)):
            self.work += 1
            known = self.bounds(duel.play(state, action))
            if known.low < later <= known.high:
                frame.untried.append(action)
                continue
            frame.action = action
            self._take(frame, known)
            if frame.succeeded:
                break
        frame.untried.reverse()
        return frame

    def _take(self, frame: _Frame, bounds: Bounds) -> None:
        """Takes in the bounds after the frame's action, which settle its target one way or the other."""
        low, high = earlier(bounds.low), earlier(bounds.high)
        if (low >= frame.target) != frame.mover:
            frame.best, frame.succeeded = high if frame.mover else low, True
            history = self._history[frame.mover]
            if len(history) < 100_000:
                history[_name(frame.action)] += self.work - frame.started
        elif frame.mover:
            frame.best = min(low, frame.best or low)
        else:
            frame.best = max(high, frame.best or high)

    def _record(self, frame: _Frame) -> Bounds:
        assert frame.best is not None
        low, high = self.table.get(frame.key) or self._unknown
        if frame.best >= frame.target:
            bounds = Bounds(max(low, frame.best), high)
        else:
            bounds = Bounds(low, min(high, frame.best))
        self.table.put(frame.key, bounds)
        return bounds


def _name(action: Any) -> Hashable:
    """Holds on to nothing that the action may refer to, and need not be hashable itself."""
    return int(action) if isinstance(action, int) else str(action)
