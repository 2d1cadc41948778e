"""The working behind an answer of `solve`: what the solvers recorded, and the sums that bear it out."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from subgame.answers.credibility import Credibility, CredibilityCheck
from subgame.answers.finite import FiniteAnswer
from subgame.base.budget import Budget
from subgame.base.limits import PRINTED_CELLS
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame
from subgame.games.forms import normal_form, normal_form_plans, strategy_counts
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.reach import reach
from subgame.nash.best_replies import BestReplies, judged_cells
from subgame.nash.subgame_list import subgame_list
from subgame.nash.type_working import type_steps
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.solvers.backward.cases import RECORDED_CASES, Case, Record

_EXPLAINED_EQUILIBRIA = 6
_EXPLAINED_SETS = 40
_EXPLAINED_NODES = 2_000
_EXPLAINED_STRATEGIES = 40
_STAGES_AT_EACH_END = 12
_CONTINUATIONS = 6  # of one stage that is more than a single move


@dataclass(frozen=True, eq=False)
class Strategies(Step):
    """`table` is the normal form, if one is small enough to print; `reduced` says which."""

    tree: Tree
    counts: tuple[int, ...]
    table: Table | None
    reduced: bool

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.trees import strategies_blocks

        return strategies_blocks(self)


@dataclass(frozen=True, eq=False)
class Indifference(Step):
    """Why a mixed profile of a table is an equilibrium."""

    heading: str
    profile: Profile

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.mixing import indifference_blocks

        return indifference_blocks(self)


@dataclass(frozen=True, eq=False)
class Decisions(Step):
    """Why a profile of a tree is an equilibrium. Each node has a `reach`, and a `worth` per player."""

    heading: str
    profile: Profile
    reach: Sequence[Any]
    worth: Sequence[Sequence[Any]]

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.decisions import decision_blocks

        return decision_blocks(self)


@dataclass(frozen=True, eq=False)
class StageGame:
    """A stage with its exits paid in one way, as a table if it is small, and the equilibria found in it."""

    given: tuple[Payoffs, ...]
    table: Table | None
    equilibria: tuple[tuple[Profile, Payoffs], ...]
    reasons: tuple[Step, ...]


@dataclass(frozen=True, eq=False)
class SolvedStage:
    stage: TruncatedSubgame
    cases: tuple[Case, ...]
    games: tuple[StageGame, ...]  # none for a single move
    cut_short: bool


@dataclass(frozen=True, eq=False)
class Induction(Step):
    """The stages from last to first. `skipped` more come between `early` and `late`."""

    stages: Decomposition
    early: tuple[SolvedStage, ...]
    skipped: int
    late: tuple[SolvedStage, ...]

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.induction import induction_blocks

        return induction_blocks(self)


@dataclass(frozen=True, eq=False)
class Survival(Step):
    """The judge's verdict on each pure Nash equilibrium of the normal form, with its payoffs."""

    verdicts: tuple[tuple[Credibility, Payoffs], ...]
    mixed: int  # the subgame-perfect equilibria listed that the normal form's cells do not hold

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.trees import survival_blocks

        return survival_blocks(self)


def with_nash_working(answer: FiniteAnswer, budget: Budget) -> FiniteAnswer:
    if not answer.exact and answer.steps:  # the numerical method has told its own story
        return answer
    game = answer.game
    steps: list[Step] = []
    if isinstance(game, Tree):
        steps += _forms(game, budget)
        if len(game.subgame_roots) > 1:
            steps.append(subgame_list(game))
    elif isinstance(game, Table) and math.prod(game.shape) <= PRINTED_CELLS:
        steps.append(BestReplies(game, "Best replies", judged_cells(game)))
    told = answer.steps and len(game.players) > 2  # the search of supports gives its own sums
    steps += [*answer.steps, *([] if told else _reasons(answer, budget))]
    all_mixed = len(game.players) == 2 and answer.complete and not answer.pure
    if all_mixed and isinstance(game, Table) and math.prod(game.shape) <= PRINTED_CELLS:
        from subgame.nash.other_supports import other_supports

        steps += filter(None, [other_supports(game, budget)])
    return replace(answer, steps=tuple(steps))


def with_subgame_working(
    answer: FiniteAnswer, budget: Budget, stages: Decomposition | None, record: Record | None
) -> FiniteAnswer:
    tree = answer.game
    if not isinstance(tree, Tree):
        return with_nash_working(answer, budget)
    steps = [*_forms(tree, budget), subgame_list(tree), *answer.steps]
    if stages is None:
        return replace(answer, steps=(*steps, *_reasons(answer, budget)))
    if record or record is None:  # an empty one means that time ran out in the very first stage
        steps.append(_induction(stages, record or {}, budget))
    if isinstance(steps[0], Strategies) and steps[0].table and not steps[0].reduced:
        mixed = sum(not found.strategy.is_pure for found in answer.equilibria)
        steps.append(Survival(tuple(_verdicts(tree, steps[0].table, budget)), mixed))
    return replace(answer, steps=tuple(steps))


