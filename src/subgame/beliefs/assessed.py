"""Answers whose equilibria come with beliefs, and the shortlist that admits them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple

from subgame.answers.answer import Remark
from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.payoffs_by_type import with_payoffs_by_type
from subgame.answers.request import Findings, Request
from subgame.answers.verdict import Refinement
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.labels import counted
from subgame.base.numbers import Number, to_float
from subgame.base.voice import option
from subgame.beliefs.equilibrium import AssessedEquilibrium, Support
from subgame.beliefs.reasons import obstacle_refinement
from subgame.beliefs.solvers.ranges import belief_ranges
from subgame.beliefs.solvers.support import Obstacle, sequential_support, weak_support
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Belief, Play
from subgame.judge.signalling import Signalling, signalling
from subgame.nash.type_working import type_steps
from subgame.render.display import Step
from subgame.render.document import Block

_KEPT_REJECTIONS = 100
_SECONDS_TO_DERIVE = 10.0
EXPLAINED = 6  # equilibria whose working is shown


@dataclass(frozen=True)
class Pattern(Remark):
    """Of a signalling equilibrium."""

    name: str

    heading: ClassVar[str] = "Kind"

    def text(self) -> str:
        return self.name

    def fields(self) -> Mapping[str, Any]:
        return {"signalling": self.name}


class Rejection(NamedTuple):
    strategy: Profile
    standing: Refinement


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RefinedAnswer(FiniteAnswer):
    """`rejected` holds equilibria of a weaker kind that fail this one, with the reasons."""

    rejected: tuple[Rejection, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.beliefs.presenters.answers import refined_blocks

        return refined_blocks(self)

    def to_dict(self) -> dict[str, Any]:
        failing = [{"strategy": profile.to_dict(), **why.to_dict()} for profile, why in self.rejected]
        return super().to_dict() | {"rejected": failing}


@dataclass(frozen=True)
class Approach(Step):
    text: str

    def blocks(self) -> list[Block]:
        from subgame.beliefs.presenters.working import approach_blocks

        return approach_blocks(self)


@dataclass(frozen=True, eq=False)
class Reasoning(Step):
    """The beliefs of the equilibrium with this number, and what they make each action worth."""

    number: int
    assessment: Assessment

    def blocks(self) -> list[Block]:
        from subgame.beliefs.presenters.working import reasoning_blocks

        return reasoning_blocks(self)


class Shortlist:
    """Gives candidates their beliefs, and has the judge pass those before they are listed."""

    def __init__(self, game: FiniteGame, request: Request, weak: bool = False) -> None:
        roles: Signalling | str = "it is a table, in which nobody sees another's move"
        if isinstance(game, Tree):
            game.require_perfect_recall(
                f"Beliefs need it: split that information set, or ask for {option('concept', 'nash')} "
                f"{option('pure')}."
            )
            roles = signalling(game)
        self.game, self.request, self.weak, self.roles = game, request, weak, roles
        self.findings = Findings()
        self.supports: dict[Profile, Support] = {}
        self.rejected: list[Rejection] = []
        self.undecided = 0
        self._seen: set[tuple[Number, ...]] = set()

    def answer(self, search: Callable[[], None]) -> RefinedAnswer:
        def run(_game: FiniteGame, _request: Request, findings: Findings) -> None:
            self.findings = findings
            search()
            if self.undecided and findings.complete:
                findings.stopped = (
                    f"{counted(self.undecided, 'candidate')} could be neither proved nor ruled out"
                )

        plain = with_payoffs_by_type(judged_answer(self.game, self.request, run))
        equilibria = tuple(
            AssessedEquilibrium(**_parts(found), _support=self.supports[found.strategy])
            if found.strategy in self.supports
            else found
            for found in plain.equilibria
        )
        working = tuple(
            Reasoning(number, found._support.assessment)
            for number, found in enumerate(equilibria[:EXPLAINED], 1)
            if self.request.explain and isinstance(found, AssessedEquilibrium)
        )
        derived, is_whole = self.derived(plain) if self.request.explain else ([], False)
        opening = derived if is_whole else [*plain.steps[:1], *derived, *working]
        whole = replace(plain, equilibria=equilibria, steps=(*opening, *plain.steps[1:]))
        return RefinedAnswer(**_parts(whole), rejected=tuple(self.rejected))

    def derived(self, answer: FiniteAnswer) -> tuple[list[Step], bool]:
        """The working that a class would do, and whether it leaves no equilibrium unexplained."""
        from subgame.beliefs.derivation.candidates import covers_mixing, is_small
        from subgame.beliefs.derivation.steps import derivation

        roles, request = self.roles, self.request
        with (budget := Budget(_SECONDS_TO_DERIVE)).guard():
            if isinstance(roles, str):
                return type_steps(answer), False
            if request.concept != "perfect" and is_small(roles) and all(roles.prior.values()):
                steps = derivation(roles, request.concept, request.pure, budget)
                return steps, request.pure or covers_mixing(roles)
        return [], False

    def begin(self, method: str, approach: str) -> None:
        self.findings.method = method
        self.findings.steps[:1] = [Approach(approach)]

    def is_new(self, profile: Profile) -> bool:
        """True once for each profile."""
        before = len(self._seen)
        self._seen.add(tuple(profile.listed if profile.exact else profile.floats.round(6).tolist()))
        return len(self._seen) > before

    def assess(self, play: Play, given: Mapping[int, Belief] | None = None) -> Assessment | Obstacle:
        return (weak_support if self.weak else sequential_support)(play, given or {}, self.request.budget)

    def supported(self, profile: Profile) -> Assessment | None:
        """Its beliefs; or None, with the reason put on record."""
        found = self.assess(play := Play(profile))
        if isinstance(found, Assessment):
            return found
        self.reject(profile, obstacle_refinement(play, found, self.weak))
        return None

    def reject(self, profile: Profile, refinement: Refinement) -> None:
        self.undecided += refinement.holds is None
        wanted = (
            self.request.explain or refinement.holds is None or refinement.condition == "intuitive criterion"
        )
        if wanted and len(self.rejected) < _KEPT_REJECTIONS:
            self.rejected.append(Rejection(profile, refinement))

    def admit(self, assessment: Assessment) -> None:
        play, findings = assessment.play, self.findings
        if not assessment.holds():
            raise SolverFault(f"{findings.method} gave beliefs that do not support their equilibrium")
        if play.slack:  # each move on the way may give up this much
            findings.tolerance = to_float(play.slack) * (1 + int(play.tree.depth.max()))
        self.supports[play.profile] = Support(assessment, ())
        kind = [] if isinstance(self.roles, str) else [Pattern(self.roles.pattern(play.profile))]
        findings.add(play.profile, *kind)
        ranges = tuple(belief_ranges(play, self.weak, self.request.budget))
        self.supports[play.profile] = Support(assessment, ranges)


def _parts(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
