"""The options of `draw`."""

from __future__ import annotations

from dataclasses import dataclass

MAX_SHOWN = 70


@dataclass(frozen=True)
class Style:
    """`downwards` is None where the better fit should decide which way a tree grows."""

    subgames: bool = False
    nodes: int = MAX_SHOWN
    downwards: bool | None = None
    equilibrium: int | None = None  # a position in an answer's list
    column: str | None = None  # that colours the map of a sweep
