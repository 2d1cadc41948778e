"""Poker and its relatives, by OpenSpiel's rules, built in bulk."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from subgame.catalog.family import Family, require_range
from subgame.catalog.goofspiel import goofspiel
from subgame.games.bulk import tree_from_cards
from subgame.games.cards import rank_names
from subgame.games.memory import require_room
from subgame.games.rules import CHANCE_TURN
from subgame.games.tree import Tree

_SEATS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")


@dataclass(frozen=True)
class Kuhn:
    """A state is the actions so far. Everyone antes 1; after a bet, each of the others folds or calls."""

    ranks: tuple[str, ...]
    players: tuple[str, ...]
    parameters: dict[str, Fraction]
    title: str

    @cached_property
    def deck(self) -> dict[str, int]:
        return {name: rank for rank, name in enumerate(self.ranks)}

    def deals(self) -> Iterable[tuple[str, ...]]:
        return itertools.permutations(self.deck, len(self.players))

    def start(self) -> tuple[str, ...]:
        return ()

    def turn(self, state: tuple[str, ...]) -> int | None:
        last = len(self.players) + (state.index("bet") if "bet" in state else 0)
        return len(state) % len(self.players) if len(state) < last else None

    def actions(self, state: tuple[str, ...]) -> tuple[str, str]:
        return ("fold", "call") if "bet" in state else ("check", "bet")

    def play(self, state: tuple[str, ...], action: str) -> tuple[str, ...]:
        return (*state, action)

    def payoffs(self, state: tuple[str, ...], hands: tuple[str, ...]) -> Sequence[int | str]:
        showdown = _showdown(state, len(hands))
        return showdown[max(showdown, key=lambda seat: self.deck[hands[seat]])]


@cache
def _showdown(actions: tuple[str, ...], players: int) -> dict[int, list[int | str]]:
    """For each seat that has not folded, the payoffs if it holds the best card."""
    seats = range(players)
    staked = [k % players for k, action in enumerate(actions) if action in ("bet", "call")]
    antes, calls = players - 1, len(staked) - 1
    won = antes if calls < 1 else f"{antes} + {f'{calls} * ' * (calls > 1)}bet"
    return {
        winner: [won if seat == winner else "-1 - bet" if seat in staked else -1 for seat in seats]
        for winner in staked or seats
    }


class _Unchosen(int):
    """A default that can be told from the same number given by the user."""


_THREE = _Unchosen(3)


def kuhn(cards: int = _THREE, players: int = 2, bet: Fraction = Fraction(1)) -> Tree:
    """One card each and one bet: the smallest poker in which it pays to bluff.

    Unless it is chosen, the deck has one card more than there are players.
    """
    require_range("players", players, 2, len(_SEATS))
    cards = players + 1 if cards is _THREE else cards
    require_range("cards", cards, players, 1_000)
    require_range("bet", bet, 0, 10**6)
    require_room(1 + math.perm(cards, players) * (players * 2**players + 1), players)
    unusual = [f"{players} players"] * (players != 2) + [f"{cards} cards"] * (cards != 3 or players != 2)
    title = ", ".join(["Kuhn poker", *unusual])
    return tree_from_cards(Kuhn(rank_names(cards), _SEATS[:players], {"bet": bet}, title))


class _Betting(NamedTuple):
    turn: int | str | None = 0
    stakes: tuple[int, int] = (1, 1)
    raises: int = 0  # in this round
    board: str = ""


@dataclass(frozen=True)
class Leduc:
    """Two suits. Bets are 2 before the board card and 4 after it. A pair wins, and else the higher rank."""

    ranks: tuple[str, ...]
    raises: int
    title: str
    players = _SEATS[:2]

    @cached_property
    def deck(self) -> dict[str, int]:
        return {f"{name}{suit}": rank for rank, name in enumerate(self.ranks) for suit in "sh"}

    @cached_property
    def board_chance(self) -> Fraction:
        return Fraction(1, len(self.deck) - 2)

    def deals(self) -> Iterable[tuple[str, ...]]:
        return itertools.permutations(self.deck, 2)

    def start(self) -> _Betting:
        return _Betting()

    def turn(self, state: _Betting) -> int | str | None:
        return state.turn

    def actions(self, state: _Betting) -> Iterable[str]:
        if state.turn == CHANCE_TURN:
            return self.deck
        if not state.raises:
            return "check", "bet"
        return ("fold", "call", "raise") if state.raises < self.raises else ("fold", "call")

    def odds(self, state: _Betting, hands: tuple[str, ...]) -> dict[str, Fraction]:
        return {card: self.board_chance for card in self.deck if card not in hands}

    def play(self, state: _Betting, action: str) -> _Betting:
        stake = max(state.stakes)
        if state.turn == CHANCE_TURN:
            return _Betting(0, state.stakes, 0, action)
        if action == "fold":
            return _Betting(None, state.stakes)
        if action == "check" and state.turn == 0:
            return state._replace(turn=1)
        if action in ("check", "call"):
            return _Betting(None if state.board else CHANCE_TURN, (stake, stake), 0, state.board)
        raised = stake + (4 if state.board else 2)
        turn, stakes = (1, (raised, stake)) if state.turn == 0 else (0, (stake, raised))
        return _Betting(turn, stakes, state.raises + 1, state.board)

    def payoffs(self, state: _Betting, hands: tuple[str, ...]) -> tuple[int, int]:
        first, second = state.stakes  # after a fold, the higher stake wins
        if first == second:
            board = self.deck[state.board]
            first, second = (len(self.ranks) if self.deck[h] == board else self.deck[h] for h in hands)
        won = min(state.stakes) * ((first > second) - (first < second))
        return won, -won


def leduc(ranks: int = 3, raises: int = 2) -> Tree:
    """Leduc hold'em: one card each, a round of betting, a card on the board, and another round."""
    require_range("ranks", ranks, 2, 30)
    require_range("raises", raises, 1, 20)
    size = "" if (ranks, raises) == (3, 2) else f", {ranks} ranks, up to {raises} a round in bets and raises"
    return tree_from_cards(Leduc(rank_names(ranks), raises, f"Leduc poker{size}"), deal_in_turn=True)


