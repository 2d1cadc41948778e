"""The report on a repeated table."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.base.numbers import Number, number_json
from subgame.exact.roots import Point
from subgame.games.table import Table
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.formats import render
from subgame.render.pictures.style import Style
from subgame.repeated.folk import FolkTheorem, Sustaining
from subgame.repeated.last_round import LastRound
from subgame.repeated.limited import LimitedPunishment
from subgame.repeated.machines import Roles
from subgame.repeated.patience import Intervals, point_json
from subgame.repeated.payoff_sets import PayoffSet
from subgame.repeated.questions import Questions
from subgame.repeated.tournament import Horizon, Pairing, Tournament
from subgame.repeated.trigger import Trigger
from subgame.repeated.verdicts import StrategyVerdict

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


@dataclass(frozen=True, eq=False)
class Repetition(Report):
    """A part is None or empty if it was not asked for, or if the work was `stopped` before it.

    Attributes:
        trigger: None if no outcome was found that is better for everyone than an equilibrium.
        roles: What cooperating and defecting mean to the other strategies.
        limited: The trigger's conditions when its punishment has a length.
        unravels: The table is proved to have one equilibrium, and is played a known number of times.
        tested: The verdict on the strategy that was to be tested.
        verdicts: One for each strategy that was named for a comparison without end.
        equilibrium_payoffs: The set whose corners are `payoff_set`, with how they are enforced.
    """

    game: Table
    questions: Questions = field(repr=False)
    trigger: Trigger | None = None
    roles: Roles | None = None
    limited: LimitedPunishment | None = None
    strategies: tuple[str, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    unravels: bool = False
    last_round: LastRound | None = None
    tested: StrategyVerdict | None = None
    verdicts: tuple[StrategyVerdict, ...] = ()
    folk: FolkTheorem | None = None
    equilibrium_payoffs: PayoffSet | None = None
    sustaining: Sustaining | None = None
    tournament: Tournament | None = None
    notes: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def horizon(self) -> Horizon | None:
        return self.questions.horizon

    @property
    def noise(self) -> Fraction:
        return self.questions.noise

    @property
    def threshold(self) -> Point | None:
        """The discount factor from which the trigger strategy holds, if any. A root converts to float."""
        if self.questions.punish_for:
            return self.limited.threshold if self.limited else None
        return self.trigger.threshold if self.trigger else None

    @property
    def holds(self) -> bool | None:
        """Whether the trigger strategy holds at the discount factor given, in a game without end or noise."""
        if self.trigger is None or (discount := self.questions.discount) is None:
            return None
        if self.questions.punish_for:
            return self.limited.holds_at(discount) if self.limited else None
        return all(incentive.holds_at(discount) for incentive in self.trigger.incentives)

    @property
    def nash_for(self) -> Intervals | None:
        """The intervals of the discount factor in which the tested strategy is a Nash equilibrium."""
        return self.tested.nash_for if self.tested else None

    @property
    def perfect_for(self) -> Intervals | None:
        """Those in which it is subgame perfect."""
        return self.tested.perfect_for if self.tested else None

    @property
    def payoff_set(self) -> list[tuple[Number, ...]] | None:
        """The corners of the average payoffs of pure subgame-perfect equilibria with public randomisation."""
        found = self.equilibrium_payoffs
        return found.corners if found and found.settled else None

    @property
    def complete(self) -> bool:
        """Whether everything that was asked is decided."""
        open_cells = self.last_round and self.last_round.undecided
        open_payoffs = self.sustaining and not self.sustaining.is_decided(self.questions.discount)
        return not (self.stopped or open_cells or open_payoffs)

    def blocks(self) -> list[Block]:
        from subgame.repeated.presenters.report import repetition_blocks

        return repetition_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.repeated.pictures.kinds import repetition_pictures

        return repetition_pictures(self)

    def to_dict(self) -> dict[str, Any]:
        threshold = self.threshold
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "complete": self.complete,
            "stopped": self.stopped,
            "threshold": None if threshold is None else point_json(threshold),
            "holds": self.holds,
            "trigger": self.trigger and _trigger_fields(self.trigger, self.limited),
            "rounds": self.horizon and self.horizon.rounds,
            "discount": self.horizon and number_json(self.horizon.discount),
            "noise": number_json(self.noise),
            "unravels": self.unravels,
            "pairings": [
                {
                    "strategies": list(pairing.strategies),
                    "totals": [number_json(x) for x in pairing.totals],
                    "averages": [number_json(x) for x in pairing.averages],
                }
                for pairing in self.pairings
            ],
            **self._asked_fields(),
            "notes": list(self.notes),
        }

    def _asked_fields(self) -> dict[str, Any]:
        asked, fields = self.questions, dict[str, Any]()
        if asked.test:
            tested = self.tested.to_dict() if self.tested else {}
            fields |= {key: tested.pop(key, None) for key in ("nash_for", "perfect_for")} | {"tested": tested}
        if self.verdicts:
            fields["verdicts"] = [verdict.to_dict() for verdict in self.verdicts]
        if asked.about_folk:
            corners, found = self.payoff_set, self.equilibrium_payoffs
            fields |= self.folk.to_dict() if self.folk else {}
            fields["payoff_set"] = corners and [list(map(number_json, corner)) for corner in corners]
            fields["payoff_set_proof"] = found and found.to_dict()
        if self.sustaining:
            fields["sustain"] = self.sustaining.to_dict()
        if self.last_round:
            fields["first_round"] = self.last_round.to_dict()
        if self.tournament:
            fields["ranking"] = self.tournament.to_list()
        if asked.explain:
            from subgame.repeated.presenters.working import working_pages

            fields["steps"] = [render(page, "text") for page in working_pages(self)]
        return fields


def _optional(value: Fraction | None) -> object:
    return None if value is None else number_json(value)


def _trigger_fields(trigger: Trigger, limited: LimitedPunishment | None) -> dict[str, Any]:
    table = trigger.table
    keys = ("reward", "temptation", "punished", *["threshold"] * (limited is None))
    return {
        "cooperate": {name: table.actions(k)[trigger.cooperate[k]] for k, name in enumerate(table.players)},
        "punish": trigger.punish.to_dict(),
        "credible": trigger.credible,
        "incentives": {
            name: {"deviation": own.deviation} | {key: _optional(getattr(own, key)) for key in keys}
            for name, own in zip(table.players, trigger.incentives, strict=True)
        },
        **(limited.to_dict() if limited else {}),
    }
