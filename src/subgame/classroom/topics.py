"""The classroom questions about a table, each answered in labels and exact numbers."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from subgame.answers.efficiency import cell_labels, table_outcomes
from subgame.answers.judged import judged_answer
from subgame.answers.request import Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import SolverFault
from subgame.base.numbers import ONE
from subgame.base.reasons import INTERRUPTED, Kind, cause_of, kind_of
from subgame.classroom.belief_regions import belief_region
from subgame.games.table import Table
from subgame.nash.best_replies import judged_cells
from subgame.nash.solving import find_nash
from subgame.solvers.dominance import own_matrix
from subgame.solvers.pareto import Payoffs

Mixture = dict[str, Fraction]
Labels = tuple[str, ...]
_SECONDS_FOR_EQUILIBRIA = 5.0


class Unfinished(OutOfTime):
    """A topic is answered as far as `found`, but something that belongs in it is missing."""

    def __init__(self, text: str, kind: Kind, found: tuple[Any, ...]) -> None:
        super().__init__(text, kind)
        self.found = found


class BestReply(NamedTuple):
    """`against` has a strategy for each of the other players."""

    player: str
    against: Labels
    best: Labels
    payoff: Fraction


class Beliefs(NamedTuple):
    """The beliefs that make a strategy best: all mixtures of `corners`, and none if it has no corners.

    A belief has a probability for each of `about`. It is enough that the strategy does as well as `rivals`.
    `corners` is None where there are too many.
    """

    player: str
    strategy: str
    about: tuple[Labels, ...]
    corners: tuple[tuple[Fraction, ...], ...] | None
    rivals: Labels


class Maximin(NamedTuple):
    """What a player can guarantee, even if the others act together against them."""

    player: str
    pure: Labels
    pure_level: Fraction
    mixed: Mixture
    mixed_level: Fraction


class Outcome(NamedTuple):
    """`better` is an efficient outcome that improves on this one, if there is any."""

    strategies: Labels
    payoffs: Payoffs
    equilibrium: bool
    better: Labels | None
    largest_total: bool


class Pledge(NamedTuple):
    """`payoffs` follow if the follower breaks ties for the leader; `worst` is the leader's if against."""

    strategy: Mixture
    reply: str
    payoffs: Payoffs
    worst: Fraction


class Commitment(NamedTuple):
    """`without` is the leader's least and greatest payoff in a Nash equilibrium, if all were found."""

    leader: str
    pure: Pledge
    mixed: Pledge
    without: tuple[Fraction, Fraction] | None


def others_profiles(table: Table, player: int) -> tuple[Labels, ...]:
    return tuple(itertools.product(*table.strategies[:player], *table.strategies[player + 1 :]))


def _mixture(names: Sequence[str], chances: Sequence[Fraction]) -> Mixture:
    return {name: p for name, p in zip(names, chances, strict=True) if p}


def best_replies(table: Table, budget: Budget) -> Iterator[BestReply]:
    for player, name in enumerate(table.players):
        ranks, payoffs = own_matrix(table.payoff_ranks, player), own_matrix(table.payoffs, player)
        for column, against in enumerate(others_profiles(table, player)):
            budget.check()
            best = np.flatnonzero(ranks[:, column] == ranks[:, column].max()).tolist()
            yield BestReply(
                name, against, tuple(table.strategies[player][s] for s in best), payoffs[best[0], column]
            )


def beliefs(table: Table, budget: Budget) -> Iterator[Beliefs]:
    for player, (name, own) in enumerate(zip(table.players, table.strategies, strict=True)):
        payoffs, about = own_matrix(table.integer_payoffs, player), others_profiles(table, player)
        for s, strategy in enumerate(own):
            budget.check("finding beliefs")
            corners, rivals = belief_region(payoffs, s, budget)
            yield Beliefs(name, strategy, about, corners, tuple(own[t] for t in rivals))


