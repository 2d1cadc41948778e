"""The two kinds of equilibrium among players who are alike."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.answers.answer import Equilibrium
from subgame.base.numbers import Number
from subgame.base.records import as_json
from subgame.games.alike import EACH


@dataclass(frozen=True, eq=False, kw_only=True)
class SymmetricEquilibrium(Equilibrium):
    """`strategy` is {"each": action → probability}, and `payoffs` holds what each player expects.

    `earnings` is what each action pays against it.
    """

    earnings: dict[str, Number]

    @property
    def mix(self) -> dict[str, Number]:
        return self.strategy[EACH]


@dataclass(frozen=True, eq=False, kw_only=True)
class CountedEquilibrium(Equilibrium):
    """It stands for all the pure equilibria in which so many take each action. `payoffs` holds their mean.

    `strategy` is action → how many. `earnings` has, for each action in use, what each action pays its takers.
    """

    earnings: dict[str, dict[str, Fraction]]

    @property
    def counts(self) -> dict[str, int]:
        return self.strategy

    @property
    def paid(self) -> dict[str, Fraction]:
        return {action: own[action] for action, own in self.earnings.items()}

    def to_dict(self) -> dict[str, Any]:
        return as_json(
            {
                "counts": self.counts,
                "payoffs": self.payoffs,
                "payoffs_by_action": self.paid,
                "regret": self.regret,
            }
        )
