"""Sequential equilibria (Kreps and Wilson, 1982), and the search that the related concepts share."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.payoffs_by_type import with_payoffs_by_type
from subgame.answers.request import Claim, Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.limits import MAX_LISTED
from subgame.base.reasons import INTERRUPTED, Reason, cause_of, reworded
from subgame.beliefs.assessed import Shortlist
from subgame.beliefs.solvers.faces import Used, centre, surviving_faces, used_slots
from subgame.beliefs.solvers.pure import pure_candidates
from subgame.beliefs.solvers.signalling import (
    Responses,
    extreme_candidates,
    pure_outcomes,
    suits_outcomes_first,
)
from subgame.beliefs.solvers.stages import briefly, one_sequential
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Play
from subgame.judge.signalling import Signalling
from subgame.nash import solving as nash
from subgame.nash import subgame_perfect

Solve = Callable[[FiniteGame, Request], FiniteAnswer]

_LISTED_NODES = 300_000  # equilibria times nodes: each one gets its beliefs, and is judged in full
_SECONDS_FOR_MORE = 2.0
_SHARE_FOR_CANDIDATES = 0.5
_MOST_MORE = 50
_LARGE = 3_000  # nodes; beyond this, unless the players move only once, one equilibrium is all that is sought


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    return solve_with_beliefs(game, request, weak=False)


def solve_with_beliefs(game: FiniteGame, request: Request, weak: bool) -> FiniteAnswer:
    shortlist = Shortlist(game, request, weak)
    if isinstance(game, Tree) and not game.is_perfect_information:
        return shortlist.answer(BeliefSearch(game, shortlist).run)
    why = (
        "Every move is seen, so beliefs play no part and these are the subgame-perfect equilibria."
        if isinstance(game, Tree)
        else "In a table no move is off the path of play, so these are the Nash equilibria."
    )
    answer = (subgame_perfect if isinstance(game, Tree) else nash).solve(game, request)
    return with_payoffs_by_type(replace(answer, notes=(why, *answer.notes)))


class BeliefSearch:
    """A stricter concept overrides `passes`, `blame`, `outcome_may_pass` and `find_one`."""

    def __init__(self, tree: Tree, shortlist: Shortlist, in_letters: Solve | None = None) -> None:
        """`in_letters` finds Nash and subgame-perfect equilibria without floats, for payoffs that vary."""
        self.in_letters = in_letters
        self.tree, self.shortlist, self.request = tree, shortlist, shortlist.request
        self.budget, self.weak = shortlist.request.budget, shortlist.weak
        self.listable = max(2, min(MAX_LISTED, _LISTED_NODES // tree.node_count))
        # In a signalling game with every type possible, any belief off the path is consistent.
        self.responses = None
        if isinstance(roles := shortlist.roles, Signalling) and all(roles.prior.values()):
            self.responses = Responses(roles, self.budget)
        self.test = (
            "Beliefs follow Bayes' rule on the path of play and are free off it."
            if self.weak
            else "Beliefs must be the limit of Bayes' rule as the players' trembles vanish."
        ) + " A profile passes if some such beliefs make every player's plan best at every information set."

    def run(self) -> None:
        if self.request.pure:
            self.list_pure()
        elif isinstance(roles := self.shortlist.roles, Signalling):
            self.list_signalling(roles)
        else:
            self.list_some()

    def passes(self, profile: Profile) -> Assessment | None:
        if self.responses and not self.request.explain and self.responses.senseless(used_slots(profile)):
            return None
        return self.shortlist.supported(profile)

    def blame(self, face: Sequence[Profile], used: Used) -> Collection[int]:
        if self.responses:
            return self.responses.senseless(used)
        return () if isinstance(self.shortlist.assess(Play(centre(face))), Assessment) else used

    def outcome_may_pass(self, profile: Profile) -> bool:
        """False rules out every equilibrium with this one's path of play."""
        return True

    def pure_candidates(self, budget: Budget) -> Iterator[Profile]:
        """In a signalling game each path of play comes once before any comes again, lest the list be cut."""
        if not self.responses or not suits_outcomes_first(self.responses.game):
            yield from pure_candidates(self.tree, not self.weak, budget)
            return
        variants = []
        for outcome in pure_outcomes(self.responses, budget):
            choices = itertools.product(*outcome)
            yield (first := Profile.from_choices(self.tree, next(choices)))
            if self.outcome_may_pass(first):
                variants.append(choices)
        for variant in itertools.chain.from_iterable(variants):
            budget.check("trying pure strategies")
            yield Profile.from_choices(self.tree, variant)

    def offer(self, profile: Profile) -> bool:
        if not self.shortlist.is_new(profile) or not (assessment := self.passes(profile)):
            return False
        self.shortlist.admit(assessment)
        return True

    def has_room(self) -> bool:
        findings = self.shortlist.findings
        if len(findings.profiles) >= self.listable:
            findings.stopped = f"the list was cut off at {self.listable:,}"
        return len(findings.profiles) < self.listable

    def list_pure(self) -> None:
        self.shortlist.begin(
            "a search of pure profiles, each tested exactly",
            "Pure profiles are built move by move, and dropped once a move is seen not to be best. "
            + self.test,
        )
        findings = self.shortlist.findings
        try:
            for profile in self.pure_candidates(self.budget):
                if not self.has_room():
                    return
                self.offer(profile)
        finally:
            findings.profiles.sort(key=lambda found: tuple(found[0].listed), reverse=True)
        findings.complete = True
        if self.request.explain:  # the search drops most Nash equilibria before they are whole
            brief = replace(self.request, explain=False, budget=briefly(self.budget, _SECONDS_FOR_MORE))
            for profile in strategies_of(judged_answer(self.tree, brief, nash.find_nash))[:_MOST_MORE]:
                self.offer(profile)

    def list_signalling(self, roles: Signalling) -> None:
        self.shortlist.begin(
            "vertex enumeration, then an exact test of the beliefs",
            f"The candidates are the extreme Nash equilibria. {self.test}",
        )
        senders = map(roles.senders, self.tree.infosets_of(roles.receiver))
        if not self.weak and any(len(own) > 1 and not any(map(roles.prior.get, own)) for own in senders):
            self.list_some()  # after a message open only to impossible types, beliefs depend on how they mix
            return
        try:
            profiles, continua = extreme_candidates(roles, self.budget.share(_SHARE_FOR_CANDIDATES))
        except (TooManyRays, OutOfTime) as error:
            cause = "the game is too large to list all mixed equilibria"
            late = isinstance(error, OutOfTime)
            self.shortlist.findings.stopped = (
                Reason(f"{cause} within the time limit", "time") if late else cause
            )
            self.seek_one()
            self.add_pure()
        else:
            self.filter(profiles, continua)

    def filter(self, profiles: Sequence[Profile], continua: Sequence[tuple[int, ...]]) -> None:
        """Lists all that pass, of a concept that depends only on which actions an equilibrium uses."""
        kept = set()
        for position, profile in enumerate(profiles):
            if not self.has_room():
                return
            if self.offer(profile):
                kept.add(position)
        findings = self.shortlist.findings
        findings.continua = surviving_faces(profiles, continua, kept, self.blame, self.budget)
        findings.complete = True

    def list_some(self) -> None:
        findings = self.shortlist.findings
        if self.tree.node_count > _LARGE and self.tree.parent_slots.max(initial=-1) >= 0:
            findings.stopped = "in a game this large, one equilibrium is sought"
            self.seek_one()
            return
        coarser = self.coarser("nash" if self.weak else "spne")
        profiles = strategies_of(coarser)
        self.shortlist.begin(
            f"{coarser.method}, then an exact test of each",
            f"The candidates are {'Nash' if self.weak else 'subgame-perfect'} equilibria. {self.test}",
        )
        if coarser.complete and self.list_all(coarser):
            return
        findings.stopped = why_short(coarser) or self.why_open()
        if self.weak and len(self.tree.subgame_roots) > 1:
            profiles += strategies_of(self.coarser("spne"))
        brief = briefly(self.budget, 2 * _SECONDS_FOR_MORE)
        for profile in itertools.takewhile(lambda _: brief.remaining, profiles[: self.listable]):
            self.offer(profile)
        if not findings.profiles:
            self.seek_one()
        self.add_pure()

    def why_open(self) -> str:
        return "other mixed ones may rest on beliefs off the path of play"

    def list_all(self, coarser: FiniteAnswer) -> bool:
        """Whether the coarser equilibria leave beliefs nothing to rule out; if so they are listed."""
        profiles = strategies_of(coarser)
        if len(profiles) > self.listable or not all(map(self.reaches_every_set, profiles)):
            return False
        for profile in profiles:
            self.offer(profile)
        findings = self.shortlist.findings
        if len(findings.profiles) < len(profiles):
            return False
        findings.continua, findings.complete = list(coarser.continua), True
        kind = "Nash" if coarser.concept == "nash" else "subgame-perfect"
        findings.notes.append(
            Claim(f"Bayes' rule settles every belief, so these are all the {kind} equilibria.")
        )
        return True

    def reaches_every_set(self, profile: Profile) -> bool:
        """From the start, or for consistent beliefs from the root of the set's own subgame."""
        self.budget.check()
        tree = self.tree
        chances, reached = [*profile.listed, *tree.chance_probabilities], [True]
        roots = set() if self.weak else set(tree.subgame_roots)
        for node, (up, slot) in enumerate(
            zip(tree.parent[1:].tolist(), tree.edge[1:].tolist(), strict=True), 1
        ):
            reached.append(node in roots or (reached[up] and chances[slot] > 0))
        return set(tree.infoset[reached].tolist()) >= set(range(tree.infoset_count))

    def coarser(self, concept: str) -> FiniteAnswer:
        share = self.budget.share(_SHARE_FOR_CANDIDATES)
        request = replace(self.request, concept=concept, explain=False, budget=share)
        if self.in_letters:
            return self.in_letters(self.tree, request)
        if concept == "spne":
            return subgame_perfect.solve(self.tree, request)
        return judged_answer(self.tree, request, nash.find_nash)

    def seek_one(self) -> None:
        if not self.in_letters:  # trembles are followed in floats
            self.find_one()

    def find_one(self) -> None:
        self.shortlist.begin(
            "vanishing trembles, subgame by subgame",
            "Subgames are solved from the last to the first, with every action forced to have a small "
            f"probability that then vanishes. {self.test}",
        )
        found = one_sequential(self.tree, self.budget, self.request.seed)
        if found is None:
            self.shortlist.findings.stopped = "a subgame is too large, or beyond floating-point arithmetic"
        elif self.shortlist.is_new(found.play.profile):
            self.shortlist.admit(replace(found, trembles=None) if self.weak else found)

    def add_pure(self) -> None:
        with suppress(OutOfTime):
            candidates = self.pure_candidates(briefly(self.budget, _SECONDS_FOR_MORE))
            for profile in itertools.islice(candidates, min(_MOST_MORE, self.listable)):
                self.offer(profile)
            if next(candidates, None) is None and not self.shortlist.undecided:
                pure = any(profile.is_pure for profile, _ in self.shortlist.findings.profiles)
                self.shortlist.findings.notes.append(
                    Claim("Every pure one is listed.") if pure else "None is pure."
                )


def why_short(coarser: FiniteAnswer) -> str | None:
    """Why the candidates are incomplete, without advice on options that only their own concept takes."""
    return coarser.stopped and reworded(coarser.stopped, f"among the candidates, {cause_of(coarser.stopped)}")


def strategies_of(answer: FiniteAnswer) -> list[Profile]:
    if answer.stopped == INTERRUPTED:
        raise KeyboardInterrupt
    return [found.strategy for found in answer.equilibria]
