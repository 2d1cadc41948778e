"""Which refinements of Nash equilibrium a profile of a tree meets, with the user's beliefs or with any."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from subgame.answers.credibility import Credibility
from subgame.answers.verdict import Refinement, Verdict
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import Number, to_float
from subgame.beliefs.reasons import obstacle_refinement, speech_refinement
from subgame.beliefs.solvers.intuitive import Criterion
from subgame.beliefs.solvers.regions import only_consistent_belief
from subgame.beliefs.solvers.support import sequential_support, weak_support
from subgame.games.decomposition import Decomposition
from subgame.judge.assessments import Assessment, Belief, Play, normalised
from subgame.judge.signalling import signalling
from subgame.judge.subgames import SubgameJudge

_ROUNDING = Fraction(1, 10**6)  # how far a belief in floating point may be from the one that it stands for


def with_refinements(verdict: Verdict, given: Mapping[int, Sequence[Number]], budget: Budget) -> Verdict:
    """The tree must have perfect recall. Beliefs that are not given may be any."""
    found: dict[str, Refinement] = {}
    with budget.guard() as stop:
        found.update(_refinements(Play(verdict.strategy), given, budget))
    for concept in ("spne", "pbe", "sequential"):
        found.setdefault(concept, Refinement(None, stop.reason or ""))
    return replace(verdict, concepts=found, stopped=stop.reason)


def _refinements(
    play: Play, given: Mapping[int, Sequence[Number]], budget: Budget
) -> Iterator[tuple[str, Refinement]]:
    tree = play.tree
    threat = SubgameJudge(Decomposition(tree)).threat(play.exact, to_float(play.slack))
    if threat and play.slack:
        threat = threat._replace(current=float(threat.current), best=float(threat.best))
    reason = Credibility(play.profile, threat).reason() if threat else ""
    yield "spne", Refinement(not threat, reason, "best reply in every subgame" if threat else None)

    rounded = not play.profile.exact or any(isinstance(p, float) for own in given.values() for p in own)
    beliefs = {k: _meant(play, k, own, rounded) for k, own in given.items()}
    for concept, support in (("pbe", weak_support), ("sequential", sequential_support)):
        found = support(play, beliefs, budget)
        if isinstance(found, Assessment):
            if not found.holds():
                raise SolverFault("the beliefs that were found do not support the profile")
            refinement = Refinement(True)
        else:
            refinement = obstacle_refinement(play, found, concept == "pbe")
            if rounded and refinement.condition == "consistency" and len(refinement.at) > 1:
                refinement = Refinement(
                    None, f"as rounded, {refinement.reason}; give fractions", None, refinement.at
                )
        yield concept, refinement

    if refinement.holds and not isinstance(roles := signalling(tree), str):
        objection = Criterion(roles, budget).objection(play.exact, play.slack)
        yield "intuitive", speech_refinement(roles, objection) if objection else Refinement(True)


def _meant(play: Play, infoset: int, written: Sequence[Number], rounded: bool) -> Belief:
    """A rounded belief stands for the only consistent one, if it is that close."""
    belief = normalised([Fraction(p) for p in written])
    only = only_consistent_belief(play, infoset) if rounded else None
    if only and all(abs(p - q) <= _ROUNDING for p, q in zip(belief, only, strict=True)):
        return only
    if any(isinstance(p, float) for p in written):
        return normalised([p.limit_denominator(_ROUNDING.denominator) for p in belief])
    return belief
