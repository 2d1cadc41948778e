"""Agents against each other: one match, or a round robin."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import ZERO, Number, number_json
from subgame.base.reasons import INTERRUPTED
from subgame.games.game import Game
from subgame.judge.responses import payoffs
from subgame.play.hands import require_readable
from subgame.play.log import LogWriter
from subgame.play.observation import Observer
from subgame.play.roster import Entrant
from subgame.play.simulation import (
    CONFIDENCE,
    Order,
    Schedule,
    Tally,
    fixed_profile,
    simulate_adaptive,
    simulate_fixed,
)
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block


@dataclass(frozen=True)
class Score:
    """What each of `agents` gets in a hand on average, give or take its `margins` where it is estimated."""

    agents: tuple[str, ...]
    payoffs: tuple[Number, ...]
    margins: tuple[float, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "agents": list(self.agents),
            "payoffs": [number_json(x) for x in self.payoffs],
            "margins": self.margins and list(self.margins),
        }


@dataclass(frozen=True)
class Meeting:
    """Each of `seatings` lists its agents by seat, and `overall` is their average.

    `hands` is how many were played in each seating, over all `runs`; 0 where the result is computed.
    """

    overall: Score
    seatings: tuple[Score, ...]
    hands: int = 0
    runs: int = 0
    reduction: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return self.overall.to_dict() | {
            "seatings": [seating.to_dict() for seating in self.seatings],
            "hands": self.hands,
            "runs": self.runs,
            "reduction": list(self.reduction),
        }


@dataclass(frozen=True, eq=False)
class Tournament(Report):
    """One meeting for a match, and one for each group of agents in a round robin."""

    game: Game
    meetings: tuple[Meeting, ...]
    stopped: str | None = None

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.matches import tournament_blocks

        return tournament_blocks(self)

    @property
    def exact(self) -> bool:
        paid = [x for meeting in self.meetings for x in meeting.overall.payoffs]
        return bool(paid) and all(isinstance(x, Fraction) for x in paid)

    @property
    def standings(self) -> dict[str, Number]:
        """Each agent's payoff per hand, averaged over its meetings, from the highest down."""
        earned: dict[str, list[Number]] = {}
        for meeting in self.meetings:
            for name, paid in zip(meeting.overall.agents, meeting.overall.payoffs, strict=True):
                earned.setdefault(name, []).append(paid)
        means = {name: sum(paid, ZERO) / len(paid) for name, paid in earned.items()}
        return dict(sorted(means.items(), key=lambda entry: -entry[1]))

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "exact": self.exact,
            "stopped": self.stopped,
            "confidence": CONFIDENCE,
            "standings": {name: number_json(x) for name, x in self.standings.items()},
            "meetings": [meeting.to_dict() for meeting in self.meetings],
        }


@dataclass(frozen=True)
class Terms:
    """The options of `match`. Where `hands`, `runs` or `reduce` is None, it suits each meeting."""

    hands: int | None
    runs: int | None
    reduce: str | None
    simulate: bool
    seed: int
    budget: Budget
    log: LogWriter | None

    def for_meeting(self, fixed: bool, budget: Budget) -> Schedule:
        hands, runs, reduce = (100_000, 1, "mirror") if fixed else (200, 10, "both")
        reduce = self.reduce or reduce
        return Schedule(
            hands=self.hands or hands,
            runs=self.runs or runs,
            baseline=reduce in ("baseline", "both"),
            mirror=reduce in ("mirror", "both"),
            seed=self.seed,
            budget=budget,
            log=self.log,
        )


Fixture = tuple[Sequence[Entrant], Sequence[Order]]


def fixtures_of(entrants: Sequence[Entrant], seats: int, fixed_seats: bool) -> list[Fixture]:
    """Who meets whom, in which seats. What cannot be played is refused here, before any hand is."""
    fixtures: list[Fixture] = []
    for group in itertools.combinations(entrants, seats):
        require_readable([entrant.example for entrant in group])
        if orders := _orders(group, fixed_seats):
            fixtures.append((group, orders))
    if not fixtures:
        raise GameError(
            f"{', '.join(entrant.name for entrant in entrants)} cannot fill the seats"
            + " in this order" * fixed_seats,
            "A habit or a strategy file can sit only where it has something to play.",
        )
    return fixtures


def tournament(observer: Observer, fixtures: Sequence[Fixture], terms: Terms) -> Tournament:
    meetings, stopped = [], None
    for done, (group, orders) in enumerate(fixtures):
        budget = terms.budget.share(1 / (len(fixtures) - done))
        fixed = all(entrant.fixed for entrant in group)
        schedule = terms.for_meeting(fixed, budget)
        if len(orders) == 1 or not len(observer.arena.odds):
            schedule = replace(schedule, mirror=False)  # there is no deal, or no second seating to give it to
        tally = Tally(len(orders), len(group))
        with budget.guard() as stop:
            if fixed and not terms.simulate:
                meetings.append(_computed(observer, group, orders))
            else:
                (simulate_fixed if fixed else simulate_adaptive)(observer, group, orders, schedule, tally)
        if tally.count:
            names, runs = [entrant.name for entrant in group], 1 if fixed else tally.count
            reduction = ("baseline",) * schedule.baseline + ("mirror",) * schedule.mirror
            meetings.append(estimated_meeting(names, orders, tally, runs, reduction))
        stopped = stop.reason or stopped
        if stopped == INTERRUPTED:
            break
    return Tournament(observer.arena.game, tuple(meetings), stopped)


def _orders(group: Sequence[Entrant], fixed_seats: bool) -> list[Order]:
    """The agents move round the table, wherever all of them can sit."""
    size = len(group)
    rotations = [
        tuple((seat + turn) % size for seat in range(size)) for turn in range(1 if fixed_seats else size)
    ]
    return [order for order in rotations if all(group[who].can_sit(seat) for seat, who in enumerate(order))]


def _computed(observer: Observer, group: Sequence[Entrant], orders: Sequence[Order]) -> Meeting:
    seatings = []
    totals: list[Number] = [ZERO] * len(group)
    for order in orders:
        seated = [group[who] for who in order]
        paid = payoffs(fixed_profile(observer, seated))
        seatings.append(Score(tuple(entrant.name for entrant in seated), paid))
        for who, amount in zip(order, paid, strict=True):
            totals[who] += amount
    overall = Score(tuple(entrant.name for entrant in group), tuple(total / len(orders) for total in totals))
    return Meeting(overall, tuple(seatings))


def estimated_meeting(
    names: Sequence[str], orders: Sequence[Order], tally: Tally, runs: int, reduction: tuple[str, ...]
) -> Meeting:
    margin = tally.margin
    *seatings, overall = (
        Score(
            tuple(names[who] for who in order),
            tuple(tally.mean[row, list(order)].tolist()),
            None if margin is None else tuple(margin[row, list(order)].tolist()),
        )
        for row, order in enumerate([*orders, tuple(range(len(names)))])
    )
    return Meeting(overall, tuple(seatings), tally.hands, runs, reduction)
