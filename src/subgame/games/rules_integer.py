"""Rules over integer states, which Numba compiles into the search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from subgame.base.errors import GameError

if TYPE_CHECKING:
    from subgame.games.rules_compiled import Compiled

State = tuple[int, int, int]  # the mover's integer, the other player's, and the mover


class IntegerRules:
    """A game of two players who take turns, for the compiled search. It can be used wherever Rules can.

    A position is two 64-bit integers, `mine` and `theirs`, as the mover sees it. A move is a number from 0 to
    62, and a set of moves has a bit for each. Derive a class with three static methods that Numba can
    compile. Each also gets `constants`, padded with zeros to eight.

    - `legal(mine, theirs, constants)`: the set of moves, which is 0 when the game is over.
    - `after(mine, theirs, move, constants)`: the next position, as the next mover sees it.
    - `result(mine, theirs, constants)`: at the end, 1, 0 or -1 for the player whose turn it would be.

    Three more are optional, and make the search faster. The search trusts them.

    - `order(mine, theirs, moves, ranks, constants)`: set `ranks[move]`, highest first, and return the set of
      moves worth trying, which must hold a best one.
    - `symmetry(mine, theirs, constants)`: two integers that only positions of equal worth share.
    - `bounds(mine, theirs, constants)`: the least and the most that the mover can get, where a win in n moves
      counts `WIN - n`, a loss in n moves `n - WIN`, and a draw 0.

    Attributes:
        players: The two names.
        opening: The first position.
        constants: Up to eight integers, such as the size of the board. Changing them compiles nothing.
        claims_cells: Set it to True if, as in Hex, a move claims the cell of its number for good, a player
            wins by holding certain cells, and no filled board has a win for both.

    Examples:
        >>> class Stones(subgame.IntegerRules):
        ...     opening = 10, 0
        ...     @staticmethod
        ...     def legal(stones, _, constants): return (2 << min(stones, 3)) - 2
        ...     @staticmethod
        ...     def after(stones, _, take, constants): return stones - take, 0
        ...     @staticmethod
        ...     def result(stones, _, constants): return -1
        >>> subgame.solve(Stones(), method="search").line[0]
        '2'
    """

    WIN: ClassVar[int] = 1_000_000

    players: Sequence[str] = ("First", "Second")
    opening: tuple[int, int] = (0, 0)
    constants: Sequence[int] = ()
    claims_cells = False
    payoff_bounds = (-1, 1)

    legal: ClassVar[Callable[..., int]]
    after: ClassVar[Callable[..., tuple[int, int]]]
    result: ClassVar[Callable[..., int]]

    def label(self, move: int) -> str:
        """What a move is called."""
        return str(move)

    @cached_property
    def compiled(self) -> Compiled:
        from subgame.games.rules_compiled import Compiled

        return Compiled(self)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {}

    def start(self) -> State:
        mine, theirs = self.opening
        return int(mine), int(theirs), 0

    def turn(self, state: State) -> int | None:
        return state[2] if self.compiled.call("legal", *state[:2]) else None

    def actions(self, state: State) -> list[str]:
        moves = self.compiled.call("legal", *state[:2])
        if moves < 0:
            raise GameError("legal() returned a negative number", "Number the moves from 0 to 62.")
        named = [(str(self.label(move)), move) for move in range(moves.bit_length()) if moves >> move & 1]
        if any(self._numbers.setdefault(label, move) != move for label, move in named):
            raise GameError("label() gives two moves the same name", "Give each its own.")
        return [label for label, _ in named]

    def play(self, state: State, action: str) -> State:
        if action not in self._numbers:
            self.actions(state)
        mine, theirs = self.compiled.call("after", *state[:2], self._numbers[action])
        return mine, theirs, 1 - state[2]

    def knows(self, state: State) -> Any:
        return None

    def payoffs(self, state: State) -> tuple[int, int]:
        paid = self.compiled.call("result", *state[:2]) * (-1 if state[2] else 1)
        return paid, -paid
