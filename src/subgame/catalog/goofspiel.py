"""Goofspiel with hidden bids. Its private information comes from the players' moves, and not from a deal."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from subgame.catalog.family import require_range
from subgame.games.pool import PoolBuilder
from subgame.games.tree import Tree
from subgame.games.unfolding import OVER, Numbering, StateGraph, explore, unfold

_RESULTS = ("lost", "tied", "won")


class _Round(NamedTuple):
    """The prize is worth as many points as each player held cards when the round began."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    lead: int = 0  # of the first player
    bid: int = 0  # of the first player, once it is made

    @property
    def mover(self) -> int:
        return OVER if len(self.second) == 1 else int(self.bid > 0)

    @property
    def cards(self) -> tuple[int, ...]:
        return () if self.mover == OVER else self.second if self.bid else self.first

    def play(self, card: int) -> _Round:
        rest = tuple(other for other in self.cards if other != card)
        if not self.bid:
            return _Round(rest, self.second, self.lead, card)
        return _Round(self.first, rest, self.lead + _sign(self.bid - card) * len(self.second))

    def words(self, card: int) -> tuple[str, str, str]:
        """The action, and what each player learns from it."""
        if not self.bid:
            return str(card), str(card), ""
        result = _sign(self.bid - card)
        return str(card), _RESULTS[1 + result], f"{card} {_RESULTS[1 - result]}"

    @property
    def outcome(self) -> int:
        """A position in _RESULTS. The last cards play themselves."""
        return 1 + _sign(self.lead + _sign(self.first[0] - self.second[0])) if self.mover == OVER else -1


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def goofspiel(cards: int = 5) -> Tree:
    """Bid a card for each prize, from the highest down, and learn only who won it."""
    require_range("cards", cards, 2, 7)
    hand = tuple(range(1, cards + 1))
    states, widths, target = explore(_Round(hand, hand), lambda state: map(state.play, state.cards))
    pool, words = PoolBuilder(), Numbering()
    outcomes = np.array([pool.add_all((result, -result)) for result in (-1, 0, 1)])
    spoken = np.array([[words[w] for w in state.words(card)] for state in states for card in state.cards]).T
    graph = StateGraph(
        players=("First", "Second"),
        pool=pool.finish(),
        words=list(words),
        outcomes=outcomes,
        mover=np.array([state.mover for state in states]),
        widths=widths,
        outcome=np.array([state.outcome for state in states]),
        target=target,
        action=spoken[0],
        signals=spoken[1:],
        odds=np.zeros_like(target),
    )
    return unfold(graph, f"Goofspiel, {cards} cards", labels_differ=True)
