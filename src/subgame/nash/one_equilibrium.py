"""One Nash equilibrium of any number of players, by whichever method suits the size of the game."""

from __future__ import annotations

from dataclasses import replace

from subgame.answers.request import Findings, Request
from subgame.base.budget import Budget
from subgame.base.numbers import to_float
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.games.decomposition import Decomposition
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.responses import regret
from subgame.judge.rounding import rounded
from subgame.nash.composed import Composition
from subgame.nash.regret import ONE_ONLY, minimise_regret
from subgame.solvers.logit import trace_of
from subgame.solvers.logit_limit import POLISHED, logit_limit
from subgame.solvers.logit_values import too_large

LOGIT = "the limit of logit quantal response"
_SMALL_SLOTS = 100  # beyond this, a tree's logit branch is slow to follow
_FEW_STAGES = 100  # that each need a logit branch of their own
_REGRET_SECONDS = 15.0  # at most, where another method is still to come
_SIMPLE_DENOMINATOR = 100
_EXACT_NODES = 200_000  # of a tree that is quick to judge in fractions


def is_large(game: FiniteGame) -> bool:
    """Whether another method should be tried before the logit branch."""
    return (isinstance(game, Tree) and game.slot_count > _SMALL_SLOTS) or too_large(game) is not None


def find_by_logit(game: FiniteGame, request: Request, findings: Findings) -> None:
    findings.method = LOGIT
    limit = logit_limit(game, request.budget, request.seed)
    if request.explain:
        findings.steps.append(trace_of(limit.branch, limit.points, limit.profile))
    findings.add(limit.profile)


def find_in_large_game(game: FiniteGame, request: Request, findings: Findings, or_nearest: bool) -> None:
    """Regret minimisation is quick but may never arrive; induction and the logit branch arrive, but slowly.

    If nothing arrives, `or_nearest` keeps the best profile seen, with a remark that it missed its target.
    """
    stages = _small_stages(game)
    if stages and sum(stage.mover is None for stage in stages.backwards) <= _FEW_STAGES:
        _find_by_stages(stages, request, findings)
        return
    can_arrive = stages is not None or too_large(game) is None
    near, epsilon = Findings(), POLISHED / 10 * (to_float(game.payoff_range) or 1.0)
    budget = _first_part(request.budget) if can_arrive else request.budget
    if minimise_regret(game, Request(epsilon=epsilon, budget=budget), near).reached:
        findings.method, findings.steps = near.method, near.steps
        findings.add(_simplified(near.profiles[0][0]))
        return
    try:
        if near.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        if stages:
            _find_by_stages(stages, request, findings)
        elif can_arrive or not or_nearest:  # which then refuses the game, for want of an equilibrium
            find_by_logit(game, request, findings)
    finally:
        if or_nearest and not findings.profiles:
            findings.method, findings.profiles, findings.steps = near.method, near.profiles, near.steps
            findings.stopped, findings.tolerance = near.stopped, near.tolerance
            findings.notes.append(
                f"A longer {option('time-limit')} may help, and {option('epsilon', 'E')} accepts a regret "
                "of E."
            )


def _first_part(budget: Budget) -> Budget:
    return budget.share(1 / 2) if budget.remaining < 2 * _REGRET_SECONDS else Budget(_REGRET_SECONDS)


def _small_stages(game: FiniteGame) -> Decomposition | None:
    """The stages of a tree that its subgames cut into small games."""
    if not isinstance(game, Tree) or len(game.subgame_roots) == 1:
        return None
    stages = Decomposition(game)
    sizes = (len(stages.slots(stage)) for stage in stages.backwards if stage.mover is None)
    return stages if max(sizes, default=0) <= _SMALL_SLOTS else None


def _find_by_stages(stages: Decomposition, request: Request, findings: Findings) -> None:
    findings.method = "backward induction" + ("" if stages.tree.is_perfect_information else " over subgames")
    composition = Composition(stages, replace(request, method="logit"), _find_in_stage, breadth=1)
    findings.add(composition.profiles[0])


def _simplified(profile: Profile) -> Profile:
    """Simple fractions near the profile, if they are exactly an equilibrium; otherwise the profile."""
    if isinstance(profile.game, Tree) and profile.game.node_count > _EXACT_NODES:
        return profile
    simple = rounded(profile, _SIMPLE_DENOMINATOR)
    return simple if min(simple.listed) >= 0 and not regret(simple) else profile


def _find_in_stage(game: FiniteGame, request: Request, findings: Findings) -> None:
    find_by_logit(game, request, findings)
    findings.stopped = ONE_ONLY
