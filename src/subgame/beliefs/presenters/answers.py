"""An answer whose equilibria come with beliefs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.answers.presenters.equilibrium_tables import order_of_moves
from subgame.answers.presenters.summary import answer_blocks
from subgame.base.numbers import Number, as_integers
from subgame.base.voice import option
from subgame.beliefs.equilibrium import AssessedEquilibrium, Support
from subgame.beliefs.reasons import belief_text, bracketed
from subgame.beliefs.solvers.ranges import BeliefRange
from subgame.games.histories import member_labels
from subgame.games.profile import strategy_text
from subgame.games.tree import Tree
from subgame.judge.signalling import signalling
from subgame.render.document import Block, Grid, Paragraph, plain
from subgame.render.words import abridged, listing, mix_text, payoffs_text, short_number

if TYPE_CHECKING:
    from subgame.beliefs.assessed import RefinedAnswer


_SHOWN_BELIEFS = 60
_SHOWN_REJECTIONS = 20
_SHOWN_VERTICES = 6
_NAMED_SETS = 12
_FEW = 10


def refined_blocks(answer: RefinedAnswer) -> list[Block]:
    *blocks, method = answer_blocks(replace(answer, steps=()))
    table = next((k for k, block in enumerate(blocks) if isinstance(block, Grid)), None)
    beliefs: list[Block] = []
    if table is not None and isinstance(listed := blocks[table], Grid):
        numbered = _numbered(listed)
        beliefs = _beliefs(answer, [int(plain(row[0])) for row in numbered.rows])
        if beliefs and len(answer.equilibria) > 1:
            blocks[table] = numbered
    steps = [block for step in answer.steps for block in step.blocks()]
    if table is not None and answer.steps:
        blocks[table + 1 : table + 1] = order_of_moves(answer.game)
    blocks[2:2] = _outcomes(answer)
    return [*blocks, *beliefs, *_rejected(answer), method, *steps]


def _outcomes(answer: RefinedAnswer) -> list[Block]:
    """Most equilibria of a signalling game differ only in the responses to unsent messages."""
    tree = answer.game
    if (
        len(answer.equilibria) <= _FEW
        or not isinstance(tree, Tree)
        or isinstance(roles := signalling(tree), str)
    ):
        return []
    counts = Counter[tuple[str, ...]]()
    for found in answer.equilibria:
        profile = found.strategy
        sent = {message.heard: slot for slot, message in roles.messages.items() if profile.listed[slot]}
        responses = "; ".join(
            f"{mix_text(tree.actions(heard), profile.mix(heard))} after {tree.slot_label(slot)}"
            for heard, slot in sent.items()
            if heard is not None
        )
        signals = strategy_text(profile, roles.sender)
        counts[signals, responses, payoffs_text(found.payoffs), roles.pattern(profile)] += 1
    if len(counts) == len(answer.equilibria) or len(counts) > _SHOWN_BELIEFS:
        return []
    header = [tree.players[roles.sender], tree.players[roles.receiver], "Payoffs", "Kind", "Equilibria"]
    return [
        Paragraph("By what happens on the path of play:"),
        Grid(header, [[*row, f"{count:,}"] for row, count in counts.items()]),
    ]


def _numbered(table: Grid) -> Grid:
    if table.header[0] == "#":
        return table
    return Grid(["#", *table.header], [[str(k), *row] for k, row in enumerate(table.rows, 1)])


def _beliefs(answer: RefinedAnswer, numbers: list[int]) -> list[Block]:
    """Where there are many, only the sets that some equilibrium leaves off the path."""
    tree = answer.game
    shown = (answer.equilibria[number - 1] for number in numbers)
    supports = [found._support for found in shown if isinstance(found, AssessedEquilibrium)]
    if not isinstance(tree, Tree) or not supports:
        return []
    uncertain = [k for k in range(tree.infoset_count) if len(tree.members(k)) > 1]
    if len(uncertain) * len(supports) > _SHOWN_BELIEFS:
        uncertain = sorted({own.infoset for support in supports for own in support.ranges})
    if not uncertain or len(uncertain) > _SHOWN_BELIEFS:
        return [Paragraph(f"{option('json')} lists the beliefs.")] * bool(
            uncertain or not tree.is_perfect_information
        )
    rows = []
    for number, support in zip(numbers, supports[: _SHOWN_BELIEFS // len(uncertain)], strict=False):
        ranges = {own.infoset: own for own in support.ranges}
        for k in uncertain:
            labels = member_labels(tree, k)
            held = belief_text(labels, support.shown(support.assessment.beliefs[k]))
            believes = _range_text(labels, ranges[k], support, held) if k in ranges else held
            path = "on" if support.assessment.play.bayes(k) else "off"
            place = [tree.players[tree.owner[k]], tree.infoset_label(k), path, believes]
            rows.append([str(number)] * (len(answer.equilibria) > 1) + place)
    blocks: list[Block] = [
        Grid(["#"] * (len(answer.equilibria) > 1) + ["Player", "At", "Path", "Believes"], rows)
    ]
    if len(rows) < len(uncertain) * len(supports):
        blocks.append(Paragraph(f"{option('json')} lists the beliefs of the others."))
    return blocks


def _range_text(labels: Sequence[str], allowed: BeliefRange, support: Support, held: str) -> str:
    vertices = [support.shown(vertex) for vertex in allowed.vertices]
    if len(vertices) == 1:
        return held
    held_by = labels
    labels = [bracketed(label) for label in labels]
    possible = [k for k in range(len(labels)) if any(vertex[k] for vertex in vertices)]
    if allowed.facets == []:
        text = "anything"
    elif len(possible) == 2:
        text = _interval(labels, possible, vertices)
    elif allowed.facets and support.assessment.play.profile.exact:
        text = abridged([_inequality(labels, row) for row in allowed.facets], _SHOWN_VERTICES, ", and ")
    elif vertices:
        corners = [belief_text(held_by, vertex) for vertex in vertices]
        text = f"any mixture of: {abridged(corners, _SHOWN_VERTICES, '; ')}"
    else:
        return f"for example {held}"
    return text if allowed.free else f"{text}, as far as the same trembles give it; for example {held}"


def _interval(labels: Sequence[str], possible: list[int], vertices: Sequence[Sequence[Number]]) -> str:
    bounds = {k: (min(v[k] for v in vertices), max(v[k] for v in vertices)) for k in possible}
    k = max(possible, key=lambda k: bounds[k][1])
    low, high = bounds[k]
    if high < 1:
        text = f"{labels[k]} with probability from {short_number(low)} to {short_number(high)}"
    elif low:
        text = f"{labels[k]} with probability at least {short_number(low)}"
    else:
        return f"{labels[possible[0]]} or {labels[possible[1]]}, in any proportion"
    return text if len(labels) == 2 else f"{text}, and otherwise {labels[sum(possible) - k]}"


def _inequality(labels: Sequence[str], gains: Sequence[Fraction]) -> str:
    """That a deviation with these gains is not worth more than 0."""
    high, low = max(gains), min(gains)
    if len(set(gains)) == 2:
        safe = [label for label, gain in zip(labels, gains, strict=True) if gain == low]
        risky = [label for label, gain in zip(labels, gains, strict=True) if gain == high]
        least = high / (high - low)
        if len(safe) <= len(risky):
            return f"{listing(safe, 'or')} with probability at least {short_number(least)}"
        return f"{listing(risky, 'or')} with probability at most {short_number(1 - least)}"
    whole = as_integers(gain / high for gain in gains)
    sides = (
        " + ".join(f"{f'{sign * x}·' * (sign * x > 1)}P({label})" for label, x in terms if sign * x > 0)
        or "0"
        for terms in [list(zip(labels, whole, strict=True))]
        for sign in (-1, 1)
    )
    return " ≥ ".join(sides)


def _rejected(answer: RefinedAnswer) -> list[Block]:
    game, blocks = answer.game, list[Block]()
    named = all(len(game.infosets_of(player)) <= _NAMED_SETS for player in range(len(game.players)))
    for holds, heading in ((False, "Ruled out:"), (None, "Undecided:")):
        listed = [rejection for rejection in answer.rejected if rejection.standing.holds is holds]
        rows = [
            [*(strategy_text(profile, k) for k in range(len(game.players)) if named), refinement.reason]
            for profile, refinement in listed[:_SHOWN_REJECTIONS]
        ]
        if rows:
            blocks += [Paragraph(heading), Grid([*game.players * named, "Why"], rows)]
        if len(rows) < len(listed):
            blocks.append(Paragraph(f"{option('json')} lists more."))
    return blocks
