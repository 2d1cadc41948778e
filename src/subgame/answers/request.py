"""What a solver is asked, and where it puts what it finds."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from pathlib import Path

from subgame.answers.answer import Remark
from subgame.base.budget import Budget
from subgame.games.profile import Profile
from subgame.render.display import Step


@dataclass(frozen=True)
class Request:
    """The options of `solve`."""

    concept: str = "nash"
    pure: bool = False
    explain: bool = False
    epsilon: float | None = None
    epsilon_is_share: bool = False  # it was written as a percentage, which in poker is of the pot
    method: str | None = None
    checkpoint: Path | None = None
    seed: int = 0
    objective: str | None = None  # of correlated equilibria
    precision: Fraction | None = None  # the λ of logit quantal response
    vary: str | None = None
    iterations: int | None = None  # of regret minimisation
    update_rule: Mapping[str, object] | str | None = None
    budget: Budget = field(default_factory=Budget)

    @property
    def tunes_regret(self) -> bool:
        """Whether an option was given that only regret minimisation takes."""
        return self.iterations is not None or self.update_rule is not None

    def given_options(self) -> list[str]:
        """Those that were given, of the options that only some solvers take."""
        shared = ("concept", "explain", "epsilon_is_share", "seed", "budget")
        own = (one for one in fields(self) if one.name not in shared)
        return [one.name for one in own if getattr(self, one.name) is not one.default]


class Claim(str):
    """A note about the whole list. It is dropped unless all of the list is judged, and so shown."""


@dataclass
class Findings:
    """Filled in as a solver goes, so that the time limit and Ctrl-C lose nothing."""

    method: str = ""
    profiles: list[tuple[Profile, tuple[Remark, ...]]] = field(default_factory=list)
    complete: bool = False  # set last, once it is proved
    stopped: str | None = None
    tolerance: float | None = None  # the regret to accept, in payoff units, where it is not the default
    continua: list[tuple[int, ...]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def add(self, profile: Profile, *remarks: Remark) -> None:
        self.profiles.append((profile, remarks))
