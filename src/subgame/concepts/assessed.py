"""Answers whose equilibria come with beliefs, and the shortlist that admits them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple

from subgame.concepts.judged import SolverFault, judged_answer
from subgame.concepts.payoffs_by_type import with_payoffs_by_type
from subgame.concepts.reasons import obstacle_standing
from subgame.judge.assessments import Assessment, Belief, Play
from subgame.judge.signalling import Signalling, signalling
from subgame.judge.verdict import LabelledBeliefs, Standing, beliefs_json, labelled_beliefs
from subgame.model.answer import Answer, Equilibrium, Remark
from subgame.model.display import Step
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.histories import member_labels
from subgame.model.labels import counted
from subgame.model.numbers import Number, number_json, to_float
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request
from subgame.model.tree import Tree
from subgame.solvers.beliefs.ranges import BeliefRange, belief_ranges
from subgame.solvers.beliefs.support import Obstacle, sequential_support, weak_support

_KEPT_REJECTIONS = 100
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


class Support(NamedTuple):
    """Beliefs that support an equilibrium, and the range from which those off the path may be chosen."""

    assessment: Assessment
    ranges: tuple[BeliefRange, ...]

    def shown(self, belief: Belief) -> tuple[Number, ...]:
        return belief if self.assessment.play.profile.exact else tuple(map(float, belief))


@dataclass(frozen=True, eq=False, kw_only=True)
class AssessedEquilibrium(Equilibrium):
    _support: Support

    @property
    def beliefs(self) -> LabelledBeliefs:
        """Player → information set → history → probability: one system of beliefs that supports it."""
        support = self._support
        return labelled_beliefs(
            support.assessment.play.tree, list(map(support.shown, support.assessment.beliefs))
        )

    def to_dict(self) -> dict[str, Any]:
        support, tree = self._support, self._support.assessment.play.tree
        ranges = [
            {
                "player": tree.players[tree.owner[own.infoset]],
                "infoset": tree.infoset_label(own.infoset),
                "vertices": [
                    dict(zip(labels, map(number_json, support.shown(vertex)), strict=True))
                    for vertex in own.vertices
                ],
                "free": own.free,
            }
            for own in support.ranges
            for labels in [member_labels(tree, own.infoset)]
        ]
        return super().to_dict() | {"beliefs": beliefs_json(self.beliefs), "off_path_beliefs": ranges}


class Rejection(NamedTuple):
    strategy: Profile
    standing: Standing


@dataclass(frozen=True, eq=False, repr=False)
class RefinedAnswer(Answer):
    """`rejected` holds equilibria of a weaker kind that fail this one, with the reasons."""

    rejected: tuple[Rejection, ...] = ()

    _shown_by = "beliefs.answers.refined_blocks"

    def to_dict(self) -> dict[str, Any]:
        failing = [{"strategy": profile.to_dict(), **why.to_dict()} for profile, why in self.rejected]
        return super().to_dict() | {"rejected": failing}


@dataclass(frozen=True)
class Approach(Step):
    text: str

    _shown_by = "beliefs.working.approach_blocks"


@dataclass(frozen=True, eq=False)
class Reasoning(Step):
    """The beliefs of the equilibrium with this number, and what they make each action worth."""

    number: int
    assessment: Assessment

    _shown_by = "beliefs.working.reasoning_blocks"


class Shortlist:
    """Gives candidates their beliefs, and has the judge pass those before they are listed."""

    def __init__(self, game: Game, request: Request, weak: bool = False) -> None:
        if request.method or request.epsilon is not None:
            raise GameError(
                f"--concept {request.concept} chooses its own method",
                "Leave out --method and --epsilon, or use them with --concept nash.",
            )
        roles: Signalling | str = "it is a table, in which nobody sees another's move"
        if isinstance(game, Tree):
            game.require_perfect_recall(
                "Beliefs need it: split that information set, or ask for --concept nash --pure."
            )
            roles = signalling(game)
        self.game, self.request, self.weak, self.roles = game, request, weak, roles
        self.findings = Findings()
        self.supports: dict[Profile, Support] = {}
        self.rejected: list[Rejection] = []
        self.undecided = 0
        self._seen: set[tuple[Number, ...]] = set()

    def answer(self, search: Callable[[], None]) -> RefinedAnswer:
        def run(_game: Game, _request: Request, findings: Findings) -> None:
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
        whole = replace(plain, equilibria=equilibria, steps=(*plain.steps[:1], *working, *plain.steps[1:]))
        return RefinedAnswer(**_parts(whole), rejected=tuple(self.rejected))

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
        self.reject(profile, obstacle_standing(play, found, self.weak))
        return None

    def reject(self, profile: Profile, standing: Standing) -> None:
        self.undecided += standing.holds is None
        wanted = self.request.explain or standing.holds is None or standing.condition == "intuitive criterion"
        if wanted and len(self.rejected) < _KEPT_REJECTIONS:
            self.rejected.append(Rejection(profile, standing))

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
