"""The sequential equilibria of a signalling game that pass the intuitive criterion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from subgame.answers.finite import FiniteAnswer
from subgame.answers.request import Request
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.beliefs.assessed import EXPLAINED, Shortlist
from subgame.beliefs.reasons import speech_refinement
from subgame.beliefs.sequential import BeliefSearch, Solve
from subgame.beliefs.solvers.faces import surviving_faces, used_slots
from subgame.beliefs.solvers.intuitive import Criterion, Speech
from subgame.beliefs.solvers.stages import one_sequential
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Play
from subgame.judge.signalling import Signalling
from subgame.render.display import Step
from subgame.render.document import Block


@dataclass(frozen=True, eq=False)
class Speeches(Step):
    """The criterion applied to each message that an equilibrium leaves unsent."""

    game: Signalling
    profile: Profile
    speeches: tuple[Speech, ...]

    def blocks(self) -> list[Block]:
        from subgame.beliefs.presenters.working import speeches_blocks

        return speeches_blocks(self)


def solve(game: FiniteGame, request: Request, in_letters: Solve | None = None) -> FiniteAnswer:
    shortlist = Shortlist(game, request)
    if isinstance(shortlist.roles, str):
        raise GameError(
            f"the intuitive criterion is for signalling games, and this is not one: {shortlist.roles}",
            f"Use {option('concept', 'sequential' if isinstance(game, Tree) else 'perfect')}.",
        )
    return shortlist.answer(_IntuitiveSearch(shortlist.roles, shortlist, in_letters).run)


class _IntuitiveSearch(BeliefSearch):
    def __init__(self, roles: Signalling, shortlist: Shortlist, in_letters: Solve | None) -> None:
        super().__init__(roles.tree, shortlist, in_letters)
        self.roles, self.criterion = roles, Criterion(roles, self.budget)
        self.sequential: set[Profile] = set()
        self.extreme: set[Profile] = set()
        self.objections: dict[tuple[object, ...], Speech | None] = {}
        self.test += (
            " It must then meet the intuitive criterion: no type may be sure to gain from an unsent message, "
            "once the receiver rules out the types that could only lose by it."
        )

    def passes(self, profile: Profile) -> Assessment | None:
        # Among the extreme Nash equilibria, sensible responses are all that a sequential one needs.
        screened = self.responses and not self.request.explain and profile in self.extreme
        if self.blame([profile], used_slots(profile)) if screened else not super().passes(profile):
            return None
        self.sequential.add(profile)
        play = Play(profile)
        payoffs = self.criterion.payoffs(play.exact)
        outcome = (*payoffs.values(), *(profile.listed[slot] for slot in self.roles.messages))
        if outcome not in self.objections:
            self.objections[outcome] = self.judge_outcome(play, payoffs)
        if self.objections[outcome]:
            return None
        plausible = self.shortlist.assess(play, dict(self.criterion.plausible_beliefs(play)))
        return plausible if isinstance(plausible, Assessment) else self.shortlist.supported(profile)

    def outcome_may_pass(self, profile: Profile) -> bool:
        return self.criterion.objection(profile) is None

    def judge_outcome(self, play: Play, payoffs: Mapping[int, Fraction]) -> Speech | None:
        """One equilibrium stands on record for all that send the same messages and pay each type the same."""
        if self.request.explain and len(self.objections) < EXPLAINED:
            unsent = (heard for heard in self.criterion.heard if play.bayes(heard) is None)
            speeches = tuple(self.criterion.speech(heard, payoffs) for heard in unsent)
            self.shortlist.findings.steps.append(Speeches(self.roles, play.profile, speeches))
        if objection := self.criterion.objection(play.exact, play.slack):
            self.shortlist.reject(play.profile, speech_refinement(self.roles, objection))
        return objection

    def filter(self, profiles: Sequence[Profile], continua: Sequence[tuple[int, ...]]) -> None:
        """The criterion may cut through a continuum, whose new corners are then listed too."""
        self.extreme = set(profiles)
        for profile in profiles:
            if not self.has_room():
                return
            self.offer(profile)
        kept = [k for k, profile in enumerate(profiles) if profile in self.sequential]
        pieces = []
        for face in surviving_faces(profiles, continua, set(kept), self.blame, self.budget):
            pieces += self.passing_pieces([profiles[kept[k]] for k in face])
        for corner in (corner for piece in pieces for corner in piece):
            self.offer(corner)
        findings = self.shortlist.findings
        position = {profile.listed: k for k, (profile, _) in enumerate(findings.profiles)}
        spans = {frozenset(position[corner.listed] for corner in piece) for piece in pieces}
        largest = (span for span in spans if len(span) > 1 and not any(span < other for other in spans))
        findings.continua, findings.complete = sorted(tuple(sorted(span)) for span in largest), True

    def passing_pieces(self, face: list[Profile]) -> list[list[Profile]]:
        """A continuum pairs any of its sender's strategies with any of its receiver's."""
        own, first = self.tree.slots_of(self.roles.sender), face[0]

        def paired(signal: Profile, response: Profile) -> Profile:
            sent, rest = signal.listed, response.listed
            return Profile(self.tree, (*rest[: own.start], *sent[own.start : own.stop], *rest[own.stop :]))

        responses = [one for one in face if paired(first, one).listed == one.listed]
        signals = [one for one in face if paired(one, first).listed == one.listed]
        return [
            [paired(signal, response) for signal in signals for response in piece]
            for piece in self.criterion.passing_pieces(responses)
        ]

    def find_one(self) -> None:
        found = one_sequential(self.tree, self.budget, self.request.seed)
        if not (found and self.offer(found.play.profile)):
            any(map(self.offer, self.pure_candidates(self.budget)))