def maximin(table: Table, budget: Budget) -> Iterator[Maximin]:
    for player, (name, own) in enumerate(zip(table.players, table.strategies, strict=True)):
        budget.check("finding maximin strategies")
        payoffs, ranks = own_matrix(table.payoffs, player), own_matrix(table.payoff_ranks, player)
        safest = np.flatnonzero(ranks.min(axis=1) == ranks.min(axis=1).max()).tolist()
        level = payoffs[safest[0], ranks[safest[0]].argmin()]
        found = Maximin(name, tuple(own[s] for s in safest), level, {own[safest[0]]: ONE}, level)
        if ranks.min(axis=1).max() < ranks.max(axis=0).min():  # there is no saddle point
            from subgame.solvers.guarantees import security

            value, mix, belief = security(payoffs, budget)
            if not _earned(payoffs, mix).min() == value == _earned(payoffs.T, belief).max():
                raise SolverFault(f"the security level of {name} is not {value}")
            if value > level:
                found = found._replace(mixed=_mixture(own, mix), mixed_level=value)
        yield found


def _earned(matrix: Any, mix: Sequence[Fraction]) -> Any:
    return sum(p * row for p, row in zip(mix, matrix, strict=True) if p)


def pareto(table: Table, budget: Budget) -> Iterator[Outcome]:
    """The efficient outcomes and the pure equilibria."""
    outcomes = table_outcomes(table, budget)
    efficient, largest = set(outcomes.efficient), sum(outcomes.efficient[0])
    equilibria = {int(np.ravel_multi_index(cell, table.shape)) for cell in judged_cells(table)}
    for position, payoffs in enumerate(outcomes.paid):
        if payoffs in efficient or position in equilibria:
            better = outcomes.efficiency(payoffs).payoffs
            yield Outcome(
                cell_labels(table, position),
                payoffs,
                position in equilibria,
                cell_labels(table, outcomes.first[better]) if better else None,
                sum(payoffs) == largest,
            )


def commitment(table: Table, budget: Budget) -> Iterator[Commitment]:
    """A linear program for each reply finds the best mixture (Conitzer and Sandholm, 2006)."""
    from subgame.solvers.guarantees import best_mixture

    request = Request(budget=Budget(min(_SECONDS_FOR_EQUILIBRIA, budget.remaining / 3 + 0.01)))
    nash = judged_answer(table, request, find_nash)
    if nash.stopped == INTERRUPTED:
        raise KeyboardInterrupt
    found = []
    for leader, name in enumerate(table.players):
        own, other = own_matrix(table.payoffs, leader), own_matrix(table.payoffs, 1 - leader).T
        pure = mixed = max(pure_pledges(table, leader), key=lambda one: (one.payoffs[leader], one.worst))
        ceilings = own.max(axis=0)
        for reply in sorted(range(len(ceilings)), key=ceilings.__getitem__, reverse=True):
            budget.check(f"finding the best commitment of {name}")
            if ceilings[reply] > mixed.payoffs[leader]:
                best = best_mixture(own[:, reply], other[:, reply : reply + 1] - other, budget)
                if best and best[0] > mixed.payoffs[leader]:
                    mixed = _pledge(table, leader, best[1])
        paid = [Fraction(one.payoffs[leader]) for one in nash.equilibria]
        known = paid and (nash.complete or table.is_constant_sum)
        found.append(Commitment(name, pure, mixed, (min(paid), max(paid)) if known else None))
    if not known:
        why = cause_of(nash.stopped or "")
        text = f"the Nash equilibria, which commitment is compared with, were not all found: {why}"
        raise Unfinished(text, kind_of(nash.stopped) or "method", tuple(found))
    yield from found


def pure_pledges(table: Table, leader: int) -> list[Pledge]:
    strategies = range(table.shape[leader])
    return [_pledge(table, leader, [Fraction(s == t) for t in strategies]) for s in strategies]


def _pledge(table: Table, leader: int, mix: Sequence[Fraction]) -> Pledge:
    earned = [_earned(own.T if leader else own, mix) for own in table.payoffs]
    replies = np.flatnonzero(earned[1 - leader] == earned[1 - leader].max()).tolist()
    reply = max(replies, key=earned[leader].__getitem__)
    return Pledge(
        _mixture(table.strategies[leader], mix),
        table.strategies[1 - leader][reply],
        (earned[0][reply], earned[1][reply]),
        earned[leader][replies].min(),
    )


def others_count(shape: Sequence[int]) -> int:
    """The most profiles of the others that any player faces."""
    return math.prod(shape) // min(shape)
