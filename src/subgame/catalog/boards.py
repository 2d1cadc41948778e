"""Games that are searched, and never made into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from subgame.base.errors import GameError
from subgame.catalog.family import Family, require_range
from subgame.games.rules import Rules
from subgame.games.rules_heaps import heap_name, takes_from
from subgame.render.words import abridged

_BITS = 63
_MOST_HEAPS, _MOST_TAKEN = 1_000, 1_000
_State = tuple[tuple[int, ...], int]


def connect_four(columns: int = 7, rows: int = 6) -> Rules:
    """Drop a disc into a column; four in a line win."""
    require_range("columns", columns, 1, _BITS // 2)
    require_range("rows", rows, 1, 19)
    if columns * (rows + 1) > _BITS:
        raise GameError(
            f"a board of {columns} columns and {rows} rows is too large",
            f"Keep columns × (rows + 1) within {_BITS}, as 9 × 6 and 7 × 8 do.",
        )
    from subgame.catalog.connect_four import ConnectFour  # imports Numba

    return ConnectFour(columns, rows)


def hex_game(size: int = 4) -> Rules:
    """X joins top to bottom and O left to right, on a board of hexagons; there is no swap."""
    require_range("size", size, 1, 7)
    from subgame.catalog.hex import Hex  # imports Numba

    return Hex(size)


@dataclass(frozen=True)
class Nim:
    """A state is the heaps and whose turn it is. The move B-3 takes three stones from the second heap."""

    sizes: tuple[int, ...]
    takes: Sequence[int] | None = None
    players = ("First", "Second")
    treeless = True

    @property
    def title(self) -> str:
        taking = f", taking {abridged([*map(str, self.takes)], 8)}" if self.takes else ""
        return f"Nim{taking}"

    def start(self) -> _State:
        return self.sizes, 0

    def turn(self, state: _State) -> int | None:
        return state[1] if max(state[0]) >= (self.takes[0] if self.takes else 1) else None

    def actions(self, state: _State) -> Iterator[str]:
        for heap, stones in enumerate(state[0]):
            yield from (self.taking(heap, take) for take in takes_from(stones, self.takes))

    def play(self, state: _State, action: str) -> _State:
        name, _, take = action.partition("-")
        left = (stones - int(take) * (heap_name(k) == name) for k, stones in enumerate(state[0]))
        return tuple(left), 1 - state[1]

    def knows(self, state: _State) -> None:
        return None

    def payoffs(self, state: _State) -> tuple[int, int]:
        return (1, -1) if state[1] else (-1, 1)

    def heaps(self, state: _State) -> tuple[int, ...]:
        return state[0]

    def taking(self, heap: int, stones: int) -> str:
        return f"{heap_name(heap)}-{stones}"

    def action_named(self, state: _State, name: str) -> str:
        """Without listing the moves, of which there may be any number."""
        if written := re.fullmatch(r"([A-Z]+)[- ]*([0-9]{1,4000})", name.strip().upper()):
            for heap, stones in enumerate(state[0]):
                if heap_name(heap) == written[1] and int(written[2]) in takes_from(stones, self.takes):
                    return self.taking(heap, int(written[2]))
        raise GameError(f"'{name[:60]}' is not a move here", "B-3 takes three stones from the second heap.")


def nim(heaps: str = "3,4,5", takes: str = "any") -> Nim:
    """Take stones from one heap; whoever cannot move loses."""
    sizes = _numbers("heaps", heaps, "3,4,5")
    require_range("the number of heaps", len(sizes), 1, _MOST_HEAPS)
    if str(takes).strip().lower() == "any":
        return Nim(sizes)
    allowed = tuple(sorted({*_numbers("takes", takes, "1,3,4 or 1..3 or any")}))
    for take in allowed:
        require_range("a number in takes", take, 1, _MOST_TAKEN)
    return Nim(sizes, allowed)


def _numbers(name: str, given: object, example: str) -> tuple[int, ...]:
    text = ",".join(map(str, given)) if isinstance(given, list | tuple | range) else str(given)
    numbers: list[int] = []
    for part in re.split(r"[,;\s]+", text.strip("()[], ")):
        if re.fullmatch(r"0|[1-9][0-9]{0,999}", part):  # so that 1,000 is not taken for two heaps
            numbers.append(int(part))
        elif (span := re.fullmatch(r"([0-9]{1,4})\.\.([0-9]{1,4})", part)) and int(span[1]) <= int(span[2]):
            numbers += range(int(span[1]), int(span[2]) + 1)
        else:
            raise GameError(f"{name} is {text[:60]}", f"Give whole numbers, like {example}.")
    return tuple(numbers)


GAMES: dict[str, Family] = {
    "connect-four": Family(connect_four, "Connect Four", "boards", {"columns": (4, 9), "rows": (4, 6)}),
    "hex": Family(hex_game, "Hex", "boards", {"size": (2, 7)}),
    "nim": Family(nim, "Nim", "boards"),
}
