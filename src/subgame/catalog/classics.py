"""Textbook games whose size is a parameter."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from subgame.catalog.family import Family, require_range
from subgame.games.assembler import TreeAssembler
from subgame.games.finite import LEAF
from subgame.games.table import Table
from subgame.games.table_builders import table_from_function
from subgame.games.tree import Tree
from subgame.games.tree_builder import TreeBuilder

_TWO = ("First", "Second")
_MOST_IN_LETTERS = 50  # a larger market would be slow to read as formulas, and too large to vary


def centipede(rounds: int = 100) -> Tree:
    """Take the larger share now, or pass and let the pot grow."""
    require_range("rounds", rounds, 2, 1_000_000)
    tree = TreeAssembler(_TWO)
    for k in range(1, rounds + 1):
        if k < rounds:
            tree.node(tree.infoset((k - 1) % 2, ("end", "continue"), f"round {k}"))
        tree.node(LEAF, tree.outcome((k + 1, k - 1) if k % 2 else (k - 1, k + 1)))
    return tree.finish(f"Centipede, {rounds:,} rounds")


@dataclass(frozen=True)
class StoneRemoval:
    """A state is the stones left and whose turn it is."""

    stones: int
    most: int
    players = _TWO

    @property
    def title(self) -> str:
        return f"Stone removal, {self.stones:,} stones, up to {self.most} a turn"

    def start(self) -> tuple[int, int]:
        return self.stones, 0

    def turn(self, state: tuple[int, int]) -> int | None:
        return state[1] if state[0] else None

    def actions(self, state: tuple[int, int]) -> range:
        return range(1, min(self.most, state[0]) + 1)

    def play(self, state: tuple[int, int], action: int) -> tuple[int, int]:
        return state[0] - action, 1 - state[1]

    def knows(self, state: tuple[int, int]) -> None:
        return None

    def payoffs(self, state: tuple[int, int]) -> tuple[int, int]:
        return (1, -1) if state[1] else (-1, 1)

    @property
    def takes(self) -> range:
        return range(1, self.most + 1)

    def heaps(self, state: tuple[int, int]) -> tuple[int]:
        return (state[0],)

    def taking(self, heap: int, stones: int) -> int:
        return stones


def stone_removal(stones: int = 10, most: int = 3) -> StoneRemoval:
    """Take turns to remove up to a few stones; the last stone wins."""
    require_range("stones", stones, 1, 10**18)
    require_range("most", most, 1, 1_000)
    return StoneRemoval(stones, most)


_LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
_SQUARES = [column + row for row in "123" for column in "abc"]


class TicTacToe:
    """A state is the nine squares, row by row, with a dot for an empty one."""

    title = "Tic-tac-toe"
    players = ("X", "O")
    squares = (_SQUARES[:3], _SQUARES[3:6], _SQUARES[6:])
    payoff_bounds = (-1, 1)

    def start(self) -> str:
        return "." * 9

    def turn(self, state: str) -> str | None:
        return None if "." not in state or self._winner(state) else "OX"[state.count(".") % 2]

    def actions(self, state: str) -> list[str]:
        return [square for square, mark in zip(_SQUARES, state, strict=True) if mark == "."]

    def play(self, state: str, action: str) -> str:
        k = _SQUARES.index(action)
        return state[:k] + "OX"[state.count(".") % 2] + state[k + 1 :]

    def knows(self, state: str) -> None:
        return None

    def payoffs(self, state: str) -> tuple[int, int]:
        return {"X": (1, -1), "O": (-1, 1), "": (0, 0)}[self._winner(state)]

    def board(self, state: str) -> list[str]:
        return [state[:3], state[3:6], state[6:]]

    def _winner(self, state: str) -> str:
        return next((state[a] for a, b, c in _LINES if "." != state[a] == state[b] == state[c]), "")


def tic_tac_toe() -> TicTacToe:
    """Three in a row: a draw."""
    return TicTacToe()


def commons(fishers: int = 3, levels: int = 5, stock: int = 12) -> Table:
    """Each fisher's effort thins the catch for all: the tragedy of the commons."""
    require_range("fishers", fishers, 1, 20)
    require_range("levels", levels, 1, 1_000)
    return table_from_function(
        {f"Fisher {k + 1}": range(levels) for k in range(fishers)},
        lambda *efforts: [effort * (stock - sum(efforts)) for effort in efforts],
        title="The commons",
    )


