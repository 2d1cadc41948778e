"""A position as people are shown it: a board, heaps of stones, or the state as text."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from subgame.games.rules import Rules
from subgame.games.rules_heaps import heap_name, heaps_of

_DRAWN_STONES, _IN_A_GROUP = 40, 5
_TEXT_LINES, _TEXT_WIDTH = 40, 100


@dataclass(frozen=True)
class Diagram:
    """One of `rows`, `heaps` and `text` is given.

    `rows` are marks, with a dot for an empty square, and `marks` are the two players'. `squares` names the
    move that a click on each square makes. In a `slanted` board, each row starts half a square further right.
    """

    rows: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    squares: tuple[tuple[str, ...], ...] = ()
    slanted: bool = False
    heaps: tuple[int, ...] = ()
    text: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        if self.heaps:
            names = [f"{heap_name(k)}: " if len(self.heaps) > 1 else "" for k in range(len(self.heaps))]
            return [name + _pile(stones) for name, stones in zip(names, self.heaps, strict=True)]
        if not self.rows:
            return list(self.text)
        lines = [" " * (r * self.slanted) + " ".join(row) for r, row in enumerate(self.rows)]
        above, beside = self._coordinates()
        if beside:
            lines = [f"{name} {line}" for name, line in zip(beside, lines, strict=True)]
        return [*["  " * bool(beside) + " ".join(above)] * bool(above), *lines]

    def _coordinates(self) -> tuple[list[str], list[str]]:
        """The names of the columns and the rows, if each square is called by them, as b2 is."""
        if not self.squares:
            return [], []
        above, beside = [name[:1] for name in self.squares[0]], [row[0][1:] for row in self.squares]
        if self.squares != tuple(tuple(column + row for column in above) for row in beside):
            return [], []
        return above, beside if all(len(name) == 1 for name in beside) else []


def diagram_of(rules: Rules, state: Any) -> Diagram:
    if heaps := heaps_of(rules):
        return Diagram(heaps=tuple(heaps.heaps(state)))
    if callable(board := getattr(rules, "board", None)) and (rows := board(state)):
        return Diagram(
            rows=tuple(map("".join, rows)),
            marks=tuple(getattr(rules, "marks", rules.players)),
            squares=tuple(tuple(map(str, row)) for row in getattr(rules, "squares", ())),
            slanted=bool(getattr(rules, "slanted", False)),
        )
    lines = str(getattr(rules, "show", str)(state)).strip("\n").splitlines()[:_TEXT_LINES]
    return Diagram(
        text=tuple(line if len(line) <= _TEXT_WIDTH else f"{line[:_TEXT_WIDTH]}…" for line in lines)
    )


def _pile(stones: int) -> str:
    if not 0 < stones <= _DRAWN_STONES:
        return f"{stones:,} stones"
    groups = ("o" * min(_IN_A_GROUP, stones - k) for k in range(0, stones, _IN_A_GROUP))
    return f"{' '.join(groups)} ({stones})"
