"""Perfect equilibria of tables (Selten, 1975), and quasi-perfect ones of trees (van Damme, 1984)."""

from __future__ import annotations

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Request
from subgame.answers.verdict import Refinement
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import as_integers
from subgame.beliefs.assessed import Approach, Shortlist
from subgame.beliefs.equilibrium import Support
from subgame.beliefs.reasons import belief_text
from subgame.beliefs.sequential import BeliefSearch, strategies_of, why_short
from subgame.beliefs.solvers.faces import Used, centre, surviving_faces
from subgame.beliefs.solvers.quasi_perfect import (
    cautious_induction,
    perfect_in_table,
    quasi_perfect,
    upset_player,
)
from subgame.beliefs.solvers.stages import one_sequential
from subgame.games.finite import FiniteGame
from subgame.games.forms import as_tree, simultaneous_table
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Play, Tremble, Trembles
from subgame.judge.regularity import is_clearly_regular
from subgame.judge.trembles import withstands
from subgame.nash.solving import find_nash
from subgame.solvers.dominance import own_matrix
from subgame.solvers.guarantees import best_total
from subgame.solvers.sequence_form import SequenceForm, sequence_form

_NOTION = (
    "For a tree the notion is quasi-perfection (van Damme): at every information set the mover's plan is "
    "best against small trembles of the others. It is sequential, and uses no weakly dominated plan."
)
_GUESSED_TREMBLES = 30
_ASSESSED_NODES = 20_000
_SHARE_FOR_NASH = 0.7
_UNPROVED = Refinement(
    None, "with three or more players, no trembles that support it were found, nor ruled out"
)


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    shortlist = Shortlist(game, request)
    if isinstance(game, Table):
        return shortlist.answer(_TableSearch(game, shortlist).run)
    assert isinstance(game, Tree)
    if table := simultaneous_table(game):
        return shortlist.answer(_TableSearch(table, shortlist).run_for_tree)
    answer = shortlist.answer(_TreeSearch(game, shortlist).run)
    return replace(answer, notes=(_NOTION, *answer.notes))


def _has_one_only(coarser: FiniteAnswer, request: Request) -> bool:
    """Every game has a perfect equilibrium, so an only candidate is one."""
    return coarser.complete and len(coarser.equilibria) == 1 and not coarser.continua and not request.pure


def _withstands_some(play: Play, first: Trembles, budget: Budget) -> bool:
    """A proof of perfection for any number of players, if a guess at the trembles happens to work."""
    if all(play.profile.listed):
        return True
    if not play.profile.exact:
        return False
    rng = random.Random(0)
    trembles = first if all(tremble.root == 1 for tremble in first.values()) else {}
    for _ in range(_GUESSED_TREMBLES):
        budget.check("trying trembles")
        if withstands(play, trembles):
            return True
        slots = range(play.tree.slot_count)
        trembles = {slot: Tremble(rng.randint(1, 3), Fraction(rng.randint(1, 4))) for slot in slots}
    return False


class _TableSearch:
    def __init__(self, table: Table, shortlist: Shortlist) -> None:
        self.table, self.shortlist, self.budget = table, shortlist, shortlist.request.budget
        self.two_players = len(table.players) <= 2
        self._betters: dict[tuple[object, ...], list[Fraction] | None] = {}

    @cached_property
    def tree(self) -> Tree:
        return as_tree(self.table)

    def run(self) -> None:
        shortlist, findings = self.shortlist, self.shortlist.findings
        request = replace(shortlist.request, explain=False, budget=self.budget.share(_SHARE_FOR_NASH))
        nash = judged_answer(self.table, request, find_nash)
        shortlist.begin(
            f"{nash.method}, then an exact test of weak dominance",
            "An equilibrium is perfect if it stays best against some small trembles that give every "
            "strategy a positive probability. It then uses nothing weakly dominated, and with two players "
            "that is enough. With more, it is enough that small trembles only move it a little.",
        )
        profiles, kept = strategies_of(nash), set()
        for position, profile in enumerate(profiles):
            if _has_one_only(nash, request) or (refinement := self.refinement(profile)).holds:
                findings.add(profile)
                kept.add(position)
            else:
                shortlist.reject(profile, refinement)
        findings.stopped = why_short(nash)
        if self.two_players:
            findings.continua = surviving_faces(profiles, nash.continua, kept, self.blame, self.budget)
        elif nash.continua:
            findings.stopped = (
                why_short(nash) or "a continuum of Nash equilibria was tested only at its corners"
            )
        if self.two_players and not kept and not request.pure:
            self.find_one()
        findings.complete = nash.complete

    def run_for_tree(self) -> None:
        """For a tree in which all move at once, and which so has the slots of the table."""
        shortlist, tree = self.shortlist, self.shortlist.game
        try:
            self.run()
        finally:
            found = [Profile(tree, profile.probabilities) for profile, _ in shortlist.findings.profiles]
            shortlist.findings.profiles = [(profile, ()) for profile in found]
            shortlist.rejected = [
                one._replace(strategy=Profile(tree, one.strategy.probabilities)) for one in shortlist.rejected
            ]
        for profile in found:
            shortlist.supports[profile] = Support(Assessment.from_trembles(Play(profile), {}), ())

    def find_one(self) -> None:
        if profile := perfect_in_table(self.table, self.budget):
            if not self.refinement(profile).holds:
                raise SolverFault("vanishing trembles gave a dominated strategy")
            self.shortlist.findings.method = "vanishing trembles"
            self.shortlist.findings.add(profile)

    def blame(self, face: Sequence[Profile], used: Used) -> Collection[int]:
        middle = centre(face)
        players = (k for k in range(len(self.table.players)) if self.better(k, list(middle.mix(k)), True))
        return next((used.intersection(self.table.slots(k)) for k in players), ())

    def refinement(self, profile: Profile) -> Refinement:
        table = self.table
        if not self.two_players and is_clearly_regular(table, profile):
            return Refinement(True)
        for player, name in enumerate(table.players):
            self.budget.check("testing for weak dominance")
            if better := self.better(player, [Fraction(p) for p in profile.mix(player)], profile.exact):
                played, by = (
                    belief_text(table.actions(player), mix) for mix in (profile.mix(player), better)
                )
                return Refinement(
                    False, f"for {name}, {played} is weakly dominated by {by}", "weak dominance"
                )
        if self.two_players or _withstands_some(
            Play(Profile(self.tree, profile.probabilities)), {}, self.budget
        ):
            return Refinement(True)
        return _UNPROVED

    def better(self, player: int, mix: list[Fraction], exact: bool) -> list[Fraction] | None:
        """A mix that weakly dominates this one. Whether there is one depends only on the strategies used."""
        if (key := (player, *mix)) not in self._betters:
            own, weights = (
                own_matrix(self.table.integer_payoffs, player),
                np.array(as_integers(mix), dtype=object),
            )
            total, better = best_total(own * weights.sum() - weights @ own, self.budget)
            self._betters[key] = (
                [p if exact else p.limit_denominator(10**6) for p in better] if total else None
            )
        return self._betters[key]


