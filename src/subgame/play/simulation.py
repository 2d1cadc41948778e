"""Playing many hands, and estimating what they are worth.

The value baseline is a control variate (White and Bowling, 2009; Burch and others, 2018). Wherever a move is
drawn with known probabilities, the value of the move drawn is taken off the payoff and its expectation is put
back. That adds 0 on average whatever the values are, and cancels most of the luck if they are about right.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.games.profile import Profile
from subgame.nash.known import levels_upward
from subgame.play.agents import Fixed
from subgame.play.arena import Arena
from subgame.play.hands import Hand, plans_of
from subgame.play.log import LogWriter
from subgame.play.observation import Observer
from subgame.play.roster import Entrant

CONFIDENCE = 0.95
_BATCH = 1 << 16

Order = tuple[int, ...]  # for each seat, which of the entrants takes it


@dataclass(frozen=True)
class Schedule:
    hands: int
    runs: int
    seed: int
    baseline: bool
    mirror: bool
    budget: Budget
    log: LogWriter | None


class Tally:
    """The mean and spread of independent samples, merged batch by batch (Chan, Golub and LeVeque, 1979).

    A sample is [row, entrant]: a row for each seating, and then their average.
    """

    def __init__(self, seatings: int, entrants: int) -> None:
        self.count = 0
        self.hands = 0  # in each seating
        self.mean: Floats = np.zeros((seatings + 1, entrants))
        self._squares: Floats = np.zeros_like(self.mean)

    def add(self, by_seating: Floats, hands: int) -> None:
        """`by_seating` is [seating, entrant, sample]."""
        samples = np.concatenate([by_seating, by_seating.mean(axis=0, keepdims=True)])
        size, mean = samples.shape[-1], samples.mean(axis=-1)
        count, gap = self.count + size, mean - self.mean
        samples -= mean[..., None]
        squares = (
            self._squares + np.einsum("ijk,ijk->ij", samples, samples) + gap**2 * self.count * size / count
        )
        self.mean, self._squares = self.mean + gap * size / count, squares
        self.count, self.hands = count, self.hands + hands

    @property
    def margin(self) -> Floats | None:
        """Half the width of Student's confidence interval."""
        if self.count < 2:
            return None
        from scipy.special import stdtrit

        quantile = stdtrit(self.count - 1, (1 + CONFIDENCE) / 2)
        return quantile * np.sqrt(self._squares / (self.count - 1) / self.count)


def edge_chances(arena: Arena, profile: Profile) -> Floats:
    """For each node, the probability of the move that leads to it."""
    return np.concatenate([profile.floats, arena.odds, [1.0]])[arena.tree.edge]


def node_values(arena: Arena, profile: Profile) -> Floats:
    """[node, player]: the expected payoff from each node on, found a level at a time from the deepest."""
    tree, chances = arena.tree, edge_chances(arena, profile)
    values = np.zeros((tree.node_count, len(arena.seats)))
    values[tree.leaves] = arena.float_payoffs
    for level in levels_upward(tree):
        np.add.at(values, tree.parent[level], values[level] * chances[level, None])
    return values


def simulate_fixed(
    observer: Observer, entrants: Sequence[Entrant], orders: Sequence[Order], schedule: Schedule, tally: Tally
) -> None:
    """Every hand is a sample. Here all the odds are known, so the baseline leaves no luck at all."""
    from subgame.play.dealing_kernel import play_hands

    arena, tree = observer.arena, observer.arena.tree
    profiles = [fixed_profile(observer, [entrants[k] for k in order]) for order in orders]
    thresholds = [_thresholds(arena, profile) for profile in profiles]
    scores = [np.ascontiguousarray(node_values(arena, profile).T) for profile in profiles]
    is_chance = tree.infoset >= tree.infoset_count
    keys, total = random.Random(f"{schedule.seed} keys"), schedule.hands * schedule.runs
    for done in range(0, total, _BATCH):
        ends = np.empty(min(_BATCH, total - done), dtype=np.int32)
        samples = np.empty((len(orders), len(entrants), len(ends)))
        shared_deal = keys.getrandbits(64)
        for k, order in enumerate(orders):
            deal = np.uint64(shared_deal if schedule.mirror else keys.getrandbits(64))
            mixing = np.uint64(keys.getrandbits(64))
            play_hands(arena.first_child, arena.child, thresholds[k], is_chance, deal, mixing, ends)
            for seat, who in enumerate(order):
                samples[k, who] = scores[k][seat, 0] if schedule.baseline else scores[k][seat].take(ends)
            if schedule.log:
                schedule.log.whole_hands([entrants[who].name for who in order], ends.tolist())
        tally.add(samples, len(ends))
        if tally.hands < total:
            schedule.budget.check("playing hands", tally.hands / total)


