"""Mixed Nash equilibria of any number of players: one always, and all the isolated ones of a small game."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from subgame.answers.behaviour import as_behaviour
from subgame.answers.request import Claim, Findings, Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.base.limits import MAX_LISTED
from subgame.base.numbers import to_float
from subgame.base.reasons import Reason, reworded
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form, strategy_counts
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.rounding import measured_regret
from subgame.nash.one_equilibrium import LOGIT, find_by_logit, find_in_large_game, is_large
from subgame.nash.regret import ONE_ONLY
from subgame.solvers.logit_limit import POLISHED
from subgame.solvers.pure_nash import table_equilibria, tree_equilibria
from subgame.solvers.supports.conditions import Support, count_supports, support_name, undominated
from subgame.solvers.supports.search import SupportSearch

_ENUMERATION = "support enumeration with interval arithmetic and exact algebra"
_TOO_LARGE = "the game is too large to list all mixed equilibria"
_OWN_MOVES = "Choices at sets that a player's own earlier move rules out do not matter, and are not varied."

# Past these sizes a game is not enumerated unless the user asks for that method.
_ENUMERATED_SUPPORTS = 5_000
_ENUMERATED_TREE_SUPPORTS = 1_000  # a normal form is full of ties, which are slow
_NORMAL_FORM_CELLS = 5_000
_PURE_PROFILES = 200_000  # of a tree
_MOST_SUPPORTS = 2_000_000
_SHARE_FOR_FIRST = 0.9  # of the time, for the first of two methods
_SAME = 1e-6  # the distance within which the end of the logit branch is an equilibrium already listed


def find_many_player(
    game: FiniteGame, request: Request, findings: Findings, or_nearest: bool = False
) -> None:
    """With `or_nearest`, a large game whose equilibrium is out of reach gets the best profile seen."""
    findings.method = LOGIT
    if not game.slot_count:
        findings.add(Profile(game, ()))
        findings.complete = True
        return
    try:
        if request.method == "logit":
            find_by_logit(game, request, findings)
            findings.stopped = ONE_ONLY
        elif request.method is None and is_large(game):
            findings.stopped = _TOO_LARGE
            find_in_large_game(game, request, findings, or_nearest)
        else:
            _find_several(game, request, findings)
    finally:
        if not all(profile.exact for profile, _ in findings.profiles):
            _allow_for_floats(game, request, findings)


def _find_several(game: FiniteGame, request: Request, findings: Findings) -> None:
    """The logit limit comes first, so that there is one equilibrium whenever the enumeration stops."""
    logit = Findings(steps=findings.steps)
    try:
        if request.method is None:
            with suppress(OutOfTime):
                find_by_logit(game, replace(request, budget=request.budget.share(_SHARE_FOR_FIRST)), logit)
        _enumerate(game, request, findings)
        if not logit.profiles and not findings.profiles:
            find_by_logit(game, request, logit)
    finally:
        for limit, _ in () if findings.complete else logit.profiles:
            if all(abs(limit.floats - listed.floats).max() > _SAME for listed, _ in findings.profiles):
                findings.method = f"{findings.method}, and {LOGIT}" if findings.method != LOGIT else LOGIT
                findings.add(limit)
    if isinstance(game, Table) and not findings.complete:
        findings.continua = _continua(findings)


def _allow_for_floats(game: FiniteGame, request: Request, findings: Findings) -> None:
    findings.tolerance = max(POLISHED * to_float(game.payoff_range), findings.tolerance or 0)
    regrets = (measured_regret(profile) for profile, _ in findings.profiles)
    if request.epsilon is not None and max(regrets) > request.epsilon:
        findings.complete = False
        findings.stopped = f"floating-point arithmetic does not reach a regret of {request.epsilon:g}"


def _enumerate(game: FiniteGame, request: Request, findings: Findings) -> None:
    forced, budget = request.method == "polynomial", request.budget
    table = None
    if isinstance(game, Table) or forced or math.prod(strategy_counts(game, True)) <= _NORMAL_FORM_CELLS:
        table = normal_form(game, reduced=True, budget=budget)
        within = undominated(table, budget)
        supports = count_supports(within)
        if forced and supports > _MOST_SUPPORTS:
            raise GameError(
                f"there are {counted(supports, 'support')}, too many to try",
                f"Use {option('method', 'logit')}.",
            )
        if forced or supports <= (_ENUMERATED_SUPPORTS if table is game else _ENUMERATED_TREE_SUPPORTS):
            _try_supports(
                game, SupportSearch(table, within), budget.share(_SHARE_FOR_FIRST if forced else 1), findings
            )
            return
    findings.stopped = _TOO_LARGE
    if table is not None and supports <= _MOST_SUPPORTS:
        findings.stopped = Reason(_TOO_LARGE, remedy=f"{option('method', 'polynomial')} tries anyway")
    _add_pure(game, budget, findings)


def _try_supports(game: FiniteGame, search: SupportSearch, budget: Budget, findings: Findings) -> None:
    findings.method = _ENUMERATION + (" on the reduced normal form" if isinstance(game, Tree) else "")
    try:
        search.run(budget)
        findings.stopped = _why_open(search)
        findings.complete = findings.stopped is None
    except OutOfTime as error:
        findings.stopped = reworded(error.reason, f"{error} before all supports were tried")
    finally:
        convert = as_behaviour(game)
        profiles = (convert(profile) for _, profile in search.found)
        for profile in {tuple(profile.listed): profile for profile in profiles}.values():
            findings.add(profile)
    findings.steps.insert(0, search)
    if isinstance(game, Tree) and game.parent_slots.max() >= 0:
        findings.notes.append(_OWN_MOVES)


def _why_open(search: SupportSearch) -> str | None:
    def example(supports: list[Support]) -> str:
        first = support_name(search.table, supports[0])
        return (
            f"the support {first}" if len(supports) == 1 else f"{len(supports):,} supports, such as {first}"
        )

    reasons = []
    if search.infinite:
        reasons.append(f"ties leave room for a continuum of equilibria on {example(search.infinite)}")
    if search.undecided:
        reasons.append(f"the equations are too degenerate to settle on {example(search.undecided)}")
    return "; ".join(reasons) or None


def _add_pure(game: FiniteGame, budget: Budget, findings: Findings) -> None:
    if isinstance(game, Table):
        choices = table_equilibria(game)
    elif isinstance(game, Tree) and math.prod(strategy_counts(game, True)) <= _PURE_PROFILES:
        reduced = tree_equilibria(game, budget)
        choices = (tuple(choice or 0 for plan in plans for choice in plan) for plans in reduced)
        findings.notes.append(_OWN_MOVES)
    else:
        return
    most = MAX_LISTED // 10
    with suppress(OutOfTime):
        for chosen in itertools.islice(choices, most):
            findings.method = "best replies to every pure strategy"
            findings.add(Profile.from_choices(game, chosen))
        if next(choices, None) is None:
            findings.notes.append(
                Claim("Every pure equilibrium is listed.") if findings.profiles else "No equilibrium is pure."
            )
            return
    findings.notes.append(f"There may be more pure equilibria, which {option('pure')} lists.")


def _continua(findings: Findings) -> list[tuple[int, ...]]:
    """Equilibria that differ in one player's mix alone span a convex set of equilibria."""
    groups = defaultdict(list)
    for position, (profile, _) in enumerate(findings.profiles):
        mixes = [tuple(profile.mix(k)) for k in range(len(profile.game.players))]
        for player in range(len(mixes)) if profile.exact else ():
            groups[player, *mixes[:player], *mixes[player + 1 :]].append(position)
    return sorted(tuple(group) for group in groups.values() if len(group) > 1)