def _market(
    demand: Fraction, cost: Fraction, most: int
) -> tuple[dict[str, Fraction], Callable[[int, int], list[object]]]:
    """The parameters that stay letters, and the profits from two quantities."""
    require_range("most", most, 1, 1_000)

    def in_letters(*quantities: int) -> list[object]:
        return [f"{own}*(max(demand - {sum(quantities)}, 0) - cost)" if own else 0 for own in quantities]

    def in_numbers(*quantities: int) -> list[object]:
        margin = max(demand - sum(quantities), Fraction(0)) - cost
        return [own * margin for own in quantities]

    return ({"demand": demand, "cost": cost}, in_letters) if most <= _MOST_IN_LETTERS else ({}, in_numbers)


def cournot(demand: Fraction = Fraction(13), cost: Fraction = Fraction(1), most: int = 6) -> Table:
    """Two firms choose quantities at once; the price is the demand less their total."""
    parameters, profits = _market(demand, cost, most)
    quantities = dict.fromkeys(("Firm 1", "Firm 2"), range(most + 1))
    return table_from_function(quantities, profits, title="Cournot duopoly", parameters=parameters)


def stackelberg(demand: Fraction = Fraction(13), cost: Fraction = Fraction(1), most: int = 6) -> Tree:
    """Cournot's duopoly, but the follower sees the leader's quantity first."""
    parameters, profits = _market(demand, cost, most)
    tree = TreeBuilder(("Leader", "Follower"), title="Stackelberg duopoly", parameters=parameters)
    for first, node in enumerate(tree.move(tree.root, "Leader", range(most + 1))):
        for second, leaf in enumerate(tree.move(node, "Follower", range(most + 1))):
            tree.payoffs(leaf, *profits(first, second))
    return tree.build()


def _discounted(share: int, delay: int) -> object:
    if not share or not delay:
        return share
    return f"{share}*" * (share > 1) + "discount" + f"^{delay}" * (delay > 1)


def _bargaining(players: tuple[str, str], title: str, pie: int, rounds: int, **parameters: Fraction) -> Tree:
    tree = TreeBuilder(players, title=title, parameters=parameters)
    waiting = [tree.root]
    for k in range(rounds):
        proposer, responder = players[k % 2], players[1 - k % 2]
        rejected = []
        for node in waiting:
            for offer, asked in enumerate(tree.move(node, proposer, [f"offer {x}" for x in range(pie + 1)])):
                accept, reject = tree.move(asked, responder, ("accept", "reject"))
                shares = (offer, pie - offer) if k % 2 else (pie - offer, offer)
                tree.payoffs(accept, *(_discounted(share, k) for share in shares))
                rejected.append(reject)
        waiting = rejected
    for node in waiting:
        tree.payoffs(node, 0, 0)
    return tree.build()


def ultimatum(pie: int = 4) -> Tree:
    """One offer of a share of the pie; a refusal leaves both with nothing."""
    require_range("pie", pie, 1, 100_000)
    return _bargaining(("Proposer", "Responder"), "Ultimatum", pie, 1)


def alternating_offers(pie: int = 4, rounds: int = 2, discount: Fraction = Fraction(3, 5)) -> Tree:
    """Offer and counter-offer, while the pie shrinks with every refusal."""
    require_range("pie", pie, 1, 1_000)
    require_range("rounds", rounds, 1, max(k for k in range(1, 20) if (pie + 1) ** k <= 500_000))
    require_range("discount", discount, 0, 1)
    return _bargaining(_TWO, "Alternating offers", pie, rounds, discount=discount)


GAMES: dict[str, Family] = {
    "alternating-offers": Family(
        alternating_offers, "Alternating offers", "trees", {"pie": (1, 10), "rounds": (1, 4)}
    ),
    "centipede": Family(centipede, "Centipede", "trees", {"rounds": (2, 200)}),
    "commons": Family(commons, "Commons", "tables", {"fishers": (2, 5), "levels": (2, 8), "stock": (1, 50)}),
    "cournot": Family(cournot, "Cournot", "tables", {"most": (1, 20)}),
    "stackelberg": Family(stackelberg, "Stackelberg", "trees", {"most": (1, 20)}),
    "stone-removal": Family(stone_removal, "Stone removal", "boards", {"stones": (1, 21), "most": (1, 4)}),
    "tic-tac-toe": Family(tic_tac_toe, "Tic-tac-toe", "boards"),
    "ultimatum": Family(ultimatum, "Ultimatum", "trees", {"pie": (1, 100)}),
}
