"""Hex on bitboards, row by row. The first player joins the top to the bottom."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.arrays import Ints
from subgame.base.compiled import kernel
from subgame.catalog.connect_four import count
from subgame.games.rules_integer import IntegerRules, State

WIN = IntegerRules.WIN
SIZE, BOARD, TOP, BOTTOM, LEFT, RIGHT = range(6)  # the constants
_FAR = 64


@kernel
def around(cells: int, constants: Sequence[int]) -> int:
    """These cells and their neighbours."""
    size, west, east = constants[SIZE], (cells & ~constants[LEFT]) >> 1, (cells & ~constants[RIGHT]) << 1
    return (cells | west | east | (cells | west) << size | (cells | east) >> size) & constants[BOARD]


@kernel
def joined(cells: int, stones: int, constants: Sequence[int]) -> int:
    """These cells and the chains of stones that touch them."""
    before = 0
    while cells != before:
        before = cells
        cells |= around(cells, constants) & stones
    return cells


@kernel
def edges(mine: int, theirs: int, own: int, constants: Sequence[int]) -> tuple[int, int]:
    """The two that the mover must join, or with `own` 0, the other player."""
    if count(mine | theirs) & 1 != own:
        return constants[TOP], constants[BOTTOM]
    return constants[LEFT], constants[RIGHT]


@kernel
def distance(stones: int, free: int, ends: tuple[int, int], constants: Sequence[int]) -> int:
    """How many more stones would join the edges."""
    reached, needed = joined(ends[0] & stones, stones, constants), 0
    while not reached & ends[1]:
        step = (around(reached, constants) | ends[0]) & free & ~reached
        if not step:
            return _FAR
        reached, needed = joined(reached | step, stones, constants), needed + 1
    return needed


@kernel
def rank_by_distance(stones: int, free: int, edge: int, ranks: Ints, constants: Sequence[int]) -> None:
    """Lowers each free cell's rank by its distance from an edge."""
    reached, needed, step = joined(edge & stones, stones, constants), 0, 1
    while step:
        step = (around(reached, constants) | edge) & free & ~reached
        cells, needed = step or free & ~reached, needed + 1
        while cells:
            ranks[count((cells & -cells) - 1)] -= 16 * (needed if step else constants[SIZE] + 1)
            cells &= cells - 1
        reached = joined(reached | step, stones, constants)


class Hex(IntegerRules):
    players = ("X", "O")
    claims_cells = slanted = treeless = True

    def __init__(self, size: int) -> None:
        self.title = f"Hex, {size} × {size}"
        self.description = "X joins the top to the bottom, and O the left to the right."
        top, left = 2**size - 1, sum(1 << row * size for row in range(size))
        self.constants = size, 2 ** (size * size) - 1, top, top << size * (size - 1), left, left << size - 1
        self.squares = [[self.label(row * size + column) for column in range(size)] for row in range(size)]

    def label(self, move: int) -> str:
        row, column = divmod(move, self.constants[SIZE])
        return f"{'abcdefg'[column]}{row + 1}"

    def board(self, state: State) -> list[str]:
        first, second, size = state[state[2]], state[1 - state[2]], self.constants[SIZE]
        marks = "".join(".XO"[(first >> k & 1) + 2 * (second >> k & 1)] for k in range(size * size))
        return [marks[k : k + size] for k in range(0, size * size, size)]

    @staticmethod
    @kernel
    def legal(mine: int, theirs: int, constants: Sequence[int]) -> int:
        near, far = edges(mine, theirs, 0, constants)
        return 0 if joined(near & theirs, theirs, constants) & far else constants[BOARD] & ~(mine | theirs)

    @staticmethod
    @kernel
    def after(mine: int, theirs: int, move: int, constants: Sequence[int]) -> tuple[int, int]:
        return theirs, mine | 1 << move

    @staticmethod
    @kernel
    def result(mine: int, theirs: int, constants: Sequence[int]) -> int:
        return -1

    @staticmethod
    @kernel
    def order(mine: int, theirs: int, moves: int, ranks: Ints, constants: Sequence[int]) -> int:
        """First the cells that lie on short paths for both players, and of those the central ones."""
        size = constants[SIZE]
        for row in range(size):
            for column in range(size):
                down, across = 2 * row - size + 1, 2 * column - size + 1
                ranks[row * size + column] = -abs(down) - abs(across) - abs(down + across)
        for own, stones in enumerate((theirs, mine)):
            for edge in edges(mine, theirs, own, constants):
                rank_by_distance(stones, moves, edge, ranks, constants)
        return moves

    @staticmethod
    @kernel
    def symmetry(mine: int, theirs: int, constants: Sequence[int]) -> tuple[int, int]:
        """The position, or the same turned half round if that is less."""
        first = second = 0
        for cell in range(constants[SIZE] * constants[SIZE]):
            first, second = first << 1 | mine >> cell & 1, second << 1 | theirs >> cell & 1
        return (first, second) if first < mine or (first == mine and second < theirs) else (mine, theirs)

    @staticmethod
    @kernel
    def bounds(mine: int, theirs: int, constants: Sequence[int]) -> tuple[int, int]:
        """Nobody wins before they have had the moves to finish their shortest path."""
        free = constants[BOARD] & ~(mine | theirs)
        to_win = distance(mine, free, edges(mine, theirs, 1, constants), constants)
        to_lose = distance(theirs, free, edges(mine, theirs, 0, constants), constants)
        return 2 * to_lose - WIN, WIN - 2 * to_win + 1
