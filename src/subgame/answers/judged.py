"""Runs a search within its budget, and lets nothing reach a user that the judge has not passed."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from subgame.answers.answer import Remark
from subgame.answers.convergence import Convergence
from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium
from subgame.answers.request import Claim, Findings, Request
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import to_float
from subgame.base.reasons import INTERRUPTED, kind_of, reworded
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.judge.rounding import FLOAT_TOLERANCE, payoffs_and_gains

Search = Callable[[FiniteGame, Request, Findings], None]

_GRACE_SECONDS = 3.0  # for judging what was found, once the time is up


def judged_answer(game: FiniteGame, request: Request, search: Search) -> FiniteAnswer:
    findings = Findings()
    with request.budget.guard() as stop:
        search(game, request, findings)
    equilibria: list[FiniteEquilibrium] = []
    judging = Budget(_GRACE_SECONDS + (0 if stop.reason else request.budget.remaining))
    with judging.guard() as late:
        for profile, remarks in findings.profiles:
            equilibria.append(_judged(profile, remarks, findings))
            if len(equilibria) < len(findings.profiles):
                judging.check("checking equilibria", len(equilibria) / len(findings.profiles))
    if late.reason and not equilibria:  # a stop that came during the first must not cost the answer
        with Budget().guard():
            equilibria += [_judged(*first, findings) for first in findings.profiles[:1]]
    if late.reason and late.reason != INTERRUPTED:
        checked = f"{len(equilibria):,} of the {len(findings.profiles):,}"
        late.reason = reworded(late.reason, f"{kind_of(late.reason)} ran out after checking {checked} found")
    stopped = INTERRUPTED if late.reason == INTERRUPTED else stop.reason or late.reason or findings.stopped
    all_judged = len(equilibria) == len(findings.profiles)
    complete = findings.complete and not stopped
    runs = [step for step in findings.steps if isinstance(step, Convergence)]
    return FiniteAnswer(
        game=game,
        concept=request.concept,
        method=findings.method,
        equilibria=tuple(equilibria),
        stopped=None if complete else stopped or "this method does not prove that there are no others",
        pure=request.pure,
        continua=tuple(span for span in findings.continua if max(span) < len(equilibria)),
        notes=tuple(note for note in findings.notes if all_judged or not isinstance(note, Claim)),
        steps=tuple(findings.steps) if request.explain else (),
        convergence=runs[-1].rows() if runs else (),
    )


def _judged(profile: Profile, remarks: tuple[Remark, ...], findings: Findings) -> FiniteEquilibrium:
    if not _is_distribution(profile):
        raise SolverFault(f"{findings.method} gave probabilities that do not add up to 1")
    payoffs, gains = payoffs_and_gains(profile)
    regret = max(gains)
    tolerance = findings.tolerance
    if tolerance is None:
        tolerance = 0 if profile.exact else FLOAT_TOLERANCE * to_float(profile.game.payoff_range or 1.0)
    if not regret <= tolerance:
        raise SolverFault(f"{findings.method} gave a profile that leaves a player a gain of {regret}")
    return FiniteEquilibrium(profile, tuple(payoffs), regret, remarks)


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
