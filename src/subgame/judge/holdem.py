"""The judge of hold'em spots: each hand's value and its best reply, summed in 64 bits.

It deals every card that can come, so it does not rely on the merging of suits.
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numba
import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import report_progress
from subgame.games.holdem.betting import Node
from subgame.games.holdem.cards import DECK, RIVER, Cards
from subgame.games.holdem.lines import Point
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strategy import SpotStrategy
from subgame.games.holdem.strength import opposing, ranked, twins, unblocked
from subgame.judge import holdem_kernels as kernels
from subgame.judge.holdem_kernels import BEST, DEAL, FOLD, FOLLOW, HERO, SHOWDOWN, VILLAIN

Pair = list[Floats]  # an array for each player


class Measure(NamedTuple):
    """In chips. A gain is what a player could add by changing every decision that is not locked."""

    payoffs: tuple[float, float]
    gains: tuple[float, float]
    values: Pair  # as `values_at` gives them for the start


def measure(strategy: SpotStrategy, poll: Callable[[str], None] = report_progress) -> Measure:
    """`poll` is told of the progress, and may raise to end the work."""
    spot = strategy.runouts.spot
    weights = list(spot.weights)
    deals = weights[0] @ opposing(*spot.hands, weights[1])
    values = values_at(strategy, spot.start, weights, poll)
    oop, ip = (own[0] @ weight / deals for own, weight in zip(values, weights, strict=True))
    gains = (max(0.0, float(own[BEST] - own[FOLLOW])) for own in (oop, ip))
    return Measure((float(oop[FOLLOW]), float(ip[FOLLOW])), (next(gains), next(gains)), values)


def values_at(
    strategy: SpotStrategy, point: Point, weights: Pair, poll: Callable[[str], None] = report_progress
) -> Pair:
    """By player; by the point and then each of its actions; by FOLLOW and BEST; and by hand.

    Each is a payoff summed over the other player's hands, by these weights.
    """
    walk = _Walk(strategy, point.node, poll)
    values = walk.values(point.board, [own[None] for own in weights], top=True)
    return [own[: 1 + len(point.node.children)] for own in values]


class _Street:
    """The rounds that start at `roots`, as tables for each player as the hero."""

    def __init__(self, spot: Spot, roots: list[Node]) -> None:
        nodes: list[Node] = []
        children, self.bounds = list[int](), np.zeros(len(roots) + 1, np.int64)
        for k, root in enumerate(roots):
            nodes.append(root)
            while len(children) < len(nodes):
                children.append(len(nodes))
                nodes += nodes[len(children) - 1].children
            self.bounds[k + 1] = len(nodes)
        self.closes = [k for k, node in enumerate(nodes) if node.sequel]
        self.sequels = [node.sequel for node in nodes if node.sequel]
        self.widest = max(len(node.children) for node in nodes)
        self.locks = [lock for lock in spot.locks if lock.point.node in nodes]
        self.lock_rows, self.fixed_rows = dict[Node, int](), 0
        for node in dict.fromkeys(lock.point.node for lock in self.locks):
            self.lock_rows[node] = self.fixed_rows
            self.fixed_rows += len(node.children)
        links = {k: link for link, k in enumerate(self.closes)}
        shared = [
            (children[k], len(node.children), node.slot, links.get(k, 0), self.lock_rows.get(node, -1))
            for k, node in enumerate(nodes)
        ]
        self.nodes = [np.column_stack([[_role(node, hero) for node in nodes], shared]) for hero in (0, 1)]
        self.payoffs = [np.array([_payoffs(spot, node, hero) for node in nodes]) for hero in (0, 1)]


def _role(node: Node, hero: int) -> int:
    if node.player is not None:
        return HERO if node.player == hero else VILLAIN
    return FOLD if node.folder is not None else DEAL if node.sequel else SHOWDOWN


def _payoffs(spot: Spot, node: Node, hero: int) -> tuple[float, float]:
    matched = min(node.paid)
    pot = spot.rake.net(spot.pot + 2 * matched)
    if node.folder is None:
        return pot / 2 - matched, pot / 2
    return (0.0 if node.folder == hero else pot) - matched, 0.0


class _Walk:
    def __init__(self, strategy: SpotStrategy, start: Node, poll: Callable[[str], None]) -> None:
        self.strategy, self.spot, self.poll = strategy, strategy.runouts.spot, poll
        self.hands = self.spot.hands
        self.twins = twins(*self.hands), twins(*self.hands[::-1])
        self.streets, roots = dict[int, _Street](), [start]
        while roots:
            street = self.streets[roots[0].street] = _Street(self.spot, roots)
            roots = street.sequels

    def values(self, board: Cards, arriving: Pair, top: bool = False) -> Pair:
        """At all the nodes of this street, from each player's reach at the start of each round."""
        street = self.streets[len(board) - 3]
        size, stored = int(street.bounds[-1]), self._stored(street, board)
        reaches, mix = self._reaches(size), self._mix(street)
        held = [unblocked(hands, board) for hands in self.hands]
        for player, reach in enumerate(reaches):
            reach[street.bounds[:-1]] = arriving[player] * held[player]
            kernels.descend(street.nodes[1 - player], 0, size, *stored[player], mix, reach)
        later = self._dealt(board, [reach[street.closes] for reach in reaches], top)
        order = [ranked(hands, [board])[0] for hands in self.hands]
        found = self._values(size)
        for hero, values in enumerate(found):
            ends = street.payoffs[hero], self._cards(hero, order), later[hero]
            kernels.ascend(street.nodes[hero], 0, size, *stored[hero], mix, reaches[1 - hero], *ends, values)
            values *= held[hero]
        return found

    def _dealt(self, board: Cards, arriving: Pair, threaded: bool) -> Pair:
        """The mean over the next card of the values at the start of the next street's rounds."""
        totals = self._values(len(arriving[0]))
        if not len(arriving[0]):
            return totals
        boards = [(*board, card) for card in range(DECK) if card not in board]
        if len(board) - 3 == RIVER - 1:
            work, tasks = self._rivers, [boards[k::8] for k in range(8)] if threaded else [boards]
        else:
            work, tasks = self._turns, [[turn] for turn in boards]
        pool = ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)
        try:
            for values in (pool.map if threaded else map)(lambda task: work(task, arriving), tasks):
                totals = [total + own for total, own in zip(totals, values, strict=True)]
                if threaded:
                    self.poll("judging")
        finally:
            pool.shutdown(cancel_futures=True)
        return [total / (len(boards) - 4) for total in totals]  # four cards are in the players' hands

    def _turns(self, boards: list[Cards], arriving: Pair) -> Pair:
        (board,) = boards
        return [own[self.streets[RIVER - 1].bounds[:-1]] for own in self.values(board, arriving)]

    def _rivers(self, boards: list[Cards], arriving: Pair) -> Pair:
        street = self.streets[RIVER]
        longest = int(np.diff(street.bounds).max())
        mix, reaches, values = self._mix(street), self._reaches(longest), self._values(longest)
        totals = self._values(len(arriving[0]))
        for board, *order in zip(boards, *(ranked(hands, boards) for hands in self.hands), strict=True):
            stored = self._stored(street, board)
            for hero, other in ((0, 1), (1, 0)):
                tree = street.nodes[hero], street.bounds, stored[hero], stored[other], street.payoffs[hero]
                scratch = mix, reaches[other], values[hero]
                kernels.add_river(*tree, self._cards(hero, order), arriving[other], *scratch, totals[hero])
        return totals

    def _stored(self, street: _Street, board: Cards) -> list[tuple[Any, int, Ints, Floats]]:
        """For each player: the numbers on this board, their width, the hands' places, and what is locked."""
        runouts = self.strategy.runouts
        number, places = runouts.find(board)
        fixed = [np.full((street.fixed_rows, len(hands)), np.nan) for hands in self.hands]
        for lock in street.locks:
            if lock.applies_on(board):
                player, row = lock.point.node.player or 0, street.lock_rows[lock.point.node]
                covered = lock.covers(self.hands[player], board)
                fixed[player][row : row + len(lock.mix), covered] = np.array(lock.mix)[:, None]
        starts, widths = runouts.offsets[:, number].tolist(), runouts.widths[:, number].tolist()
        return [(self.strategy.numbers[starts[k] :], widths[k], places[k], fixed[k]) for k in (0, 1)]

    def _cards(self, hero: int, order: list[Ints]) -> tuple[Any, ...]:
        own, others = self.hands[hero], self.hands[1 - hero]
        return own, others, self.twins[hero], order[hero], order[1 - hero], np.empty(DECK)

    def _mix(self, street: _Street) -> Floats:
        return np.empty((street.widest + 1, max(map(len, self.hands))))

    def _reaches(self, rows: int) -> Pair:
        return [np.zeros((rows, len(hands))) for hands in self.hands]

    def _values(self, rows: int) -> Pair:
        return [np.zeros((rows, 2, len(hands))) for hands in self.hands]