def _forms(tree: Tree, budget: Budget) -> Iterator[Step]:
    counts = strategy_counts(tree)
    reduced = math.prod(counts) > PRINTED_CELLS
    small = tree.node_count <= _EXPLAINED_NODES and math.prod(strategy_counts(tree, reduced)) <= PRINTED_CELLS
    table = normal_form(tree, reduced, budget) if small else None
    yield Strategies(tree, counts, table, reduced)
    if table:
        heading = f"The {'reduced ' * reduced}normal form and its Nash equilibria"
        yield BestReplies(table, heading, judged_cells(table))


def _verdicts(tree: Tree, table: Table, budget: Budget) -> Iterator[tuple[Credibility, Payoffs]]:
    check = CredibilityCheck(tree, budget)
    plans = [normal_form_plans(tree, player) for player in range(len(tree.players))]
    for cell in judged_cells(table):
        choices = itertools.chain(*(own[s].choices for own, s in zip(plans, cell, strict=True)))
        profile = Profile.from_choices(tree, (choice or 0 for choice in choices))
        yield check.of_strategies(profile), tuple(own[cell] for own in table.payoffs)


def _reasons(answer: FiniteAnswer, budget: Budget) -> list[Step]:
    """For the first few equilibria that best replies in a table do not explain already."""
    if by_type := type_steps(answer):
        return by_type
    game, single = answer.game, len(answer.equilibria) == 1
    tabled = math.prod(strategy_counts(game, reduced=True)) <= PRINTED_CELLS
    steps: list[Step] = []
    for number, found in enumerate(answer.equilibria, 1):
        budget.check()
        heading = "Why it is an equilibrium" if single else f"Why {number} is an equilibrium"
        step = _reason(heading, found.strategy)
        if step and (not found.strategy.is_pure or not tabled or _has_beliefs(step)):
            steps.append(step)
        if len(steps) == _EXPLAINED_EQUILIBRIA or not step:
            break
    return steps


def _has_beliefs(step: Step) -> bool:
    if not isinstance(step, Decisions) or not isinstance(tree := step.profile.game, Tree):
        return False
    return any(sum(bool(step.reach[n]) for n in tree.members(k)) > 1 for k in range(tree.infoset_count))


def _reason(heading: str, profile: Profile) -> Step | None:
    game = profile.game
    if not isinstance(game, Tree):
        return Indifference(heading, profile) if game.slot_count <= _EXPLAINED_STRATEGIES else None
    if (
        game.infoset_count > _EXPLAINED_SETS
        or game.node_count > _EXPLAINED_NODES
        or not game.has_perfect_recall
    ):
        return None
    chances = reach(game, profile)
    return Decisions(heading, profile, chances if profile.exact else chances.tolist(), _worth(game, profile))


def _worth(tree: Tree, profile: Profile) -> list[Sequence[Any]]:
    """What each player expects from the whole game, once play is at a node."""
    chances = [*profile.listed, *tree.chance_probabilities]
    index, rows = tree.leaf_payoffs
    worth: list[Sequence[Any]] = [[0] * len(tree.players)] * tree.node_count
    for leaf, row in zip(tree.leaves.tolist(), index.tolist(), strict=True):
        worth[leaf] = rows[row]
    for node in range(tree.node_count - 1, 0, -1):
        up, p = tree.parent[node], chances[tree.edge[node]]
        worth[up] = [total + p * x for total, x in zip(worth[up], worth[node], strict=True)]
    return worth


def _induction(stages: Decomposition, record: Record, budget: Budget) -> Induction:
    depth = stages.tree.depth.tolist()
    solved = sorted((s for s in stages.backwards if s.root in record), key=lambda s: (-depth[s.root], s.root))
    cut = _STAGES_AT_EACH_END if len(solved) > 3 * _STAGES_AT_EACH_END else len(solved)
    ends = solved[:cut], solved[max(cut, len(solved) - cut) :]
    early, late = (
        tuple(_solved(stages, stage, list(record[stage.root]), budget) for stage in end) for end in ends
    )
    return Induction(stages, early, len(solved) - len(early) - len(late), late)


def _solved(stages: Decomposition, stage: TruncatedSubgame, cases: list[Case], budget: Budget) -> SolvedStage:
    cut_short, cases = len(cases) > RECORDED_CASES, cases[:RECORDED_CASES]
    if stage.mover is not None:
        return SolvedStage(stage, tuple(cases), (), cut_short)
    givens = list(dict.fromkeys(case.given for case in cases))
    games = tuple(
        _stage_game(stages.game(stage, given), given, [case for case in cases if case.given == given], budget)
        for given in givens[:_CONTINUATIONS]
    )
    return SolvedStage(stage, tuple(cases), games, cut_short or len(givens) > len(games))


def _stage_game(game: Tree, given: tuple[Payoffs, ...], cases: list[Case], budget: Budget) -> StageGame:
    budget.check()
    small = math.prod(strategy_counts(game)) <= PRINTED_CELLS
    table = normal_form(game, budget=budget) if small else None
    profiles = [Profile(game, case.play) for case in cases]
    at_once = all(len(game.infosets_of(player)) == 1 for player in range(len(game.players)))
    reasons = (
        _reason("", Profile(table, profile.probabilities) if table and at_once else profile)
        for profile in profiles
        if not profile.is_pure or not table
    )
    found = tuple(zip(profiles, (case.payoffs for case in cases), strict=True))
    return StageGame(given, table, found, tuple(filter(None, itertools.islice(reasons, 2))))
