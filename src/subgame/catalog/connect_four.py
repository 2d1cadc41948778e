"""Connect Four on bitboards, in John Tromp's layout: a column is a run of bits, with a spare one on top."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.arrays import Ints
from subgame.base.compiled import kernel
from subgame.games.rules_integer import IntegerRules, State

WIN = IntegerRules.WIN
COLUMNS, HEIGHT, BOTTOM, BOARD, LOWER = range(5)  # the constants


@kernel
def count(bits: int) -> int:
    total = 0
    while bits:
        bits &= bits - 1
        total += 1
    return total


@kernel
def has_four(discs: int, height: int) -> bool:
    found = 0
    for step in (1, height - 1, height, height + 1):
        pairs = discs & discs >> step
        found |= pairs & pairs >> 2 * step
    return found != 0


@kernel
def threats(discs: int, height: int) -> int:
    """The squares that would complete a four, whether or not they are free or on the board."""
    found = discs << 1 & discs << 2 & discs << 3
    for step in (height - 1, height, height + 1):
        before, beyond = discs << step, discs >> step
        found |= before & discs << 2 * step & (discs << 3 * step | beyond)
        found |= beyond & discs >> 2 * step & (discs >> 3 * step | before)
    return found


@kernel
def safe_squares(mine: int, theirs: int, constants: Sequence[int]) -> int:
    """Where the mover can play without losing to the next move."""
    playable = (mine | theirs) + constants[BOTTOM] & constants[BOARD]
    danger = threats(theirs, constants[HEIGHT]) & constants[BOARD] & ~(mine | theirs)
    forced = playable & danger
    return 0 if forced & forced - 1 else (forced or playable) & ~(danger >> 1)


@kernel
def after_pairing(mine: int, theirs: int, constants: Sequence[int]) -> int:
    """The most that the mover gets if the other player answers each move in its pair of squares.

    An even number must be free. They pair off down each column, and any left over at the bottom pair off
    with each other (Allis's claimeven and baseinverse).
    """
    height, free = constants[HEIGHT], constants[BOARD] & ~(mine | theirs)
    open_to_me = free & (constants[LOWER] | (mine | theirs) + constants[BOTTOM])
    answers = free & ~open_to_me
    fatal = threats(theirs, height) & answers
    below_fatal = (fatal | constants[BOTTOM] << height - 1) - constants[BOTTOM] & ~fatal
    if has_four(mine | open_to_me & below_fatal, height):
        return WIN
    return count(free) - WIN if has_four(theirs | answers, height) else 0


class ConnectFour(IntegerRules):
    players = ("X", "O")
    treeless = True

    def __init__(self, columns: int, rows: int) -> None:
        self.title = f"Connect Four, {columns} × {rows}"
        self.squares = [[self.label(column) for column in range(columns)]] * rows
        bottom = sum(1 << column * (rows + 1) for column in range(columns))
        lower = sum(bottom << row for row in range(rows - 2, -1, -2))  # of each pair, counted from the top
        self.constants = columns, rows + 1, bottom, bottom * (2**rows - 1), lower

    def label(self, move: int) -> str:
        return str(move + 1)

    def board(self, state: State) -> list[str]:
        first, second, height = state[state[2]], state[1 - state[2]], self.constants[HEIGHT]
        rows = (range(row, self.constants[COLUMNS] * height, height) for row in reversed(range(height - 1)))
        return ["".join(".XO"[(first >> k & 1) + 2 * (second >> k & 1)] for k in row) for row in rows]

    @staticmethod
    @kernel
    def legal(mine: int, theirs: int, constants: Sequence[int]) -> int:
        height, moves = constants[HEIGHT], 0
        if has_four(theirs, height):
            return 0
        free = ~(mine | theirs) >> height - 2
        for column in range(constants[COLUMNS]):
            moves |= (free & 1) << column
            free >>= height
        return moves

    @staticmethod
    @kernel
    def after(mine: int, theirs: int, move: int, constants: Sequence[int]) -> tuple[int, int]:
        taken = mine | theirs
        return theirs, mine | (taken + (1 << move * constants[HEIGHT])) & ~taken

    @staticmethod
    @kernel
    def result(mine: int, theirs: int, constants: Sequence[int]) -> int:
        return -1 if has_four(theirs, constants[HEIGHT]) else 0

    @staticmethod
    @kernel
    def order(mine: int, theirs: int, moves: int, ranks: Ints, constants: Sequence[int]) -> int:
        """A win if there is one. Or else the safe moves, by the threats they make, and then centre first."""
        columns, height = constants[COLUMNS], constants[HEIGHT]
        free = constants[BOARD] & ~(mine | theirs)
        playable = (mine | theirs) + constants[BOTTOM] & free
        own = threats(mine, height) & free
        squares = own & playable or safe_squares(mine, theirs, constants) or playable
        worth_trying = 0
        for column in range(columns):
            square = squares & (1 << height) - 1 << column * height
            if square:
                worth_trying |= 1 << column
                made = count(threats(mine | square, height) & free)
                wasted = own & square << 1 != 0  # the other player would block a threat that could wait
                ranks[column] = 64 * made - 512 * wasted - abs(2 * column - columns + 1)
        return worth_trying

    @staticmethod
    @kernel
    def symmetry(mine: int, theirs: int, constants: Sequence[int]) -> tuple[int, int]:
        """One integer tells the position, or its mirror image if that is less."""
        height = constants[HEIGHT]
        code = rest = mine + (mine | theirs)
        mirrored = 0
        for _ in range(constants[COLUMNS]):
            mirrored = mirrored << height | rest & (1 << height) - 1
            rest >>= height
        return min(code, mirrored), 0

    @staticmethod
    @kernel
    def bounds(mine: int, theirs: int, constants: Sequence[int]) -> tuple[int, int]:
        height = constants[HEIGHT]
        free = constants[BOARD] & ~(mine | theirs)
        playable, left = (mine | theirs) + constants[BOTTOM] & free, count(free)
        if threats(mine, height) & playable:
            return WIN - 1, WIN - 1
        if not safe_squares(mine, theirs, constants):
            return 2 - WIN, 2 - WIN
        low, high = 4 - WIN if left > 3 else 0, WIN - 3 if left > 2 else 0
        if left % 2 == 0:
            high = min(high, after_pairing(mine, theirs, constants))
        return low, high