class _Bid(NamedTuple):
    dice: int
    face: int

    def __str__(self) -> str:
        return f"{self.dice}x{self.face}"


class _Bidding(NamedTuple):
    seat: int = 0  # who is to move, or who has called "liar"
    bid: _Bid = _Bid(0, 0)
    called: bool = False


@dataclass(frozen=True)
class LiarsDice:
    """The bid "2x5" claims that two dice show a five. The highest face is wild."""

    sides: int
    title: str
    players = _SEATS[:2]

    def deals(self) -> Iterable[tuple[int, ...]]:
        return itertools.product(range(1, self.sides + 1), repeat=2)

    def start(self) -> _Bidding:
        return _Bidding()

    def turn(self, state: _Bidding) -> int | None:
        return None if state.called else state.seat

    def actions(self, state: _Bidding) -> list[_Bid | str]:
        bids = (_Bid(dice, face) for dice in (1, 2) for face in range(1, self.sides + 1))
        return [*(bid for bid in bids if bid > state.bid), *["liar"] * (state.bid.dice > 0)]

    def play(self, state: _Bidding, action: _Bid | str) -> _Bidding:
        return _Bidding(1 - state.seat, action) if isinstance(action, _Bid) else state._replace(called=True)

    def payoffs(self, state: _Bidding, hands: tuple[int, ...]) -> tuple[int, int]:
        bid_holds = sum(face in (state.bid.face, self.sides) for face in hands) >= state.bid.dice
        return (1, -1) if bid_holds == (state.seat == 1) else (-1, 1)


def liars_dice(sides: int = 6) -> Tree:
    """One hidden die each: raise the claim about both dice, or call the last claim a lie."""
    require_range("sides", sides, 2, 20)
    return tree_from_cards(LiarsDice(sides, f"Liar's dice, {sides} sides"), deal_in_turn=True)


GAMES: dict[str, Family] = {
    "goofspiel": Family(goofspiel, "Goofspiel", "boards", {"cards": (2, 5)}),
    "kuhn": Family(kuhn, "Kuhn poker", "boards", {"cards": (3, 13), "players": (2, 3)}),
    "leduc": Family(leduc, "Leduc poker", "boards", {"ranks": (2, 5), "raises": (1, 3)}),
    "liars-dice": Family(liars_dice, "Liar's dice", "boards", {"sides": (2, 6)}),
}
