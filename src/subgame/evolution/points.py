"""What is known about a rest point, and about a continuum of them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import Enum

from subgame.exact.linear_algebra import Scalar

Shares = tuple[Scalar, ...]  # flat: the strategies of one population after those of another


class Reason(Enum):
    """The argument that settles asymptotic stability, with its verdict."""

    INVADED = "invaded", False
    NOT_ISOLATED = "not isolated", False
    REPELS = "repels", False
    CENTRE = "centre", False
    CONSERVED = "conserved quantity", False
    TIES_GROW = "ties grow", False
    NOT_STRICT = "not strict", False
    PUSHED_AWAY = "pushed away", False
    STRICT = "strict", True
    ESS = "ess", True
    ATTRACTS = "attracts", True
    LYAPUNOV = "lyapunov", True
    TIES_FADE = "ties fade", True
    PULLED_BACK = "pulled back", True
    UNDECIDED = "undecided", None

    def __init__(self, label: str, stable: bool | None) -> None:
        self.label, self.stable = label, stable


@dataclass(frozen=True)
class RestPoint:
    """`invaders` earn more than the residents. `mutant` is a mix that a Nash point fails to repel."""

    shares: Shares
    fitness: tuple[Scalar, ...]
    invaders: tuple[int, ...]
    ess: bool | None
    reason: Reason
    mutant: Shares | None = None

    @property
    def nash(self) -> bool:
        return not self.invaders

    @property
    def stable(self) -> bool | None:
        """Asymptotically, under the replicator dynamic; None where undecided."""
        return self.reason.stable


@dataclass(frozen=True)
class Continuum:
    """A maximal convex set of rest points: the positions of its corners, and the corners of its Nash part."""

    corners: tuple[int, ...]
    nash_part: tuple[Shares, ...] | None  # None where fitness is not linear, and the part may be curved


@dataclass
class Survey:
    """Filled in as a search goes, so that the time limit and Ctrl-C lose nothing."""

    points: list[RestPoint] = field(default_factory=list)
    continua: list[Continuum] = field(default_factory=list)
    gap: str | None = None  # what a search that ran to its end may have missed
    has_every_ess: bool = False  # known even if other rest points are missing

    def add_continuum(self, continuum: Continuum) -> None:
        """Searches go from small supports to large, so a new continuum may swallow earlier ones."""
        corners = set(continuum.corners)
        self.continua = [old for old in self.continua if not corners.issuperset(old.corners)]
        self.continua.append(continuum)
        for position in corners:
            if self.points[position].stable is None:
                self.points[position] = replace(self.points[position], ess=False, reason=Reason.NOT_ISOLATED)
