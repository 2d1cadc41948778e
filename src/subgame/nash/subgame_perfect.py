"""Subgame-perfect equilibria: which method suits the game and the request."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError, SolverFault
from subgame.base.numbers import to_float
from subgame.base.voice import command, option, topic
from subgame.games.decomposition import Decomposition
from subgame.games.finite import FiniteGame
from subgame.games.tree import Tree
from subgame.judge.rounding import FLOAT_TOLERANCE
from subgame.judge.subgames import SubgameJudge
from subgame.nash.commentary import Comment, commented, with_efficiency
from subgame.nash.pure import list_tally, most_listed
from subgame.nash.solving import MANY_PLAYER_METHODS, REGRET_METHODS, check_method, find_nash
from subgame.solvers.backward.cases import Record, TooMany, purest_first
from subgame.solvers.backward.extreme import ExtremeInduction, has_large_stage
from subgame.solvers.backward.pure import PureInduction

_BREADTH = 64
_EXPLAINED_SUBGAMES = 2_000
_SHARE_FOR_ALL = 0.7  # of the time; the rest is kept for finding some


def solve(game: FiniteGame, request: Request) -> FiniteAnswer:
    stages, record = None, None
    if isinstance(game, Tree) and len(game.subgame_roots) > 1:
        search = _Search(game, request)
        answer = judged_answer(game, request, search.run)
        search.judge(answer)
        stages, record = search.stages, search.record
    else:
        answer = judged_answer(game, request, find_nash)
        note = "The only subgame is the whole game, so every Nash equilibrium is subgame perfect."
        answer = replace(answer, notes=(note, *answer.notes))
    comments: list[Comment] = [with_efficiency]
    if request.explain:
        from subgame.nash.working import with_subgame_working

        comments.append(partial(with_subgame_working, stages=stages, record=record))
    return commented(answer, request, comments)


class _Search:
    def __init__(self, tree: Tree, request: Request) -> None:
        _check(tree, request)
        self.tree, self.request, self.stages = tree, request, Decomposition(tree)
        self.listable = most_listed(tree)
        self.record: Record | None = None
        self.findings = Findings()

    def run(self, _: FiniteGame, request: Request, findings: Findings) -> None:
        self.findings = findings
        perfect = self.tree.is_perfect_information
        findings.method = "backward induction" if perfect else "backward induction over subgames"
        try:
            if request.pure:
                self.list_pure(self.pure(request.budget.share(_SHARE_FOR_ALL)))
            elif request.epsilon is not None or request.method in ("lp", "lemke"):
                findings.stopped = "one equilibrium was asked for"
                self.compose(1)
            elif not (perfect and self.settled_by_pure()):
                self.list_mixed()
        except (TooMany, OutOfTime) as error:
            if findings.profiles or not request.budget.remaining:
                raise
            crowded = str(error) or "a subgame has too many equilibria to follow them all"
            self.find_some(error.reason if isinstance(error, OutOfTime) else crowded)

    def fresh_record(self) -> Record | None:
        if self.request.explain and len(self.stages.backwards) <= _EXPLAINED_SUBGAMES:
            self.record = {}
        return self.record

    def pure(self, budget: Budget, narrow: bool = False) -> PureInduction:
        return PureInduction(self.stages, budget, self.fresh_record(), narrow)

    def list_pure(self, induction: PureInduction) -> None:
        findings = self.findings
        if not self.tree.has_perfect_recall:
            findings.notes.append(
                "The game lacks perfect recall, so only deviations to pure strategies count."
            )
        list_tally(induction, findings)
        if not findings.complete:
            findings.notes.append(
                f"{option('explain')} shows the ties; {command('analyse', topic('subgames'))} lists smaller "
                "games."
            )

    def settled_by_pure(self) -> bool:
        """With perfect information, a player mixes only at a tie, and every tie makes two pure equilibria."""
        induction = self.pure(self.request.budget.share(_SHARE_FOR_ALL))
        if 1 < induction.count <= self.listable and len(self.tree.players) <= 2:
            return False
        self.list_pure(induction)
        if induction.count > 1:
            self.findings.stopped = (
                self.findings.stopped
                or "ties let players mix, and for three or more only the pure ones are listed"
            )
        return True

    def list_mixed(self) -> None:
        if len(self.tree.players) > 2:
            self.compose(_BREADTH)
            return
        budget = self.request.budget.share(_SHARE_FOR_ALL)
        induction = ExtremeInduction(self.stages, budget, self.listable, self.fresh_record())
        self.findings.profiles = [(profile, ()) for profile in induction.profiles]
        self.findings.continua, self.findings.complete = induction.continua, True

    def compose(self, breadth: int) -> None:
        from subgame.nash.composed import Composition

        found = Composition(
            self.stages, self.request, find_nash, min(breadth, self.listable), self.fresh_record()
        )
        findings = self.findings
        findings.profiles = [(profile, ()) for profile in sorted(found.profiles, key=purest_first)]
        findings.tolerance = found.tolerance or None
        findings.stopped = found.gap and (findings.stopped or found.gap)
        findings.complete = not found.gap

    def find_some(self, reason: str) -> None:
        self.findings.stopped = reason
        if self.request.pure:
            narrow = self.pure(self.request.budget, narrow=True)
            self.findings.profiles = [(narrow.profile(group), ()) for group in narrow.groups]
        else:
            self.compose(1)
            if not has_large_stage(self.stages):
                self.findings.notes.append(f"{option('pure')} counts the equilibria in pure strategies.")

    def judge(self, answer: FiniteAnswer) -> None:
        judge = SubgameJudge(self.stages)
        for found in answer.equilibria:
            tolerance = self.findings.tolerance or 0.0
            if not found.strategy.exact:
                tolerance += FLOAT_TOLERANCE * to_float(self.tree.payoff_range or 1.0)
            if threat := judge.threat(found.strategy, tolerance):
                raise SolverFault(f"{answer.method} left a gain {self.tree.node_label(threat.root)}")


def _check(tree: Tree, request: Request) -> None:
    check_method(request)
    if request.method in REGRET_METHODS:
        raise GameError(
            f"the method '{request.method}' neglects subgames that play does not reach",
            f"Leave out {option('method')} for a subgame-perfect equilibrium, or "
            f"{option('concept', 'spne')} for a Nash equilibrium.",
        )
    if request.method in MANY_PLAYER_METHODS and len(tree.players) <= 2:
        raise GameError(
            f"with {option('concept', 'spne')}, '{request.method}' is for three or more players",
            "Leave it out.",
        )
    if not request.pure:
        tree.require_perfect_recall(f"Split that information set, or ask for {option('pure')} equilibria.")