class _TreeSearch(BeliefSearch):
    def __init__(self, tree: Tree, shortlist: Shortlist) -> None:
        super().__init__(tree, shortlist)
        self.two_players = len(tree.players) <= 2
        self.only_candidate = False
        self.test += " Each plan must also be best against the others' vanishing trembles."

    @cached_property
    def form(self) -> SequenceForm:
        return sequence_form(self.tree, self.budget)

    def run(self) -> None:
        if self.tree.is_perfect_information and self.is_settled_by_induction():
            return
        super().run()

    def is_settled_by_induction(self) -> bool:
        """Without ties there is nothing to refine, and in a large tree only one equilibrium is sought."""
        findings = self.shortlist.findings
        profile, tied = cautious_induction(self.tree, self.budget)
        if tied and self.tree.node_count <= _ASSESSED_NODES:
            return False
        self.describe_induction()
        findings.add(profile)
        findings.complete = not tied
        findings.stopped = "in a game this large, one equilibrium is sought" if tied else None
        return True

    def list_pure(self) -> None:
        if self.tree.is_perfect_information:  # the search may meet no perfect one in time
            self.find_one()
        super().list_pure()

    def describe_induction(self) -> None:
        self.shortlist.begin(
            "backward induction against trembling opponents",
            "From the last move to the first, each player takes the action that pays most if the others make "
            "each mistake with a vanishing probability ε. A tie in payoff so goes to the action "
            "that profits most from one mistake, then from two, and so on.",
        )

    def passes(self, profile: Profile) -> Assessment | None:
        if not (assessment := super().passes(profile)):
            return None
        if not self.two_players:
            if self.only_candidate or _withstands_some(
                assessment.play, assessment.trembles or {}, self.budget
            ):
                return assessment
            self.shortlist.reject(profile, _UNPROVED)
        elif (upset := upset_player(self.form, profile, self.budget)) is None:
            return assessment
        else:
            name, other = self.tree.players[upset], self.tree.players[-1 - upset]
            reason = f"however {other} trembles, {name} has a better plan"
            self.shortlist.reject(profile, Refinement(False, reason, "trembles"))
        return None

    def blame(self, face: Sequence[Profile], used: Used) -> Collection[int]:
        if slots := super().blame(face, used):
            return slots
        upset = upset_player(self.form, centre(face), self.budget)
        return () if upset is None else used.intersection(self.tree.slots_of(upset))

    def list_all(self, coarser: FiniteAnswer) -> bool:
        profiles, tree = strategies_of(coarser), self.tree
        if not coarser.continua and all(map(self.reaches_every_set, profiles)):
            self.only_candidate = _has_one_only(coarser, self.request)
            self.filter(profiles, ())
            return True
        if (
            not self.two_players
            or tree.parent_slots.max(initial=-1) >= 0
            or not all(tree.chance_probabilities)
        ):
            return False
        # If nobody moves twice, the test depends only on the actions used.
        nash = self.coarser("nash") if len(tree.subgame_roots) > 1 else coarser
        if nash.complete:
            self.filter(strategies_of(nash), nash.continua)
        return nash.complete

    def why_open(self) -> str:
        return "ties leave room for other mixed ones"

    def find_one(self) -> None:
        if self.tree.is_perfect_information:
            self.describe_induction()
            self.admit_proved(
                Assessment.from_trembles(Play(cautious_induction(self.tree, self.budget)[0]), {})
            )
            return
        self.shortlist.findings.steps[:1] = [
            Approach(f"Every action is held above a power of ε. {self.test}")
        ]
        self.shortlist.findings.method = "vanishing trembles in sequence form"
        found = quasi_perfect(self.tree, self.budget) if self.two_players else None
        # Trembles say nothing about sets that chance never reaches, so this one may not be sequential.
        if found and found.holds():
            self.admit_proved(found)
        elif self.two_players and not found:
            self.shortlist.findings.stopped = "the game is too large for exact trembles"
        elif other := one_sequential(self.tree, self.budget, self.request.seed):
            self.offer(other.play.profile)

    def admit_proved(self, found: Assessment) -> None:
        if self.shortlist.is_new(found.play.profile):
            self.shortlist.admit(found)
