"""Why a profile fails a refinement, in words and for programs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction

from subgame.answers.verdict import Refinement
from subgame.base.numbers import Number, number_text
from subgame.beliefs.solvers.intuitive import Speech
from subgame.beliefs.solvers.regions import only_consistent_belief
from subgame.beliefs.solvers.support import Obstacle
from subgame.games.histories import member_labels
from subgame.games.tree import Tree
from subgame.judge.assessments import Belief, Play, expected
from subgame.judge.signalling import Signalling


def places(tree: Tree, infosets: Iterable[int]) -> tuple[tuple[str, str], ...]:
    return tuple((tree.players[tree.owner[k]], tree.infoset_label(k)) for k in infosets)


def belief_text(labels: Sequence[str], belief: Sequence[Number]) -> str:
    """'weak', or '9/10 strong + 1/10 weak'."""
    held = [(label, p) for label, p in zip(labels, belief, strict=True) if p]
    if len(held) == 1:
        return held[0][0]
    return " + ".join(f"{number_text(p)} {bracketed(label)}" for label, p in held)


def bracketed(label: str) -> str:
    return f"[{label}]" if "," in label or label[:1].isdigit() else label


def _shown(play: Play, value: Fraction) -> Number:
    return value if play.profile.exact else float(value)


def _believed(play: Play, infoset: int, belief: Belief) -> str:
    return belief_text(member_labels(play.tree, infoset), [_shown(play, p) for p in belief])


def obstacle_refinement(play: Play, obstacle: Obstacle, weak: bool) -> Refinement:
    tree, (kind, infosets, belief) = play.tree, obstacle
    first, at = infosets[0], places(tree, infosets)
    whose = " and ".join(f"{name} {tree.where(k)}" for (name, _), k in zip(at, infosets, strict=True))
    if kind == "undecided":
        return Refinement(
            None, f"no supporting beliefs were found for {whose}, nor proved impossible", None, at
        )
    if kind == "bayes":
        assert belief
        derived = _believed(play, first, play.bayes(first) or ())
        reason = f"{whose} believes {_believed(play, first, belief)}, but Bayes' rule gives {derived}"
        return Refinement(False, reason, "Bayes' rule", at)
    if kind == "incompatible":
        reason = f"the beliefs that would justify the moves of {whose} come from no one set of trembles"
        return Refinement(False, reason, "consistency", at)
    if kind == "inconsistent":
        reason = f"no trembles give the beliefs of {whose}{' together' * (len(infosets) > 1)}"
        if len(infosets) == 1 and (only := only_consistent_belief(play, first)):
            reason += f"; all give {_believed(play, first, only)}"
        return Refinement(False, reason, "consistency", at)
    return Refinement(False, _irrational(play, first, belief, weak), "sequential rationality", at)


def _irrational(play: Play, infoset: int, belief: Belief | None, weak: bool) -> str:
    tree = play.tree
    name, where = tree.players[tree.owner[infoset]], tree.where(infoset)
    played = belief_text(tree.actions(infoset), play.profile.mix(infoset))
    if belief is None:
        return f"{where}, no {'' if weak else 'consistent '}belief makes {played} best for {name}"
    better = play.better(infoset, belief, whole_plans=weak)
    assert better
    now, then = (
        number_text(_shown(play, expected(belief, x))) for x in (play.staying(infoset), better.payoffs)
    )
    believing = f", believing {_believed(play, infoset, belief)}," if len(belief) > 1 else ""
    steps = [f"{tree.slot_label(s)} {tree.where(int(tree.slot_infoset[s]))}" for s in better.slots[1:]]
    plan = ", then ".join([tree.slot_label(better.slots[0]), *steps[:3], *["more"] * (len(steps) > 3)])
    return f"{where}, {name}{believing} gets {now} from {played} but {then} from {plan}"


def speech_refinement(game: Signalling, speech: Speech) -> Refinement:
    tree, breaker = game.tree, speech.breaker
    assert breaker is not None
    message = tree.slot_label(game.senders(speech.heard)[breaker])
    responses = " or ".join(tree.actions(speech.heard)[k] for k in speech.responses)
    never = " and ".join(type_name(tree, kind) for kind in speech.ruled_out)
    reason = (
        f"the type {type_name(tree, breaker)} would deviate to {message}. Since {never} could only lose "
        f"by it, {tree.players[game.receiver]} would answer with {responses}, "
        f"which pays {type_name(tree, breaker)} "
        f"{'at least ' * (len(speech.responses) > 1)}{number_text(speech.at_worst[breaker])} "
        f"instead of {number_text(speech.staying[breaker])}"
    )
    return Refinement(False, reason, "intuitive criterion", places(tree, (breaker, speech.heard)))


def type_name(tree: Tree, kind: int) -> str:
    return tree.infoset_label(kind).removeprefix("after ")
