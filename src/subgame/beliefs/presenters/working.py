"""The working behind equilibria with beliefs."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.numbers import Number
from subgame.beliefs.reasons import belief_text, type_name
from subgame.beliefs.solvers.consistency import mistakes_at
from subgame.games.histories import member_labels
from subgame.games.profile import strategy_text
from subgame.judge.assessments import Assessment, Play, Tremble
from subgame.render.document import Aside, Block, Bullets, Grid, Heading, Paragraph, Span, Text
from subgame.render.words import abridged, listing, short_number, weighted_sum

if TYPE_CHECKING:
    from subgame.beliefs.assessed import Approach, Reasoning
    from subgame.beliefs.intuitive import Speeches


_SHOWN_SETS = 30
_SHOWN_TREMBLES = 12


def approach_blocks(step: Approach) -> list[Block]:
    return [Heading("The approach"), Aside(step.text)]


def reasoning_blocks(step: Reasoning) -> list[Block]:
    assessment, play, tree = step.assessment, step.assessment.play, step.assessment.play.tree
    sets = sorted(play.sets, key=lambda k: tree.depth[tree.members(k)].min())[:_SHOWN_SETS]
    derivations = [_derivation(assessment, k) for k in sets if len(tree.members(k)) > 1]
    rows: list[list[Text]] = []
    for k in sets:
        belief = [_shown(play, p) for p in assessment.beliefs[k]]
        for position, (slots, payoffs) in enumerate(play.single_deviations(k)):
            action, chance = tree.slot_label(slots[0]), play.profile.listed[slots[0]]
            worth = weighted_sum(zip(belief, (_shown(play, x) for x in payoffs), strict=True))
            place = ["", ""] if position else [tree.players[tree.owner[k]], tree.infoset_label(k)]
            rows.append([*place, Span(action, "bold") if chance else action, short_number(chance), worth])
    return [
        Heading(f"Why equilibrium {step.number} holds"),
        *([Bullets(derivations)] if derivations else []),
        *_trembles(assessment, sets),
        Grid(["Player", "At", "Action", "Played", "Expected payoff"], rows),
        Paragraph(
            "Every action that is played pays the most at its set."
            + f" The first {len(sets)} sets are shown." * (len(sets) < tree.infoset_count)
        ),
    ]


def _shown(play: Play, value: Fraction) -> Number:
    return value if play.profile.exact else float(value)


def _derivation(assessment: Assessment, infoset: int) -> str:
    play, tree = assessment.play, assessment.play.tree
    start = f"{tree.players[tree.owner[infoset]]} {tree.where(infoset)}"
    labels = member_labels(tree, infoset)
    held = belief_text(labels, [_shown(play, p) for p in assessment.beliefs[infoset]])
    if play.bayes(infoset):
        chances = [short_number(_shown(play, play.reach[node])) for node in tree.members(infoset)]
        routes = abridged([f"{label} with {p}" for label, p in zip(labels, chances, strict=True)], 6, "; ")
        return f"{start}: play arrives by {routes}. Bayes' rule gives {held}."
    if assessment.trembles is None:
        return f"{start}: play never arrives, so any belief is allowed. Take {held}."
    return f"{start}: play never arrives. As the trembles vanish, Bayes' rule tends to {held}."


def _trembles(assessment: Assessment, sets: list[int]) -> list[Block]:
    play, tree = assessment.play, assessment.play.tree
    slots = sorted({slot for k in sets if not play.bayes(k) for slot in mistakes_at(play, k)})
    if assessment.trembles is None or not slots:
        return []
    slips = [
        f"{tree.slot_label(slot)} {tree.where(int(tree.slot_infoset[slot]))} with probability "
        + _size(assessment.trembles.get(slot, Tremble()))
        for slot in slots
    ]
    return [Paragraph(f"The trembles: {abridged(slips, _SHOWN_TREMBLES, '; ')}.")]


def _size(tremble: Tremble) -> str:
    weight = short_number(tremble.weight)
    factor = (
        ""
        if tremble.weight == 1
        else f"{weight}·"
        if tremble.root == 1
        else f"({weight})^(1/{tremble.root})·"
    )
    return f"{factor}ε" + f"^{tremble.order}" * (tremble.order > 1)


def speeches_blocks(step: Speeches) -> list[Block]:
    game, tree = step.game, step.game.tree
    plans = "; ".join(
        f"{tree.players[k]}: {strategy_text(step.profile, k)}" for k in (game.sender, game.receiver)
    )
    blocks: list[Block] = [Heading(f"The intuitive criterion for {plans}")]
    if not step.speeches:
        blocks.append(Paragraph("Every message is sent, so there is nothing to test."))
    for speech in step.speeches:
        message = tree.slot_label(next(iter(game.senders(speech.heard).values())))
        rows = [
            [
                type_name(tree, kind),
                short_number(staying),
                short_number(speech.at_best[kind]),
                "never sends it" if kind in speech.ruled_out else short_number(speech.at_worst[kind]),
            ]
            for kind, staying in speech.staying.items()
        ]
        responses = listing((tree.actions(speech.heard)[k] for k in speech.responses), "or")
        answer = f"With any belief in the types left, {tree.players[game.receiver]} answers {responses}. "
        if losers := [type_name(tree, kind) for kind in speech.ruled_out]:
            answer = (
                f"Even at best, {listing(losers)} would get less from {message} than now, so "
                f"{tree.players[game.receiver]} rules {'them' if losers[1:] else 'it'} out. {answer}"
            )
        if speech.breaker is not None:
            ending = (
                f"{answer}So {type_name(tree, speech.breaker)} is sure to gain, and the equilibrium fails."
            )
        else:
            ending = f"{answer * bool(speech.responses)}No type is sure to gain from it."
        blocks += [
            Paragraph(f"Nobody sends {message}."),
            Grid(["Type", "Gets now", f"At best from {message}", "At worst, once believed"], rows),
            Paragraph(ending),
        ]
    if all(speech.breaker is None for speech in step.speeches):
        blocks.append(Paragraph("So the equilibrium passes."))
    return blocks
