"""Runs a search within its budget, and lets nothing reach a user that the judge has not passed."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from subgame.judge.rounding import payoffs_and_gains
from subgame.model.answer import Answer, Equilibrium, Remark
from subgame.model.budget import INTERRUPTED, Budget
from subgame.model.game import Game
from subgame.model.numbers import to_float
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request

Search = Callable[[Game, Request, Findings], None]

FLOAT_TOLERANCE = 1e-9  # of the payoff range, for an approximate equilibrium that names no tolerance
_GRACE_SECONDS = 3.0  # for judging what was found, once the time is up


class SolverFault(RuntimeError):
    """A solver offered something that is not an equilibrium: a fault of ours, never of the input."""


def judged_answer(game: Game, request: Request, search: Search) -> Answer:
    findings = Findings()
    with request.budget.guard() as stop:
        search(game, request, findings)
    equilibria: list[Equilibrium] = []
    judging = Budget(_GRACE_SECONDS + (0 if stop.reason else request.budget.remaining))
    with judging.guard() as late:
        for profile, remarks in findings.profiles:
            equilibria.append(_judged(profile, remarks, findings))
            if len(equilibria) < len(findings.profiles):
                judging.check("checking equilibria", len(equilibria) / len(findings.profiles))
    if late.reason and late.reason != INTERRUPTED:
        late.reason = (
            f"time ran out after checking {len(equilibria):,} of the {len(findings.profiles):,} found"
        )
    stopped = INTERRUPTED if late.reason == INTERRUPTED else stop.reason or late.reason or findings.stopped
    complete = findings.complete and not stopped
    return Answer(
        game=game,
        concept=request.concept,
        method=findings.method,
        equilibria=tuple(equilibria),
        complete=complete,
        stopped=None if complete else stopped or "this method does not prove that there are no others",
        pure=request.pure,
        continua=tuple(span for span in findings.continua if max(span) < len(equilibria)),
        notes=tuple(findings.notes),
        steps=tuple(findings.steps) if request.explain else (),
    )


def _judged(profile: Profile, remarks: tuple[Remark, ...], findings: Findings) -> Equilibrium:
    if not _is_distribution(profile):
        raise SolverFault(f"{findings.method} gave probabilities that do not add up to 1")
    payoffs, gains = payoffs_and_gains(profile)
    regret = max(gains)
    tolerance = findings.tolerance
    if tolerance is None:
        tolerance = 0 if profile.exact else FLOAT_TOLERANCE * to_float(profile.game.payoff_range or 1.0)
    if not regret <= tolerance:
        raise SolverFault(f"{findings.method} gave a profile that leaves a player a gain of {regret}")
    return Equilibrium(profile, tuple(payoffs), regret, remarks)


def _is_distribution(profile: Profile) -> bool:
    game = profile.game
    if len(profile.probabilities) != game.slot_count:
        return False
    if not game.slot_count:
        return True
    offsets = game.offsets[: game.infoset_count + 1]
    if profile.exact:
        mixes = ([p for p in profile.listed[a:b] if p] for a, b in pairwise(offsets.tolist()))
        return all(mix == [1] or (sum(mix) == 1 and all(p > 0 for p in mix)) for mix in mixes)
    totals = np.add.reduceat(profile.floats, offsets[:-1])
    return bool((profile.floats >= 0).all() and (abs(totals - 1) <= 1e-9).all())
