"""Which refinements of Nash equilibrium a profile of a tree meets, with the user's beliefs or with any."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from subgame.build.stages import Stages
from subgame.concepts.credibility import Credibility
from subgame.concepts.judged import SolverFault
from subgame.concepts.reasons import obstacle_standing, speech_standing
from subgame.judge.assessments import Assessment, Belief, Play, normalised
from subgame.judge.signalling import signalling
from subgame.judge.subgames import SubgameJudge
from subgame.judge.verdict import Standing, Verdict
from subgame.model.budget import Budget
from subgame.model.numbers import Number, to_float
from subgame.solvers.beliefs.intuitive import Criterion
from subgame.solvers.beliefs.regions import only_consistent_belief
from subgame.solvers.beliefs.support import sequential_support, weak_support

_ROUNDING = Fraction(1, 10**6)  # how far a belief in floating point may be from the one that it stands for


def with_standings(verdict: Verdict, given: Mapping[int, Sequence[Number]], budget: Budget) -> Verdict:
    """The tree must have perfect recall. Beliefs that are not given may be any."""
    found: dict[str, Standing] = {}
    with budget.guard() as stop:
        found.update(_standings(Play(verdict.strategy), given, budget))
    for concept in ("spne", "pbe", "sequential"):
        found.setdefault(concept, Standing(None, stop.reason or ""))
    return replace(verdict, concepts=found, stopped=stop.reason)


def _standings(
    play: Play, given: Mapping[int, Sequence[Number]], budget: Budget
) -> Iterator[tuple[str, Standing]]:
    tree = play.tree
    threat = SubgameJudge(Stages(tree)).threat(play.exact, to_float(play.slack))
    if threat and play.slack:
        threat = threat._replace(current=float(threat.current), best=float(threat.best))
    reason = Credibility(play.profile, threat).reason() if threat else ""
    yield "spne", Standing(not threat, reason, "best reply in every subgame" if threat else None)

    rounded = not play.profile.exact or any(isinstance(p, float) for own in given.values() for p in own)
    beliefs = {k: _meant(play, k, own, rounded) for k, own in given.items()}
    for concept, support in (("pbe", weak_support), ("sequential", sequential_support)):
        found = support(play, beliefs, budget)
        if isinstance(found, Assessment):
            if not found.holds():
                raise SolverFault("the beliefs that were found do not support the profile")
            standing = Standing(True)
        else:
            standing = obstacle_standing(play, found, concept == "pbe")
            if rounded and standing.condition == "consistency" and len(standing.at) > 1:
                standing = Standing(None, f"as rounded, {standing.reason}; give fractions", None, standing.at)
        yield concept, standing

    if standing.holds and not isinstance(roles := signalling(tree), str):
        objection = Criterion(roles, budget).objection(play.exact, play.slack)
        yield "intuitive", speech_standing(roles, objection) if objection else Standing(True)


def _meant(play: Play, infoset: int, written: Sequence[Number], rounded: bool) -> Belief:
    """A rounded belief stands for the only consistent one, if it is that close."""
    belief = normalised([Fraction(p) for p in written])
    only = only_consistent_belief(play, infoset) if rounded else None
    if only and all(abs(p - q) <= _ROUNDING for p, q in zip(belief, only, strict=True)):
        return only
    if any(isinstance(p, float) for p in written):
        return normalised([p.limit_denominator(_ROUNDING.denominator) for p in belief])
    return belief