def fixed_profile(observer: Observer, seated: Sequence[Entrant]) -> Profile:
    plans = plans_of([entrant.example for entrant in seated], observer)
    return observer.arena.joined([plan for plan in plans if plan])


def _thresholds(arena: Arena, profile: Profile) -> Floats:
    """Each move's probability added to those before it at its node, scaled so that the last is exactly 1."""
    totals = edge_chances(arena, profile)[arena.child]
    widths = np.diff(arena.first_child)
    for width in np.unique(widths[widths > 0]):
        moves = arena.first_child[:-1][widths == width, None] + np.arange(width)
        running = totals[moves].cumsum(axis=1)
        totals[moves] = running / running[:, -1:]
    return totals


def simulate_adaptive(
    observer: Observer, entrants: Sequence[Entrant], orders: Sequence[Order], schedule: Schedule, tally: Tally
) -> None:
    """An agent's hands depend on each other, so a sample is a whole run, by agents who start afresh.

    Each seating has its own agents too, so that none can remember a deal that is mirrored.
    """
    arena = observer.arena
    values: Sequence[Floats | None] = [None] * len(orders)
    if schedule.baseline:
        usual = arena.equilibrium if arena.has_equilibrium else arena.uniform
        known = [e.example.strategy if isinstance(e.example, Fixed) else usual for e in entrants]
        values = [node_values(arena, arena.joined([known[who] for who in order])) for order in orders]
    for run in range(schedule.runs):
        tables = [
            _Table(observer, entrants, order, schedule, f"{schedule.seed} run {run}", values[k])
            for k, order in enumerate(orders)
        ]
        totals, played = np.zeros((len(orders), len(entrants))), 0
        try:
            while played < schedule.hands:
                schedule.budget.check("playing hands", (run + played / schedule.hands) / schedule.runs)
                totals += [table.play(played) for table in tables]
                played += 1
        finally:
            if played == schedule.hands or (played and not run):  # a shorter run is not like the others
                tally.add(totals[..., None] / played, played)


class _Table:
    """One seating in one run."""

    def __init__(
        self,
        observer: Observer,
        entrants: Sequence[Entrant],
        order: Order,
        schedule: Schedule,
        seed: str,
        values: Floats | None,
    ) -> None:
        own_seed = f"{seed} seating {order}"
        self.observer, self.values, self.log = observer, values, schedule.log
        self.names = [entrants[who].name for who in order]
        self.players = [entrants[who].make(f"{own_seed} agent {who}") for who in order]
        self.seat_of = np.argsort(order)
        self.deals = seed if schedule.mirror else own_seed
        self.mixing = random.Random(f"{own_seed} mixing")

    def play(self, number: int) -> Floats:
        """One hand's score, by entrant."""
        arena = self.observer.arena
        hand = Hand(self.observer, self.players, f"{self.deals} deal {number}", self.mixing)
        hand.advance()
        if self.log:
            self.log.whole_hands(self.names, [hand.node])
        score = arena.float_payoffs[arena.leaf_number[hand.node]]
        if self.values is not None:
            for node, chances, choice in hand.draws:
                options = self.values[arena.children(node)]
                score = score - options[choice] + np.dot(chances, options)
        return score[self.seat_of]
