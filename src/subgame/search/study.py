"""What is known so far about one position and each of its moves."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from subgame.search.scores import Bounds
from subgame.search.tree_search import Estimate


@dataclass(eq=False)
class Study:
    """`moves` are the bounds that each action leads to, counting the move itself. `mover` is None at the end.

    Of very many moves from some heaps only the best are listed, and the `unlisted` all lose.
    """

    state: Any
    mover: int | None
    bounds: Bounds
    actions: list[Any] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    moves: list[Bounds] = field(default_factory=list)
    unlisted: int = 0
    estimates: dict[int, Estimate] = field(default_factory=dict)

    def learn(self, bounds: Bounds, move: int | None = None) -> None:
        """No move is better than the position, and the position is as good as its best move."""
        if move is None:
            self.bounds = self.bounds.within(bounds)
        else:
            self.moves[move] = self.moves[move].within(bounds)
        if not self.moves:
            return
        best = min if self.mover else max
        if not self.unlisted:
            lows, highs = zip(*self.moves, strict=True)
            self.bounds = self.bounds.within(Bounds(best(lows), best(highs)))
        low, high = self.bounds
        self.moves = [
            Bounds(max(own.low, low), own.high) if self.mover else Bounds(own.low, min(own.high, high))
            for own in self.moves
        ]

    @property
    def is_proved(self) -> bool:
        """Whether the value of the position and of every move is."""
        return all(own.lead is not None for own in (self.bounds, *self.moves))

    def contenders(self) -> list[int]:
        """The moves that may be best; where the value is proved, those known to get it as soon as any."""
        own = [bounds.seen_by(self.mover or 0) for bounds in self.moves]
        sure = max(bounds.low for bounds in own)
        if sure[0] == self.bounds.seen_by(self.mover or 0).high[0]:
            return [k for k, bounds in enumerate(own) if bounds.low == sure]
        hope = max(bounds.high[0] for bounds in own)
        hopeful = [k for k, bounds in enumerate(own) if bounds.high[0] > sure[0] or bounds.low == sure]
        return [k for k in hopeful if own[k].high[0] >= min(hope, 0)]

    def favourite(self) -> int:
        """The best move, or else the most promising."""
        return max(self.contenders(), key=lambda move: self.estimates.get(move, Estimate(0, 0.0)))
